// Which workspace a tab has open, and saving it as it changes.
//
// An example or a link stays in the address until it is edited, and only then becomes a saved
// workspace, so opening one displaces nothing. A tab writes only to a workspace whose lock it
// holds, and goes on under a new id if another tab has it, so tabs never overwrite each other.

import type { Release } from "../engine/lock";
import { Cell } from "../ui/cell";
import { lockAsShown, lockForWriting } from "./locks";
import type { Failure, Saved, Shelf } from "./shelf";
import { readView, type View } from "./view";
import type { Workspace } from "./workspace";

const saveDelay = 250;

/** A workspace to open, with its place on the shelf if it has one. */
export type Opening = Partial<Saved> & Pick<Saved, "workspace">;

/** Where the open workspace is saved. */
interface Slot {
  id?: string;
  /** When the record under that id was written, as far as this tab knows. */
  savedAt?: number;
  /** Whether this tab may write under that id. */
  isOwned: boolean;
  /** Settles that, from the first edit on. */
  claiming?: Promise<void>;
  locks: Promise<Release | undefined>[];
}

export class Session {
  readonly workspace: Cell<Workspace>;
  /** Counts the workspaces that were opened, so that views can tell an opening from an edit. */
  readonly openings = new Cell(0);
  /** The id under which the open workspace is saved, once it is. */
  readonly id = new Cell<string | undefined>(undefined);
  /** How the last save failed, if it did. */
  readonly failure = new Cell<Failure | undefined>(undefined);
  /** The id of the workspace that was open before this one, if it was saved. */
  formerId?: string;
  /** The view that the open workspace came with. */
  firstView?: View;
  /** Called when edits go to a copy, because another tab has changed the workspace. */
  onCopy: () => void = () => {};

  private slot: Slot = { isOwned: false, locks: [] };
  /** Runs while there are edits to save. */
  private timer?: number;

  constructor(
    readonly shelf: Shelf,
    first: Workspace,
  ) {
    this.workspace = new Cell(first);
    addEventListener("pagehide", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
    addEventListener("beforeunload", (event) => {
      this.flush();
      if (shelf.isAtRisk) event.preventDefault();
    });
  }

  open({ workspace: { view, ...workspace }, id, savedAt }: Opening): void {
    this.flush();
    this.formerId = this.slot.id;
    this.moveTo({ id, savedAt, isOwned: false, locks: id ? [lockAsShown(id)] : [] });
    this.firstView = readView(view);
    this.workspace.value = workspace;
    this.openings.value++;
  }

  edit(change: Partial<Workspace>): void {
    this.workspace.update(change);
    if (!this.slot.id) this.takeNewId();
    if (!this.slot.isOwned) this.slot.claiming ??= this.claim(this.slot);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.save(), saveDelay);
  }

  /** Saves the edits that are waiting, as soon as it is known where they belong. */
  async save(): Promise<void> {
    const { slot } = this;
    await slot.claiming;
    // Another workspace may have been opened meanwhile, whose own claim is still open.
    if (slot === this.slot || this.slot.isOwned) this.flush();
  }

  /** Saves the edits that are waiting at once, as a copy if the claim is still open. */
  private flush(): void {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.slot.isOwned) this.takeNewId();
    const saved = { id: this.slot.id as string, savedAt: Date.now(), workspace: this.workspace.value };
    void this.shelf.save(saved).then((failure) => {
      this.failure.value = failure;
    });
  }

  /** Keeps the slot's id, if no other tab has it open for writing or has written to it since it was read. */
  private async claim(slot: Slot): Promise<void> {
    const id = slot.id as string;
    const locking = lockForWriting(id);
    slot.locks.push(locking);
    const isLocked = (await locking) !== undefined;
    const stored = await this.shelf.find(id);
    if (slot !== this.slot) return;
    slot.isOwned = isLocked && stored?.savedAt === slot.savedAt;
    if (slot.isOwned) return;
    this.takeNewId();
    // A page without HTTPS has no locks, so it cannot tell whether there is another tab.
    if (navigator.locks) this.onCopy();
  }

  private takeNewId(): void {
    const id = crypto.getRandomValues(new BigUint64Array(1)).toString();
    this.moveTo({ id, isOwned: true, locks: [lockAsShown(id), lockForWriting(id)] });
  }

  private moveTo(slot: Slot): void {
    for (const locking of this.slot.locks) void locking.then((release) => release?.());
    this.slot = slot;
    this.id.value = slot.id;
  }
}
