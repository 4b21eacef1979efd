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

const waiting = "waiting:";

export class Shelf {
  constructor(private readonly engine: Engine) {}

  /** Returns the saved workspaces, the latest first. Any that this release cannot read are left alone. */
  async list(): Promise<Saved[]> {
    const unconfirmed = recallAll(waiting);
    const records = new Map([...(await readStore("workspaces")), ...unconfirmed]);
    return Array.from(records, ([id, record]) => parse(String(id), String(record)))
      .filter((saved) => saved !== undefined)
      .sort((a, b) => b.savedAt - a.savedAt);
  }

  /** Resolves to null, or to the reason why the workspace could not be saved. */
  save(id: string, workspace: Workspace): Promise<string | null> {
    const record = JSON.stringify({ savedAt: Date.now(), workspace });
    remember("local", waiting + id, record);
    return this.write(id, record);
  }

  /** Stores what earlier visits left waiting. */
  catchUp(): void {
    for (const [id, record] of recallAll(waiting)) void this.write(id, record);
  }

  delete(id: string): Promise<string | null> {
    remember("local", waiting + id, null);
    return this.engine.store("deleteWorkspace", id);
  }

  private async write(id: string, record: string): Promise<string | null> {
    const failure = await this.engine.store("saveWorkspace", id, record);
    if (!failure && recall("local", waiting + id) === record) remember("local", waiting + id, null);
    return failure;
  }
}

function parse(id: string, record: string): Saved | undefined {
  try {
    const { savedAt, workspace } = JSON.parse(record);
    return { id, savedAt, workspace: readWorkspace(workspace) };
  } catch {
    return undefined;
  }
}
