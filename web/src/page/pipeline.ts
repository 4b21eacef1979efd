// Adding, removing and reordering passes.

import { button, h, once, redraw } from "../ui/dom";
import { iconButton, removeButton } from "../ui/icons";
import type { App } from "./app";
import { restoreOwnPasses } from "./run-line";
import { offerUndo } from "./undo";

export function pipelineEditor({ session, workspace, builder }: App): HTMLElement {
  const chosen = h("ol", { class: "pipeline", "aria-label": "Pipeline" });
  const aside = h("p", { class: "hint" });
  const known = builder.latest.value?.response.passes ?? [];

  /** Sets the passes, and gives the focus to the first control with one of some keys that can take it. */
  function change(passes: string[], ...keys: string[]): void {
    session.edit({ passes });
    draw();
    const controls = keys.map((key) => chosen.querySelector<HTMLElement>(`[data-key="${key}"]:enabled`));
    controls.find(Boolean)?.focus();
  }

  function remove(name: string, index: number): void {
    change(workspace.value.passes.toSpliced(index, 1), `remove${index}`, `remove${index - 1}`);
    // What the menu does not have could not be added again.
    if (known.some((pass) => pass.name === name)) return;
    offerUndo(`Removed ${name}.`, () => change(workspace.value.passes.toSpliced(index, 0, name)));
  }

  function row(name: string, index: number, passes: string[]): HTMLElement {
    const mover = (direction: "up" | "down", to: number) => {
      const moved = passes.toSpliced(index, 1).toSpliced(to, 0, name);
      const move = () => change(moved, direction + to, `up${to}`, `down${to}`);
      const attributes = { "data-key": direction + index, disabled: !(to in passes) };
      return iconButton(direction, `Move ${name} ${direction}`, move, attributes);
    };
    const remover = removeButton(`Remove ${name}`, () => remove(name, index), { "data-key": `remove${index}` });
    return h("li", {}, h("code", {}, name), mover("up", index - 1), mover("down", index + 1), remover);
  }

  function restore(): void {
    restoreOwnPasses(session);
    draw();
  }

  function draw(): void {
    const { passes, ownPasses } = workspace.value;
    redraw(chosen, passes.map(row));
    aside.hidden = !ownPasses;
    if (!ownPasses) return;
    const restorer = button("Restore them", restore, { class: "small" });
    redraw(aside, [`A RUN line took the place of your passes: ${ownPasses.join(", ")}. `, restorer]);
  }

  draw();
  const menu = known.map(({ name, description }) => {
    const add = once(() => change([...workspace.value.passes, name]));
    const label = [h("code", {}, name), h("span", {}, description)];
    return button(label, add, { class: "card", "aria-label": `Add ${name}` });
  });
  return h("div", { class: "passes" }, chosen, aside, h("h2", {}, "Add a pass"), h("div", { class: "menu" }, ...menu));
}
