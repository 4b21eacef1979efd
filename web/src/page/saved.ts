// The list of saved work.

import { button, h } from "../ui/dom";
import { icon, iconButton } from "../ui/icons";
import { showDialog } from "../ui/overlay";
import type { Session } from "../workspace/session";
import type { Saved } from "../workspace/shelf";
import { newWorkspace } from "../workspace/workspace";

const blanks = {
  C: { name: "main.c", text: "#include <omp.h>\n#include <stdio.h>\n\nint main(void) {\n  return 0;\n}\n" },
  "LLVM IR": { name: "main.ll", text: "define i32 @main() {\n  ret i32 0\n}\n" },
  litmus: { name: "test.litmus", text: "C test\n{ x = 0; }\n\nP0 (atomic_int *x) {\n}\n\nexists (x=0)\n" },
};

export async function showSaved(session: Session): Promise<void> {
  session.flush();

  function open(saved: Parameters<Session["open"]>[0]): void {
    history.replaceState(null, "", location.pathname + location.search);
    session.open(saved);
    dialog.close();
  }

  function row(saved: Saved): HTMLElement {
    const { id, savedAt, workspace } = saved;
    const names = workspace.files.map(({ name }) => name).join(", ");
    const title = workspace.title || names;
    const when = new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const remove = () => {
      void session.shelf.delete(id);
      const undo = button("Undo", restore, { class: "small" });
      item.replaceWith(h("li", { class: "deleted" }, h("span", { class: "hint" }, `Deleted ${title}.`), undo));
      undo.focus();
    };
    const restore = ({ currentTarget }: Event) => {
      void session.shelf.save(id, workspace);
      (currentTarget as Element).closest("li")?.replaceWith(item);
      item.querySelector("button")?.focus();
    };
    const item = h(
      "li",
      {},
      button([h("strong", {}, title), h("span", {}, `${names} · ${when}`)], () => open(saved), { class: "card" }),
      id === session.id ? h("span", { class: "badge" }, "open") : iconButton("close", `Delete ${title}`, remove),
    );
    return item;
  }

  const all = await session.shelf.list();
  const starters = Object.entries(blanks).map(([language, file]) =>
    button([icon("add"), `New ${language}`], () => open({ workspace: newWorkspace([file]) })),
  );
  const dialog = showDialog(
    "Saved work",
    "saved",
    h("div", { class: "row" }, ...starters),
    h("p", { class: "hint" }, "Whatever you edit is saved in this browser as you type."),
    h("ul", {}, ...all.map(row)),
  );
}
