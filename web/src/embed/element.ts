// <heddle-snippet>, as it is until the reader's first click: a code block and some buttons.

import { button, h, setChildren, sheetOf } from "../ui/dom";
import styles from "./element.css";
import { loadLive } from "./lazy";
import type { LiveSnippet } from "./live";
import { codeIn, conceal, textOf } from "./markup";
import { actionsOf, optionNames, readSnippet, type Snippet } from "./snippet";

const labels: Record<string, string> = {
  check: "Check",
  explore: "Explore",
  lower: "Show IR",
  diff: "Show changes",
  test: "Test",
};

const sheet = sheetOf(styles);

export class SnippetElement extends HTMLElement {
  static observedAttributes = optionNames;

  readonly root = this.attachShadow({ mode: "open" });
  readonly code = h("slot");
  readonly bar = h("div", { class: "bar" });
  private readonly actions = h("span", { class: "actions" });
  private live?: Promise<LiveSnippet>;

  constructor() {
    super();
    const edit = button("Edit", () => this.use((live) => live.edit()), { class: "edit" });
    const open = button("Open in playground", () => this.use((live) => live.open()), { class: "open" });
    this.bar.append(this.actions, edit, open);
    this.root.adoptedStyleSheets = [sheet];
    this.root.append(this.code, this.bar);
  }

  connectedCallback(): void {
    this.refresh();
  }

  attributeChangedCallback(): void {
    this.refresh();
  }

  disconnectedCallback(): void {
    if (this.live) this.use((live) => live.stop());
  }

  /** The text of the block, with its hidden lines. */
  get source(): string {
    const pre = codeIn(this);
    return pre ? textOf(pre) : "";
  }

  /** Reads a text with the element's attributes. */
  read(text = this.source): Snippet {
    const given = optionNames.filter((name) => this.hasAttribute(name));
    const stated = /language-(\w+)/.exec(this.querySelector('[class*="language-"]')?.className ?? "")?.[1];
    return readSnippet(
      text,
      given.map((name) => [name, this.getAttribute(name) ?? ""]),
      stated,
    );
  }

  /** Catches up with the block, which may have been parsed or highlighted late, and with the site's theme. */
  refresh(): void {
    const [snippet, pre] = [this.read(), codeIn(this)];
    if (pre) conceal(pre, snippet.hidden);
    const actions = actionsOf(snippet);
    if (this.actions.dataset.names !== String(actions)) {
      this.actions.dataset.names = String(actions);
      setChildren(
        this.actions,
        actions.map((action) => button(labels[action] ?? "Run", () => this.use((live) => live.perform(action)))),
      );
    }
    const [red = 0, green = 0, blue = 0] =
      getComputedStyle(this)
        .color.match(/[\d.]+/g)
        ?.map(Number) ?? [];
    this.bar.classList.toggle("dark", red + green + blue > 384);
  }

  private use(act: (live: LiveSnippet) => void): void {
    this.live ??= loadLive().then(({ LiveSnippet }) => new LiveSnippet(this));
    this.live.then(act, () => {
      this.live = undefined;
      this.bar.append(h("span", { role: "alert" }, "Heddle cannot be loaded."));
    });
  }
}
