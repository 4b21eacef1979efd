// Shows the control-flow graph of one function of the listing.

import type { Cell } from "../ui/cell";
import { h, setChildren } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { drawFlowGraph } from "../views/flow-graph";
import type { App } from "./app";

export function flowPanel(
  { builder, selection }: App,
  shown: Cell<boolean>,
  select: (row: number) => void,
): HTMLElement {
  const chooser = h("select", { "aria-label": "Function", onchange: () => draw() });
  const canvas = h("div", { class: "graph", tabindex: 0, role: "group", "aria-label": "Control-flow graph" });
  let drawing = new AbortController();

  async function draw(): Promise<void> {
    const listing = builder.latest.value?.response.listing;
    const chosen = listing?.functions[chooser.selectedIndex];
    drawing.abort();
    drawing = new AbortController();
    const { signal } = drawing;
    const graph = listing && chosen && (await drawFlowGraph(listing, chosen, select, signal));
    if (signal.aborted) return;
    setChildren(canvas, [graph ?? h("p", { class: "hint" }, "The module defines no function.")]);
    canvas.querySelector(".block")?.scrollIntoView({ inline: "center", block: "nearest" });
  }

  /** The function that the selected source line is in, if any. */
  function selectedFunction(): string | undefined {
    const listing = builder.latest.value?.response.listing;
    const row = (listing?.sourceLines.indexOf(selection.value?.line ?? -1) ?? -1) + 1;
    return listing?.functions.find(({ first, last }) => first <= row && row <= last)?.name;
  }

  function update(wanted = chooser.value): void {
    const functions = builder.latest.value?.response.listing?.functions;
    if (!shown.value || !functions) return;
    const option = ({ name }: { name: string }) =>
      h("option", { value: name, selected: name === wanted }, builder.demangle(name) ?? `@${name}`);
    setChildren(chooser, functions.map(option));
    void draw();
  }

  builder.latest.watch(() => update());
  shown.watch(() => update(selectedFunction()));
  return h("div", { class: "flow" }, h("div", { class: "row" }, chooser, zoomButtons(canvas)), canvas);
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
