// What the part of a snippet that is loaded on a click may use of the element.

import type { Block } from "./outline";

export interface Shell {
  readonly root: ShadowRoot;
  /** The row of buttons, and the words at its end. */
  readonly bar: HTMLElement;
  readonly status: HTMLElement;
  /** The site's code block. */
  readonly pre?: HTMLElement;

  /** Returns the snippet as it stands, edited or not. */
  block(): Block;
  /** Puts the reader's text in the place of the block's, or with none brings the block back. */
  setEdited(text?: string): void;
}
