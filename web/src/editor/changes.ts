// The edits that turn a text into another. Replacing little keeps the reader's place, and spares the drawing.

interface Change {
  from: number;
  to: number;
  insert: string;
}

/** Most keystrokes change a word in each of a few lines, far apart. */
export function changesBetween(before: string, after: string): Change[] {
  const oldLines = before.split("\n");
  const newLines = after.split("\n");
  if (oldLines.length !== newLines.length) return [oneChange(before, after, 0)];
  const changes = [];
  let start = 0;
  for (const [index, line] of oldLines.entries()) {
    const other = newLines[index] ?? "";
    if (line !== other) changes.push(oneChange(line, other, start));
    start += line.length + 1;
  }
  return changes;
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
