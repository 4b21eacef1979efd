// The browser's history. Each workspace that is opened gets an entry, so Back, Forward and Reload return to it.

import { notify, warn } from "../ui/notices";
import { closeOverlays } from "../ui/overlay";
import { decodeLink, isLink } from "../workspace/link";
import type { Opening, Session } from "../workspace/session";
import type { View } from "../workspace/view";
import { readWorkspace, type Workspace } from "../workspace/workspace";
import type { App } from "./app";
import { exampleAt, firstExample } from "./gallery";

/** The state of an entry. That of an example or a link has only a view, since the fragment names the rest. */
interface Entry {
  id?: string;
  /** A workspace that has neither been edited nor an address, such as a new one. */
  unsaved?: Workspace;
  view?: View;
}

const plainAddress = () => location.pathname + location.search;

/** Opens a workspace in a new entry. */
export async function visit(session: Session, opening: Opening): Promise<void> {
  await session.save();
  history.pushState(null, "", plainAddress());
  session.open(opening);
}

/** Returns what the current entry names, if anything. It throws a message for the user. */
async function named({ shelf }: Session): Promise<Opening | undefined> {
  const { id, unsaved, view }: Entry = history.state ?? {};
  const withView = (opening: Opening) => ({
    ...opening,
    workspace: { ...opening.workspace, view: view ?? opening.workspace.view },
  });
  const addressed = isLink(location.hash) ? await decodeLink(location.hash) : exampleAt(location.hash);
  if (addressed) return withView({ workspace: addressed });
  if (unsaved) return withView({ workspace: readWorkspace(unsaved) });
  if (!id) return undefined;
  const saved = await shelf.find(id);
  if (!saved) notify("The workspace that was here is no longer saved.");
  return saved && withView(saved);
}

async function latestWork({ shelf }: Session): Promise<Opening> {
  const [latest] = await shelf.list();
  return latest ?? { workspace: firstExample() };
}

function refuse({ message }: Error): undefined {
  warn(`This link cannot be opened: ${message}.`);
}

/** Opens what the page was loaded for, or else the latest work. */
export async function openFirst(session: Session): Promise<void> {
  const opening = await named(session).catch(refuse);
  session.open(opening ?? (await latestWork(session)));
}

/** Keeps the current entry and the open workspace the same, whichever of them changes. */
export function followHistory({ session, view }: App): void {
  /** Stands for the move to another entry that is under way. Until it ends, the open workspace is not that entry's. */
  let move: symbol | undefined;

  function record(): void {
    if (move) return;
    const id = session.id.value;
    const unsaved = id || location.hash ? undefined : session.workspace.value;
    const entry: Entry = { id, unsaved, view: view.value };
    history.replaceState(entry, "", id ? plainAddress() : undefined);
  }

  async function arrive(): Promise<void> {
    const own = Symbol();
    move = own;
    closeOverlays();
    await session.save();
    const opening = await named(session).catch(refuse);
    // A bad link leaves the open workspace in place.
    const next = opening ?? (location.hash ? undefined : await latestWork(session));
    if (move !== own) return;
    if (next) session.open(next);
    move = undefined;
    record();
  }

  // A browser also reports it so when a link to a fragment is followed.
  addEventListener("popstate", arrive);
  for (const cell of [session.id, session.openings, view]) cell.watch(record);
}
