// The head of the IR pane: the strip of stages, and the ways to see or take the IR.

import type { Cell } from "../ui/cell";
import { button, h } from "../ui/dom";
import { icon, iconButton } from "../ui/icons";
import { popover } from "../ui/overlay";
import { Tabs } from "../ui/tabs";
import type { App } from "./app";
import { downloads } from "./downloads";
import { pipelineEditor } from "./pipeline";

export function listingHead(app: App, asGraph: Cell<boolean>): HTMLElement {
  const { options, latest, listed } = app.builder;
  const stages = new Tabs("Stages", "stages", (index) => {
    const isLast = index + 1 === listed.value?.listing.stages.length;
    options.update({ stage: isLast ? undefined : index + 1 });
  });
  listed.watch((now) => {
    const listing = now?.listing;
    const tabs = listing?.stages.map(({ name, changed }) =>
      changed ? { label: name } : { label: name, class: "unchanged", title: "Changed nothing" },
    );
    stages.show(tabs ?? [], (listing?.stage ?? 0) - 1);
  });

  const diff = toggle("Diff", "Show what this stage changed", (on) => options.update({ diff: on }));
  const debug = toggle("Debug info", "Show debug records and metadata", (on) => options.update({ debugInfo: on }));
  const wasm = toggle("Wasm", "Add a stage: the WebAssembly that hot functions run as", (on) =>
    options.update({ webAssembly: on, stage: undefined, diff: false }),
  );
  const graph = toggle("Graph", "Show a function's control-flow graph", (on) => {
    asGraph.value = on;
  });
  const remarks = toggle("Remarks", "Show why the linker and the passes did as they did", (on) =>
    options.update({ function: on ? "" : undefined }),
  );
  latest.watch((build) => {
    remarks.hidden = !build?.response.listing?.remarks && build?.request.view?.function === undefined;
  });
  options.watch((now) => {
    remarks.ariaPressed = String(now.function !== undefined);
    wasm.ariaPressed = String(Boolean(now.webAssembly));
    diff.ariaPressed = String(Boolean(now.diff));
    debug.ariaPressed = String(Boolean(now.debugInfo));
  });
  asGraph.watch((on) => {
    graph.ariaPressed = String(on);
  });

  const passes = button([icon("add"), "Passes"], () => {}, { class: "quiet" });
  const take = iconButton("download", "Download", () => {});
  return h(
    "div",
    { class: "pane-head wrapping" },
    stages.element,
    ...popover(passes, "Passes", () => [pipelineEditor(app)]),
    h("div", { class: "end" }, remarks, diff, debug, graph, wasm, ...popover(take, "Download", () => downloads(app))),
  );
}

/** A button that is on or off. Its owner sets `ariaPressed`, from the state that `set` changes. */
function toggle(label: string, title: string, set: (on: boolean) => void): HTMLElement {
  const element = button(label, () => set(element.ariaPressed !== "true"), { class: "quiet", title });
  return element;
}
