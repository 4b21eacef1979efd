// A test's RUN line sets the passes. The user's own are set aside in the workspace, and come back when it goes.

import type { Session } from "../workspace/session";
import { offerUndo } from "./undo";

export const hasRunLine = (text: string) => /^[ \t]*(;|\/\/)\s*RUN:/m.test(text);

export function restoreOwnPasses(session: Session): void {
  const { ownPasses } = session.workspace.value;
  if (ownPasses) session.edit({ passes: ownPasses, ownPasses: undefined });
}

export class RunLine {
  /** The pipeline of the RUN line that was last seen. */
  private pipeline?: string;
  /** Whether no build of the open workspace has been followed yet. */
  private isOpening = true;
  private endOffer?: () => void;

  constructor(private readonly session: Session) {
    session.openings.watch(() => {
      this.pipeline = undefined;
      this.isOpening = true;
    });
    session.workspace.watchPart(
      ({ ownPasses }) => ownPasses,
      () => this.endOffer?.(),
    );
  }

  /** Takes the pipeline that the open file's RUN lines name, if any, after each build. */
  follow(pipeline: string | undefined): void {
    const { workspace } = this.session;
    const { files, passes } = workspace.value;
    const { isOpening } = this;
    // The RUN line is in charge until the user changes the passes that it has set.
    const isInCharge = passes.join(",") === this.pipeline;
    this.isOpening = false;
    if (!files.some(({ text }) => hasRunLine(text))) {
      this.pipeline = undefined;
      if (isInCharge) restoreOwnPasses(this.session);
      return;
    }
    if (!pipeline || pipeline === this.pipeline) return;
    this.pipeline = pipeline;
    if (isOpening) {
      // Opening a workspace is no edit, and one that has passes keeps them.
      if (passes.length === 0) workspace.update({ passes: [pipeline] });
    } else if (isInCharge || passes.length === 0) {
      this.session.edit({ passes: [pipeline] });
    } else if (passes.join(",") !== pipeline) {
      this.session.edit({ passes: [pipeline], ownPasses: passes });
      this.endOffer = offerUndo("The RUN line has set the passes.", () => restoreOwnPasses(this.session));
    }
  }
}
