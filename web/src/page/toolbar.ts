import { button, h, svg, yarn } from "../ui/dom";
import { type IconName, icon, iconButton } from "../ui/icons";
import { popover } from "../ui/overlay";
import { sharedLink } from "../workspace/link";
import { recall, remember } from "../workspace/memory";
import type { App } from "./app";
import { copyField } from "./copy";
import { showGallery } from "./gallery";
import { helpButton, modifier } from "./help";
import type { RunAction } from "./runs";
import { showSaved } from "./saved";
import { settingsControls } from "./settings";

const actions: { action: RunAction; label: string; keys: string; about: string }[] = [
  { action: "run", label: "Run", keys: "Enter", about: "One execution, checked" },
  { action: "check", label: "Check", keys: "Shift+Enter", about: "Several different legal executions" },
  { action: "explore", label: "Explore", keys: "Alt+Enter", about: "Every execution, under weak memory too" },
];

export function toolbar(app: App, loading: HTMLElement): HTMLElement {
  return h(
    "header",
    { class: "toolbar" },
    h("h1", {}, logo(), "Heddle"),
    h(
      "nav",
      { "aria-label": "Workspaces" },
      labelled("gallery", "Examples", () => showGallery()),
      labelled("saved", "Saved", () => showSaved(app)),
    ),
    h("div", { class: "actions" }, ...runButtons(app)),
    settingsControls(app.session),
    h("div", { class: "end" }, ...shareButton(app), themeButton(), ...helpButton()),
    loading,
  );
}

/** A heddle: threads, each through an eye at its own height. */
function logo(): SVGElement {
  const threads = [7, 13, 9, 15].map((eye, n) =>
    svg("path", { class: yarn(n), d: `M${3 + 5.5 * n} 1V${eye - 3}a2 3 0 000 6 2 3 0 000-6m0 6V21` }),
  );
  return svg("svg", { class: "logo", viewBox: "0 0 23 22", "aria-hidden": "true" }, ...threads);
}

/** A button whose label gives way to its icon on a narrow screen. */
function labelled(name: IconName, label: string, onclick: () => void): HTMLButtonElement {
  return button([icon(name), h("span", { class: "roomy" }, label)], onclick, { class: "quiet", "aria-label": label });
}

function runButtons({ runs }: App): HTMLElement[] {
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey)) return;
    if (event.key === ".") runs.stop();
    if (event.key !== "Enter") return;
    event.preventDefault();
    void runs.start(event.shiftKey ? "check" : event.altKey ? "explore" : "run");
  });
  const starters = actions.map(({ action, label, keys, about }) =>
    button([icon(action), label], () => runs.start(action), {
      class: action === "run" && "primary",
      title: `${about} (${modifier}${keys})`,
    }),
  );
  const stop = button([icon("stop"), "Stop"], () => runs.stop(), { class: "stop", title: `Stop (${modifier}.)` });
  runs.active.watch((job) => {
    stop.disabled = !job;
  });
  return [...starters, stop];
}

function shareButton({ workspace, stepping, view }: App) {
  const opener = labelled("share", "Share", () => {});
  return popover(opener, "Share", (panel) => {
    const about = h(
      "p",
      { class: "hint" },
      "The link itself holds your files, passes, settings and view. Nothing is uploaded.",
    );
    const names = workspace.value.dataFiles?.map(({ name }) => name).join(", ");
    const shared = { ...workspace.value, schedule: stepping.schedule, view: view.value };
    void sharedLink(shared).then(({ fragment, lacksData }) => {
      if (lacksData) {
        const warning = `The data files are too large for a link, so it leaves them out. Send them with it: ${names}.`;
        about.replaceWith(h("p", { role: "alert" }, warning));
      }
      panel.append(copyField("Link", new URL(fragment, location.href).href));
    });
    return [about];
  });
}

function themeButton(): HTMLElement {
  const { style } = document.documentElement;
  const preferred = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  style.colorScheme = recall("theme") ?? "";
  return iconButton("theme", "Switch between light and dark", () => {
    const next = (style.colorScheme || preferred()) === "dark" ? "light" : "dark";
    // Choosing the system's theme goes back to following the system.
    style.colorScheme = next === preferred() ? "" : next;
    remember("theme", style.colorScheme || null);
  });
}
