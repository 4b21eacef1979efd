// Which thread was given which iteration: a strip for each loop that is shared out.

import type { Trace } from "../engine/api";
import { type Child, h, hint, svg } from "../ui/dom";
import { counted } from "../ui/text";
import { yarn } from "../ui/yarn";
import { chunkAt, chunkCount, includes, isShare, iterationCount, type Share } from "./chunks";
import { placeLink, type Reveal } from "./diagnostics";
import { groupByThread } from "./drawing";

const mostLoops = 40;
/** A loop with no more iterations than this gets a numbered cell for each. */
const mostCells = 200;
/** A longer loop gets cells for so many iterations, if its bands are too fine to be told apart. */
const sampleCells = 64;
const finestBands = 300;

/** What the shares of one loop have in common. */
interface Loop {
  shares: Share[];
  base: number;
  length: number;
  /** What an iteration is called. */
  noun: string;
  /** Why an iteration may have no thread. */
  absence: string;
}

const kinds: Record<string, string> = { distribute: ", shared among teams", taskloop: ", as tasks" };

/** @param showMore a button that asks for a longer trace, if there is one to be had */
export function iterationsView(trace: Trace, reveal: Reveal, showMore?: Child): HTMLElement {
  const { events, threads, droppedChunks = 0 } = trace;
  const shares = events.filter(isShare);
  const groups = [...Map.groupBy(shares, ({ loop }) => loop).values()];
  const absence = droppedChunks > 0 ? "not in the trace" : "not handed out";
  const strips = groups.slice(0, mostLoops).map((group) => loopStrip(loopOf(group, absence), threads, reveal));
  const cut = `The trace is full: it leaves out the last ${counted(droppedChunks, "chunk")} of the run. `;
  const rest = `These are the first ${mostLoops} of the trace's ${counted(groups.length, "loop")}.`;
  return h(
    "div",
    { class: "iterations" },
    droppedChunks > 0 && h("p", { class: "cut" }, cut, showMore),
    ...strips,
    groups.length > mostLoops && hint(rest),
  );
}

function loopOf(shares: Share[], absence: string): Loop {
  const { base = 0, iterations, label } = shares[0] as Share;
  return { shares, base, length: iterations, noun: label === "sections" ? "section" : "iteration", absence };
}

const total = (shares: Share[], count: (share: Share) => number) => shares.reduce((sum, one) => sum + count(one), 0);

function loopStrip(loop: Loop, names: string[], reveal: Reveal): HTMLElement {
  const { shares, length } = loop;
  const byThread = groupByThread(shares);
  const counts = byThread.map(([thread, own]) =>
    h("li", { class: yarn(thread) }, `${names[thread]}: ${total(own, iterationCount).toLocaleString("en")}`),
  );
  const isLong = length > mostCells;
  const isFine = isLong && total(shares, chunkCount) > finestBands;
  return h(
    "div",
    { class: "loop" },
    h("p", {}, placeLink(shares[0] as Share, reveal), ` ${facts(loop)}`),
    isLong ? bands(byThread, loop) : cells(loop, length),
    isFine && hint(`The first ${sampleCells}:`),
    isFine && cells(loop, sampleCells),
    h("ul", { class: "shares" }, ...counts),
  );
}

function facts({ shares, length, noun, absence }: Loop): string {
  const given = total(shares, iterationCount);
  const chunks = counted(total(shares, chunkCount), "chunk");
  const kind = kinds[shares[0]?.label ?? ""] ?? "";
  if (given >= length) return `${counted(length, noun)} in ${chunks}${kind}`;
  return `${given.toLocaleString("en")} of ${counted(length, noun)} in ${chunks}${kind}; the rest are ${absence}`;
}

function cells({ shares, base, noun, absence }: Loop, length: number): HTMLElement {
  const cell = (_: unknown, index: number) => {
    const iteration = base + index;
    const share = shares.find((candidate) => includes(candidate, iteration));
    const title = `${noun} ${iteration}: ${share ? `thread ${share.thread}` : absence}`;
    return h("li", { class: share && yarn(share.thread), title }, String(iteration));
  };
  return h("ol", { class: "cells" }, ...Array.from({ length }, cell));
}

/** A row for each thread, with a band for each of its chunks. */
function bands(byThread: [number, Share[]][], { base, length }: Loop): SVGElement {
  const x = (iteration: number) => (iteration - base) / length;
  const rows = byThread.map(([thread, own], row) => {
    const d = own.flatMap(stretchesOf).map(([from, to]) => `M${x(from)} ${row}H${x(to)}v.85H${x(from)}z`);
    return svg("path", { class: `${yarn(thread)} ${own.some(isBlurred) ? "blurred" : ""}`, d: d.join("") });
  });
  const size = {
    viewBox: `0 0 1 ${rows.length}`,
    preserveAspectRatio: "none",
    height: Math.min(10 * rows.length, 160),
  };
  return svg("svg", { class: "bands", role: "img", "aria-label": "The chunks of each thread", ...size }, ...rows);
}

/** A share with too many chunks to draw is one pale band, from its first to its last. */
const isBlurred = (share: Share) => chunkCount(share) > finestBands;

function stretchesOf(share: Share): [from: number, to: number][] {
  const count = chunkCount(share);
  if (isBlurred(share)) return [[share.first, chunkAt(share, count - 1)[1]]];
  return Array.from({ length: count }, (_, index) => chunkAt(share, index));
}
