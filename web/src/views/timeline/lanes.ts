// A trace arranged for drawing, so that a frame costs time by the pixel and not by the event.

import type { Trace, TraceEvent } from "../../engine/api";

/** Events that do not overlap, in the order of time. */
export type Layer = TraceEvent[];

export interface Lane {
  name: string;
  /** The spans by how deeply they nest, outermost first. */
  spans: Layer[];
  instants: Layer;
}

export interface Lanes {
  lanes: Lane[];
  /** The accesses of each race. */
  races: TraceEvent[][];
  duration: number;
}

const instantKinds = ["atomic", "output"];

export function arrange({ threads, events }: Trace): Lanes {
  const lanes: Lane[] = threads.map((name) => ({ name, spans: [], instants: [] }));
  const races = new Map<number | undefined, TraceEvent[]>();
  let duration = 1;
  // A thread's events come in the order in which they began.
  for (const event of events) {
    duration = Math.max(duration, event.end);
    const lane = lanes[event.thread];
    if (event.kind === "race") races.set(event.finding, [...(races.get(event.finding) ?? []), event]);
    else if (instantKinds.includes(event.kind)) lane?.instants.push(event);
    else if (lane) nest(lane.spans, event);
  }
  return { lanes, races: [...races.values()], duration };
}

function nest(layers: Layer[], span: TraceEvent): void {
  const depth = layers.findLastIndex((layer) => (layer.at(-1)?.end ?? 0) > span.start) + 1;
  layers[depth] ??= [];
  layers[depth].push(span);
}

/** Returns the index of the first event that ends at or after a time. */
export function firstEndingFrom(layer: Layer, time: number): number {
  let [low, high] = [0, layer.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((layer[middle] as TraceEvent).end < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Returns the topmost event of a thread that touches the time between two moments. */
export function eventAt({ lanes, races }: Lanes, thread: number, from: number, to: number): TraceEvent | undefined {
  const { spans = [], instants = [] } = lanes[thread] ?? {};
  const candidates = [
    ...races.flat().filter((event) => event.thread === thread),
    ...[instants, ...spans.toReversed()].map((layer) => layer[firstEndingFrom(layer, from)]),
  ];
  return candidates.find((event) => event && event.end >= from && event.start <= to);
}
