// What a program printed, plain or in the colours of the threads that printed it.

import type { Response, TraceEvent } from "../engine/api";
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
