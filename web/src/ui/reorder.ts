// Reordering tabs: by dragging one onto another, or by Shift and an arrow key.

import { type Tabs, tabKeys } from "./tabs";

export function allowReordering({ element, buttons }: Tabs, move: (from: number, to: number) => void): void {
  const indexOf = (target: EventTarget | null) => buttons.findIndex((tab) => tab.contains(target as Node));
  const indexAt = ({ clientX, clientY }: PointerEvent) => indexOf(document.elementFromPoint(clientX, clientY));
  const moveIfValid = (from: number, to: number) => {
    if (from !== to && buttons[from] && buttons[to]) move(from, to);
  };

  /** Marks the side of a tab on which the dragged one would land. */
  function markDrop(from: number, to: number): void {
    for (const tab of buttons) delete tab.dataset.drop;
    if (buttons[to] && to !== from) buttons[to].dataset.drop = to < from ? "before" : "after";
  }

  element.addEventListener("pointerdown", (event) => {
    const from = indexOf(event.target);
    if (from < 0 || event.button !== 0) return;
    const dragging = new AbortController();
    const { signal } = dragging;
    const end = () => {
      dragging.abort();
      markDrop(from, from);
    };
    const drop = (release: PointerEvent) => {
      end();
      moveIfValid(from, indexAt(release));
    };
    addEventListener("pointermove", (motion) => markDrop(from, indexAt(motion)), { signal });
    addEventListener("pointerup", drop, { signal });
    addEventListener("pointercancel", end, { signal });
  });

  element.addEventListener("keydown", (event) => {
    const target = tabKeys[event.key];
    if (!target || !event.shiftKey) return;
    event.preventDefault();
    const from = indexOf(event.target);
    moveIfValid(from, target(from, buttons.length));
  });
}
