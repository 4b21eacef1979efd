import { clamp } from "./clamp";
import { h } from "./dom";

const keySteps: Record<string, number> = { ArrowLeft: -4, ArrowUp: -4, ArrowRight: 4, ArrowDown: 4 };

/** Puts two panes side by side or one above the other. The pointer or the arrow keys move the bar between them. */
export function split(direction: "columns" | "rows", label: string, percent: number, first: Node, second: Node) {
  const bar = h("div", {
    class: "splitter",
    role: "separator",
    tabindex: 0,
    "aria-label": label,
    "aria-orientation": direction === "columns" ? "vertical" : "horizontal",
    onpointerdown: (event) => bar.setPointerCapture(event.pointerId),
    onpointermove: ({ pointerId, clientX, clientY }) => {
      if (!bar.hasPointerCapture(pointerId)) return;
      const { left, top, width, height } = panes.getBoundingClientRect();
      moveTo(100 * (direction === "columns" ? (clientX - left) / width : (clientY - top) / height));
    },
    onkeydown: ({ key }) => moveTo(Number(bar.ariaValueNow) + (keySteps[key] ?? 0)),
  });
  const panes = h("div", { class: `split ${direction}` }, first, bar, second);

  function moveTo(position: number): void {
    bar.ariaValueNow = clamp(position, 15, 85).toFixed(1);
    panes.style.setProperty("--first", `${bar.ariaValueNow}%`);
  }

  moveTo(percent);
  return panes;
}
