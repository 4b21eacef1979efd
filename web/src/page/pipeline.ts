// Adding, removing and reordering passes.

import { button, h, redraw } from "../ui/dom";
import { iconButton } from "../ui/icons";
import type { App } from "./app";

export function pipelineEditor({ session, workspace, builder }: App): HTMLElement {
  const chosen = h("ol", { class: "pipeline", "aria-label": "Pipeline" });

  function change(passes: string[], focus?: string): void {
    session.edit({ passes });
    draw();
    if (focus) chosen.querySelector<HTMLElement>(`[data-key="${focus}"]`)?.focus();
  }

  function row(name: string, index: number, passes: string[]): HTMLElement {
    const without = passes.toSpliced(index, 1);
    const mover = (direction: "up" | "down", to: number) =>
      iconButton(direction, `Move ${name} ${direction}`, () => change(without.toSpliced(to, 0, name), direction + to), {
        "data-key": direction + index,
        disabled: !(to in passes),
      });
    const remove = iconButton("close", `Remove ${name}`, () => change(without), { "data-key": `remove${index}` });
    return h("li", {}, h("code", {}, name), mover("up", index - 1), mover("down", index + 1), remove);
  }

  function draw(): void {
    redraw(chosen, workspace.value.passes.map(row));
  }

  draw();
  const menu = (builder.latest.value?.response.passes ?? []).map(({ name, description }) =>
    button([h("code", {}, name), h("span", {}, description)], () => change([...workspace.value.passes, name]), {
      class: "card",
      "aria-label": `Add ${name}`,
    }),
  );
  return h("div", {}, chosen, h("h2", {}, "Add a pass"), h("div", { class: "menu" }, ...menu));
}
