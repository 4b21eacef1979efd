// The IR beside the source: a stage of the build, as text or as a function's graph.

import type { EditorView } from "@codemirror/view";
import { changesBetween } from "../editor/changes";
import { createState, createView } from "../editor/editor";
import { demangler } from "../editor/hover";
import { type LineClasses, type Note, setClasses, setNotes } from "../editor/marks";
import { onCursorLine, scrollToLine } from "../editor/places";
import type { Listing } from "../engine/api";
import { counted, h, setChildren, yarn } from "../ui/dom";
import { diagnosticItem } from "../views/diagnostics";
import { shorten } from "../views/drawing";
import type { App, SourceLine } from "./app";
import type { Build } from "./builder";
import { flowPanel } from "./flow-panel";
import { listingHead } from "./listing-head";
import { remarksDrawer } from "./remarks-drawer";

const changeClasses: Record<string, string> = { "+": "added", "-": "removed" };
const longestNote = 72;

export function listingPane(app: App): HTMLElement {
  const { asGraph } = app;
  const host = h("div", { class: "editor" });
  const text = new ListingText(app, host);
  const graph = flowPanel(app, asGraph, (row) => text.select(row));
  const problems = h("ul", { class: "problems", "aria-label": "Problems" });
  asGraph.watch((shown) => {
    host.hidden = shown;
    graph.hidden = !shown;
  });
  app.builder.latest.watch((build) => {
    const diagnostics = build?.response.diagnostics ?? [];
    setChildren(
      problems,
      diagnostics.slice(0, 50).map((diagnostic) => diagnosticItem(diagnostic, app.reveal)),
    );
    problems.hidden = diagnostics.length === 0;
    host.classList.toggle("outdated", !build?.response.listing);
  });
  const parts = [listingHead(app, asGraph), host, graph, remarksDrawer(app), problems];
  return h("section", { class: "pane listing", "aria-label": "LLVM IR" }, ...parts);
}

class ListingText {
  private readonly view: EditorView;
  /** The last build that gave a listing. It stays in view while the source has errors. */
  private shown?: { listing: Listing; files: string[] };

  constructor(
    private readonly app: App,
    host: HTMLElement,
  ) {
    const extensions = [onCursorLine((row) => this.select(row)), demangler.of((name) => app.builder.demangle(name))];
    this.view = createView(
      host,
      createState({ text: "", language: "ir", label: "LLVM IR", readOnly: true, extensions }),
    );
    app.builder.latest.watch((build) => this.show(build));
    app.selection.watch(() => this.showSelection());
  }

  /** Selects the source of a row. On the first line of a function it also opens the remarks on that. */
  select(row: number): void {
    const origin = this.originOf(row);
    if (origin) this.app.selection.value = { ...origin, from: "listing" };
    const defined = this.shown?.listing.functions.find(({ first }) => first === row);
    if (defined) this.app.builder.options.update({ function: defined.name });
  }

  private originOf(row: number): SourceLine | undefined {
    const { listing, files } = this.shown ?? {};
    const [file, line] = [files?.[listing?.sourceFiles[row - 1] ?? 0], listing?.sourceLines[row - 1]];
    return file && line ? { file, line } : undefined;
  }

  private show(build: Build | undefined): void {
    const listing = build?.response.listing;
    if (build && !listing) return;
    const before = this.shown?.listing;
    this.shown = listing && { listing, files: build.request.files.map(({ name }) => name) };
    this.view.dispatch({
      changes: changesBetween(before?.text ?? "", listing?.text ?? ""),
      effects: [setNotes.of(listing ? this.notes(listing) : []), setClasses.of(this.tints())],
    });
    if (listing && (!before || (listing.marks && (!before.marks || before.stage !== listing.stage)))) {
      const start = (listing.marks?.search(/[+-]/) ?? -1) + 1 || (listing.functions[0]?.first ?? 1);
      this.view.scrollDOM.scrollTop = this.view.lineBlockAt(this.view.state.doc.line(Math.max(start - 2, 1)).from).top;
    }
  }

  private notes({ functions, remarks = [] }: Listing): Note[] {
    const explain = (name: string) => () => this.app.builder.options.update({ function: name });
    const onFunctions = functions.flatMap(({ name, first, remarks }) =>
      remarks
        ? { line: first, text: counted(remarks, "remark"), class: "remark", onclick: explain(name), leading: true }
        : [],
    );
    const onLines = remarks.map(({ row, message }) => ({
      line: row,
      text: shorten(message, longestNote),
      class: "remark",
      onclick: explain(""),
    }));
    return [...onFunctions, ...onLines];
  }

  private isSelected(row: number): boolean {
    const [origin, selected] = [this.originOf(row), this.app.selection.value];
    return origin !== undefined && origin.line === selected?.line && origin.file === selected.file;
  }

  /** In a diff, only the changes and the selection have colour. */
  private tints(): LineClasses {
    const marks = this.shown?.listing.marks;
    return (row) => {
      const line = this.originOf(row)?.line;
      const change = changeClasses[marks?.[row - 1] ?? ""] ?? "";
      if (line && this.isSelected(row)) return `tinted selected ${yarn(line)} ${change}`.trim();
      if (marks) return change;
      return line ? `tinted ${yarn(line)}` : "";
    };
  }

  private showSelection(): void {
    this.view.dispatch({ effects: setClasses.of(this.tints()) });
    const row = this.shown?.listing.sourceLines.findIndex((_, index) => this.isSelected(index + 1)) ?? -1;
    if (row >= 0 && this.app.selection.value?.from !== "listing") scrollToLine(this.view, row + 1);
  }
}
