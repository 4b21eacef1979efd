// Uses the playground as a person does, and times it.

import type { Page } from "@playwright/test";
import { measure } from "./browser";
import { built, keystrokes, median, open, press, source } from "./typing";

const endless = "int main(void) { for (volatile long i = 0; i < 1l << 62; i++); }";
const eventful = `int main(void) {
  int count = 0;
  #pragma omp parallel for schedule(dynamic)
  for (int i = 0; i < 50000; i++)
    #pragma omp atomic
    count++;
}`;

async function longestTask(page: Page, act: () => Promise<void>): Promise<number> {
  const durations = await page.evaluateHandle(() => {
    const all = [0];
    const note = (list: PerformanceObserverEntryList) => all.push(...list.getEntries().map((task) => task.duration));
    new PerformanceObserver(note).observe({ type: "longtask" });
    return all;
  });
  await act();
  await page.waitForTimeout(500);
  return Math.max(...(await durations.jsonValue()));
}

async function firstLoad(page: Page, site: string) {
  const urls = new Set<string>();
  page.context().on("request", (request) => urls.add(request.url()));
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.context().route("**/*.wasm", (route) => held.then(() => route.continue()));
  await page.goto(site);
  await source(page).pressSequentially("early");
  const isEditableEarly =
    (await source(page).innerText()).includes("early") && (await page.getByRole("progressbar").isVisible());
  await built(page, async () => release());

  // Once the module runs, the service worker fetches the rest.
  const keeper = await (await fetch(`${site}offline.js`)).text();
  for (const [name] of keeper.matchAll(/\w+-[0-9a-f]{16}\.\w+/g)) urls.add(site + name);
  let bytes = 0;
  for (const url of urls.add(`${site}offline.js`)) {
    const { headers } = await fetch(url, { method: "HEAD", headers: { "Accept-Encoding": "br" } });
    bytes += Number(headers.get("Content-Length"));
  }
  return { bytes, isEditableEarly };
}

await measure<{ program: string; module: string }>(async (page, site, { program, module }) => {
  const load = await firstLoad(page, site);

  await open(page, "heat.c", program);
  const typed = median(await keystrokes(page, program));

  await open(page, "endless.c", endless);
  const taskInRun = await longestTask(page, async () => {
    await press(page, "Run");
    await page.waitForTimeout(3000);
    await press(page, "Stop");
  });

  await open(page, "eventful.c", eventful);
  const timeline = page.getByRole("img", { name: /^Timeline/ });
  const taskInTrace = await longestTask(page, async () => {
    await press(page, "Run");
    await press(page, "Show more");
    await page.getByRole("button", { name: "Show more" }).waitFor({ state: "detached" });
    for (const key of ["+", "+", "ArrowRight", "-", "-"]) await timeline.press(key);
  });
  const events = Number.parseInt(((await timeline.getAttribute("aria-description")) ?? "").replaceAll(",", ""), 10);

  await open(page, "large.ll", module);
  const taskInModule = await longestTask(page, async () => {
    for (const key of ["Enter", "Backspace"]) await built(page, () => source(page).press(key));
    for (const key of ["PageDown", "ControlOrMeta+End"]) await source(page).press(key);
  });
  return { ...load, keystroke: typed, taskInRun, taskInTrace, events, taskInModule };
});
