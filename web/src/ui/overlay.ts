// What appears over the page: dialogs, popovers and notices.

import { button, type Child, h, setChildren } from "./dom";
import { iconButton } from "./icons";

/** Shows a modal dialog, which Escape, its button or a click beside it closes. */
export function showDialog(title: string, className: string, ...content: Child[]): HTMLDialogElement {
  const close = iconButton("close", "Close", () => dialog.close());
  const dialog: HTMLDialogElement = h(
    "dialog",
    { class: className, "aria-label": title, closedby: "any", onclose: () => dialog.remove() },
    h("div", { class: "dialog-head" }, h("h2", {}, title), close),
    h("div", { class: "dialog-body" }, ...content),
  );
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

const noticeTime = 4000;

/** Where notices appear. The page puts it in place once. */
export const notices = h("div", { class: "notices", "aria-live": "polite" });

/** Confirms that something was done. */
export function notify(message: string): void {
  const notice = h("p", { class: "notice" }, message);
  notices.append(notice);
  setTimeout(() => notice.remove(), noticeTime);
}

/** Says what has happened, and offers one thing to do about it, in place of any earlier offer. */
export function offer(message: string, label: string, accept: () => void): void {
  const dismiss = () => notice.remove();
  const take = () => {
    dismiss();
    accept();
  };
  const actions = [button(label, take, { class: "small" }), iconButton("close", "Dismiss", dismiss)];
  const notice = h("p", { class: "notice offer" }, message, ...actions);
  notices.querySelector(".offer")?.remove();
  notices.append(notice);
}

/** Reports a failure, until the user dismisses it. */
export function warn(message: string): void {
  if (notices.textContent.includes(message)) return;
  const dismiss = iconButton("close", "Dismiss", () => notice.remove());
  const notice = h("p", { class: "notice failure", role: "alert" }, message, dismiss);
  notices.append(notice);
}
