// The controls for how a program is run.

import { button, h } from "../ui/dom";
import { icon } from "../ui/icons";
import { popover } from "../ui/overlay";
import type { Session } from "../workspace/session";
import type { Settings } from "../workspace/workspace";

const texts = [
  { name: "args", label: "Arguments", rows: 1, placeholder: '1000 "two words"' },
  { name: "stdin", label: "Standard input", rows: 3, placeholder: "" },
  { name: "env", label: "Environment", rows: 2, placeholder: "OMP_SCHEDULE=dynamic,2" },
] as const;

const models = { rc11: "RC11: weak memory, as C allows", sc: "SC: plain interleavings" };

export function settingsControls(session: Session): HTMLElement {
  const { workspace } = session;
  const set = (change: Partial<Settings>) => session.edit({ settings: { ...workspace.value.settings, ...change } });

  function count(name: "threads" | "seed", label: string, attributes: { max: number; placeholder: string }) {
    const read = () => Math.min(Math.max(Math.trunc(Number(input.value)), 0), attributes.max);
    const input = h("input", { type: "number", min: 0, ...attributes, oninput: () => set({ [name]: read() }) });
    const show = () => {
      input.value = String(workspace.value.settings[name] || "");
    };
    input.onchange = show;
    session.openings.watch(show);
    return h("label", { class: "count" }, label, input);
  }

  function text({ name, label, ...attributes }: (typeof texts)[number]) {
    const area = h("textarea", { ...attributes, spellcheck: "false", oninput: () => set({ [name]: area.value }) });
    area.value = workspace.value.settings[name];
    return h("label", { class: "field" }, label, area);
  }

  function model() {
    const options = Object.entries(models).map(([value, label]) => h("option", { value }, label));
    const select = h("select", { onchange: () => set({ model: select.value as Settings["model"] }) }, ...options);
    select.value = workspace.value.settings.model;
    return h("label", { class: "field" }, "Memory model for Explore", select);
  }

  const opener = button([icon("settings"), "Input"], () => {}, { class: "quiet" });
  workspace.watch(({ settings: { args, stdin, env, model } }) => {
    opener.classList.toggle("in-use", Boolean(args || stdin || env) || model !== "rc11");
  });
  return h(
    "div",
    { class: "settings" },
    count("threads", "Threads", { max: 1024, placeholder: "auto" }),
    count("seed", "Seed", { max: Number.MAX_SAFE_INTEGER, placeholder: "0" }),
    ...popover(opener, "Input", () => [...texts.map(text), model()]),
  );
}
