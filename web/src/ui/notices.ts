// The short messages at the foot of the page.

import { button, h, once } from "./dom";
import { removeButton } from "./icons";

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
  const dismiss = removeButton("Dismiss", answer(decline));
  const notice: HTMLElement = h("p", { class: "notice offer" }, message, take, dismiss);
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
