// What tells one saved workspace from another, since many start from the same example.

import { counted } from "../ui/text";
import type { TextFile, Workspace } from "./workspace";

/** How much of each file is searched for a telling line. */
const longestStart = 1 << 16;

export function titleOf({ title, files }: Workspace): string {
  return title || files.map(({ name }) => name).join(", ");
}

/** Lists a workspace's files, and whatever else has been set up in it. */
export function factsOf({ files, dataFiles = [], passes, settings }: Workspace): string[] {
  const lines = files.reduce((total, { text }) => total + text.trimEnd().split("\n").length, 0);
  const facts = [
    [...files, ...dataFiles].map(({ name }) => name).join(", "),
    counted(lines, "line"),
    settings.flags,
    passes.join(", "),
    settings.threads > 0 && counted(settings.threads, "thread"),
    settings.seed > 0 && `seed ${settings.seed}`,
    settings.args,
  ];
  return facts.filter((fact) => typeof fact === "string").filter(Boolean);
}

function linesOf(files: TextFile[]): Set<string> {
  const lines = files.flatMap(({ text }) => text.slice(0, longestStart).split("\n"));
  return new Set(lines.map((line) => line.trim()).filter((line) => /\w/.test(line)));
}

/**
 * Returns a function that picks the line of a workspace which the fewest of some programs have.
 * Among the examples and all saved work, that is a line that the user wrote.
 */
export function rarestLineAmong(programs: TextFile[][]): (workspace: Workspace) => string {
  const counts = new Map<string, number>();
  const countOf = (line: string) => counts.get(line) ?? 0;
  for (const files of programs) {
    for (const line of linesOf(files)) counts.set(line, countOf(line) + 1);
  }
  return ({ files }) => [...linesOf(files)].sort((a, b) => countOf(a) - countOf(b))[0] ?? "";
}
