// What appears over the page: dialogs and popovers.

import { type Child, h, setChildren } from "./dom";
import { iconButton } from "./icons";

/** Shows a modal dialog, which Escape, its button or a click beside it closes. */
export function showDialog(title: string, className: string, ...content: Child[]): HTMLDialogElement {
  const close = iconButton("close", "Close", () => dialog.close());
  // A drag that starts within the dialog and ends beside it is a click on the dialog too, so the press is noted.
  let pressed: EventTarget | null = null;
  // The second click of a double click on the dialog's opener lands beside it too, and means nothing.
  const closeIfBeside = ({ target, detail }: MouseEvent) => {
    if (target === dialog && pressed === dialog && detail < 2) dialog.close();
  };
  const dialog: HTMLDialogElement = h(
    "dialog",
    { class: className, "aria-label": title, onclick: closeIfBeside, onclose: () => dialog.remove() },
    h("div", { class: "dialog-head" }, h("h2", {}, title), close),
    h("div", { class: "dialog-body" }, ...content),
  );
  dialog.onpointerdown = ({ target }) => {
    pressed = target;
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Makes a button open a panel under itself, whose content is asked for each time. */
export function popover(opener: HTMLButtonElement, label: string, content: (panel: HTMLElement) => Child[]): Child[] {
  const margin = 8;
  const panel = h("div", { popover: "auto", role: "dialog", "aria-label": label, class: "popover" });
  opener.popoverTargetElement = panel;
  panel.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    setChildren(panel, content(panel));
    const { right, bottom } = opener.getBoundingClientRect();
    panel.style.setProperty("--top", `${bottom + margin}px`);
    panel.style.setProperty("--right", `${Math.max(margin, innerWidth - right)}px`);
  });
  return [opener, panel];
}

/** Closes every dialog and popover. */
export function closeOverlays(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const panel of document.querySelectorAll<HTMLElement>(":popover-open")) panel.hidePopover();
}
