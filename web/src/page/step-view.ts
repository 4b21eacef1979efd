// The content of the Step tab.

import { button, type Child, h } from "../ui/dom";
import { stepperView } from "../views/stepper";
import type { App } from "./app";
import { copyField } from "./copy";

/** Returns how to draw the view, or false if there is nothing to step through. */
export function stepView(app: App): (() => Child) | false {
  const { runs, stepping } = app;
  if (runs.execution.value?.response.steps) return () => h("div", { class: "step-view" }, state(app), waiting(app));
  if (!stepping.offered.value) return false;
  const accept = button("Step through it", () => stepping.acceptOffer(), { class: "primary" });
  return () => h("div", { class: "step-offer" }, h("p", {}, "This link holds a schedule of the program."), accept);
}

function state({ runs, stepping, reveal }: App): Child {
  const response = stepping.position.value?.response;
  if (!response?.snapshot) {
    const reason = response?.diagnostics.at(-1)?.message;
    const again = button("Start stepping", () => stepping.unsteer());
    const words = reason && h("p", { role: "alert" }, `This execution cannot be stepped through: ${reason}.`);
    return !stepping.isBusy.value && h("div", { class: "step-offer" }, words, again);
  }
  return stepperView(response, response.snapshot, {
    moves: stepping,
    reveal,
    steps: runs.execution.value?.response.steps ?? 0,
    byAccess: stepping.byAccess.value,
    token: stepping.isSteered ? copyField("Replay token", response.replay ?? "") : undefined,
    isExplored: runs.result.value?.request.action === "explore",
    before: stepping.before,
    unfolded: stepping.unfolded,
  });
}

/** A move late in a long run takes a while. The style sheet shows this only once it does. */
function waiting({ stepping }: App): HTMLElement {
  const cancel = button("Cancel", () => stepping.cancel(), { class: "small" });
  return h("p", { class: "step-waiting" }, "Running the program to that step… ", cancel);
}
