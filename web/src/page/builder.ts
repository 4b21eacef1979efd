// Keeps the listing up with the workspace, one request at a time.

import type { Request, Response, SourceFile, ViewOptions } from "../engine/api";
import type { Engine } from "../engine/client";
import { Cell } from "../ui/cell";
import { hasKernels } from "../workspace/kernels";
import { sourcesOf } from "../workspace/request";
import type { Session } from "../workspace/session";
import { openFileOf } from "../workspace/workspace";
import type { Listed } from "./listed";
import { hasRunLine, RunLine } from "./run-line";

/** How long typing must pause before the IR follows, in milliseconds. */
const typingPause = 120;

/** Bounds the programs of RUN lines, which run unasked. */
const testSteps = 5_000_000;

export interface Build {
  request: Request;
  response: Response;
  /** Aborts once another build is called for, so that work which follows from this one does not delay that. */
  outdated: AbortSignal;
}

export class Builder {
  readonly options = new Cell<ViewOptions & Pick<Request, "webAssembly"> & { spirv?: boolean }>({});
  /** The latest build of the open workspace. A build that an edit overtakes never appears here. */
  readonly latest = new Cell<Build | undefined>(undefined);
  /** The listing of the last build that gave one. It is set after `latest`, and stays while the source has errors. */
  readonly listed = new Cell<Listed | undefined>(undefined);

  private timer?: number;
  private building = false;
  /** Each change that calls for a build aborts this, and makes another. */
  private revision = new AbortController();
  private readonly runLine: RunLine;

  constructor(
    private readonly engine: Engine,
    private readonly session: Session,
  ) {
    const { workspace } = session;
    this.runLine = new RunLine(session);
    const rebuild = () => this.schedule(0);
    const rebuildAfterTyping = () => this.schedule(typingPause);
    workspace.watchPart(({ files }) => files, rebuildAfterTyping);
    workspace.watchPart(({ settings }) => settings.flags, rebuildAfterTyping);
    workspace.watchPart(
      ({ passes }) => passes,
      () => this.options.update({ stage: undefined }),
    );
    workspace.watchPart(({ active }) => active, rebuild);
    this.options.watch(rebuild);
    session.openings.watch(() => {
      this.latest.value = undefined;
      this.listed.value = undefined;
      this.options.value = { diff: workspace.value.passes.length > 0 };
    });
  }

  /** Returns the readable form of a mangled name in the module. */
  demangle(name: string): string | undefined {
    const names = this.latest.value?.response.listing?.demangled ?? {};
    return Object.hasOwn(names, name) ? names[name] : undefined;
  }

  private schedule(delay: number): void {
    this.revision.abort();
    this.revision = new AbortController();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.build(), delay);
  }

  private async build(): Promise<void> {
    if (this.building) return;
    const outdated = this.revision.signal;
    const workspace = this.session.workspace.value;
    const sources = sourcesOf(workspace);
    const file = sources.files.findIndex(({ name }) => name === openFileOf(workspace).name);
    const { webAssembly, spirv, ...view } = this.options.value;
    // Only the drawer of remarks has room for those of all the passes in a long pipeline.
    const shown = { ...view, file, briefRemarks: view.function === undefined };
    const request: Request = { ...sources, action: "view", explain: true, webAssembly, view: shown };
    if (spirv && hasKernels(sources.files)) request.spirv = "text";
    const began = performance.now();
    this.building = true;
    const [response, test] = await Promise.all([this.engine.run(request), this.test(sources.files, file)]);
    this.building = false;
    // A build that was overtaken may be of another workspace. Following one may in turn outdate it.
    if (!outdated.aborted) this.follow(test, response);
    if (outdated.aborted) {
      this.schedule(0);
      return;
    }
    this.latest.value = { request, response, outdated };
    const { listing } = response;
    if (listing) this.listed.value = { listing, files: request.files.map(({ name }) => name) };
    performance.measure("build", { start: began });
  }

  /** Runs the RUN lines of a file, if it has any. */
  private async test(files: SourceFile[], index: number): Promise<Response | undefined> {
    const file = files[index];
    if (!file || !hasRunLine(file.text)) return undefined;
    return this.engine.run({ action: "test", files: [file, ...files.toSpliced(index, 1)], maxSteps: testSteps });
  }

  /** Adds a test's failures to a build, and takes its pipeline. */
  private follow(tested: Response | undefined, build: Response): void {
    if (tested && build.listing) build.diagnostics.push(...tested.diagnostics);
    const run = tested?.test?.runs.find(({ passes, verdict }) => passes && verdict !== "unsupported");
    this.runLine.follow(run?.passes);
  }
}
