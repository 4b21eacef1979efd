// A file's language is that of its name. Pasted text has none, so its first lines are asked.

import type { Language } from "../engine/api";
import { languageOf } from "./workspace";

/** The first sign that a text shows decides. */
const signs: { language: Language; extension: string; sign: RegExp }[] = [
  { language: "litmus", extension: ".litmus", sign: /^C +\S+ *$.*^ *P0 *\(/ms },
  { language: "ir", extension: ".ll", sign: /^(; *(RUN:|ModuleID)|(define|declare) .*@|target \w+ =|@\S+ = )/m },
  { language: "c", extension: ".c", sign: /^ *(# *(include|pragma|define)\b|(int|void) \w+\s*\()/m },
];

/** Returns a file's name, with another extension if its text is plainly in another language. */
export function nameFor(name: string, text: string): string {
  const start = text.slice(0, 8000);
  const shown = signs.find(({ sign }) => sign.test(start));
  return !shown || shown.language === languageOf(name) ? name : name.replace(/(\.\w+)?$/, shown.extension);
}
