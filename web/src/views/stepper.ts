// A run at one step: where each thread is, its calls and its variables, and the ways to go on.

import type { Pause, Snapshot, ThreadState, Variable } from "../engine/api";
import { button, h, yarn } from "../ui/dom";
import { icon, iconButton } from "../ui/icons";
import { placeLink, type Reveal } from "./diagnostics";

const mostThreads = 64;
const mostFrames = 12;

export function stepperView(
  snapshot: Snapshot,
  steps: number,
  pause: (at: Pause) => void,
  reveal: Reveal,
): HTMLElement {
  const { step, previous, threads, globals } = snapshot;
  const slider = h("input", {
    type: "range",
    min: 0,
    max: Math.max(steps, step),
    value: step,
    "aria-label": "Step",
    "data-key": "slider",
  });
  slider.onchange = () => pause({ step: slider.valueAsNumber });
  const controls = h(
    "div",
    { class: "stepper-controls" },
    iconButton("first", "Go to the start", () => pause({ step: 0 }), { "data-key": "start" }),
    button([icon("back"), "Back"], () => pause({ step: previous }), {
      class: "small",
      "data-key": "back",
      disabled: step === 0,
    }),
    button(["Forward", icon("forward")], () => pause({ step, advance: true }), {
      class: "small",
      "data-key": "forward",
      disabled: !threads.some(({ runnable }) => runnable),
    }),
    slider,
    h("span", { class: "hint" }, `step ${step.toLocaleString("en")}`),
  );
  const cards = threads.slice(0, mostThreads).map((thread) => threadCard(thread, snapshot, pause, reveal));
  const shared =
    globals.length > 0 && h("li", { class: "thread-card" }, h("strong", {}, "globals"), variableList(globals));
  return h("div", { class: "stepper" }, controls, h("ul", { class: "thread-cards" }, ...cards, shared));
}

function threadCard(thread: ThreadState, { step, current }: Snapshot, pause: (at: Pause) => void, reveal: Reveal) {
  const { id, name, state, runnable, frames } = thread;
  const advance = button("Step", () => pause({ step, advance: true, thread: id }), {
    class: "small",
    "aria-label": `Step ${name}`,
    title: "Let only this thread go on to its next line",
    "data-key": `thread${id}`,
  });
  const calls = frames.slice(0, mostFrames).map((frame, depth) => {
    const heading = h("p", {}, h("code", {}, `${frame.function} `), placeLink(frame, reveal));
    const variables = variableList(frame.variables);
    const folded = depth > 0 && frame.variables.length > 0;
    return h("li", {}, heading, folded ? h("details", {}, h("summary", {}, "variables"), variables) : variables);
  });
  return h(
    "li",
    { class: `thread-card ${yarn(id)}`, "aria-label": name, "aria-current": id === current && "step" },
    h("div", { class: "thread-head" }, h("strong", {}, name), h("span", { class: "hint" }, state), runnable && advance),
    h("ol", {}, ...calls),
    frames.length === 0 && runnable && h("p", { class: "hint" }, "About to start."),
    frames.length > mostFrames && h("p", { class: "hint" }, "and its callers"),
  );
}

function variableList(variables: Variable[]): HTMLElement {
  return h(
    "dl",
    { class: "variables" },
    ...variables.flatMap(({ name, value }) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}
