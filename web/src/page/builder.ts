// Keeps the listing up with the workspace, one request at a time.

import type { Request, Response, ViewOptions } from "../engine/api";
import type { Engine } from "../engine/client";
import { Cell } from "../ui/cell";
import type { Session } from "../workspace/session";
import { sourcesOf } from "../workspace/workspace";

/** How long typing must pause before the IR follows, in milliseconds. */
const typingPause = 120;

export interface Build {
  request: Request;
  response: Response;
}

export class Builder {
  readonly options = new Cell<ViewOptions>({});
  /** The latest build of the open workspace. A build that an edit overtakes never appears here. */
  readonly latest = new Cell<Build | undefined>(undefined);

  private timer?: number;
  private building = false;
  private revision = 0;

  constructor(
    private readonly engine: Engine,
    private readonly session: Session,
  ) {
    const { workspace } = session;
    const rebuild = () => this.schedule(0);
    workspace.watchPart(
      ({ files }) => files,
      () => this.schedule(typingPause),
    );
    workspace.watchPart(
      ({ passes }) => passes,
      () => this.options.update({ stage: undefined }),
    );
    workspace.watchPart(({ active }) => active, rebuild);
    this.options.watch(rebuild);
    session.openings.watch(() => {
      this.latest.value = undefined;
      this.options.value = { diff: workspace.value.passes.length > 0 };
    });
  }

  /** Returns the readable form of a mangled name in the module. */
  demangle(name: string): string | undefined {
    const names = this.latest.value?.response.listing?.demangled ?? {};
    return Object.hasOwn(names, name) ? names[name] : undefined;
  }

  private schedule(delay: number): void {
    this.revision++;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.build(), delay);
  }

  private async build(): Promise<void> {
    if (this.building) return;
    const { revision } = this;
    const workspace = this.session.workspace.value;
    const sources = sourcesOf(workspace);
    const file = sources.files.findIndex(({ name }) => name === workspace.files[workspace.active]?.name);
    const request: Request = { ...sources, action: "view", explain: true, view: { ...this.options.value, file } };
    const began = performance.now();
    this.building = true;
    const response = await this.engine.run(request);
    this.building = false;
    if (revision !== this.revision) return this.schedule(0);
    this.latest.value = { request, response };
    performance.measure("build", { start: began });
  }
}
