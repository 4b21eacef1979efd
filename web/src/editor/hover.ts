// Explains the word under the pointer in a sentence. F1 does the same for the word at the cursor.

import { type Extension, Facet } from "@codemirror/state";
import { activateHover, hoverTooltip, keymap } from "@codemirror/view";
import { h } from "../ui/dom";
import { attributes } from "./glossary/attributes";
import { instructions } from "./glossary/instructions";
import { clauses, directives } from "./glossary/openmp";
import { explainEntryPoint, routines } from "./glossary/runtime";

/** Explains a word, given the text of its line up to it. */
type Explainer = (word: string, before: string) => string | undefined;

/** Gives the readable form of a mangled name, if it is one. */
export const demangler = Facet.define<(name: string) => string | undefined>();

function entry<T>(table: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

export const explainIR: Explainer = (word, before) => {
  if (before.endsWith("@")) return explainEntryPoint(word) ?? entry(routines, word);
  if (/;|[%!#$"]$/.test(before)) return undefined;
  return entry(instructions, word) ?? entry(attributes, word);
};

export const explainC: Explainer = (word, before) => {
  const order = /^memory_order_(\w+)/.exec(word)?.[1];
  if (order) return entry(clauses, order);
  const inPragma = /^\s*#\s*pragma\s+omp\s/.test(before) && !/\([^)]*$/.test(before);
  if (!inPragma) return entry(routines, word);
  const directive = Object.keys(directives).find((name) => name.split(" ")[0] === word);
  return directive ? directives[directive]?.about : (entry(clauses, word) ?? entry(clauses, `${word}(`));
};

export function hover(explain: Explainer): Extension {
  const tooltip = hoverTooltip(({ state }, position) => {
    const line = state.doc.lineAt(position);
    const head = /[\w.]*$/.exec(state.sliceDoc(Math.max(line.from, position - 500), position))?.[0] ?? "";
    const from = position - head.length;
    const word = /^[\w.]*/.exec(state.sliceDoc(from, line.to))?.[0] ?? "";
    const text = state.facet(demangler)[0]?.(word) ?? explain(word, state.sliceDoc(line.from, from));
    if (!text) return null;
    const dom = h("div", { class: "explanation", role: "tooltip" }, h("code", {}, word), h("p", {}, text));
    return { pos: from, end: from + word.length, above: true, create: () => ({ dom }) };
  });
  const atCursor = keymap.of([
    {
      key: "F1",
      preventDefault: true,
      run(view) {
        activateHover(view, view.state.selection.main.head, 1);
        return true;
      },
    },
  ]);
  return [tooltip, atCursor];
}
