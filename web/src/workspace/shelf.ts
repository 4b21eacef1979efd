// Saved workspaces. The module writes them to IndexedDB. Until it has confirmed a write, which
// takes a moment and needs it loaded, a copy waits in localStorage, so closing the tab loses nothing.

import type { Engine } from "../engine/client";
import { readStore } from "../engine/stored";
import { recall, recallAll, remember } from "./memory";
import { readWorkspace, type Workspace } from "./workspace";

export interface Saved {
  id: string;
  /** Milliseconds since 1970. */
  savedAt: number;
  workspace: Workspace;
}

/** A write that IndexedDB did not take. */
export interface Failure {
  reason: string;
  /** Whether the copy in localStorage holds the work all the same. */
  isCopied: boolean;
}

/** Starts the keys of the copies in localStorage. */
const waiting = "waiting:";

export class Shelf {
  /** What was deleted during this visit, by id, for the user to bring back. */
  readonly deleted = new Map<string, Saved>();
  /** The unconfirmed records that localStorage did not take either, by id. They end with the page. */
  private readonly uncopied = new Map<string, string>();
  private hasAskedToPersist = false;

  constructor(private readonly engine: Engine) {}

  /** Whether closing the page now would lose work. */
  get isAtRisk(): boolean {
    return this.uncopied.size > 0;
  }

  /** Returns the saved workspaces, the latest first. Any that this release cannot read are left alone. */
  async list(): Promise<Saved[]> {
    // These are read first, since a record leaves them only once IndexedDB has it.
    const unconfirmed = [...recallAll(waiting), ...this.uncopied];
    const stored = await readStore("workspaces");
    const records = new Map([...stored, ...unconfirmed]);
    return Array.from(records, ([id, record]) => parse(String(id), String(record)))
      .filter((saved) => saved !== undefined)
      .filter(({ id }) => !this.deleted.has(id))
      .sort(latestFirst);
  }

  async find(id: string): Promise<Saved | undefined> {
    const all = await this.list();
    return all.find((saved) => saved.id === id);
  }

  async save({ id, savedAt, workspace }: Saved): Promise<Failure | undefined> {
    const record = JSON.stringify({ savedAt, workspace });
    const isCopied = remember(waiting + id, record);
    if (isCopied) this.uncopied.delete(id);
    else this.uncopied.set(id, record);
    this.deleted.delete(id);
    this.askToPersist();
    const reason = await this.write(id, record);
    return reason ? { reason, isCopied } : undefined;
  }

  /** Stores what earlier visits left waiting. */
  catchUp(): void {
    for (const [id, record] of recallAll(waiting)) void this.write(id, record);
  }

  delete(saved: Saved): void {
    this.deleted.set(saved.id, saved);
    this.uncopied.delete(saved.id);
    remember(waiting + saved.id, null);
    void this.engine.store("deleteWorkspace", saved.id);
  }

  /** Resolves to null, or to the reason why the record could not be written. */
  private async write(id: string, record: string): Promise<string | null> {
    const reason = await this.engine.store("saveWorkspace", id, record);
    if (reason) return reason;
    if (recall(waiting + id) === record) remember(waiting + id, null);
    if (this.uncopied.get(id) === record) this.uncopied.delete(id);
    return null;
  }

  /** Unless asked, a browser may clear a site's storage. Some ask the user in turn, so this waits for work to keep. */
  private askToPersist(): void {
    if (this.hasAskedToPersist) return;
    this.hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {}); // The list of saved work says what came of it.
  }
}

export const latestFirst = (a: Saved, b: Saved) => b.savedAt - a.savedAt;

function parse(id: string, record: string): Saved | undefined {
  try {
    const { savedAt, workspace } = JSON.parse(record);
    return { id, savedAt, workspace: readWorkspace(workspace) };
  } catch {
    return undefined;
  }
}
