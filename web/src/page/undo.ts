// Taking back what the editor's own history does not cover, such as removing a file.
// Each workspace has its own steps, which are undone latest first and wait while another is open.

import { offer } from "../ui/notices";
import type { Session } from "../workspace/session";

interface Step {
  /** What was done, as a sentence. */
  message: string;
  undo: () => void;
}

const stepsById = new Map<string, Step[]>();
/** The steps of the open workspace. */
let steps: Step[] = [];
let notice: HTMLElement | undefined;

/** Offers to take back an edit that was just made to the open workspace. Returns a function that ends the offer. */
export function offerUndo(message: string, undo: () => void): () => void {
  const step = { message, undo };
  const own = steps;
  own.push(step);
  showLatest();
  return () => {
    if (own.includes(step)) own.splice(own.indexOf(step), 1);
    showLatest();
  };
}

function showLatest(): void {
  const hadFocus = notice?.matches(":focus-within");
  notice?.remove();
  const step = steps.at(-1);
  if (!step) return;
  const undo = () => {
    steps.pop();
    showLatest();
    step.undo();
  };
  const earlier = steps.length > 1 ? ` (${steps.length - 1} more to undo)` : "";
  const forgetAll = () => steps.splice(0);
  notice = offer(step.message + earlier, "Undo", undo, forgetAll);
  if (hadFocus) notice.querySelector("button")?.focus();
}

/** Keeps the offer to the workspace that is open. */
export function followUndoSteps(session: Session): void {
  session.openings.watch(() => {
    if (session.formerId) stepsById.set(session.formerId, steps);
    steps = stepsById.get(session.id.value ?? "") ?? [];
    showLatest();
  });
}
