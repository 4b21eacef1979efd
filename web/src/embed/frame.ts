// embed.html, for sites that allow frames and no scripts. Its fragment is "#s1=" and then a snippet, percent-encoded.

import { h } from "../ui/dom";

function show(): void {
  const text = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("s1");
  const snippet = document.createElement("heddle-snippet");
  snippet.append(h("pre", {}, h("code", {}, text)));
  document.body.replaceChildren(text ? snippet : h("p", {}, "This frame's address holds no snippet."));
}

addEventListener("hashchange", show);
show();
