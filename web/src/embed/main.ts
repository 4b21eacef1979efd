// heddle.js: the one script that a documentation site includes.

import { SnippetElement } from "./element";
import { loadLive } from "./lazy";
import { upgradeBlocks } from "./upgrade";

let isDue = false;

/** Follows in-page navigation, late highlighting and changes of theme. */
function catchUpSoon(): void {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    if (document.readyState !== "loading") upgradeBlocks();
    for (const element of document.querySelectorAll<SnippetElement>("heddle-snippet")) element.refresh();
  });
}

// Some sites run their scripts again on each page.
if (!customElements.get("heddle-snippet")) {
  customElements.define("heddle-snippet", SnippetElement);
  globalThis.Heddle = { run: async (request, options) => (await loadLive()).engine.run(request, options) };

  const themes = ["class", "data-theme", "data-bs-theme", "data-md-color-scheme"];
  new MutationObserver(catchUpSoon).observe(document, { subtree: true, childList: true, attributeFilter: themes });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", catchUpSoon);
  for (const event of ["DOMContentLoaded", "transitionend"]) document.addEventListener(event, catchUpSoon);
  catchUpSoon();
}
