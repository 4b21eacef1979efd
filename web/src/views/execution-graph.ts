// Draws one execution: a column of events for each thread, and the relations between them.

import type { ExecutionGraph } from "../engine/api";
import { h, svg, yarn } from "../ui/dom";
import type { Reveal } from "./diagnostics";
import { arrow, characterWidth, pressable, shorten } from "./drawing";
import type { Point } from "./layout";

const relations: Record<string, string> = {
  po: "program order",
  rf: "reads from",
  co: "coherence",
  sw: "synchronises with",
};

/** How far each relation's arrows bow, so that two between the same events stay apart. */
const bows: Record<string, number> = { po: 0, rf: 8, co: -12, sw: 22 };

const [boxHeight, rowHeight, columnGap, top] = [22, 46, 56, 26];
const mostEvents = 400;

export function executionGraph({ events: all, edges }: ExecutionGraph, reveal: Reveal): HTMLElement {
  const events = all.slice(0, mostEvents).map((event) => ({ ...event, label: shorten(event.label, 36) }));
  const columns = [...Map.groupBy(events, ({ thread }) => thread)].sort(([a], [b]) => a - b);
  const boxWidth = characterWidth * Math.max(8, ...events.map(({ label }) => label.length)) + 16;
  const middleOf = (column: number) => 12 + boxWidth / 2 + column * (boxWidth + columnGap);
  const centres = new Map<number, Point>();
  const caption = h("p", { class: "hint", "aria-live": "polite" }, events.find(({ note }) => note)?.note);

  const boxes = columns.flatMap(([thread, own], column) => [
    svg(
      "text",
      { class: `heading ${yarn(Math.max(thread, 0))}`, x: middleOf(column), y: 14 },
      thread < 0 ? "initially" : `thread ${thread}`,
    ),
    ...own.map((event, row) => {
      const { x, y } = { x: middleOf(column), y: top + boxHeight / 2 + row * rowHeight };
      centres.set(event.id, { x, y });
      const press = () => {
        caption.textContent = event.note ?? "";
        reveal(event);
      };
      return svg(
        "g",
        { class: `event ${event.note ? "noted" : ""}`, ...pressable(event.label, press) },
        svg("title", {}, event.note ?? event.label),
        svg("rect", {
          class: "box",
          x: x - boxWidth / 2,
          y: y - boxHeight / 2,
          width: boxWidth,
          height: boxHeight,
          rx: 5,
        }),
        svg("text", { x, y: y + 4 }, event.label),
      );
    }),
  ]);
  const arrows = edges.flatMap(({ from, to, kind }) => {
    const [start, end] = [centres.get(from), centres.get(to)];
    return start && end ? arrow(course(start, end, boxWidth / 2, bows[kind] ?? 0), kind) : [];
  });

  const width = middleOf(columns.length) - boxWidth / 2;
  const height = top + rowHeight * Math.max(...columns.map(([, own]) => own.length), 1);
  const legend = Object.entries(relations).map(([kind, name]) => h("li", { class: kind }, name));
  return h(
    "div",
    { class: "execution", role: "group", "aria-label": "Execution graph" },
    h("ul", { class: "legend" }, ...legend),
    h("div", { class: "graph" }, svg("svg", { width, height }, ...boxes, ...arrows)),
    caption,
    all.length > events.length &&
      h("p", { class: "hint" }, `These are the first ${mostEvents} of ${all.length} events.`),
  );
}

/** The way from the rim of one box to that of another. */
function course(from: Point, to: Point, halfWidth: number, bow: number): Point[] {
  const middle = (from.y + to.y) / 2;
  if (from.x !== to.x) {
    const rim = Math.sign(to.x - from.x) * halfWidth;
    return [
      { x: from.x + rim, y: from.y },
      { x: (from.x + to.x) / 2, y: middle + bow },
      { x: to.x - rim, y: to.y },
    ];
  }
  if (bow === 0)
    return [
      { x: from.x, y: from.y + boxHeight / 2 },
      { x: to.x, y: to.y - boxHeight / 2 },
    ];
  const x = from.x + halfWidth;
  return [
    { x, y: from.y },
    { x: x + 18 + Math.abs(bow), y: middle },
    { x, y: to.y },
  ];
}
