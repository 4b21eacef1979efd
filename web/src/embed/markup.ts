// Code blocks as site generators emit them.

/** What generators put into a block to number its lines, one by one or as a column beside them. */
export const numbers =
  '.linenos,.lineno,.ln,.lnt,.gutter,.line-numbers-rows,.hljs-ln-numbers,[class*="codeLineNumber"]';

/** What they put into it for the reader to press. */
export const controls = "button,nav,.buttons";

/** What they put around it. */
const frames = '.highlight,.highlighttable,.codehilite,.codehilitetable,[class^="highlight-"],.theme-code-block';

/** Returns the outermost element that is there only for a block. */
export function frameOf(pre: Element): HTMLElement {
  const outer = pre.parentElement?.closest(frames);
  return outer ? frameOf(outer) : (pre as HTMLElement);
}

/** Returns the <pre> that holds the code of the first block in an element, or of the element itself. */
export function codeIn(root: Element): HTMLElement | undefined {
  const all = root instanceof HTMLPreElement ? [root] : [...root.querySelectorAll("pre")];
  return all.find((pre) => !pre.closest(numbers));
}

/** Returns a node's part of a block's text, hidden or not. */
export function textOf(node: Node): string {
  if (node instanceof Text) return node.data.replaceAll("\u00a0", " ");
  if (node instanceof HTMLBRElement) return "\n";
  if (!(node instanceof Element) || node.matches(`${numbers},${controls}`)) return "";
  const text = textWithin(node);
  // Prism for React gives an empty line both a line feed and a <br>.
  if (node.matches(".token-line")) return `${text.replaceAll("\n", "")}\n`;
  return node instanceof HTMLDivElement && !text.endsWith("\n") ? `${text}\n` : text;
}

export const textWithin = (parent: Node) => Array.from(parent.childNodes, textOf).join("");

/** Returns the language that a block's classes claim, or "". */
export function claimedLanguage(pre: Element): string {
  const classes = '[class*="language-"]';
  const claimant = pre.querySelector(classes) ?? pre.closest(classes);
  return /language-(\w+)/.exec(claimant?.className ?? "")?.[1] ?? "";
}

/** Returns the number that the site gives a block's first line, if it numbers them. */
export function firstNumberOf(pre: Element): number | undefined {
  const first = frameOf(pre).querySelector<HTMLElement>(numbers);
  if (!first) return undefined;
  // A column may leave some lines blank, and number only each fifth.
  const numbering = first.dataset.linenos ?? (columnOf(pre) ?? first).textContent;
  const [, blanks = "", printed] = /^(\s*)(\d+)/.exec(numbering) ?? [];
  if (printed) return Number(printed) - (blanks.split("\n").length - 1);

  // A number that is not in the markup comes from a style sheet's counter, which is reset to the one before it.
  const { counterReset } = getComputedStyle(pre.querySelector("code") ?? pre);
  return Number(/ (\d+)/.exec(counterReset)?.[1] ?? 0) + 1;
}

/** Returns the <pre> of line numbers that some generators put beside a block. */
export function columnOf(pre: Element): Element | undefined {
  return [...frameOf(pre).querySelectorAll("pre")].find((other) => other.closest(numbers));
}
