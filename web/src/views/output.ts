// What a program printed, plain or in the colours of the threads that printed it.

import type { Progress, Response, TraceEvent } from "../engine/api";
import { button, type Child, download, h, yarn } from "../ui/dom";

/** Laying out more text than this would stall the page. */
const mostCharacters = 40_000;
const mostPieces = 2000;

export function writesOf({ trace }: Response): TraceEvent[] {
  return trace?.events.filter(({ kind, stream }) => kind === "output" && stream !== "stderr") ?? [];
}

export function outputText(response: Response, byThread: boolean): Child[] {
  const { stdout, stderr } = response;
  const writes = byThread ? writesOf(response).slice(0, mostPieces) : [];
  const names = response.trace?.threads ?? [];
  return [...stream("stdout", stdout, writes, names), ...stream("stderr", stderr, [], names)];
}

function stream(name: string, text: string, writes: TraceEvent[], threads: string[]): Child[] {
  const shown = text.slice(0, mostCharacters);
  let end = 0;
  const pieces = writes.map(({ thread, text = "" }) => {
    end += text.length;
    return h("span", { class: `written ${yarn(thread)}`, title: threads[thread] }, shown.slice(end - text.length, end));
  });
  const all = button(`Download all of ${name}`, () => download(`${name}.txt`, text), { class: "small" });
  return [
    shown && h("pre", { class: name }, ...pieces, shown.slice(end)),
    shown !== text && h("p", { class: "hint" }, "The rest is too long to show. ", all),
  ];
}

/** What a program prints while it runs. It grows by each report of progress, so a selection in it stays. */
export class LiveOutput {
  private readonly streams = { stdout: h("pre", { class: "stdout" }), stderr: h("pre", { class: "stderr" }) };
  private readonly lengths = { stdout: 0, stderr: 0 };
  private readonly cut = h("p", { class: "hint", hidden: true }, "The rest is too long to show.");
  readonly element = h("div", { class: "live" }, this.cut);

  get isEmpty(): boolean {
    return this.lengths.stdout + this.lengths.stderr === 0;
  }

  add(progress: Progress): void {
    for (const name of ["stdout", "stderr"] as const) {
      const piece = progress[name] ?? "";
      const shown = piece.slice(0, mostCharacters - this.lengths[name]);
      if (shown !== piece) this.cut.hidden = false;
      if (!shown) continue;
      if (this.lengths[name] === 0) this.place(name);
      this.lengths[name] += shown.length;
      this.streams[name].append(shown);
    }
  }

  /** The streams stand in the order that they have in a result. */
  private place(name: "stdout" | "stderr"): void {
    if (name === "stdout") this.element.prepend(this.streams.stdout);
    else this.cut.before(this.streams.stderr);
  }
}
