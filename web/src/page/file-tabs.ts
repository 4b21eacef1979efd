import { h } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { Tabs } from "../ui/tabs";
import type { App } from "./app";
import { addFile, closeOpenFile, openFiles, renameOpenFile } from "./files";

/** The head of the source pane: a tab for each file, and what can be done with files. */
export function fileTabs({ session, workspace, builder }: App): HTMLElement {
  const openName = () => workspace.value.files[workspace.value.active]?.name ?? "";
  const tabs = new Tabs("Files", "tabs files", (active) => workspace.update({ active }));
  const close = iconButton("close", "Remove this file", () => closeOpenFile(session));

  const nameInput = h("input", { class: "rename", hidden: true, spellcheck: "false", "aria-label": "File name" });
  nameInput.onblur = () => {
    nameInput.hidden = true;
    renameOpenFile(session, nameInput.value.trim());
  };
  nameInput.onkeydown = (event) => {
    if (event.key === "Escape") nameInput.value = openName();
    if (event.key !== "Escape" && event.key !== "Enter") return;
    event.preventDefault();
    rename.focus();
  };
  function askName(): void {
    Object.assign(nameInput, { value: openName(), hidden: false });
    nameInput.focus();
    nameInput.select();
  }
  const rename = iconButton("rename", "Rename this file", askName);
  tabs.element.ondblclick = askName;

  const picker = h("input", { type: "file", multiple: true, hidden: true });
  picker.onchange = async () => {
    await openFiles(session, [...(picker.files ?? [])]);
    picker.value = "";
  };

  function draw(): void {
    const { files, active } = workspace.value;
    const errors = builder.latest.value?.response.diagnostics.filter(({ severity }) => severity === "error") ?? [];
    const tab = ({ name }: { name: string }) =>
      errors.some(({ file }) => file === name)
        ? { label: name, class: "faulty", title: "Has errors" }
        : { label: name };
    tabs.show(files.map(tab), active);
    close.hidden = files.length === 1;
  }
  workspace.watchPart(({ files, active }) => JSON.stringify([active, files.map(({ name }) => name)]), draw);
  builder.latest.watch(draw);

  const add = iconButton("add", "New file", () => {
    addFile(session, `more${/\.ll$/.test(openName()) ? ".ll" : ".c"}`);
    askName();
  });
  const open = iconButton("open", "Open files", () => picker.click());
  return h(
    "div",
    { class: "pane-head" },
    tabs.element,
    nameInput,
    add,
    h("div", { class: "end" }, rename, close, open, picker),
  );
}
