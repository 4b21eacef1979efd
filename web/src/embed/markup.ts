// Code blocks as site generators emit them.

/** What generators put into a block besides its code: line numbers and buttons. */
export const furniture =
  'button,.linenos,.lineno,.ln,.lnt,.gutter,.line-numbers-rows,.hljs-ln-numbers,[class*="codeLineNumber"]';

/** What generators put around a block. */
const frames = '.highlight,.highlighttable,.codehilite,[class^="highlight-"],.theme-code-block';

/** Returns the outermost element that is there only for a block. */
export function frameOf(pre: Element): HTMLElement {
  const outer = pre.parentElement?.closest(frames);
  return outer ? frameOf(outer) : (pre as HTMLElement);
}

export function codeIn(root: Element): Element | undefined {
  return [...root.querySelectorAll("pre")].find((pre) => !pre.closest(furniture));
}

/** Yields the nodes that make a block's text, with their part of it. */
function* pieces(parent: Node): Generator<[node: ChildNode, text: string]> {
  for (const node of [...parent.childNodes]) {
    if (node instanceof Text) {
      yield [node, node.data];
    } else if (node instanceof HTMLBRElement) {
      yield [node, "\n"];
    } else if (node instanceof Element && !node.matches(furniture)) {
      const inner = [...pieces(node)];
      yield* inner;
      if (node instanceof HTMLDivElement && !inner.at(-1)?.[1].endsWith("\n")) yield [node, "\n"];
    }
  }
}

export function textOf(pre: Element): string {
  return Array.from(pieces(pre), ([, text]) => text.replaceAll("\u00a0", " ")).join("");
}

/** Hides some lines of a block, counted from 0, and keeps their text. Doing it again changes nothing. */
export function conceal(pre: Element, lines: Set<number>): void {
  let line = 0;
  for (let [node, text] of pieces(pre)) {
    for (const part of text.split(/(?<=\n)/)) {
      const own = node;
      if (own instanceof Text && own.length > part.length && lines.size > 0) node = own.splitText(part.length);
      if (lines.has(line)) hide(own);
      if (part.endsWith("\n")) line++;
    }
  }
}

function hide(node: ChildNode): void {
  if (node instanceof HTMLElement) {
    node.style.display = "none";
  } else if (node.parentElement?.style.display !== "none") {
    const cover = document.createElement("span");
    node.replaceWith(cover);
    cover.append(node);
    hide(cover);
  }
}
