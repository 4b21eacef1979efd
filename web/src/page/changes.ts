// What has changed in the workspace since a result was asked for.

import type { Request } from "../engine/api";
import type { Workspace } from "../workspace/workspace";

/** Says whether two lists have the same elements, field by field. Unchanged texts are compared at no cost. */
function areAlike<Element extends object>(one: Element[] = [], other: Element[] = []): boolean {
  const isKept = (element: Element, index: number) =>
    Object.entries(element).every(([field, value]) => other[index]?.[field as keyof Element] === value);
  return one.length === other.length && one.every(isKept);
}

/** Names the parts that differ and that matter to an action. An edit that is undone is no change. */
export function changesSince(before: Workspace, now: Workspace, action: Request["action"]): string[] {
  const model = action === "explore" ? now.settings.model : before.settings.model;
  const isKept = {
    source: areAlike(before.files, now.files),
    "data files": areAlike(before.dataFiles, now.dataFiles),
    passes: before.passes.join() === now.passes.join(),
    settings: areAlike([before.settings], [{ ...now.settings, model }]),
  };
  return Object.entries(isKept).flatMap(([part, kept]) => (kept ? [] : [part]));
}
