// The examples of playground/examples. Each has an address of its own.

import { type Child, h } from "../ui/dom";
import { showDialog } from "../ui/overlay";
import { yarn } from "../ui/yarn";
import { newWorkspace, type Workspace } from "../workspace/workspace";

type Example = Pick<Workspace, "title" | "about" | "files"> &
  Partial<Workspace> & {
    name: string;
    /** The name of the example that mends this one. */
    fix?: string;
  };

/** Filled in by the build. */
declare const GALLERY: { title: string; examples: Example[] }[];

const prefix = "#example=";
const examples = GALLERY.flatMap((group) => group.examples);

const opened = ({ name: _name, fix: _fix, files, ...rest }: Example) => newWorkspace(files, rest);

export function firstExample(): Workspace {
  return opened(examples[0] as Example);
}

/** Returns the example that a fragment names, if it is of that form. It throws a message for the user. */
export function exampleAt(fragment: string): Workspace | undefined {
  if (!fragment.startsWith(prefix)) return undefined;
  const example = examples.find(({ name }) => prefix + name === fragment);
  if (!example) throw new Error("there is no such example");
  return opened(example);
}

export const exampleSources = examples.map(({ files }) => files);

export const isExampleTitle = (title: string) => examples.some((example) => example.title === title);

export function hasSourcesOfExample({ files }: Workspace): boolean {
  const sources = JSON.stringify(files);
  return examples.some((example) => JSON.stringify(example.files) === sources);
}

/** Returns a link to the mended form of the example with a title, if there is one. */
export function fixLink(title: string): Child {
  const fix = examples.find((example) => example.title === title)?.fix;
  return fix && h("a", { href: prefix + fix }, "See it fixed");
}

export function showGallery(): void {
  // The second click of a double click on the button that opens the gallery would land on a card.
  const choose = (event: MouseEvent) => (event.detail < 2 ? dialog.close() : event.preventDefault());
  const card = ({ name, title, about }: Example) => {
    const isFix = examples.some(({ fix }) => fix === name);
    const heading = h("strong", {}, title, isFix && h("span", { class: "badge mended" }, "fixed"));
    return h("a", { href: prefix + name, class: "card", onclick: choose }, heading, h("span", {}, about));
  };
  const groups = GALLERY.map(({ title, examples }, index) =>
    h("div", { class: yarn(index) }, h("h3", {}, title), h("div", { class: "cards" }, ...examples.map(card))),
  );
  const dialog: HTMLDialogElement = showDialog("Examples", "gallery", ...groups);
}
