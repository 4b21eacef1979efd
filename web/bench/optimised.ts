// Times a keystroke in a program that default<O2> optimises, with the diff of the last stage in view.

import { measure } from "./browser";
import { built, keystrokes, median, open, press } from "./typing";

await measure<string>(async (page, site, program) => {
  await built(page, () => page.goto(site));
  await open(page, "program.c", program);
  await press(page, "Passes");
  const cold = await built(page, () => press(page, "Add default<O2>"));
  await page.keyboard.press("Escape");
  await built(page, () => press(page, "Diff"));
  // The first use of the optimiser has fetched the whole module. The worker stores that, which must not be timed.
  await page.waitForTimeout(1500);
  const times = await keystrokes(page, program);
  return { cold, first: times[0], median: median(times) };
});
