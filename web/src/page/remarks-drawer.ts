// The remarks on one function, or on the rest of the module, under the listing. They follow edits.

import { button, h, hint, redraw } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { remarkItem } from "../views/diagnostics";
import type { App } from "./app";

const inference = "function-attrs";
const mostRemarks = 300;

export function remarksDrawer({ builder, session, workspace, reveal }: App): HTMLElement {
  const drawer = h("section", { class: "drawer", "aria-label": "Remarks" });
  const close = () => builder.options.update({ function: undefined });
  const infer = () => session.edit({ passes: [...workspace.value.passes, inference] });

  builder.latest.watch((build) => {
    const name = build?.request.view?.function;
    const listing = build?.response.listing;
    drawer.hidden = name === undefined || !listing;
    if (name === undefined || !listing) return;
    const remarks = (name ? listing.explanations : listing.remarks) ?? [];
    const subject = name ? h("code", {}, builder.demangle(name) ?? `@${name}`) : "the module";
    const canInfer = name !== "" && !build.request.passes?.includes(inference);
    redraw(drawer, [
      h(
        "div",
        { class: "drawer-head" },
        h("h2", {}, "Remarks on ", subject),
        iconButton("close", "Close the remarks", close),
      ),
      h(
        "div",
        { class: "drawer-body", tabindex: 0 },
        h("ul", {}, ...remarks.slice(0, mostRemarks).map((remark) => remarkItem(remark, reveal))),
        remarks.length === 0 && !canInfer && hint("There are none up to this stage."),
        canInfer && hint(button(`Add ${inference}`, infer), " to see why it has or lacks each attribute."),
      ),
    ]);
  });
  return drawer;
}
