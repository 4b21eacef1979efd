// From the module's places, whose columns count bytes, to an editor's offsets.

import { setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Diagnostic } from "../engine/api";
import { clamp } from "../ui/clamp";

export function offsetOf(doc: Text, line: number, column = 1): number {
  const { from, text } = doc.line(clamp(line, 1, doc.lines));
  // The characters before the column are those that fit into the bytes before it.
  const bytesBefore = new Uint8Array(Math.max(column - 1, 0));
  const { read } = new TextEncoder().encodeInto(text, bytesBefore);
  return from + read;
}

/** Underlines errors and warnings, which must be about the editor's text. */
export function underline(view: EditorView, diagnostics: Diagnostic[]): void {
  const { doc } = view.state;
  const marks = diagnostics.flatMap(({ severity, message, notes = [], line, column, endLine, endColumn }) => {
    if (line === 0 || (severity !== "error" && severity !== "warning")) return [];
    const from = offsetOf(doc, line, column);
    const to = endLine === line ? offsetOf(doc, line, endColumn) : doc.lineAt(from).to;
    return { severity, from, to, message: [message, ...notes.map((note) => note.message)].join("\n") };
  });
  view.dispatch(setDiagnostics(view.state, marks));
}

/** Scrolls a line into the middle of the editor, unless it can be seen already. The page stays where it is. */
export function scrollToLine(view: EditorView, line: number): void {
  const offset = offsetOf(view.state.doc, line);
  const { top, bottom } = view.lineBlockAt(offset);
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || bottom > scrollTop + clientHeight - 20) view.scrollDOM.scrollTop = top - clientHeight / 3;
}

/** Reports the cursor's line whenever the user moves the cursor. */
export function onCursorLine(listener: (line: number) => void) {
  return EditorView.updateListener.of(({ state, transactions }) => {
    if (transactions.some((transaction) => transaction.isUserEvent("select"))) {
      listener(state.doc.lineAt(state.selection.main.head).number);
    }
  });
}
