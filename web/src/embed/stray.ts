// Characters that get into a marker by accident. core/diag/stray.go words the same messages for `heddle test`.

const strays = /[^\P{C}\t\n\r]|[^\P{Z} ]|[“”‘’–—]/gu;

const lookalikes: Record<string, string> = { "“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "--" };

const names: Record<string, string> = {
  "\u00a0": "a no-break space",
  "\u00ad": "a soft hyphen",
  "\u200b": "a zero-width space",
  "\ufeff": "a byte order mark",
};

/** Returns a line as its author sees it. */
export const withoutStrays = (line: string) => line.replace(strays, "");

/** Returns the message about the first stray character of a line outside its double quotes, if there is one. */
export function describeStray(line: string): string | undefined {
  const stray = line.replace(/"(?:[^"\\]|\\.)*"/g, "").match(strays)?.[0];
  if (!stray) return undefined;
  if (lookalikes[stray]) return `unexpected character '${stray}'; did you mean '${lookalikes[stray]}'?`;
  const code = stray.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  return `unexpected character U+${code}, ${names[stray] ?? "an invisible character"}`;
}
