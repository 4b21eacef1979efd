// Hides and numbers the lines of a block where it stands. The block stays the site's own, with its copy button, its
// anchors and its colours, and its text stays whole. Doing either a second time changes nothing.

import { h } from "../ui/dom";
import { columnOf, controls, firstNumberOf, textOf, textWithin } from "./markup";

/** Unlike `display: none`, this lets a style sheet that counts the lines count a hidden one too. */
const outOfSight = { position: "absolute", visibility: "hidden", width: "0", height: "0", overflow: "hidden" };
const hiddenFlag = "data-heddle-hidden";
const numberFlag = "data-heddle-number";

/** Returns, for each line, the largest nodes that lie within it. It splits the text nodes that span lines. */
function linesOf(pre: Element): ChildNode[][] {
  const lines: ChildNode[][] = [[]];
  const visit = (parent: Node) => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Element && node.matches(controls)) continue;
      if (node instanceof Text) endAtLineFeed(node);
      const text = textOf(node);
      const spansLines = text.slice(0, -1).includes("\n");
      if (spansLines || node.nodeName === "CODE") {
        visit(node);
        if (text !== textWithin(node)) lines.push([]); // The element ends a line by itself.
      } else {
        lines.at(-1)?.push(node);
        if (text.endsWith("\n")) lines.push([]);
      }
    }
  };
  visit(pre);
  return lines;
}

function endAtLineFeed(node: Text): void {
  const end = node.data.indexOf("\n") + 1;
  if (end > 0 && end < node.length) node.splitText(end);
}

/** Hides some lines, counted from 0, with their numbers, and shows all others. */
export function conceal(pre: Element, hidden: Set<number>): void {
  if (hidden.size === 0 && !pre.querySelector(`[${hiddenFlag}]`)) return;
  for (const column of [pre, columnOf(pre)]) {
    if (!column) continue;
    for (const [index, nodes] of linesOf(column).entries()) {
      for (const node of nodes) setHidden(node, hidden.has(index));
    }
  }
}

function setHidden(node: ChildNode, isHidden: boolean): void {
  if (node instanceof HTMLElement && node.hasAttribute(hiddenFlag) !== isHidden) {
    node.toggleAttribute(hiddenFlag, isHidden);
    for (const [name, value] of Object.entries(outOfSight)) node.style.setProperty(name, isHidden ? value : null);
  } else if (node instanceof Text && isHidden) {
    const cover = h("span");
    node.replaceWith(cover);
    cover.append(node);
    setHidden(cover, true);
  }
}

/** Numbers the lines that the reader sees, unless the site has. */
export function numberLines(pre: Element): void {
  if (firstNumberOf(pre) !== undefined || pre.querySelector(`[${numberFlag}]`)) return;
  const lines = linesOf(pre);
  const width = String(lines.length).length;
  for (const [index, nodes] of lines.entries()) {
    const start = nodes.find((node) => textOf(node));
    if (!start || (start instanceof Element && start.hasAttribute(hiddenFlag))) continue;
    const isWholeLine = start instanceof Element && start.hasChildNodes() && textOf(start).endsWith("\n");
    const label = labelOf(String(index + 1).padStart(width));
    if (isWholeLine) start.prepend(label);
    else start.before(label);
  }
}

/** The digits are in a shadow root, where nothing that copies the block finds them. */
function labelOf(digits: string): HTMLElement {
  const label = h("span", { [numberFlag]: digits.trim(), "aria-hidden": "true" });
  label.attachShadow({ mode: "open" }).append(digits);
  Object.assign(label.style, { marginRight: "2ch", opacity: "0.6", userSelect: "none", webkitUserSelect: "none" });
  return label;
}
