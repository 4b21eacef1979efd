// Shows the control-flow graph of one function of the listing.

import type { ListedFunction } from "../engine/api";
import type { Cell } from "../ui/cell";
import { clamp } from "../ui/clamp";
import { h, hint, setChildren } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { drawFlowGraph } from "../views/flow-graph";
import type { App } from "./app";
import type { Listed, SourceLine } from "./listed";
import { isFrom } from "./listed";

export function flowPanel(
  { builder, selection }: App,
  shown: Cell<boolean>,
  select: (row: number) => void,
): HTMLElement {
  const chooser = h("select", { "aria-label": "Function", onchange: () => choose(functions()[chooser.selectedIndex]) });
  const canvas = h("div", { class: "graph", tabindex: 0, role: "group", "aria-label": "Control-flow graph" });
  const { listed } = builder;
  let chosen: ListedFunction | undefined;
  let drawing = new AbortController();

  const functions = () => listed.value?.listing.functions ?? [];

  /** The functions that have code for the selected source line. */
  const selected = () => (listed.value && selection.value ? functionsOf(listed.value, selection.value) : []);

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
    const listing = listed.value?.listing;
    const graph = listing && chosen && (await drawFlowGraph(listing, chosen, select, signal));
    if (signal.aborted) return;
    const absence = listing ? "The module defines no function." : "There is no module to draw.";
    setChildren(canvas, [graph ?? hint(absence)]);
    canvas.classList.toggle("outdated", !builder.latest.value?.response.listing);
    canvas.querySelector(".block")?.scrollIntoView({ inline: "center", block: "nearest" });
  }

  /** The function of the new listing that was shown of the old one. */
  const sameAsBefore = () => functions().find(({ name }) => name === chosen?.name);

  builder.listed.watch(() => {
    if (shown.value) choose(sameAsBefore() ?? selected()[0]);
  });
  builder.latest.watch((build) => {
    if (!build?.response.listing) canvas.classList.add("outdated");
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

function functionsOf(listed: Listed, source: SourceLine): ListedFunction[] {
  const rowsOf = ({ first, last }: ListedFunction) => Array.from({ length: last - first + 1 }, (_, n) => first + n);
  return listed.listing.functions.filter((each) => rowsOf(each).some((row) => isFrom(listed, row, source)));
}

function zoomButtons(canvas: HTMLElement): HTMLElement {
  let zoom = 1;
  const zoomTo = (factor: number) => {
    zoom = clamp(factor, 0.02, 2);
    canvas.style.setProperty("--zoom", String(zoom));
  };
  const fit = () => {
    const { width, height } = canvas.firstElementChild?.getBoundingClientRect() ?? canvas.getBoundingClientRect();
    const room = Math.min(canvas.clientWidth / width, canvas.clientHeight / height);
    zoomTo(Math.min(zoom * room, 1));
  };
  return h(
    "div",
    { class: "end" },
    iconButton("minus", "Shrink the graph", () => zoomTo(zoom / 1.4)),
    iconButton("add", "Enlarge the graph", () => zoomTo(zoom * 1.4)),
    iconButton("fit", "Show the whole graph", fit),
  );
}
