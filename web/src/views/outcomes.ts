// The table of a program's outcomes, beside the execution graph of the chosen one.

import type { ExecutionGraph, Outcome, Response } from "../engine/api";
import { button, h } from "../ui/dom";
import type { Reveal } from "./diagnostics";
import { shorten } from "./drawing";
import { executionGraph } from "./execution-graph";

const mostRows = 500;
const longestOutput = 400;

export function outcomeTable(outcomes: Outcome[], choose: (token: string) => void, chosen?: string): HTMLElement {
  const anyFails = outcomes.some(({ exitCode }) => exitCode !== 0);
  const row = ({ stdout, exitCode, count, replay, weak }: Outcome) => {
    const text = shorten(stdout.trimEnd(), longestOutput) || "(no output)";
    const pressed = String(replay === chosen);
    return h(
      "tr",
      { class: replay === chosen && "chosen" },
      h(
        "td",
        {},
        button(text, () => choose(replay), { class: "outcome", "aria-pressed": pressed, "data-key": replay }),
        weak &&
          h("span", { class: "badge weak", title: "No interleaving of the threads gives this" }, "weak memory only"),
      ),
      anyFails && h("td", {}, String(exitCode)),
      h("td", {}, count.toLocaleString("en")),
    );
  };
  const headings = ["Output", anyFails && "Exit", "Executions"].map((text) => text && h("th", { scope: "col" }, text));
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, ...headings)),
    h("tbody", {}, ...outcomes.slice(0, mostRows).map(row)),
  );
  return h("div", { class: "outcome-list" }, table);
}

export function outcomesView(
  { outcomes = [], complete }: Response,
  chosen: { token?: string; graph?: ExecutionGraph },
  choose: (token: string) => void,
  reveal: Reveal,
): HTMLElement {
  const hints = [
    outcomes.length > mostRows && `These are the first ${mostRows} of ${outcomes.length}.`,
    !complete && "Not every execution was tried, so there may be other outcomes.",
    !chosen.token && "Choose an outcome to see an execution that gives it.",
  ];
  const list = outcomeTable(outcomes, choose, chosen.token);
  list.append(h("p", { class: "hint" }, hints.filter(Boolean).join(" ")));
  return h("div", { class: "outcomes" }, list, chosen.graph && executionGraph(chosen.graph, reveal));
}
