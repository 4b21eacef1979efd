// The edits that turn a text into another. Replacing little keeps the reader's place, and spares the drawing.

interface Change {
  from: number;
  to: number;
  insert: string;
}

/** Most keystrokes add or remove lines in one place, and change a number in each of some others, far apart. */
export function changesBetween(before: string, after: string): Change[] {
  const oldLines = before.split("\n");
  const newLines = after.split("\n");
  if (oldLines.length !== newLines.length) joinUnmatched(oldLines, newLines);
  const changes = [];
  let start = 0;
  for (const [index, line] of oldLines.entries()) {
    const other = newLines[index] ?? "";
    if (line !== other) changes.push(oneChange(line, other, start));
    start += line.length + 1;
  }
  return changes;
}

/** Gives two lists of lines the same length. In each it joins those that lie between the first and last that match. */
function joinUnmatched(one: string[], other: string[]): void {
  const mostMatched = Math.min(one.length, other.length) - 1; // Each keeps a line to join the rest to.
  let leading = 0;
  while (leading < mostMatched && isAlike(one[leading], other[leading])) leading++;
  let trailing = 0;
  while (leading + trailing < mostMatched && isAlike(one.at(-1 - trailing), other.at(-1 - trailing))) trailing++;
  for (const lines of [one, other]) {
    const unmatched = lines.splice(leading, lines.length - leading - trailing);
    lines.splice(leading, 0, unmatched.join("\n"));
  }
}

/** Says whether two lines differ only in their numbers, and in the spaces that align a comment after those. */
function isAlike(one = "", other = ""): boolean {
  const shapeOf = (line: string) => line.replaceAll(/[\d ]+/g, "");
  return one === other || shapeOf(one) === shapeOf(other);
}

/** Replaces what lies between the common start and the common end. `start` is where the text is in the editor. */
function oneChange(before: string, after: string, start: number): Change {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before.charCodeAt(from) === after.charCodeAt(from)) from++;
  let kept = 0;
  while (kept < shorter - from && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { from: start + from, to: start + before.length - kept, insert: after.slice(from, after.length - kept) };
}
