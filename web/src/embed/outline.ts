// The little that is known of a snippet before the module has loaded: enough to draw its buttons and hide its lines.
// The module reads it in full, with the Go package playground/marker, which also writes markers.json.

import grammar from "./markers.json";

const markerPattern = new RegExp(grammar.marker);
const optionPattern = new RegExp(grammar.option, "g");
const litmusPattern = new RegExp(grammar.litmus);
const strayPattern = new RegExp(grammar.stray, "gu");
const twins = new Map(Object.entries(grammar.twins));
const fileNames = new Map(Object.entries(grammar.fileNames));

export const attributeNames = grammar.attributes;

/** A snippet as its author wrote it. It is the JSON of marker.Block. */
export interface Block {
  text: string;
  language: string;
  attributes: Record<string, string>;
  linesBefore: number;
}

export interface Outline {
  /** The action that the snippet names, or else all that suit it. */
  actions: string[];
  /** The name of its first file, which tells the language. */
  fileName: string;
  /** The lines that a reader does not see, from 0. */
  hidden: Set<number>;
}

/** Stray characters do not keep a marker from getting its buttons, so that a click can say what is wrong. */
const asSeen = (line: string) => line.replace(strayPattern, (stray) => twins.get(stray) ?? "");

export function isMarked(text: string): boolean {
  const [firstLine = ""] = text.trimStart().split("\n", 1);
  return markerPattern.test(asSeen(firstLine));
}

export function outlineOf({ text, language, attributes }: Block): Outline {
  const options = new Map(Object.entries(attributes));
  const hidden = new Set<number>();
  let code = "";
  let firstOpener = "";
  let givenName = "";
  let isHiding = false;
  for (const [index, line] of text.split("\n").entries()) {
    const [isMarker, opener = "", words = ""] = markerPattern.exec(asSeen(line)) ?? [];
    const startsFile = words.startsWith(grammar.file);
    firstOpener ||= opener;
    if (!isMarker) code += `${line}\n`;
    else if (words === grammar.hide || words === grammar.show) isHiding = words === grammar.hide;
    else if (!startsFile) readOptions(words, options);
    else if (!code.trim()) givenName = words.slice(grammar.file.length).trim();
    if (isHiding || (isMarker && !startsFile)) hidden.add(index);
  }

  const chosenLanguage = options.get("language") ?? guessLanguage(code, firstOpener, language);
  const fileName = givenName || fileNames.get(chosenLanguage) || "";
  const usual = fileName.endsWith(".litmus") ? grammar.litmusActions : grammar.programActions;
  const named = options.get("action");
  return { actions: named ? [named] : usual, fileName, hidden };
}

/** A word without a value names the action. */
function readOptions(words: string, options: Map<string, string>): void {
  for (const [word, name = "", quoted, plain = ""] of words.matchAll(optionPattern)) {
    if (word === name) options.set("action", name);
    else options.set(name, quoted ?? plain);
  }
}

function guessLanguage(code: string, opener: string, claimed: string): string {
  if (litmusPattern.test(code)) return "litmus";
  if (opener.startsWith(";")) return "llvm";
  return !opener && fileNames.has(claimed) ? claimed : "c";
}
