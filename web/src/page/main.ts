// Puts the page together and opens its first workspace.

import { Engine } from "../engine/client";
import { h } from "../ui/dom";
import { notices, offer, warn } from "../ui/overlay";
import { split } from "../ui/splitter";
import { decodeLink, isLink } from "../workspace/link";
import { Session } from "../workspace/session";
import { Shelf } from "../workspace/shelf";
import { App } from "./app";
import { acceptDroppedFiles } from "./files";
import { exampleAt, firstExample } from "./gallery";
import { listingPane } from "./listing-pane";
import { resultsPane } from "./results-pane";
import { sourcePane } from "./source-pane";
import { toolbar } from "./toolbar";
import { viewsPane } from "./views-pane";

const ownScript = (document.currentScript as HTMLScriptElement).src;

/** Opens what the address names, and says whether it named anything that could be opened. */
async function openFragment(session: Session): Promise<boolean> {
  try {
    const workspace = isLink(location.hash) ? await decodeLink(location.hash) : exampleAt(location.hash);
    if (workspace) session.open({ workspace });
    return workspace !== undefined;
  } catch (error) {
    warn(`This link cannot be opened: ${(error as Error).message}.`);
    return false;
  }
}

/** Shows the module's download. Once the module runs, the rest of the site is kept for use offline. */
function loadingBar(engine: Engine): HTMLElement {
  const bar = h("progress", { class: "loading", value: 0, "aria-label": "Loading the compiler" });
  engine.onLoading = (fraction) => {
    bar.value = fraction;
    bar.hidden = fraction === 1;
    if (fraction === 1) keepOffline().catch(() => {}); // The page works online without it.
  };
  return bar;
}

async function keepOffline(): Promise<void> {
  navigator.serviceWorker.onmessage = ({ data: files }: MessageEvent<string[]>) => {
    const isCurrent = files.includes(ownScript);
    if (!isCurrent) offer("Heddle has been updated. Your work is saved.", "Reload", () => location.reload());
  };
  await navigator.serviceWorker.register("offline.js");
}

async function main(): Promise<void> {
  const engine = new Engine(document.baseURI);
  const session = new Session(new Shelf(engine), firstExample());
  if (!(await openFragment(session))) await session.resume();
  addEventListener("hashchange", () => openFragment(session));
  session.shelf.catchUp();
  session.failure.watch((reason) => {
    if (reason)
      warn(
        "This browser's storage is full or denied, so your work may not be saved. Share gives a link that holds it.",
      );
  });

  const app = new App(engine, session);
  const editors = split("columns", "Width of the source", 46, sourcePane(app), listingPane(app));
  const results = split("columns", "Width of the output", 46, resultsPane(app), viewsPane(app));
  const panes = split("rows", "Height of the editors", 58, editors, results);
  document.body.replaceChildren(toolbar(app, loadingBar(engine)), h("main", {}, panes), notices);
  acceptDroppedFiles(session);
  app.workspace.watchPart(
    ({ title }) => title,
    (title) => {
      document.title = title ? `${title} · Heddle` : "Heddle";
    },
  );
}

void main();
