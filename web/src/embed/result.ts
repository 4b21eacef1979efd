// What a snippet shows of a response.

import type { Listing, Request, Response } from "../engine/api";
import { type Child, counted, h } from "../ui/dom";
import { diagnosticItem, findingItem, type Reveal } from "../views/diagnostics";
import { outcomeTable } from "../views/outcomes";
import { outputText } from "../views/output";
import { Timeline } from "../views/timeline/timeline";
import { writtenFiles } from "../views/written";

const [mostFindings, mostLines] = [20, 2000];

interface Actions {
  reveal: Reveal;
  replay(token: string): void;
}

export function resultOf(request: Request, response: Response, { reveal, replay }: Actions): Child[] {
  const { diagnostics, findings, trace } = response;
  const section = (name: string, ...children: Child[]) =>
    h("section", { "aria-label": name, class: name.toLowerCase(), tabindex: 0 }, h("h2", {}, name), ...children);
  const executes = ["run", "check", "explore"].includes(request.action) && response.status !== "error";
  const items = findings.slice(0, mostFindings).map((finding) => findingItem(finding, reveal, replay));
  const tried = response.executions ? counted(response.executions, "execution") : "this execution";
  const messages = h("ul", {}, ...diagnostics.map((diagnostic) => diagnosticItem(diagnostic, reveal)));
  return [
    section("Output", messages, ...shown(request, response, replay), writtenFiles(response)),
    executes && section("Findings", items.length > 0 ? h("ul", {}, ...items) : h("p", {}, `None in ${tried}.`)),
    trace && trace.threads.length > 1 && new Timeline(trace, { reveal }).element,
  ];
}

function shown({ action }: Request, response: Response, replay: Actions["replay"]): Child[] {
  const { listing, test, litmus, outcomes } = response;
  if (listing) return [listed(listing)];
  if (test) return [h("p", {}, `The test ${test.verdict === "unsupported" ? "is " : "has "}${test.verdict}.`)];
  if (litmus) return [h("pre", {}, litmus)];
  return action === "explore" && outcomes?.length ? [outcomeTable(response, replay)] : outputText(response, true);
}

function listed({ text, marks = "" }: Listing): HTMLElement {
  const lines = text.trimEnd().split("\n");
  const rows = lines.slice(0, mostLines).map((line, index) => {
    const mark = marks[index] ?? "";
    return h(mark === "+" ? "ins" : mark === "-" ? "del" : "span", {}, `${mark}${line}\n`);
  });
  return h("pre", {}, ...rows, lines.length > mostLines && `… and ${counted(lines.length - mostLines, "more line")}`);
}
