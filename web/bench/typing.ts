// What a person does in the playground, for the scripts that time it.

import type { Page } from "@playwright/test";

export const source = (page: Page) => page.getByRole("region", { name: "Source" }).getByRole("textbox");
export const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

/** Does something that causes a build, and returns how long that took once typing had paused. */
export async function built(page: Page, act: () => Promise<unknown>): Promise<number> {
  await page.evaluate(() => performance.clearMeasures());
  await act();
  const duration = await page.waitForFunction(() => performance.getEntriesByName("build")[0]?.duration);
  return Number(await duration.jsonValue());
}

export async function open(page: Page, name: string, text: string): Promise<void> {
  await page.goto(new URL("#example=hello", page.url()).href);
  await page.getByRole("tab", { name: "hello.c" }).waitFor();
  await page.waitForTimeout(500);
  await built(page, () => page.locator("[type=file]").setInputFiles({ name, mimeType: "", buffer: Buffer.from(text) }));
}

/** A statement that adds to a number, or sets an element, to the end of which a term can be added. */
const assignment = /(\+=|\] =) [^{]*;$/;
const editCount = 21;

/**
 * Returns the time from each of some edits of a program to new IR. They go round its assignments and add a term to
 * each. So every one changes the code of a function, and gives a text that the page has not seen.
 */
export async function keystrokes(page: Page, program: string): Promise<number[]> {
  const lines = program.split("\n").flatMap((text, line) => (assignment.test(text) ? line : []));
  const times = [];
  let cursorLine = 0;
  await source(page).press("ControlOrMeta+Home");
  for (let edit = 0; edit < editCount; edit++) {
    const line = lines[edit % lines.length];
    if (line === undefined) throw new Error("the program has no assignment to edit");
    for (; cursorLine < line; cursorLine++) await page.keyboard.press("ArrowDown");
    for (; cursorLine > line; cursorLine--) await page.keyboard.press("ArrowUp");
    for (const key of ["End", "ArrowLeft"]) await page.keyboard.press(key);
    times.push(await built(page, () => page.keyboard.insertText(` + ${edit + 1}`)));
    if (await page.locator(".editor.outdated").count()) throw new Error(`an edit has broken line ${line + 1}`);
  }
  return times;
}

export const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1] ?? 0;
