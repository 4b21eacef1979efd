// Paints what a deadlock leaves, after the end of the run: the locks that each thread holds, over the wait that it
// is in, and an arrow from each wait to the threads that it needs.

import type { Lanes } from "./lanes";
import { axisHeight, namesWidth, type Sheet } from "./sheet";
import { holding, waiting } from "./words";

/** A lane must be so high to have a lock over a wait. */
export const lowestStuckLane = 32;

/** The arrows run down tracks to the right of the bars, so that they cover no label. */
const trackWidth = 8;
const mostTracks = 6;

export function paintDeadlock(sheet: Sheet, { lanes, end }: Lanes): void {
  const { palette, view } = sheet;
  const left = Math.max(sheet.x(end), namesWidth);
  const waits = lanes.flatMap(({ stuck }) => stuck.wait ?? []);
  const blockedWaits = waits.filter(({ blockers }) => blockers);
  const tracks = Math.min(blockedWaits.length, mostTracks);
  const right = sheet.right - trackWidth * (tracks + 1);
  if (right <= left) return;

  const height = lanes.length * view.laneHeight;
  sheet.fill(palette.surface, 1, left, 0, sheet.right - left + 8, axisHeight + height);
  sheet.fill(palette.danger, 0.07, left, 0, sheet.right - left, axisHeight + height);
  sheet.fill(palette.danger, 1, left, 0, 1, axisHeight + height);
  const write = (text: string, ink: string, y: number) =>
    sheet.text(fitted(sheet, text, right - left - 10), ink, left + 5, y);
  write("deadlock: for ever", palette.danger, 9);

  const barHeight = view.laneHeight / 2 - 2;
  const lockAt = (thread: number) => sheet.top(thread) + 2 + barHeight / 2;
  const waitAt = (thread: number) => sheet.middle(thread) + barHeight / 2;
  for (const [thread, { stuck }] of lanes.entries()) {
    if (stuck.locks.length > 0) {
      sheet.fill(sheet.colour(thread), 1, left, sheet.top(thread) + 2, right - left, barHeight);
      write(holding(stuck.locks), palette.surface, lockAt(thread) + 0.5);
    }
    if (stuck.wait) {
      const text = fitted(sheet, waiting(stuck.wait), right - left - 10);
      const after = left + sheet.widthOf(text) + 9;
      write(text, palette.danger, waitAt(thread) + 0.5);
      sheet.fill(palette.danger, 1, after, waitAt(thread) - 0.5, right - after, 1);
    }
  }

  for (const [index, { thread, blockers = [] }] of blockedWaits.entries()) {
    const track = right + trackWidth * (1.5 + (index % tracks));
    for (const blocker of blockers) {
      const tip = lockAt(blocker);
      sheet.line(sheet.colour(thread), [
        [right, waitAt(thread)],
        [track, waitAt(thread)],
        [track, tip],
        [right + 4, tip],
      ]);
      sheet.arrowHead(sheet.colour(thread), right, tip);
    }
  }
}

/** Shortens a text to a width. It first drops "the lock", since a name says more. */
function fitted(sheet: Sheet, text: string, width: number): string {
  if (sheet.widthOf(text) <= width) return text;
  let short = text.replace(/the [\w -]+ (?=')/g, "");
  while (short.length > 1 && sheet.widthOf(short) > width) short = `${short.slice(0, -2)}…`;
  return short;
}
