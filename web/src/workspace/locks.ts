// What the browser's tabs know of each other. Every tab that shows a saved workspace shares one lock on it,
// and the one tab that may write to it holds another.

import type { Release } from "../engine/lock";
import { takeLock } from "../engine/lock";

const shown = "heddle:shown:";

/** Takes the right to write to a workspace, if no other tab has it. */
export function lockForWriting(id: string): Promise<Release | undefined> {
  return takeLock(`heddle:${id}`, { ifAvailable: true });
}

/** Tells other tabs that this one shows a workspace. */
export function lockAsShown(id: string): Promise<Release | undefined> {
  return takeLock(shown + id, { mode: "shared" });
}

/** Returns the ids of the workspaces that some tab shows. */
export async function shownIds(): Promise<Set<string>> {
  const state = await navigator.locks?.query().catch(() => undefined);
  const names = state?.held?.map(({ name = "" }) => name) ?? [];
  return new Set(names.filter((name) => name.startsWith(shown)).map((name) => name.slice(shown.length)));
}
