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

/** Where the focus is or was. The surroundings are noted early, since a removed element no longer knows them. */
interface Place {
  element: HTMLElement;
  surroundings: Element[];
}

function nearestControl({ surroundings }: Place): HTMLElement | undefined {
  for (const area of surroundings) {
    const control = firstControlIn(area);
    if (control) return control;
  }
  return undefined;
}

/** Returns the element of a place, or one near it if the Tab key would no longer stop there. */
function nearestStop(place: Place): HTMLElement | undefined {
  const { element } = place;
  const isStop = isUsable(element) && element.tabIndex >= 0 && element.checkVisibility();
  return isStop ? element : nearestControl(place);
}

/** Keeps the focus on the page from now on. */
export function keepFocus(): void {
  let held: Place | undefined;
  /** The last place in the page itself, an editor too. The focus returns there when the last notice goes. */
  let home: Place | undefined;

  document.addEventListener("focusin", (event) => {
    const element = event.target as HTMLElement;
    held = { element, surroundings: surroundingsOf(element) };
    if (element.closest("header, main")) home = { ...held, element: event.composedPath()[0] as HTMLElement };
  });
  document.addEventListener("pointerdown", ({ target }) => {
    if (!held?.element.contains(target as Node)) held = undefined;
  });

  function recover(): void {
    if (!held || isUsable(held.element)) return;
    const isDropped = document.activeElement === document.body || document.activeElement === held.element;
    if (!isDropped) return;
    const heir = nearestControl(held) ?? (home && nearestStop(home));
    heir?.focus({ preventScroll: true });
  }

  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "disabled"] };
  new MutationObserver(recover).observe(document.body, changes);
}
