// heddle.js: the one script that a documentation site includes, as a classic script or as a module.
//
// It is small, and only draws buttons: upgrade.ts finds the marked blocks, and element.ts puts the buttons under each.
// The first click has lazy.ts fetch live.ts, which brings the editor, the engine and the views.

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
  globalThis.Heddle = {
    async run(request, options) {
      const { engine } = await loadLive();
      return engine.run(request, options);
    },
  };

  new MutationObserver(catchUpSoon).observe(document, { subtree: true, childList: true, attributeFilter: watched });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", catchUpSoon);
  for (const event of ["DOMContentLoaded", "transitionend"]) document.addEventListener(event, catchUpSoon);
  catchUpSoon();
}
