// Adding, replacing, renaming, moving and removing the workspace's files.

import { notify } from "../ui/notices";
import { nameFor } from "../workspace/language";
import type { Session } from "../workspace/session";
import { openFileOf, type TextFile } from "../workspace/workspace";
import { isExampleTitle } from "./gallery";
import { offerUndo } from "./undo";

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
  const workspace = session.workspace.value;
  const changed = { ...openFileOf(workspace), ...change };
  session.edit({ files: workspace.files.with(workspace.active, changed) });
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
  const { files } = session.workspace.value;
  const { name, text } = openFileOf(session.workspace.value);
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
  const extension = /\.\w+$/.exec(name)?.[0] ?? "";
  const wanted = given.includes(".") ? given : given + extension;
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
  const { name, text } = openFileOf(session.workspace.value);
  session.edit({ files: files.toSpliced(active, 1), active: Math.max(active - 1, 0) });
  offerUndo(`Removed ${name}.`, () => addFile(session, name, text, active));
}

/** Opens a file in the tab that has its name, or else in a new one. */
export function putFile(session: Session, file: TextFile): void {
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
