// The colours that yarn.css defines.

/** How many colours tell threads, or source lines, apart. */
export const yarns = 8;

/** The class that sets `--yarn` to the colour of a thread or a line. */
export function yarn(index: number): string {
  return `yarn-${index % yarns}`;
}
