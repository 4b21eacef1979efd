// Adding, opening, renaming and closing the workspace's files.

import { notify, offer, warn } from "../ui/overlay";
import { isSourceName } from "../workspace/data";
import { nameFor } from "../workspace/language";
import type { Session } from "../workspace/session";
import { newWorkspace, type TextFile } from "../workspace/workspace";
import { openDataFile } from "./data-files";
import { hasSourcesOfExample } from "./gallery";

const largestFile = 64 << 20;

/** Returns the text of a source file, by its byte order mark. */
function decode(bytes: ArrayBuffer): string {
  const marks: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };
  return new TextDecoder(marks[new Uint8Array(bytes.slice(0, 2)).join()]).decode(bytes);
}

/** Returns the name, with a number in it if another file has it. */
function freeName(name: string, files: TextFile[]): string {
  let candidate = name;
  for (let n = 2; files.some((file) => file.name === candidate); n++) candidate = name.replace(/(\.\w+)?$/, `${n}$1`);
  return candidate;
}

export function addFile(session: Session, name: string, text = ""): void {
  const { files } = session.workspace.value;
  session.edit({ files: [...files, { name: freeName(name, files), text }], active: files.length });
}

export function changeOpenFile(session: Session, change: Partial<TextFile>): void {
  const { files, active } = session.workspace.value;
  session.edit({ files: files.with(active, { ...(files[active] as TextFile), ...change }) });
}

/** Takes a whole new text, as from a paste. It may be in another language, and is no longer the example. */
export function replaceOpenFile(session: Session, { text }: Pick<TextFile, "text">): void {
  const { files, active } = session.workspace.value;
  const { name } = files[active] as TextFile;
  const fitting = nameFor(name, text);
  const next = fitting === name ? name : freeName(fitting, files);
  changeOpenFile(session, { name: next, text });
  if (files.length === 1) session.edit({ title: "", about: "" });
  if (next !== name) notify(`${name} is now ${next}, to suit its language.`);
}

export function renameOpenFile(session: Session, name: string): void {
  const { files, active } = session.workspace.value;
  if (name && name !== files[active]?.name) changeOpenFile(session, { name: freeName(name, files) });
}

export function closeOpenFile(session: Session): void {
  const { files, active } = session.workspace.value;
  const { name, text } = files[active] as TextFile;
  session.edit({ files: files.toSpliced(active, 1), active: Math.max(active - 1, 0) });
  if (text.trim()) offer(`Removed ${name}.`, "Undo", () => addFile(session, name, text));
}

/** Opens files from the user's disk. Whatever is not a source is for the program to read. */
export async function openFiles(session: Session, chosen: File[]): Promise<void> {
  const sources = chosen.filter(({ name }) => isSourceName(name));
  await openSources(session, sources);
  for (const file of chosen) if (!sources.includes(file)) await openDataFile(session, file);
}

/**
 * Sources join work in progress as new tabs, but replace an example that was never edited,
 * whose `main` would clash with theirs. Data that was given to the example goes with them.
 */
async function openSources(session: Session, chosen: File[]): Promise<void> {
  const files: TextFile[] = [];
  for (const file of chosen) {
    const text = file.size > largestFile ? undefined : await file.arrayBuffer().then(decode, () => undefined);
    if (text === undefined) warn(`${file.name} cannot be opened: it is not a readable file of at most 64 MiB.`);
    else files.push({ name: file.name, text: text.replace(/\r\n?/g, "\n") });
  }
  if (files.length === 0) return;
  session.flush();
  const current = session.workspace.value;
  const dataFiles = hasSourcesOfExample(current) ? current.dataFiles : undefined;
  if (!session.id || dataFiles) session.open({ workspace: newWorkspace(files.splice(0, 1), { dataFiles }) });
  session.edit({});
  for (const { name, text } of files) addFile(session, name, text);
}

export function acceptDroppedFiles(session: Session): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  // Capturing keeps the editor from pasting the file's text as well.
  const drop = (event: DragEvent) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    void openFiles(session, [...(event.dataTransfer?.files ?? [])]);
  };
  addEventListener("drop", drop, { capture: true });
}
