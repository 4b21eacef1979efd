import { h } from "./dom";

/** A field that appears to ask for a name. Enter or leaving it accepts the name, and Escape keeps the old one. */
export class NameField {
  readonly element: HTMLInputElement;
  private question?: { accept: (name: string) => void; leave: () => void };

  constructor(label: string) {
    this.element = h("input", {
      class: "rename",
      hidden: true,
      spellcheck: "false",
      autocapitalize: "off",
      "aria-label": label,
      onblur: () => this.close(true),
      onkeydown: (event) => this.press(event),
    });
  }

  /** @param leave puts the focus where it belongs, once a key has closed the field */
  ask(name: string, accept: (name: string) => void, leave: () => void): void {
    this.question = { accept, leave };
    this.element.value = name;
    this.element.hidden = false;
    this.element.focus();
    this.element.select();
  }

  cancel(): void {
    this.close(false);
  }

  private press(event: KeyboardEvent): void {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    const leave = this.question?.leave;
    this.close(event.key === "Enter");
    leave?.();
  }

  private close(isAccepted: boolean): void {
    const { question } = this;
    this.question = undefined;
    this.element.hidden = true;
    if (isAccepted) question?.accept(this.element.value.trim());
  }
}
