// Numbers and lists, as the page words them.

import { clamp } from "./clamp";

/** Returns "1 step" or "2,048 steps". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Returns "a, b, and c". */
export function listed(items: string[]): string {
  return new Intl.ListFormat("en").format(items);
}

/** Cuts a text to a length, which counts the ellipsis. */
export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** Gives a time in the largest unit that leaves at least 1 of it. */
export function inTimeUnit(nanoseconds: number): { amount: number; unit: string } {
  const units = ["ns", "µs", "ms", "s"];
  const power = clamp(Math.floor(Math.log10(nanoseconds) / 3), 0, units.length - 1);
  return { amount: nanoseconds / 1000 ** power, unit: units[power] as string };
}
