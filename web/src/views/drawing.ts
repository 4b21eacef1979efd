// What the drawings share.

import { svg } from "../ui/dom";
import type { Point } from "./layout";

/** A smooth line through points, with a head at the last. Both take the colour that the class sets. */
export function arrow(points: Point[], className: string): SVGElement {
  const [start, ...bends] = points as [Point, ...Point[]];
  const tip = bends.pop() ?? start;
  const curves = bends.map((bend, index) => {
    const next = bends[index + 1];
    const end = next ? { x: (bend.x + next.x) / 2, y: (bend.y + next.y) / 2 } : tip;
    return `Q${bend.x} ${bend.y} ${end.x} ${end.y}`;
  });
  const behind = bends.at(-1) ?? start;
  const degrees = (Math.atan2(tip.y - behind.y, tip.x - behind.x) * 180) / Math.PI;
  return svg(
    "g",
    { class: `arrow ${className}` },
    svg("path", { class: "shaft", d: `M${start.x} ${start.y}${curves.join("")}L${tip.x} ${tip.y}` }),
    svg("path", { class: "head", d: "M0 0l-7 3.5v-7z", transform: `translate(${tip.x} ${tip.y}) rotate(${degrees})` }),
  );
}

/** The attributes that make a part of a drawing act as a button. */
export function pressable(press: () => void) {
  const onkeydown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    press();
  };
  return { role: "button", tabindex: 0, onclick: press, onkeydown };
}

/** The width of a character of the graphs' text, which is monospaced. */
export const characterWidth = 6.7;

/** Sorts events into their threads, in the order of the threads' numbers. */
export function groupByThread<Event extends { thread: number }>(events: Event[]): [thread: number, own: Event[]][] {
  const groups = Map.groupBy(events, ({ thread }) => thread);
  return [...groups].sort(([a], [b]) => a - b);
}
