// Which workspace a tab has open, and saving it as it changes.
//
// An example or a link stays in the address until it is edited, and only then becomes a saved
// workspace, so opening one displaces nothing. A tab writes only to a workspace whose lock it
// holds, and goes on under a new id if another tab has it, so tabs never overwrite each other.

import { Cell } from "../ui/cell";
import { recall, remember } from "./memory";
import type { Saved, Shelf } from "./shelf";
import type { Workspace } from "./workspace";

const saveDelay = 250;

/** Where the open workspace is saved. */
interface Slot {
  id?: string;
  /** When the record under that id was written, as far as this tab knows. */
  savedAt?: number;
  /** Ends this tab's claim on the id; set once it has one. */
  release?: () => void;
  claiming?: Promise<void>;
}

export class Session {
  readonly workspace: Cell<Workspace>;
  /** Counts the workspaces that were opened, so that views can tell an opening from an edit. */
  readonly openings = new Cell(0);
  /** Why the last save failed, or null. */
  readonly failure = new Cell<string | null>(null);

  private slot: Slot = {};
  private timer?: number;

  constructor(
    readonly shelf: Shelf,
    first: Workspace,
  ) {
    this.workspace = new Cell(first);
    addEventListener("pagehide", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
  }

  get id(): string | undefined {
    return this.slot.id;
  }

  /** Opens what this tab had open before a reload, or else the latest work. Says whether there was any. */
  async resume(): Promise<boolean> {
    const all = await this.shelf.list();
    const saved = all.find(({ id }) => id === recall("session", "open")) ?? all[0];
    if (saved) this.open(saved);
    return saved !== undefined;
  }

  open({ workspace, id, savedAt }: Partial<Saved> & { workspace: Workspace }): void {
    this.flush();
    this.slot.release?.();
    this.slot = { id, savedAt };
    remember("session", "open", id ?? null);
    this.workspace.value = workspace;
    this.openings.value++;
  }

  edit(change: Partial<Workspace>): void {
    this.workspace.update(change);
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
    this.slot.claiming ??= this.claim(this.slot);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.flush(), saveDelay);
  }

  /** Saves the edits that are waiting, at once. */
  flush(): void {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.slot.release) this.takeNewId(this.slot);
    const id = this.slot.id as string;
    remember("session", "open", id);
    void this.shelf.save(id, this.workspace.value).then((failure) => {
      this.failure.value = failure;
    });
  }

  /** Keeps the slot's id, if no other tab has it open for writing or has written to it since it was read. */
  private async claim(slot: Slot): Promise<void> {
    const { id, savedAt } = slot;
    const release = id ? await lock(id) : undefined;
    const unchanged =
      release && (await this.shelf.list()).some((saved) => saved.id === id && saved.savedAt === savedAt);
    if (unchanged && !slot.release && slot === this.slot) slot.release = release;
    else release?.();
  }

  private takeNewId(slot: Slot): void {
    slot.id = crypto.getRandomValues(new BigUint64Array(1)).toString();
    const locking = lock(slot.id);
    slot.release = () => void locking.then((release) => release?.());
  }
}

/** Takes a lock if it is free, and resolves to the function that releases it. */
function lock(id: string): Promise<(() => void) | undefined> {
  return new Promise<(() => void) | undefined>((granted, refused) => {
    const hold = (held: Lock | null) =>
      new Promise<void>((release) => (held ? granted(release) : release(granted(undefined))));
    navigator.locks.request(`heddle:${id}`, { ifAvailable: true }, hold).catch(refused);
  }).catch(() => undefined);
}
