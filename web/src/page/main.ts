import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { Engine } from "../engine/client";

declare const EXAMPLE: string;

const element = (id: string) => document.getElementById(id) as HTMLElement;
const engine = new Engine(document.baseURI);
const editor = new EditorView({
  doc: EXAMPLE,
  parent: element("source"),
  extensions: [lineNumbers(), history(), keymap.of([...defaultKeymap, ...historyKeymap])],
});
let running = new AbortController();

async function run(): Promise<void> {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  element("stop").hidden = false;
  const response = await engine.run(
    { action: "run", files: [{ name: "main.ll", text: editor.state.doc.toString() }] },
    { signal, onProgress: ({ steps }) => element("status").replaceChildren(`${steps} steps`) },
  );
  if (signal !== running.signal) return;
  const messages = [...response.diagnostics, ...response.findings].map(({ message }) => `${message}\n`);
  element("output").replaceChildren(response.stdout, response.stderr, ...messages);
  element("status").replaceChildren(response.status);
  element("stop").hidden = true;
}

element("run").onclick = run;
element("stop").onclick = () => running.abort();
