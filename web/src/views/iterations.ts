// Which thread ran which iteration: a strip for each worksharing loop.

import type { Trace, TraceEvent } from "../engine/api";
import { counted, h, svg, yarn } from "../ui/dom";
import { placeLink, type Reveal } from "./diagnostics";

type Chunk = TraceEvent & { loop: number; first: number; last: number };

const mostLoops = 40;
/** A loop with no more iterations than this gets a numbered cell for each. */
const mostCells = 200;

export const isChunk = (event: TraceEvent): event is Chunk => event.kind === "chunk";

export function iterationsView({ events, threads }: Trace, reveal: Reveal): HTMLElement {
  const loops = [...Map.groupBy(events.filter(isChunk), ({ loop }) => loop).values()];
  return h(
    "div",
    { class: "iterations" },
    ...loops.slice(0, mostLoops).map((chunks) => loopStrip(chunks, threads, reveal)),
    loops.length > mostLoops && h("p", { class: "hint" }, `These are the first ${mostLoops} of ${loops.length} loops.`),
  );
}

const sizeOf = (chunks: Chunk[]) => chunks.reduce((sum, { first, last }) => sum + last - first + 1, 0);

function loopStrip(chunks: Chunk[], names: string[], reveal: Reveal): HTMLElement {
  const length = chunks.reduce((most, { last }) => Math.max(most, last + 1), 0);
  const byThread = [...Map.groupBy(chunks, ({ thread }) => thread)].sort(([a], [b]) => a - b);
  const shares = byThread.map(([thread, own]) =>
    h("li", { class: yarn(thread) }, `${names[thread]}: ${sizeOf(own).toLocaleString("en")}`),
  );
  const facts = ` ${counted(sizeOf(chunks), "iteration")} in ${counted(chunks.length, "chunk")}`;
  return h(
    "div",
    { class: "loop" },
    h("p", {}, placeLink(chunks[0] as Chunk, reveal), facts),
    length <= mostCells ? cells(chunks, length) : bands(byThread, length),
    h("ul", { class: "shares" }, ...shares),
  );
}

function cells(chunks: Chunk[], length: number): HTMLElement {
  const cell = (_: unknown, index: number) => {
    const chunk = chunks.find(({ first, last }) => first <= index && index <= last);
    const title = `iteration ${index}: ${chunk ? `thread ${chunk.thread}` : "not run"}`;
    return h("li", { class: chunk && yarn(chunk.thread), title }, String(index));
  };
  return h("ol", { class: "cells" }, ...Array.from({ length }, cell));
}

/** A row for each thread, with a band for each of its chunks. */
function bands(byThread: [number, Chunk[]][], length: number): SVGElement {
  const rows = byThread.map(([thread, own], row) => {
    const d = own.map(({ first, last }) => `M${first / length} ${row}H${(last + 1) / length}v.85H${first / length}z`);
    return svg("path", { class: yarn(thread), d: d.join("") });
  });
  const size = {
    viewBox: `0 0 1 ${rows.length}`,
    preserveAspectRatio: "none",
    height: Math.min(10 * rows.length, 160),
  };
  return svg("svg", { class: "bands", role: "img", "aria-label": "The chunks of each thread", ...size }, ...rows);
}
