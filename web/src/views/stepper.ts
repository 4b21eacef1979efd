// A run at one step: where each thread is, its calls and its variables, and the ways to go on.

import type { Access, Response, Snapshot, ThreadState, Variable } from "../engine/api";
import { button, type Child, h, hint } from "../ui/dom";
import { icon, iconButton } from "../ui/icons";
import { yarn } from "../ui/yarn";
import { placeLink, type Reveal } from "./diagnostics";

const mostThreads = 64;
const mostFrames = 12;

/** What the user can do in the view. */
export interface Moves {
  goTo(step: number): void;
  goToStart(): void;
  goToEnd(): void;
  back(): void;
  forward(thread?: number): void;
  setByAccess(byAccess: boolean): void;
  unsteer(): void;
}

export interface StepperOptions {
  moves: Moves;
  reveal: Reveal;
  /** The length of the whole execution. */
  steps: number;
  byAccess: boolean;
  /** Shows the replay token, if the user has chosen any turn. */
  token?: HTMLElement;
  /** Whether the execution is one that Explore found. */
  isExplored: boolean;
  /** The values that differ from those of this snapshot are marked. */
  before?: Snapshot;
  /** The view keeps here which callers' variables are unfolded. */
  unfolded: Set<string>;
}

export function stepperView(response: Response, snapshot: Snapshot, options: StepperOptions): HTMLElement {
  const { threads, globals, accesses } = snapshot;
  const ending = endingOf(response);
  const cards = threads.slice(0, mostThreads).map((thread) => threadCard(thread, snapshot, options));
  const others = threads.length - cards.length;
  const shared = [
    accesses.length > 0 && card("accesses, latest first", accessList(accesses, options)),
    globals.length > 0 && card("globals", variableList(globals, options.before?.globals)),
  ];
  const stepThread = ({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent) => {
    const isTyping = target instanceof HTMLInputElement && target.type === "text";
    const thread = threads.find(({ id }) => String(id) === key);
    if (thread?.runnable && !isTyping && !ctrlKey && !metaKey && !altKey) options.moves.forward(thread.id);
  };
  return h(
    "div",
    { class: "stepper", onkeydown: stepThread },
    controls(snapshot, ending !== undefined, options),
    ending && h("p", { class: "stepper-ending" }, ending),
    h(
      "div",
      { class: "stepper-state" },
      h("ul", { class: "thread-cards" }, ...cards, others > 0 && h("li", { class: "hint" }, `And ${others} more.`)),
      shared.some(Boolean) && h("ul", { class: "shared-cards" }, ...shared),
    ),
    options.token && scheduleNote(options.token, options),
  );
}

/** Says how the execution has ended, if it has. */
function endingOf({ status, limit, exitCode, findings }: Response): string | undefined {
  if (status === "exited") return `The program has exited with ${exitCode}.`;
  if (status === "stopped") return `The program cannot go on: ${findings.at(-1)?.message}.`;
  if (status === "error") return "The program cannot go on. Output says why.";
  return limit ? "The program has reached a limit." : undefined;
}

/** The attributes of a button that keeps the focus even while it does nothing. */
const control = (key: string, isOff: boolean) => ({ "data-key": key, "aria-disabled": isOff && "true" });

function controls({ step, previous }: Snapshot, isOver: boolean, options: StepperOptions): HTMLElement {
  const { moves, byAccess } = options;
  const forward = () => {
    if (!isOver) moves.forward();
  };
  const goToEnd = () => {
    if (!isOver) moves.goToEnd();
  };
  const slider = h("input", {
    type: "range",
    min: 0,
    max: isOver ? step : Math.max(options.steps, step + 1),
    value: step,
    "aria-label": "Step",
    "data-key": "slider",
    onchange: () => moves.goTo(slider.valueAsNumber),
  }) as HTMLInputElement;
  const unit = (label: string, isAccess: boolean, title: string) =>
    button(label, () => moves.setByAccess(isAccess), {
      class: "quiet small",
      title,
      "aria-pressed": String(isAccess === byAccess),
      "data-key": label,
    });
  return h(
    "div",
    { class: "stepper-controls" },
    iconButton("first", "Go to the start", () => moves.goToStart(), control("start", false)),
    button([icon("back"), "Back"], () => moves.back(), {
      class: "small",
      ...control("back", previous === 0 && !byAccess),
    }),
    button(["Forward", icon("forward")], forward, {
      class: "small",
      title: "Go on as the schedule has it",
      ...control("forward", isOver),
    }),
    iconButton("last", "Go to the end", goToEnd, control("end", isOver)),
    h(
      "div",
      { role: "group", "aria-label": "Size of a step" },
      unit("By line", false, "A step ends at the next line"),
      unit("By access", true, "A step is one read or write of shared memory, or one use of a lock"),
    ),
    slider,
    h("span", { class: "hint" }, `step ${step.toLocaleString("en")}`),
  );
}

function scheduleNote(token: HTMLElement, { moves, isExplored }: StepperOptions): HTMLElement {
  const about = "This schedule is yours. The other views show it, Share puts it in the link, and --replay takes it.";
  const weak = "From your first turn on, each atomic load reads the latest store.";
  return h(
    "section",
    { class: "stepper-schedule", "aria-label": "Your schedule" },
    hint(isExplored ? `${about} ${weak}` : about),
    token,
    button("Undo my turns", () => moves.unsteer()),
  );
}

function card(title: string, content: Child): HTMLElement {
  return h("li", { class: "thread-card", "aria-label": title }, h("strong", {}, title), content);
}

function threadCard(thread: ThreadState, { current }: Snapshot, options: StepperOptions): HTMLElement {
  const { id, name, state, runnable, next, frames } = thread;
  const goal = options.byAccess ? "make its next shared access" : "go on to its next line";
  const step = () => {
    if (runnable) options.moves.forward(id);
  };
  const advance = button("Step", step, {
    class: "small",
    "aria-label": `Step ${name}`,
    title: runnable ? `Let only this thread ${goal}${id < 10 ? ` (key ${id})` : ""}` : "It cannot go on now",
    ...control(`thread${id}`, !runnable),
  });
  const activity = frames.length === 0 && state === "running" ? "in the runtime" : state;
  const doing = h("span", { class: "hint" }, next ? `next: ${next}` : activity);
  return h(
    "li",
    { class: `thread-card ${yarn(id)}`, "aria-label": name, "aria-current": id === current && "step" },
    h("div", { class: "thread-head" }, h("strong", {}, name), doing, advance),
    h("ol", {}, ...frames.slice(0, mostFrames).map((_, depth) => call(thread, depth, options))),
    frames.length > mostFrames && hint("and its callers"),
  );
}

function call({ id, frames }: ThreadState, depth: number, { before, unfolded, reveal }: StepperOptions): Child {
  const frame = frames[depth];
  if (!frame) return undefined;
  // A call is told by its distance from the outermost, which its own calls do not change.
  const fromEnd = depth - frames.length;
  const earlier = before?.threads.find((thread) => thread.id === id)?.frames.at(fromEnd);
  const variables = variableList(frame.variables, earlier?.function === frame.function ? earlier.variables : undefined);
  const heading = h("p", {}, h("code", {}, `${frame.function} `), placeLink(frame, reveal));
  if (depth === 0 || frame.variables.length === 0) return h("li", {}, heading, variables);
  const key = `${id} ${fromEnd} ${frame.function}`;
  const summary = h("summary", { "data-key": key }, "variables");
  const details = h("details", { open: unfolded.has(key) }, summary, variables);
  details.ontoggle = () => {
    if (details.open) unfolded.add(key);
    else unfolded.delete(key);
  };
  return h("li", {}, heading, details);
}

function variableList(variables: Variable[], earlier: Variable[] = []): HTMLElement {
  const rows = variables.flatMap(({ name, type, value }) => {
    const hasChanged = earlier.some((old) => old.name === name && old.value !== value);
    const shown = h(hasChanged ? "mark" : "span", { class: value === "not set" && "unset" }, value);
    return [h("dt", {}, name), h("dd", {}, shown, type && h("span", { class: "type" }, ` ${type}`))];
  });
  return h("dl", { class: "variables" }, ...rows);
}

function accessList(accesses: Access[], { moves }: StepperOptions): HTMLElement {
  const items = accesses.toReversed().map(({ thread, what, line, step }) => {
    const words = [h("b", {}, `thread ${thread}`), ` ${what}`];
    const title = `At line ${line}. Click to go back to just after it`;
    const link = button(words, () => moves.goTo(step), { title, "data-key": `access${step}` });
    return h("li", { class: yarn(thread) }, link);
  });
  return h("ol", { class: "accesses" }, ...items);
}
