// What a program printed, plain or in the colours of the threads that printed it.

import type { Progress, Response, TraceEvent } from "../engine/api";
import { button, type Child, download, h, hint } from "../ui/dom";
import { counted } from "../ui/text";
import { yarn } from "../ui/yarn";

/** Laying out much more text would stall the page, so a long output has only its start and its end shown. */
const headLength = 36_000;
const tailLength = 4000;
const mostPieces = 2000;

/** Says how far a job has got: in executions if it makes several, and else in steps. */
export function workDone({ steps, executions }: Progress): string {
  return executions ? counted(executions, "execution") : counted(steps, "step");
}

/** The writes to standard output that a trace holds, in order. */
export function writesOf({ trace }: Response): TraceEvent[] {
  return trace?.events.filter(({ kind, stream }) => kind === "output" && stream !== "stderr") ?? [];
}

export function outputText(response: Response, byThread: boolean): Child[] {
  const { stdout, stderr } = response;
  const writes = byThread ? writesOf(response).slice(0, mostPieces) : [];
  const names = response.trace?.threads ?? [];
  return [...stream("stdout", stdout, writes, names), ...stream("stderr", stderr, [], names)];
}

const omission = (length: number) => `Left out here: ${counted(length - headLength - tailLength, "character")}. `;

function stream(name: string, text: string, writes: TraceEvent[], threads: string[]): Child[] {
  const isCut = text.length > headLength + tailLength;
  const head = isCut ? text.slice(0, headLength) : text;
  let end = 0;
  const pieces = writes.map(({ thread, text = "" }) => {
    const start = end;
    end += text.length;
    return h("span", { class: `written ${yarn(thread)}`, title: threads[thread] }, head.slice(start, end));
  });
  const start = head && h("pre", { class: name }, ...pieces, head.slice(end));
  if (!isCut) return [start];
  const all = button(`Download all of ${name}`, () => download(`${name}.txt`, text), { class: "small" });
  const gap = hint(omission(text.length), all);
  return [start, gap, h("pre", { class: name }, text.slice(-tailLength))];
}

/** One stream of a program that runs. Its start only grows, so a selection in it stays. */
class LiveStream {
  length = 0;
  readonly element = h("div");
  private readonly head: HTMLElement;
  private readonly gap = h("p", { class: "hint" });
  private readonly tail: HTMLElement;

  constructor(name: string) {
    this.head = h("pre", { class: name });
    this.tail = h("pre", { class: name });
  }

  add(piece = ""): void {
    if (!piece) return;
    const room = headLength + tailLength - this.length;
    if (this.length === 0) this.element.append(this.head);
    this.length += piece.length;
    if (piece.length <= room) {
      this.head.append(piece);
      return;
    }
    // The piece that overflows parts the text into its head and its tail. Later ones only move the tail on.
    let latest = this.tail.textContent;
    if (room >= 0) {
      latest = this.head.textContent + piece.slice(0, room);
      this.head.textContent = latest.slice(0, headLength);
      this.element.append(this.gap, this.tail);
    }
    this.gap.textContent = omission(this.length);
    this.tail.textContent = (latest + piece.slice(Math.max(room, 0))).slice(-tailLength);
  }
}

/** What a program prints while it runs. */
export class LiveOutput {
  private readonly stdout = new LiveStream("stdout");
  private readonly stderr = new LiveStream("stderr");
  readonly element = h("div", { class: "live" }, this.stdout.element, this.stderr.element);

  get isEmpty(): boolean {
    return this.stdout.length + this.stderr.length === 0;
  }

  add({ stdout, stderr }: Progress): void {
    this.stdout.add(stdout);
    this.stderr.add(stderr);
  }
}
