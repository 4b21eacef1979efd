// What a user does on the page, for the tests to share.

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const region = (page, name) => page.getByRole("region", { name, exact: true });

/** Replaces the text of the open file. */
export async function type(page, text) {
  await region(page, "Source").getByRole("textbox").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}
