// The table of a program's outcomes, beside a drawing of the chosen one.

import type { ExecutionGraph, Outcome, Response, Stop } from "../engine/api";
import { button, type Child, h, hint } from "../ui/dom";
import { shorten } from "../ui/text";
import type { Reveal } from "./diagnostics";
import { executionGraph } from "./execution-graph";

const mostRows = 500;
const longestOutput = 400;

/** The ways in which the executions of a Check or an Explore have ended. */
export type Endings = Pick<Response, "outcomes" | "stops">;

export const hasEndings = ({ outcomes, stops }: Endings) => Boolean(outcomes?.length || stops?.length);

export function outcomeTable(endings: Endings, choose: (token: string) => void, chosen?: string): HTMLElement {
  const { outcomes = [], stops = [] } = endings;
  const anyFails = outcomes.some(({ exitCode }) => exitCode !== 0);

  function row({ replay, count }: Outcome | Stop, label: Child[], exit: string, remark?: Child): HTMLElement {
    const isChosen = replay === chosen;
    const attributes = { class: "outcome", "aria-pressed": String(isChosen), "data-key": replay };
    const chooser = button(label, () => choose(replay), attributes);
    return h(
      "tr",
      { class: isChosen && "chosen" },
      h("td", {}, chooser, remark),
      anyFails && h("td", {}, exit),
      h("td", {}, count.toLocaleString("en")),
    );
  }

  function outcomeRow(outcome: Outcome): HTMLElement {
    const text = shorten(outcome.stdout.trimEnd(), longestOutput) || "(no output)";
    const title = "No interleaving of the threads gives this";
    const remark = outcome.weak && h("span", { class: "badge weak", title }, "weak memory only");
    return row(outcome, [text], String(outcome.exitCode), remark);
  }

  function stopRow(stop: Stop): HTMLElement {
    const kind = h("span", { class: "badge fault" }, stop.kind);
    return row(stop, [h("span", { class: "ending" }, "ends in ", kind)], "none");
  }

  const headings = ["Output", anyFails && "Exit", "Executions"].map((text) => text && h("th", { scope: "col" }, text));
  const rows = [...stops.map(stopRow), ...outcomes.slice(0, mostRows).map(outcomeRow)];
  const table = h("table", {}, h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...rows));
  const cut = `These are the first ${mostRows} of ${outcomes.length.toLocaleString("en")} outcomes.`;
  return h("div", { class: "outcome-list" }, table, outcomes.length > mostRows && hint(cut));
}

/** @param chosen the token of the execution in view, and its graph or else its timeline */
export function outcomesView(
  survey: Response,
  chosen: { token?: string; graph?: ExecutionGraph; timeline?: Child },
  choose: (token: string) => void,
  reveal: Reveal,
): HTMLElement {
  const hints = [
    !survey.complete && "Not every execution was tried, so there may be other outcomes.",
    !chosen.token && "Choose an outcome to see an execution that gives it.",
  ];
  const list = outcomeTable(survey, choose, chosen.token);
  list.append(hint(hints.filter(Boolean).join(" ")));
  const drawing = chosen.graph?.events.length ? executionGraph(chosen.graph, reveal) : chosen.timeline;
  return h("div", { class: "outcomes" }, list, drawing);
}
