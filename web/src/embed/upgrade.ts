// Puts a <heddle-snippet> after each marked code block. The block is neither moved nor copied,
// since the site's own scripts expect to find it where they put it.

import { follows, SnippetElement } from "./element";
import { codeIn, frameOf, textOf } from "./markup";
import { isMarked } from "./outline";

export function upgradeBlocks(): void {
  for (const element of snippets()) {
    const reason = element.getAttribute(follows);
    if (!reason && !element.pre) adoptNextBlock(element);
    else if (reason && !hasItsBlock(element, reason)) element.remove();
  }
  for (const pre of document.querySelectorAll("pre:not(heddle-snippet *)")) {
    if (!pre.textContent.includes("heddle") || !isMarked(textOf(pre))) continue;
    const frame = frameOf(pre);
    if (!frame.nextElementSibling?.hasAttribute(follows)) placeAfter(frame, new SnippetElement(), "marker");
  }
  for (const element of snippets()) element.refresh();
}

const snippets = () => document.querySelectorAll<SnippetElement>("heddle-snippet");

function hasItsBlock({ pre, previousElementSibling }: SnippetElement, reason: string): boolean {
  if (!pre) return false;
  return reason === "tag" || (frameOf(pre) === previousElementSibling && isMarked(textOf(pre)));
}

/**
 * Python's Markdown takes the tags for inline ones, and puts each in a paragraph of its own.
 * The element is then empty, and the block that it was written around comes next.
 */
function adoptNextBlock(element: SnippetElement): void {
  const next = element.nextElementSibling ?? element.closest("p")?.nextElementSibling;
  const pre = next && codeIn(next);
  if (pre && frameOf(pre) === next) placeAfter(frameOf(pre), element, "tag");
}

function placeAfter(frame: HTMLElement, element: SnippetElement, reason: "marker" | "tag"): void {
  element.setAttribute(follows, reason);
  frame.after(element);
}
