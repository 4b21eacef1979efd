import { button, h } from "../ui/dom";
import { notify } from "../ui/notices";

/** Shows a line of text with a button that copies it. */
export function copyField(label: string, value: string): HTMLElement {
  const input = h("input", { readonly: true, value, "aria-label": label, onfocus: () => input.select() });
  async function copy(): Promise<void> {
    input.select();
    try {
      await navigator.clipboard.writeText(value);
      notify("Copied");
    } catch {
      notify("The browser keeps this page from the clipboard. The text is selected, for you to copy.");
    }
  }
  return h("div", { class: "copy" }, input, button("Copy", copy, { "aria-label": `Copy ${label.toLowerCase()}` }));
}
