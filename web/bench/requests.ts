// Times an array of requests on one worker, and gives the milliseconds and the response of each.

import type { Request } from "../src/engine/api";
import { measure } from "./browser";

await measure<Request[]>(async (page, site, requests) => {
  await page.goto(`${site}embed.html`);
  return page.evaluate(async (requests) => {
    await Heddle.run({ action: "opt", files: [] });
    // After a first visit the worker stores the module, which must not fall into the timings.
    await new Promise((settled) => setTimeout(settled, 1500));
    const timings = [];
    for (const request of requests) {
      const began = performance.now();
      const { ir: _, ...response } = await Heddle.run(request);
      timings.push({ milliseconds: performance.now() - began, response });
    }
    return timings;
  }, requests);
});
