// The files that the program can read: adding them, and their row under the tabs of the sources.

import type { DataFile } from "../engine/api";
import { download, h, redraw } from "../ui/dom";
import { iconButton, removeButton } from "../ui/icons";
import { warn } from "../ui/notices";
import { counted } from "../ui/text";
import { fromBase64, sizeOf, toBase64 } from "../workspace/data";
import type { Session } from "../workspace/session";
import { offerUndo } from "./undo";

/** In base64, this leaves a saved workspace well within the 64 MiB that the module takes. */
const mostBytes = 32 << 20;

const dataFilesOf = (session: Session) => session.workspace.value.dataFiles ?? [];

function setDataFiles(session: Session, files: DataFile[]): void {
  session.edit({ dataFiles: files.length > 0 ? files : undefined });
}

/** Adds a file in place of any that has its name, and returns that. Otherwise it comes last, or at a given place. */
function put(session: Session, file: DataFile, place = Number.POSITIVE_INFINITY): DataFile | undefined {
  const files = dataFilesOf(session);
  const index = files.findIndex(({ name }) => name === file.name);
  const replaced = files[index];
  if (replaced?.base64 === file.base64) return undefined;
  setDataFiles(session, replaced ? files.with(index, file) : files.toSpliced(place, 0, file));
  return replaced;
}

/** Is `put`, with the offer to bring back what it has replaced. */
function add(session: Session, file: DataFile, place?: number): void {
  const replaced = put(session, file, place);
  if (replaced) offerUndo(`Replaced ${file.name}.`, () => put(session, replaced));
}

function remove(session: Session, file: DataFile): void {
  const files = dataFilesOf(session);
  const place = files.indexOf(file);
  setDataFiles(session, files.toSpliced(place, 1));
  offerUndo(`Removed ${file.name}.`, () => add(session, file, place));
}

/** Adds a file from the user's disk, byte for byte. */
export async function openDataFile(session: Session, file: File): Promise<void> {
  const others = dataFilesOf(session).filter(({ name }) => name !== file.name);
  const total = others.reduce((sum, other) => sum + sizeOf(other), file.size);
  if (total > mostBytes) {
    warn(`${file.name} cannot be opened: the program's files may hold 32 MiB in all.`);
    return;
  }
  const content = await file.arrayBuffer().catch(() => undefined);
  if (content) add(session, { name: file.name, base64: toBase64(new Uint8Array(content)) });
  else warn(`${file.name} cannot be opened: it is not a readable file.`);
}

export function dataFilesRow(session: Session): HTMLElement {
  const row = h("ul", { class: "data-files", "aria-label": "Data files" });
  const draw = () => {
    const files = dataFilesOf(session);
    redraw(row, [h("li", { class: "hint" }, "The program can read"), ...files.map(chip)]);
    row.hidden = files.length === 0;
  };

  function chip(file: DataFile, index: number): HTMLElement {
    // A name may get a folder, as in data/in.txt, for a program that looks there.
    const name = h("input", { value: file.name, spellcheck: "false", "aria-label": `Name of ${file.name}` });
    name.dataset.key = String(index);
    name.size = Math.min(file.name.length, 40);
    name.onchange = () => rename(file, name);
    return h(
      "li",
      { class: "data-file" },
      name,
      h("span", { class: "hint" }, counted(sizeOf(file), "byte")),
      iconButton("download", `Download ${file.name}`, () => download(file.name, fromBase64(file.base64))),
      removeButton(`Remove ${file.name}`, () => remove(session, file)),
    );
  }

  function rename(file: DataFile, input: HTMLInputElement): void {
    const files = dataFilesOf(session);
    const name = input.value.trim();
    const isUsable = name !== "" && !name.endsWith("/") && files.every((other) => other.name !== name);
    if (isUsable) setDataFiles(session, files.with(files.indexOf(file), { ...file, name }));
    else input.value = file.name;
  }

  session.workspace.watchPart(({ dataFiles }) => dataFiles, draw);
  return row;
}
