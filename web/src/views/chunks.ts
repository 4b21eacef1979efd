// The arithmetic of chunks. One event may stand for very many, which are never listed.

import type { TraceEvent } from "../engine/api";

/** The iterations that a thread was given at one time: `first` to `last`, and as many again every `stride`. */
export type Share = TraceEvent & { loop: number; first: number; last: number; iterations: number };

export const isShare = (event: TraceEvent): event is Share => event.loop !== undefined;

/** The number after the last iteration of the share's loop. */
const endOf = ({ base = 0, iterations }: Share) => base + iterations;

const widthOf = ({ first, last }: Share) => last - first + 1;

export function chunkCount(share: Share): number {
  return share.stride ? Math.ceil((endOf(share) - share.first) / share.stride) : 1;
}

/** Returns the first iteration of one of a share's chunks, and the one after its last. The loop's end may cut it. */
export function chunkAt(share: Share, index: number): [from: number, to: number] {
  const from = share.first + index * (share.stride ?? 0);
  return [from, Math.min(from + widthOf(share), endOf(share))];
}

export function iterationCount(share: Share): number {
  const whole = chunkCount(share) - 1;
  const [from, to] = chunkAt(share, whole);
  return whole * widthOf(share) + to - from;
}

/** Says whether a share has one of its loop's iterations. */
export function includes(share: Share, iteration: number): boolean {
  const offset = iteration - share.first;
  return offset >= 0 && (share.stride ? offset % share.stride : offset) < widthOf(share);
}

/** Returns "4–7", or "0–1, 8–9, …" for a share of several chunks. */
export function spelled(share: Share): string {
  const count = chunkCount(share);
  const ranges = Array.from({ length: Math.min(count, 2) }, (_, index) => {
    const [from, to] = chunkAt(share, index);
    return to - from > 1 ? `${from}–${to - 1}` : String(from);
  });
  return ranges.join(", ") + (count > ranges.length ? ", …" : "");
}
