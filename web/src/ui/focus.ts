// A browser drops the focus when its element is removed, hidden or disabled, and a user of the
// keyboard must then start again from the top of the page. This passes it to something nearby.

/** Text fields are left out, since focusing one raises a phone's keyboard. */
const controls = 'button:not([tabindex="-1"]), a[href], [tabindex="0"]';

function isUsable(element: Element): boolean {
  return element.isConnected && !element.matches(":disabled") && !element.closest("[hidden]");
}

/** The elements around one, from the inside out. */
function surroundingsOf(element: Element): Element[] {
  const parent = element.parentElement;
  return parent && parent !== document.body ? [parent, ...surroundingsOf(parent)] : [];
}

function firstControlIn(area: Element): HTMLElement | undefined {
  const candidates = [area, ...area.querySelectorAll(controls)] as HTMLElement[];
  return candidates.find((element) => element.matches(controls) && isUsable(element) && element.checkVisibility());
}

/** Keeps the focus on the page from now on. */
export function keepFocus(): void {
  /** What has the focus, and where that was, since a removed element no longer knows. */
  let held: { element: Element; surroundings: Element[] } | undefined;
  /** What had it last in the page itself. It returns there from a notice, which has no surroundings. */
  let home: HTMLElement | undefined;

  document.addEventListener("focusin", (event) => {
    const element = event.target as Element;
    held = { element, surroundings: surroundingsOf(element) };
    if (element.closest("header, main")) home = event.composedPath()[0] as HTMLElement;
  });
  document.addEventListener("pointerdown", ({ target }) => {
    if (!held?.element.contains(target as Node)) held = undefined;
  });

  function heir(surroundings: Element[]): HTMLElement | undefined {
    for (const area of surroundings) {
      const control = firstControlIn(area);
      if (control) return control;
    }
    return home && isUsable(home) && home.checkVisibility() ? home : firstControlIn(document.body);
  }

  function recover(): void {
    if (!held || isUsable(held.element)) return;
    const isDropped = document.activeElement === document.body || document.activeElement === held.element;
    if (isDropped) heir(held.surroundings)?.focus({ preventScroll: true });
  }

  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "disabled"] };
  new MutationObserver(recover).observe(document.body, changes);
}
