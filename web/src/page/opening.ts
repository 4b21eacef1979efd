// Opening files from the user's disk, whether chosen or dropped.

import { warn } from "../ui/notices";
import { isSourceName } from "../workspace/data";
import type { Session } from "../workspace/session";
import { newWorkspace, type TextFile } from "../workspace/workspace";
import { openDataFile } from "./data-files";
import { putFile } from "./files";
import { hasSourcesOfExample } from "./gallery";
import { visit } from "./navigation";

const largestFile = 64 << 20;

/** Returns the text of a source file, by its byte order mark. */
function decode(bytes: ArrayBuffer): string {
  const marks: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };
  return new TextDecoder(marks[new Uint8Array(bytes.slice(0, 2)).join()]).decode(bytes);
}

/** Resolves to a source's text with plain line feeds, or to undefined if it is too large or cannot be read. */
async function readSource(file: File): Promise<string | undefined> {
  if (file.size > largestFile) return undefined;
  const bytes = await file.arrayBuffer().catch(() => undefined);
  return bytes && decode(bytes).replace(/\r\n?/g, "\n");
}

/** Opens files. Whatever is not a source is for the program to read. */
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
    const text = await readSource(file);
    if (text === undefined) warn(`${file.name} cannot be opened: it is not a readable file of at most 64 MiB.`);
    else files.push({ name: file.name, text });
  }
  const [first, ...others] = files;
  if (!first) return;
  const current = session.workspace.value;
  const dataFiles = hasSourcesOfExample(current) ? current.dataFiles : undefined;
  const isOwnWork = session.id.value && !dataFiles;
  if (isOwnWork) {
    putFile(session, first);
  } else {
    await visit(session, { workspace: newWorkspace([first], { dataFiles }) });
    session.edit({}); // What came from the disk is the user's own work, so it is saved unedited.
  }
  for (const file of others) putFile(session, file);
}

export function acceptDroppedFiles(session: Session): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  // Capturing keeps the editor from pasting the file's text as well.
  const drop = (event: DragEvent) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    void openFiles(session, [...(event.dataTransfer?.files ?? [])]);
  };
  addEventListener("drop", drop, { capture: true });
}
