// Steps through the execution in view. The engine keeps no state for that: each move runs the program again,
// as far as the new place, by a replay token that holds the turns which the user has chosen so far.

import type { Pause, Snapshot } from "../engine/api";
import type { Engine } from "../engine/client";
import { Cell } from "../ui/cell";
import { reworded } from "../views/wording";
import type { Session } from "../workspace/session";
import type { Schedule } from "../workspace/workspace";
import type { Result, Runs } from "./runs";

/** The program's first line, which is one step by line from its very start. */
const firstLine: Pause = { step: 0, advance: true, byAccess: false };

export class Stepping {
  /** Whether the Step view is the one that is shown. */
  readonly isOpen = new Cell(false);
  /** Where the user has got to. It stays while another view is shown. */
  readonly position = new Cell<Result | undefined>(undefined);
  /** Whether a step ends at a shared access, and not at a line. */
  readonly byAccess = new Cell(false);
  /** Whether a move is under way. */
  readonly isBusy = new Cell(false);
  /** The schedule that came in a link, until it is replayed. Opening a link starts no run. */
  readonly offered = new Cell<Schedule | undefined>(undefined);
  /** The snapshot before the last move, to tell what that has changed. */
  before?: Snapshot;
  /** The calls whose variables the user has unfolded. */
  readonly unfolded = new Set<string>();

  /** The execution as it was before the user steered it. */
  private original?: Result;
  /** The token that the other views were last asked to show. */
  private handedOver?: string;
  /** Moves have a job of their own, so that they disturb no run. They wait for each other, so no click is lost. */
  private controller = new AbortController();
  private queue = Promise.resolve();

  constructor(
    private readonly engine: Engine,
    session: Session,
    private readonly runs: Runs,
  ) {
    const share = () => {
      runs.paused.value = this.isOpen.value ? this.position.value : undefined;
    };
    this.isOpen.watch(share);
    this.position.watch(share);
    runs.execution.watch((execution) => {
      // The same execution may come again, as with a longer trace.
      const token = execution?.response.replay;
      const isSame = token && [this.handedOver, this.position.value?.response.replay].includes(token);
      if (isSame) share();
      else this.reset(execution);
    });
    runs.result.watch(() => this.reset(runs.execution.value));
    session.workspace.watchPart(
      ({ files }) => files,
      () => {
        this.offered.value = undefined;
      },
    );
    session.openings.watch(() => {
      const { schedule } = session.workspace.value;
      // It belongs to the link, and is not saved with the work.
      if (schedule) session.workspace.update({ schedule: undefined });
      this.offered.value = schedule;
    });
  }

  /** Whether the user has chosen any turn. */
  get isSteered(): boolean {
    const token = this.position.value?.response.replay;
    return token !== undefined && token !== this.original?.response.replay;
  }

  /** What a link should hold of the stepping, if anything. */
  get schedule(): Schedule | undefined {
    const { replay, snapshot } = this.position.value?.response ?? {};
    if (!replay || !snapshot) return this.offered.value;
    const isWanted = !this.runs.stale.value && (this.isSteered || this.isOpen.value);
    return isWanted ? { replay, step: snapshot.step, byAccess: this.byAccess.value } : undefined;
  }

  /** Shows the view. Stepping starts where a link says, or else where there is first a choice of threads. */
  open(): void {
    this.isOpen.value = true;
    if (!this.original || this.position.value || this.isBusy.value) return;
    const schedule = this.offered.value;
    if (schedule) {
      this.offered.value = undefined;
      this.byAccess.value = schedule.byAccess;
      this.jump({ step: schedule.step }, schedule.replay);
      return;
    }
    const hasThreads = (this.runs.execution.value?.response.trace?.threads.length ?? 0) > 1;
    if (hasThreads) this.jump({ step: 0, atFork: true });
    else this.goToStart();
  }

  /** Leaves the view, and has the others show the whole of the execution that the user has steered. */
  close(): void {
    this.isOpen.value = false;
    const token = this.position.value?.response.replay;
    if (!token || token === this.runs.execution.value?.response.replay) return;
    this.handedOver = token;
    void this.runs.replay(token);
  }

  goTo(step: number): void {
    this.isOpen.value = true;
    if (step === 0) this.goToStart();
    else this.jump({ step });
  }

  goToStart(): void {
    this.jump(firstLine);
  }

  goToEnd(): void {
    // A run that the user has stopped may have no end.
    const stoppedAt = this.original?.stopped ? this.original.response.steps : undefined;
    this.jump({ step: stoppedAt ?? Number.MAX_SAFE_INTEGER });
  }

  back(): void {
    this.move(({ previous }) => (previous > 0 ? { step: previous } : firstLine));
  }

  /** Goes to the next stop: of one thread alone, or as the schedule has it. */
  forward(thread?: number): void {
    this.move(({ step }) => ({ step, advance: true, thread }));
  }

  setByAccess(byAccess: boolean): void {
    this.byAccess.value = byAccess;
    // That changes where Back leads.
    this.move(({ step }) => ({ step }));
  }

  /** Forgets the user's turns. */
  unsteer(): void {
    this.reset(this.original);
    this.runs.execution.value = this.original;
    this.open();
  }

  /** Runs the program, and goes to the place that a link has offered. */
  async acceptOffer(): Promise<void> {
    await this.runs.start("run");
    if (this.runs.execution.value?.response.steps) this.open();
  }

  /** Gives up the moves that are under way. */
  cancel(): void {
    this.controller.abort();
    this.controller = new AbortController();
    this.queue = Promise.resolve();
    this.isBusy.value = false;
  }

  private reset(execution: Result | undefined): void {
    this.cancel();
    this.original = execution;
    this.handedOver = undefined;
    this.before = undefined;
    this.isOpen.value = false;
    this.position.value = undefined;
  }

  /** Goes to a place that does not depend on the present one. */
  private jump(pause: Pause, token?: string): void {
    this.cancel();
    this.queue = this.perform(pause, token);
  }

  /** Goes to a place that depends on where the moves before it have led. */
  private move(from: (snapshot: Snapshot) => Pause): void {
    const { signal } = this.controller;
    this.queue = this.queue.then(async () => {
      const snapshot = this.position.value?.response.snapshot;
      if (snapshot && !signal.aborted) await this.perform(from(snapshot));
    });
  }

  private async perform(pause: Pause, token?: string): Promise<void> {
    if (!this.original) return;
    const { signal } = this.controller;
    const replay = token ?? this.position.value?.response.replay ?? this.original.response.replay;
    const stop = { byAccess: this.byAccess.value, ...pause };
    const request = { ...this.original.request, replay, trace: false, graph: false, pause: stop };
    this.isBusy.value = true;
    const response = await this.engine.run(request, { signal });
    if (signal.aborted) return;
    this.isBusy.value = false;
    this.before = this.position.value?.response.snapshot;
    this.position.value = { request, response: reworded(response, "page"), stopped: false };
  }
}
