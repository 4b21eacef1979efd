import { button, type Child, h, redraw } from "./dom";

export interface Tab {
  label: Child | Child[];
  title?: string;
  class?: string;
}

const arrowSteps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** A row of tabs, of which the chosen one takes the focus and the arrow keys reach the others. */
export class Tabs {
  readonly element: HTMLElement;

  constructor(
    label: string,
    className: string,
    private readonly choose: (index: number) => void,
  ) {
    this.element = h("div", { role: "tablist", "aria-label": label, class: className });
  }

  show(tabs: Tab[], chosen: number): void {
    const buttons: HTMLElement[] = tabs.map(({ label, ...attributes }, index) =>
      button(label, () => this.choose(index), {
        ...attributes,
        role: "tab",
        "aria-selected": String(index === chosen),
        tabindex: index === chosen ? 0 : -1,
        "data-key": index,
        onkeydown: ({ key }) => {
          const step = arrowSteps[key];
          const next = step ? buttons.at((index + step) % buttons.length) : undefined;
          next?.focus();
          next?.click();
        },
      }),
    );
    redraw(this.element, buttons);
    this.element.hidden = tabs.length === 0;
  }
}
