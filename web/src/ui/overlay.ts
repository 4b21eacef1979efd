// What appears over the page: dialogs, popovers and notices.

import { button, type Child, h, once, setChildren } from "./dom";
import { iconButton, removeButton } from "./icons";

/** Shows a modal dialog, which Escape, its button or a click beside it closes. */
export function showDialog(title: string, className: string, ...content: Child[]): HTMLDialogElement {
  const close = iconButton("close", "Close", () => dialog.close());
  // The second click of a double click on the dialog's opener lands beside it too, and means nothing.
  const closeIfBeside = ({ target, detail }: MouseEvent) => {
    if (target === dialog && pressed === dialog && detail < 2) dialog.close();
  };
  let pressed: EventTarget | null = null;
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

/** Makes a button open a panel under itself, whose content is built anew each time. */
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

const noticeTime = 4000;

/** Where notices appear. The page puts it in place once. */
export const notices = h("div", { class: "notices", "aria-live": "polite" });

/** Confirms that something was done. */
export function notify(message: string): void {
  const notice = post(h("p", { class: "notice" }, message));
  setTimeout(() => notice.remove(), noticeTime);
}

/** Says what has happened, and offers one thing to do about it. Returns the notice, for the caller to withdraw. */
export function offer(message: string, label: string, accept: () => void, decline = () => {}): HTMLElement {
  const answer = (consequence: () => void) => () => {
    consequence();
    notice.remove();
  };
  const take = button(label, once(answer(accept)), { class: "small" });
  const notice: HTMLElement = h(
    "p",
    { class: "notice offer" },
    message,
    take,
    removeButton("Dismiss", answer(decline)),
  );
  return post(notice);
}

/** Reports a failure, until the user dismisses it or the caller withdraws the notice. */
export function warn(message: string): HTMLElement {
  const dismiss = removeButton("Dismiss", () => notice.remove());
  const notice: HTMLElement = h("p", { class: "notice failure", role: "alert" }, message, dismiss);
  return post(notice);
}

/** Shows a notice, in place of any that says the same. */
function post(notice: HTMLElement): HTMLElement {
  const same = [...notices.children].find(({ textContent }) => textContent === notice.textContent);
  same?.remove();
  notices.append(notice);
  return notice;
}
