// Draws one execution: a column of events for each thread, and the relations between them.

import type { EdgeKind, ExecutionGraph } from "../engine/api";
import { h, hint, svg } from "../ui/dom";
import { shorten } from "../ui/text";
import { yarn } from "../ui/yarn";
import type { Reveal } from "./diagnostics";
import { arrow, characterWidth, groupByThread, pressable } from "./drawing";
import type { Point } from "./layout";

const relations: Record<EdgeKind, string> = {
  po: "program order",
  rf: "reads from",
  co: "coherence",
  sw: "synchronises with",
  hb: "happens before, by a fork, a barrier or a join",
};

/** How far each relation's arrows bow, so that two between the same events stay apart. */
const bows: Record<EdgeKind, number> = { po: 0, rf: 8, co: -12, sw: 22, hb: 22 };

const boxHeight = 22;
const rowHeight = 42;
const columnGap = 56;
const mostEvents = 400;

export function executionGraph({ events: all, edges }: ExecutionGraph, reveal: Reveal): HTMLElement {
  const events = all.slice(0, mostEvents).map((event) => ({ ...event, label: shorten(event.label, 36) }));
  const initial = events.filter(({ thread }) => thread < 0);
  const columns = groupByThread(events).filter(([thread]) => thread >= 0);
  const boxWidth = characterWidth * Math.max(8, ...events.map(({ label }) => label.length)) + 16;
  const middleOf = (column: number) => 4 + boxWidth / 2 + column * (boxWidth + columnGap);
  const centres = new Map<number, Point>();
  const caption = h("p", { class: "hint", "aria-live": "polite" }, events.find(({ note }) => note)?.note);

  /** Draws an event, and notes its centre for the arrows. */
  function box(event: ExecutionGraph["events"][number], column: number, top: number): SVGElement {
    const x = middleOf(column);
    const y = top + boxHeight / 2;
    centres.set(event.id, { x, y });
    const press = () => {
      caption.textContent = event.note ?? "";
      reveal(event);
    };
    return svg(
      "g",
      { class: `event ${event.note ? "noted" : ""}`, ...pressable(press) },
      event.note && svg("title", {}, event.note),
      svg("rect", { class: "box", x: x - boxWidth / 2, y: top, width: boxWidth, height: boxHeight, rx: 5 }),
      svg("text", { x, y: y + 4 }, event.thread < 0 ? `initially ${event.label}` : event.label),
    );
  }

  // The initial values lie in rows above the threads.
  const rowOf = (index: number) => Math.floor(index / columns.length) * (boxHeight + 6);
  const top = 26 + (initial.length > 0 ? rowOf(initial.length - 1) + boxHeight + 4 : 0);
  const boxes = [
    ...initial.map((event, index) => box(event, index % columns.length, 2 + rowOf(index))),
    ...columns.flatMap(([thread, own], column) => [
      svg("text", { class: `heading ${yarn(thread)}`, x: middleOf(column), y: top - 8 }, `thread ${thread}`),
      ...own.map((event, row) => box(event, column, top + row * rowHeight)),
    ]),
  ];
  const arrows = edges.flatMap(({ from, to, kind }) => {
    const start = centres.get(from);
    const end = centres.get(to);
    return start && end ? arrow(course(start, end, boxWidth / 2, bows[kind]), kind) : [];
  });

  const width = middleOf(columns.length) - boxWidth / 2;
  const height = top + rowHeight * Math.max(...columns.map(([, own]) => own.length), 1);
  const kinds = new Set<string>(edges.map(({ kind }) => kind));
  const legend = Object.entries(relations).map(([kind, name]) => kinds.has(kind) && h("li", { class: kind }, name));
  return h(
    "div",
    { class: "execution", role: "group", "aria-label": "Execution graph" },
    h("ul", { class: "legend" }, ...legend),
    h("div", { class: "graph" }, svg("svg", { width, height }, ...boxes, ...arrows)),
    caption,
    all.length > events.length && hint(`These are the first ${mostEvents} of ${all.length} events.`),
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
  if (bow === 0) {
    return [
      { x: from.x, y: from.y + boxHeight / 2 },
      { x: to.x, y: to.y - boxHeight / 2 },
    ];
  }
  const x = from.x + halfWidth;
  return [
    { x, y: from.y },
    { x: x + 18 + Math.abs(bow), y: middle },
    { x, y: to.y },
  ];
}
