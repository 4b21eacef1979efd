// Performs a request, and gives its response and the most resident bytes that the page's process has had, on Linux.

import { readFileSync } from "node:fs";
import type { Request } from "../src/engine/api";
import { measure } from "./browser";

function peakOf(process: number): number {
  const kibibytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${process}/status`, "utf8"))?.[1];
  return Number(kibibytes) * 1024;
}

await measure<Request>(async (page, site, request) => {
  await page.goto(`${site}embed.html`);
  const response = await page.evaluate((request) => Heddle.run(request), request);
  const session = await page.context().browser()?.newBrowserCDPSession();
  const processes = (await session?.send("SystemInfo.getProcessInfo"))?.processInfo ?? [];
  const peaks = processes.filter(({ type }) => type === "renderer").map(({ id }) => peakOf(id));
  return { peak: Math.max(...peaks), response };
});
