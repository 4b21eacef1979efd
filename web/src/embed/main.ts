// heddle.js: the one script that a documentation site includes, as a classic script or as a module.

import { isSettled, SnippetElement } from "./element";
import { loadLive } from "./lazy";
import { upgradeBlocks } from "./upgrade";

/** The attributes through which sites change their theme, or say that they are ready. */
const watched = ["class", "data-theme", "data-bs-theme", "data-md-color-scheme", "data-has-hydrated"];

let isDue = false;

/** Follows in-page navigation, late highlighting and changes of theme. */
function catchUpSoon(): void {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    if (isSettled()) upgradeBlocks();
  });
}

// Some sites run their scripts again on each page.
if (!customElements.get("heddle-snippet")) {
  customElements.define("heddle-snippet", SnippetElement);
  globalThis.Heddle = { run: async (request, options) => (await loadLive()).engine.run(request, options) };

  new MutationObserver(catchUpSoon).observe(document, { subtree: true, childList: true, attributeFilter: watched });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", catchUpSoon);
  for (const event of ["DOMContentLoaded", "transitionend"]) document.addEventListener(event, catchUpSoon);
  catchUpSoon();
}
