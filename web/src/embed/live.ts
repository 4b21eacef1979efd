// What a snippet does once it is clicked. All snippets share one engine.

import type { EditorView } from "@codemirror/view";
import { createState, createView } from "../editor/editor";
import type { Request } from "../engine/api";
import { Engine } from "../engine/client";
import { button, counted, h, setChildren, sheetOf } from "../ui/dom";
import { encodeLink } from "../workspace/link";
import { languageOf, newWorkspace } from "../workspace/workspace";
import type { SnippetElement } from "./element";
import styles from "./live.css";
import { resultOf } from "./result";
import { actionsOf, requestOf, type Snippet } from "./snippet";

const site = new URL(".", import.meta.url);
export const engine = new Engine(site);

const sheet = sheetOf(styles);

export class LiveSnippet {
  private readonly status = h("span", { role: "status" });
  private readonly stopper = button("Stop", () => this.stop(), { hidden: true });
  private readonly resetter = button("Reset", () => this.reset(), { hidden: true });
  private readonly result = h("div", { class: "result" });
  private editor?: { host: HTMLElement; view: EditorView };
  private job?: AbortController;

  constructor(private readonly element: SnippetElement) {
    element.root.adoptedStyleSheets.unshift(sheet);
    element.bar.append(this.resetter, this.stopper, this.status);
    element.root.append(this.result);
  }

  private read(): Snippet {
    return this.element.read(this.editor?.view.state.doc.toString());
  }

  async perform(action: string, extra: Partial<Request> = {}): Promise<void> {
    const [snippet, job] = [this.read(), new AbortController()];
    const request = this.attempt(() => ({ ...requestOf(snippet, action), trace: action === "run", ...extra }));
    if (!request) return;
    this.stop();
    this.job = job;
    this.show("Working…");
    const response = await engine.run(request, {
      signal: job.signal,
      onProgress: ({ steps }) => this.job === job && this.show(counted(steps, "step")),
    });
    if (this.job !== job) return;
    this.job = undefined;
    this.show(job.signal.aborted ? "Stopped" : response.exitCode ? `Exited with ${response.exitCode}` : "");
    const actions = {
      reveal: ({ file, line = 0 }: { file?: string; line?: number }) =>
        this.edit(snippet.files.find(({ name }) => name === file)?.lines[line - 1]),
      replay: (replay: string) => this.perform("run", { replay }),
    };
    setChildren(this.result, resultOf(request, response, actions));
  }

  stop(): void {
    this.job?.abort();
  }

  /** Puts an editor, with the whole text, in the place of the block. */
  edit(line?: number): void {
    const { element } = this;
    if (!this.editor) {
      const [host, language] = [h("div", { class: "editor" }), languageOf(this.read().files[0]?.name ?? "")];
      element.code.after(host);
      const state = createState({ text: element.source.trimEnd(), language, label: "Source" });
      this.editor = { host, view: createView(host, state) };
      host.onkeydown = ({ key, ctrlKey, metaKey }) => {
        if (key === "Enter" && (ctrlKey || metaKey)) void this.perform(actionsOf(this.read())[0] ?? "run");
      };
    }
    const { view } = this.editor;
    if (line && line <= view.state.doc.lines) view.dispatch({ selection: { anchor: view.state.doc.line(line).from } });
    this.show(this.status.textContent ?? "");
    view.focus();
  }

  private reset(): void {
    this.stop();
    this.editor?.view.destroy();
    this.editor?.host.remove();
    [this.editor, this.job] = [undefined, undefined];
    this.result.replaceChildren();
    this.show("");
    this.element.bar.querySelector("button")?.focus();
  }

  async open(): Promise<void> {
    const request = this.attempt(() => requestOf(this.read(), "run"));
    if (!request) return;
    const { files, dataFiles, passes, threads = 0, seed = 0, args = [], stdin = "", env = {} } = request;
    const variables = Object.entries(env).map((variable) => variable.join("="));
    const workspace = newWorkspace(files, {
      dataFiles,
      passes: passes ? [passes] : [],
      settings: { threads, seed, stdin, args: args.join(" "), env: variables.join("\n"), model: "rc11" },
    });
    window.open(new URL(await encodeLink(workspace), site), "_blank", "noopener");
  }

  private show(status: string): void {
    this.status.textContent = status;
    this.stopper.hidden = !this.job;
    this.resetter.hidden = !this.editor;
    this.element.code.hidden = Boolean(this.editor);
    this.element.bar.classList.toggle("editing", Boolean(this.editor));
  }

  /** Shows what is wrong with the snippet's options, if anything is. */
  private attempt(make: () => Request): Request | undefined {
    try {
      return make();
    } catch (error) {
      setChildren(this.result, [h("p", { role: "alert", class: "diagnostic error" }, (error as Error).message)]);
      return undefined;
    }
  }
}
