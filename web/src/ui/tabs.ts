import { button, type Child, h, setChildren } from "./dom";

export interface Tab {
  label: Child | Child[];
  title?: string;
  class?: string;
}

/** Where each key leads, from a tab among so many. */
export const tabKeys: Record<string, (index: number, count: number) => number> = {
  ArrowLeft: (index) => index - 1,
  ArrowRight: (index) => index + 1,
  Home: () => 0,
  End: (_index, count) => count - 1,
};

/** A row of tabs, of which the chosen one takes the focus and the arrow keys reach the others. */
export class Tabs {
  readonly element: HTMLElement;
  /** These last from one `show` to the next, so that a click or a drag which is under way is not lost. */
  readonly buttons: HTMLElement[] = [];
  private chosen = -1;

  constructor(
    label: string,
    className: string,
    private readonly choose: (index: number) => void,
  ) {
    this.element = h("div", { role: "tablist", "aria-label": label, class: className });
  }

  show(tabs: Tab[], chosen: number): void {
    const hadFocus = this.element.matches(":focus-within");
    const hasMoved = chosen !== this.chosen;
    this.chosen = chosen;
    for (const spare of this.buttons.splice(tabs.length)) spare.remove();
    for (const [index, tab] of tabs.entries()) dress(this.buttons[index] ?? this.add(), tab, index === chosen);
    this.element.hidden = tabs.length === 0;
    if (!hasMoved) return;
    if (hadFocus) this.focus();
    this.scrollToChosen();
  }

  focus(): void {
    this.buttons[this.chosen]?.focus();
  }

  private add(): HTMLElement {
    const index = this.buttons.length;
    const onkeydown = (event: KeyboardEvent) => this.press(event, index);
    const added = button([], () => this.choose(index), { role: "tab", onkeydown });
    this.buttons.push(added);
    this.element.append(added);
    return added;
  }

  private press(event: KeyboardEvent, index: number): void {
    const target = tabKeys[event.key];
    if (!target || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const count = this.buttons.length;
    const next = this.buttons.at(target(index, count) % count);
    next?.focus();
    next?.click();
  }

  /** Scrolls the tabs alone. The page stays where it is. */
  private scrollToChosen(): void {
    const tab = this.buttons[this.chosen]?.getBoundingClientRect();
    if (!tab) return;
    const { top, bottom } = this.element.getBoundingClientRect();
    if (tab.top < top) this.element.scrollTop -= top - tab.top;
    else if (tab.bottom > bottom) this.element.scrollTop += tab.bottom - bottom;
  }
}

function dress(element: HTMLElement, tab: Tab, isChosen: boolean): void {
  // A browser drops a click whose text was replaced while the button was down.
  if (element.textContent !== tab.label) setChildren(element, [tab.label].flat());
  element.className = tab.class ?? "";
  element.title = tab.title ?? "";
  element.ariaSelected = String(isChosen);
  element.tabIndex = isChosen ? 0 : -1;
}
