// Reads a marked block of code. runner/internal/snippet reads the same blocks for
// `heddle test`, and its testdata/snippets.json keeps the two in step.

import type { Action, Request, SourceFile } from "../engine/api";
import { isSourceName, toBase64 } from "../workspace/data";
import { describeStray, withoutStrays } from "./stray";

/** A comment that is for Heddle: its opener, and its words. */
const directivePattern = /^\s*(\/\/|;+|\/\*|\(\*)\s*heddle:\s*(.*?)\s*(?:\*[/)])?\s*$/;
const optionPattern = /([^\s=]+)(?:=(?:"((?:[^"\\]|\\.)*)"|(\S*)))?/g;

const fileNames = new Map([
  ["c", "main.c"],
  ["llvm", "main.ll"],
  ["ll", "main.ll"],
  ["ir", "main.ll"],
  ["litmus", "main.litmus"],
]);

const actions = new Map<string, Action>([
  ["run", "run"],
  ["check", "check"],
  ["explore", "explore"],
  ["lower", "view"],
  ["diff", "view"],
  ["test", "test"],
]);

const words = (text: string) => text.match(/\S+/g) ?? [];

/** What each option, or attribute of the element, adds to a request. */
const settings: Record<string, (value: string) => Partial<Request>> = {
  action: (value) => ({ action: oneOf("action", value, actions), ...(value === "diff" && { view: { diff: true } }) }),
  language(value) {
    oneOf("language", value, fileNames);
    return {};
  },
  passes: (passes) => ({ passes }),
  stdin: (stdin) => ({ stdin }),
  threads: (value) => ({ threads: whole(value) }),
  seed: (value) => ({ seed: whole(value) }),
  "max-steps": (value) => ({ maxSteps: whole(value) }),
  flags: (value) => ({ flags: words(value) }),
  args: (value) => ({ args: words(value) }),
  env: (value) => ({ env: Object.fromEntries(words(value).map((word) => `${word}=`.split(/=(.*?)=?$/, 2))) }),
};

export const optionNames = Object.keys(settings);

function oneOf<Row>(what: string, word: string, table: Map<string, Row>): Row {
  const row = table.get(word);
  if (!row) throw new Error(`unknown ${what} '${word}'; expected one of: ${[...table.keys()].sort().join(", ")}`);
  return row;
}

function whole(digits: string): number {
  if (!/^\d{1,15}$/.test(digits)) throw new Error(`'${digits}' is not a whole number`);
  return Number(digits);
}

export interface Snippet {
  options: Map<string, string>;
  files: (SourceFile & { /** The block's line of each of the file's, from 1. */ lines: number[] })[];
  /** The block's lines that a reader does not see, from 0. */
  hidden: Set<number>;
  /** The message about a stray character in a marker. */
  fault?: string;
}

export const isMarked = (text: string) =>
  directivePattern.test(withoutStrays(text.trimStart().split("\n", 1)[0] ?? ""));

/** `stated` is the language that the block claims, which counts only if nothing else says. */
export function readSnippet(text: string, attributes: [string, string][] = [], stated = ""): Snippet {
  let file = { name: "", text: "", lines: [] as number[] };
  const snippet: Snippet = { options: new Map(attributes), files: [file], hidden: new Set() };
  let [opener, isHiding] = ["", false];
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    const [isDirective, comment = "", said = ""] = directivePattern.exec(line) ?? [];
    const name = /^file (.*)/.exec(said)?.[1]?.trim();
    opener ||= comment;
    if (directivePattern.test(withoutStrays(line))) snippet.fault ??= describeStray(line);
    if (name) {
      if (file.lines.length > 0) snippet.files.push({ name, text: "", lines: [] });
      file = Object.assign(snippet.files.at(-1) ?? file, { name });
    } else if (said === "hide" || said === "show") {
      isHiding = said === "hide";
    } else if (isDirective) {
      readOptions(said, snippet.options);
    } else if (file.lines.length > 0 || line.trim()) {
      file.text += `${line}\n`;
      file.lines.push(index + 1);
    }
    if (isHiding || (isDirective && !name)) snippet.hidden.add(index);
  }
  const first = snippet.files[0] ?? file;
  first.name ||= fileNames.get(snippet.options.get("language") ?? guess(first.text, opener, stated)) ?? "";
  return snippet;
}

function readOptions(said: string, options: Map<string, string>): void {
  for (const [word, name = "", quoted, plain = ""] of said.matchAll(optionPattern)) {
    if (word === name) options.set("action", name);
    else options.set(name, quoted === undefined ? plain : unquote(quoted));
  }
}

function unquote(text: string): string {
  try {
    return JSON.parse(`"${text}"`);
  } catch {
    return text;
  }
}

function guess(text: string, opener: string, stated: string): string {
  if (/^\s*C \S+\s*\n/.test(text)) return "litmus";
  if (opener.startsWith(";")) return "llvm";
  return !opener && fileNames.has(stated) ? stated : "c";
}

/** The actions that a snippet offers: the one that it names, or else all that suit it. */
export function actionsOf({ options, files }: Snippet): string[] {
  const named = options.get("action");
  return named ? [named] : files[0]?.name.endsWith(".litmus") ? ["explore"] : ["run", "check", "explore"];
}

/** It throws a message about a wrong option. */
export function requestOf({ options, files, fault }: Snippet, action: string): Request {
  if (fault) throw new Error(fault);
  const request: Request = {
    action: "run",
    files: files.map(({ name, text }) => ({ name, text: `${text.replace(/[ \t\n]+$/, "")}\n` })),
  };
  const table = new Map(Object.entries(settings));
  for (const [name, value] of new Map(options).set("action", action)) {
    Object.assign(request, oneOf("option", name, table)(value));
  }
  return request.action === "test" ? request : withDataApart(request);
}

/** A later file whose extension is not that of a source is for the program to read. */
function withDataApart(request: Request): Request {
  const data = request.files.slice(1).filter(({ name }) => /\.[^./]*$/.test(name) && !isSourceName(name));
  if (data.length === 0) return request;
  const dataFiles = data.map(({ name, text }) => ({ name, base64: toBase64(new TextEncoder().encode(text)) }));
  return { ...request, files: request.files.filter((file) => !data.includes(file)), dataFiles };
}
