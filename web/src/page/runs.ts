// Runs, checks and explores the workspace, and keeps what came of it.

import type { Pause, Progress, Request, Response } from "../engine/api";
import type { Engine } from "../engine/client";
import { Cell } from "../ui/cell";
import type { Session } from "../workspace/session";
import { programOf } from "../workspace/workspace";

export type RunAction = "run" | "check" | "explore";

/** Each Continue multiplies the steps that a run may take. */
const stepGrowth = 4;

const scaledTeams = [1, 2, 4, 8];

/** The events of each kind in a trace that the user has asked for more of. */
const longTrace = 50_000;

export interface Result {
  request: Request;
  response: Response;
  /** Whether the user ended it. */
  stopped: boolean;
}

export class Runs {
  /** The job that is under way. */
  readonly active = new Cell<{ request: Request; progress?: Progress } | undefined>(undefined);
  /** What the last Run, Check or Explore gave. */
  readonly result = new Cell<Result | undefined>(undefined);
  /** The one execution in view: the last run, or a replay from the result. */
  readonly execution = new Cell<Result | undefined>(undefined);
  /** That execution at a step, while the user steps through it. */
  readonly paused = new Cell<Result | undefined>(undefined);
  /** The program of that execution, timed with teams of several sizes, once the user has asked. */
  readonly scaling = new Cell<Result | undefined>(undefined);
  /** Whether the files have changed since the result was asked for. */
  readonly stale = new Cell(false);

  private current?: AbortController;

  constructor(
    private readonly engine: Engine,
    private readonly session: Session,
  ) {
    const outdate = () => {
      this.stale.value = true;
    };
    session.workspace.watchPart(({ files }) => files, outdate);
    session.workspace.watchPart(({ dataFiles }) => dataFiles, outdate);
    session.openings.watch(() => {
      this.stop();
      this.current = undefined;
      this.active.value = undefined;
      this.show(undefined);
    });
  }

  start(action: RunAction): Promise<void> {
    const workspace = this.session.workspace.value;
    const extra = { run: { trace: true }, check: {}, explore: { model: workspace.settings.model } }[action];
    return this.begin({ ...programOf(workspace), ...extra, action });
  }

  /** Goes on past the step limit. Execution is deterministic, so it starts over with more steps. */
  async continue(): Promise<void> {
    const { request, response } = this.result.value ?? {};
    if (request && response?.steps)
      await this.begin({ ...request, maxSteps: stepGrowth * (request.maxSteps ?? response.steps) });
  }

  /** Shows the execution that a token of the result names. The token holds the threads and the seed. */
  async replay(token: string): Promise<void> {
    const { request } = this.result.value ?? {};
    if (!request) return;
    const graph = request.action === "explore";
    const settings = { threads: undefined, seed: undefined, model: undefined };
    const execution = await this.perform({ ...request, ...settings, action: "run", replay: token, trace: true, graph });
    if (!execution) return;
    this.paused.value = undefined;
    this.execution.value = execution;
  }

  /** Repeats the execution in view with a longer trace, which takes some seconds to arrive. */
  async traceMore(): Promise<void> {
    const { request } = this.execution.value ?? {};
    const execution = request && (await this.perform({ ...request, traceLimit: longTrace }));
    if (execution) this.execution.value = execution;
  }

  /** Halts the execution in view at a step. It keeps any turns that the user chose on the way there. */
  async pause(pause: Pause): Promise<void> {
    const { request, response } = this.paused.value ?? this.execution.value ?? {};
    if (!request) return;
    const paused = await this.perform({ ...request, replay: response?.replay, trace: false, graph: false, pause });
    if (paused) this.paused.value = paused;
  }

  /** Times the program of the last run with teams of several sizes. */
  async scale(): Promise<void> {
    const { request } = this.result.value ?? {};
    const scaling = request && (await this.perform({ ...request, threads: 0, trace: false, scale: scaledTeams }));
    if (scaling) this.scaling.value = scaling;
  }

  stop(): void {
    this.current?.abort();
  }

  private async begin(request: Request): Promise<void> {
    const before = this.session.workspace.value;
    const result = await this.perform(request);
    if (!result) return;
    const now = this.session.workspace.value;
    this.stale.value = before.files !== now.files || before.dataFiles !== now.dataFiles;
    this.show(result);
  }

  private show(result: Result | undefined): void {
    this.paused.value = undefined;
    this.scaling.value = undefined;
    this.execution.value = result?.request.action === "run" ? result : undefined;
    this.result.value = result;
  }

  /** Runs a request in place of any other. Resolves to undefined if yet another takes its place. */
  private async perform(request: Request): Promise<Result | undefined> {
    this.stop();
    const controller = new AbortController();
    this.current = controller;
    this.active.value = { request };
    const onProgress = (progress: Progress) => {
      if (this.current === controller) this.active.value = { request, progress };
    };
    const response = await this.engine.run(request, { signal: controller.signal, onProgress });
    if (this.current !== controller) return undefined;
    this.active.value = undefined;
    return { request, response, stopped: controller.signal.aborted && response.status === "limit" };
  }
}
