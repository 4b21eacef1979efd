// What the timeline says of its events.

import type { TraceEvent } from "../../engine/api";
import { isShare, spelled } from "../chunks";
import type { Lane } from "./lanes";

export function formatTime(nanoseconds: number): string {
  const scale = Math.min(Math.floor(Math.log10(Math.max(nanoseconds, 1)) / 3), 3);
  return `${Number((nanoseconds / 1000 ** scale).toPrecision(7))} ${["ns", "µs", "ms", "s"][scale]}`;
}

/** What is written on an event's bar. */
export function labelOf(event: TraceEvent): string {
  if (event.kind === "wait") return event.label && waiting(event);
  return isShare(event) ? `${event.label} ${spelled(event)}` : event.label;
}

const listed = (items: string[]) => new Intl.ListFormat("en").format(items);

export const holding = (locks: TraceEvent[]) => `holds ${listed(locks.map(({ label }) => label))}`;

export const waiting = ({ label }: TraceEvent) => (label ? `waits for ${label}` : "waits");

function deedOf(event: TraceEvent): string {
  if (event.text) return `prints ${JSON.stringify(event.text.slice(0, 60))}`;
  if (event.kind === "fault") return `ends the run with ${event.label}`;
  if (event.kind === "lock") return holding([event]);
  if (event.kind !== "wait") return labelOf(event) || event.kind;
  const needed = event.blockers?.map((thread) => `thread ${thread}`);
  return waiting(event) + (needed ? `, which needs ${listed(needed)}` : "");
}

export function summary(event: TraceEvent): string {
  const { thread, start, end, endless } = event;
  const length = endless ? " for ever" : end > start ? ` for ${formatTime(end - start)}` : "";
  return `thread ${thread}: ${deedOf(event)}, at ${formatTime(start)}${length}`;
}

/** Tells a deadlock to those who cannot see it drawn. */
export function deadlockStory(lanes: Lane[]): string[] {
  return lanes.flatMap(({ name, stuck: { locks, wait } }) => {
    const deeds = [locks.length > 0 && holding(locks), wait && deedOf(wait)].filter(Boolean);
    return deeds.length > 0 ? [`For ever, ${name} ${deeds.join(" and ")}.`] : [];
  });
}
