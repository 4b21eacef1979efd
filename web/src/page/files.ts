// Adding, opening, renaming, moving and removing the workspace's files.

import { notify, warn } from "../ui/overlay";
import { isSourceName } from "../workspace/data";
import { nameFor } from "../workspace/language";
import type { Session } from "../workspace/session";
import { newWorkspace, type TextFile } from "../workspace/workspace";
import { openDataFile } from "./data-files";
import { hasSourcesOfExample, isExampleTitle } from "./gallery";
import { visit } from "./navigation";
import { offerUndo } from "./undo";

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

const indexOf = (session: Session, name: string) =>
  session.workspace.value.files.findIndex((file) => file.name === name);

/** Adds a file and opens it. It comes last, unless it is given a place. */
export function addFile(session: Session, name: string, text = "", place = Number.POSITIVE_INFINITY): void {
  const { files } = session.workspace.value;
  const active = Math.min(place, files.length);
  session.edit({ files: files.toSpliced(active, 0, { name: freeName(name, files), text }), active });
}

export function changeOpenFile(session: Session, change: Partial<TextFile>): void {
  const { files, active } = session.workspace.value;
  session.edit({ files: files.with(active, { ...(files[active] as TextFile), ...change }) });
}

/** Takes a whole new text, as from a paste. It may be in another language, and is no longer the example. */
export function replaceOpenFile(session: Session, text: string): void {
  const { files, title } = session.workspace.value;
  changeOpenFile(session, { text });
  fitNameToText(session);
  if (files.length === 1) session.edit({ title: isExampleTitle(title) ? "" : title, about: "" });
}

/** Gives the open file the extension of the language that it is written in. */
export function fitNameToText(session: Session): void {
  const { files, active } = session.workspace.value;
  const { name, text } = files[active] as TextFile;
  const fitting = nameFor(name, text);
  if (fitting === name) return;
  const next = freeName(fitting, files);
  changeOpenFile(session, { name: next });
  notify(`${name} is now ${next}, to suit its language.`);
}

/** Renames a file. A name without an extension gets the old one, which says what language the file is in. */
export function renameFile(session: Session, name: string, given: string): void {
  const { files } = session.workspace.value;
  const index = indexOf(session, name);
  const file = files[index];
  const wanted = given.includes(".") ? given : given + (/\.\w+$/.exec(name)?.[0] ?? "");
  if (!file || !given || wanted === name) return;
  const next = freeName(wanted, files.toSpliced(index, 1));
  session.edit({ files: files.with(index, { ...file, name: next }) });
  if (next !== wanted) notify(`There is already a ${wanted}, so this file is ${next}.`);
}

/** Moves a file to another place among the tabs, and opens it. */
export function moveFile(session: Session, from: number, to: number): void {
  const { files } = session.workspace.value;
  const others = files.toSpliced(from, 1);
  session.edit({ files: others.toSpliced(to, 0, files[from] as TextFile), active: to });
}

/** Removes the open file, unless it is the only one. */
export function removeOpenFile(session: Session): void {
  const { files, active } = session.workspace.value;
  if (files.length === 1) return;
  const { name, text } = files[active] as TextFile;
  session.edit({ files: files.toSpliced(active, 1), active: Math.max(active - 1, 0) });
  offerUndo(`Removed ${name}.`, () => addFile(session, name, text, active));
}

/** Opens a file in the tab that has its name, or else in a new one. */
function putFile(session: Session, file: TextFile): void {
  const index = indexOf(session, file.name);
  const former = session.workspace.value.files[index];
  if (!former) {
    addFile(session, file.name, file.text);
    return;
  }
  session.workspace.update({ active: index });
  if (former.text === file.text) {
    notify(`${file.name} is already open.`);
    return;
  }
  changeOpenFile(session, file);
  offerUndo(`Replaced ${file.name}.`, () => bringBack(session, former, file));
}

/** Undoes the replacement of a file. If the new text has been edited since, both are kept. */
function bringBack(session: Session, former: TextFile, replacement: TextFile): void {
  const { files } = session.workspace.value;
  const active = indexOf(session, former.name);
  if (files[active]?.text === replacement.text) session.edit({ files: files.with(active, former), active });
  else addFile(session, former.name, former.text);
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
  const current = session.workspace.value;
  const dataFiles = hasSourcesOfExample(current) ? current.dataFiles : undefined;
  if (!session.id.value || dataFiles) {
    await visit(session, { workspace: newWorkspace(files.splice(0, 1), { dataFiles }) });
    session.edit({}); // What came from the disk is the user's own work, so it is saved unedited.
  }
  for (const file of files) putFile(session, file);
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
