// Builds elements. Children are nodes or text, never markup, so users' text stays text.

export type Child = Node | string | false | null | undefined;

/** Attributes by name; those that start with "on" are listeners, and false or undefined ones are left out. */
type Attributes = {
  [Event in keyof GlobalEventHandlersEventMap as `on${Event}`]?: (event: GlobalEventHandlersEventMap[Event]) => void;
} & Record<string, unknown>;

/** Makes an HTML element. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return fill(document.createElement(tag), attributes, children);
}

/** Makes an SVG element. */
export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value as EventListener);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  setChildren(element, children);
  return element;
}

/** Replaces an element's children. */
export function setChildren(element: Element, children: Child[]): void {
  element.replaceChildren();
  for (const child of children) if (child) element.append(child);
}

/**
 * Replaces an element's children and keeps the keyboard's place among them:
 * the focus moves to the new element with the same `data-key`.
 */
export function redraw(element: Element, children: Child[]): void {
  const key = element.querySelector<HTMLElement>("[data-key]:focus")?.dataset.key;
  setChildren(element, children);
  if (key) element.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.focus();
}

export function button(label: Child | Child[], onclick: (event: MouseEvent) => void, attributes: Attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, ...[label].flat());
}

/** A line of quiet text that explains, or stands in for what is not there. */
export function hint(...children: Child[]): HTMLElement {
  return h("p", { class: "hint" }, ...children);
}

/**
 * Makes a listener that takes a double click as one click.
 * It is for what must not happen twice, and for controls that the first click may have brought under the pointer.
 */
export function once(onclick: () => void): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail < 2) onclick();
  };
}

/** Adds to a pane and keeps its end in view, as a terminal does, unless the reader has scrolled away from that. */
export function followingEnd(pane: HTMLElement, add: () => void): void {
  const slack = 4;
  const wasAtEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - slack;
  add();
  if (wasAtEnd) pane.scrollTop = pane.scrollHeight;
}

/** Makes a style sheet for a shadow root to adopt, which a strict Content-Security-Policy allows. */
export function sheetOf(styles: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  return sheet;
}

/** Offers text or bytes to the user as a file. */
export function download(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  const type = typeof content === "string" ? "text/plain" : "application/octet-stream";
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
