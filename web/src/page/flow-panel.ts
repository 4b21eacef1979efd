// Shows the control-flow graph of one function of the listing.

import type { ListedFunction, Listing } from "../engine/api";
import type { Cell } from "../ui/cell";
import { h, setChildren } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { drawFlowGraph } from "../views/flow-graph";
import type { App, SourceLine } from "./app";

/** The last build that gave a listing, with the names of its files. */
interface Listed {
  listing: Listing;
  files: string[];
}

export function flowPanel(
  { builder, selection }: App,
  shown: Cell<boolean>,
  select: (row: number) => void,
): HTMLElement {
  const chooser = h("select", { "aria-label": "Function", onchange: () => choose(functions()[chooser.selectedIndex]) });
  const canvas = h("div", { class: "graph", tabindex: 0, role: "group", "aria-label": "Control-flow graph" });
  let listed: Listed | undefined;
  let chosen: ListedFunction | undefined;
  let drawing = new AbortController();

  const functions = () => listed?.listing.functions ?? [];

  /** The functions that have code for the selected source line. */
  const selected = () => (listed && selection.value ? functionsOf(listed, selection.value) : []);

  function choose(wanted: ListedFunction | undefined): void {
    chosen = wanted ?? functions().find(({ name }) => name === "main") ?? functions()[0];
    const option = (each: ListedFunction) =>
      h("option", { value: each.name, selected: each === chosen }, builder.demangle(each.name) ?? `@${each.name}`);
    setChildren(chooser, functions().map(option));
    void draw();
  }

  /** Until the layout is ready, the graph before is dimmed, so that nobody takes it for the new one. */
  async function draw(): Promise<void> {
    drawing.abort();
    drawing = new AbortController();
    const { signal } = drawing;
    canvas.classList.add("outdated");
    const graph = listed && chosen && (await drawFlowGraph(listed.listing, chosen, select, signal));
    if (signal.aborted) return;
    const absence = listed ? "The module defines no function." : "There is no module to draw.";
    setChildren(canvas, [graph ?? h("p", { class: "hint" }, absence)]);
    canvas.classList.toggle("outdated", !builder.latest.value?.response.listing);
    canvas.querySelector(".block")?.scrollIntoView({ inline: "center", block: "nearest" });
  }

  /** The function of the new listing that was shown of the old one. */
  const sameAsBefore = () => functions().find(({ name }) => name === chosen?.name);

  builder.latest.watch((build) => {
    const listing = build?.response.listing;
    if (build && !listing) return canvas.classList.add("outdated");
    listed = build && listing && { listing, files: build.request.files.map(({ name }) => name) };
    if (shown.value) choose(sameAsBefore() ?? selected()[0]);
  });
  shown.watch((isShown) => {
    if (isShown) choose(selected()[0] ?? sameAsBefore());
  });
  selection.watch(() => {
    const candidates = shown.value ? selected() : [];
    if (candidates[0] && !candidates.some((each) => each === chosen)) choose(candidates[0]);
  });
  return h("div", { class: "flow" }, h("div", { class: "row" }, chooser, zoomButtons(canvas)), canvas);
}

function functionsOf({ listing, files }: Listed, { file, line }: SourceLine): ListedFunction[] {
  const isFromLine = (index: number) =>
    listing.sourceLines[index] === line && files[listing.sourceFiles[index] ?? 0] === file;
  return listing.functions.filter(({ first, last }) =>
    Array.from({ length: last - first + 1 }, (_, offset) => first - 1 + offset).some(isFromLine),
  );
}

function zoomButtons(canvas: HTMLElement): HTMLElement {
  let zoom = 1;
  const zoomTo = (factor: number) => {
    zoom = Math.min(Math.max(factor, 0.02), 2);
    canvas.style.setProperty("--zoom", String(zoom));
  };
  const fit = () => {
    const { width, height } = canvas.firstElementChild?.getBoundingClientRect() ?? canvas.getBoundingClientRect();
    zoomTo(Math.min(1, zoom * Math.min(canvas.clientWidth / width, canvas.clientHeight / height)));
  };
  return h(
    "div",
    { class: "end" },
    iconButton("minus", "Shrink the graph", () => zoomTo(zoom / 1.4)),
    iconButton("add", "Enlarge the graph", () => zoomTo(zoom * 1.4)),
    iconButton("fit", "Show the whole graph", fit),
  );
}
