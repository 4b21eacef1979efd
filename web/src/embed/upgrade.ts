// Makes marked code blocks live. A block is hidden and copied, and never moved,
// since the site's own scripts may expect to find it where they put it.

import { frameOf, furniture, textOf } from "./markup";
import { isMarked } from "./snippet";

const upgraded = new Map<Element, { text: string; frame: HTMLElement; element: HTMLElement }>();

export function upgradeBlocks(): void {
  for (const [pre, { text, frame, element }] of upgraded) {
    if (pre.isConnected && element.isConnected && textOf(pre) === text) continue;
    element.remove();
    frame.style.display = "";
    upgraded.delete(pre);
  }
  for (const pre of document.querySelectorAll("pre:not(heddle-snippet *)")) {
    if (upgraded.has(pre) || !pre.textContent?.includes("heddle:")) continue;
    const [text, frame] = [textOf(pre), frameOf(pre)];
    // A page that is restored from a copy of itself has its snippets already.
    if (!isMarked(text) || frame.style.display === "none") continue;
    const [copy, element] = [frame.cloneNode(true) as HTMLElement, document.createElement("heddle-snippet")];
    for (const part of copy.querySelectorAll(furniture)) part.remove();
    for (const part of [copy, ...copy.querySelectorAll("[id]")]) part.removeAttribute("id");
    element.append(copy);
    frame.style.display = "none";
    frame.after(element);
    upgraded.set(pre, { text, frame, element });
  }
}
