// What a user does in any of the browsers of drivers.ts. Each action waits until it can be done, as Playwright's do.

import { expect } from "./site";

const patience = { timeout: 60_000, intervals: [50, 100, 250] };

/**
 * Runs in the page. In a selector, `a >> b` is a `b` anywhere below an `a`, in shadow roots too. Returns the text
 * of the visible matches or, given a name, the middle of the first that has it, if a click there would reach it.
 */
function look(selector, name) {
  const childrenOf = (node) => [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes];
  const below = (node) => childrenOf(node).flatMap((child) => [child, ...below(child)]);
  let found = [document];
  for (const part of selector.split(" >> ")) {
    found = found.flatMap(below).filter((node) => node.matches?.(part) && node.checkVisibility());
  }
  if (name === null) {
    const texts = found.flatMap(below).filter((node) => node.nodeType === Node.TEXT_NODE);
    return texts.map((node) => node.data).join("");
  }

  const isNamed = (one) => name === "" || one.getAttribute("aria-label") === name || one.textContent.trim() === name;
  const target = found.find((one) => isNamed(one) && !one.disabled);
  if (!target) return null;
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
  const { left, top, width, height } = target.getBoundingClientRect();
  const point = { x: Math.round(left + width / 2), y: Math.round(top + height / 2) };
  return target.contains(target.getRootNode().elementFromPoint(point.x, point.y)) ? point : null;
}

export const region = (name) => `[aria-label="${name}"]`;

export class User {
  constructor(readonly browser) {}

  /** Clicks what has a name, or else the first match of the selector. */
  async click(name, selector = "button, a, [role=tab]") {
    let point = null;
    const holdsStill = async () => {
      const before = JSON.stringify(point);
      point = await this.browser.evaluate(look, selector, name);
      return point !== null && JSON.stringify(point) === before;
    };
    await expect.poll(holdsStill, { ...patience, message: `waiting to click ${selector} ${name}` }).toBe(true);
    await this.browser.click(point.x, point.y);
  }

  /** Waits until what matches a selector shows some text. */
  async sees(selector, text) {
    const shown = () => this.browser.evaluate(look, selector, null);
    await expect.poll(shown, { ...patience, message: selector }).toContain(text);
  }

  /** Waits until a function, run in the page, gives true. */
  async waitsFor(condition) {
    await expect.poll(() => this.browser.evaluate(condition), { ...patience, message: String(condition) }).toBe(true);
  }

  /** Types over all that an editor holds. */
  async retypes(editor, text) {
    await this.click("", `${editor} >> .cm-line`);
    await this.browser.press("Control", "a");
    await this.browser.type(text);
  }
}
