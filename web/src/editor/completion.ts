// Completes OpenMP: directives, the clauses that each takes, their arguments, and the omp_ routines.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { snippetCompletion } from "@codemirror/autocomplete";
import { clauseArguments, clauses, directives } from "./glossary/openmp";
import { routines } from "./glossary/runtime";

const list = (words = "") => words.split(" ").filter(Boolean);

const directiveOption = (label: string): Completion => ({ label, info: directives[label]?.about, boost: 1 });

function clauseOption(label: string): Completion {
  const info = clauses[`${label}(`];
  return info ? snippetCompletion(`${label}(#{})`, { label, info }) : { label, info: clauses[label] };
}

/** The options after `#pragma omp` and the text that follows it. */
function pragmaOptions(text: string): Completion[] {
  const open = /(\w+)\s*\(([^)]*)$/.exec(text);
  if (open) {
    const [, clause = "", given = ""] = open;
    return given.trim() ? [] : list(clauseArguments[clause]).map((label) => ({ label }));
  }
  const words = list(text.replace(/\([^)]*\)/g, " "));
  if (words.length === 0) return Object.keys(directives).map(directiveOption);
  const named = words.filter((word) => Object.hasOwn(directives, word));
  const combinable = named.length === words.length ? list(directives[named.at(-1) ?? ""]?.combines) : [];
  const taken = new Set(named.flatMap((name) => list(directives[name]?.clauses)));
  if (named.includes("parallel")) taken.delete("nowait");
  return [...combinable.map(directiveOption), ...Array.from(taken, clauseOption)];
}

export function completeOpenMP({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const before = state.sliceDoc(Math.max(state.doc.lineAt(pos).from, pos - 500), pos);
  const word = /\w*$/.exec(before)?.[0] ?? "";
  const pragma = /^\s*#\s*pragma\s+omp\s(.*)$/.exec(before.slice(0, before.length - word.length));
  const from = pos - word.length;
  const isInvited = word !== "" || explicit || /(omp\s+|\()$/.test(before);
  if (pragma && isInvited) return { from, options: pragmaOptions(pragma[1] ?? "") };
  if (!word.startsWith("omp_")) return null;
  return { from, options: Object.entries(routines).map(([label, info]) => ({ label, info })) };
}
