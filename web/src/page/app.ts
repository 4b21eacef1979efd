import type { Engine } from "../engine/client";
import { Cell } from "../ui/cell";
import type { Session } from "../workspace/session";
import { Builder } from "./builder";
import { Runs } from "./runs";
import { Stepping } from "./stepping";

/** A line of one of the workspace's files. */
export interface SourceLine {
  file: string;
  line: number;
}

/** The state that the panes share. Each watches the part that it draws. */
export class App {
  readonly builder: Builder;
  readonly runs: Runs;
  readonly stepping: Stepping;
  /** The line that the user last pointed at, and in which pane. The other panes show it. */
  readonly selection = new Cell<(SourceLine & { from: "source" | "listing" | "results" }) | undefined>(undefined);

  constructor(
    readonly engine: Engine,
    readonly session: Session,
  ) {
    this.builder = new Builder(engine, session);
    this.runs = new Runs(engine, session);
    this.stepping = new Stepping(engine, session, this.runs);
    session.openings.watch(() => {
      this.selection.value = undefined;
    });
  }

  get workspace() {
    return this.session.workspace;
  }

  /** Shows a line in the source and in the IR. */
  readonly reveal = ({ file, line }: Partial<SourceLine>): void => {
    if (file && line) this.selection.value = { file, line, from: "results" };
  };
}
