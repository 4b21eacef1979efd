// What heddle.js adds to a page.

import type { Request, Response, RunOptions } from "../engine/api";

export type * from "../engine/api";

export interface HeddleAPI {
  /** Runs a request on the worker that the page's snippets share. Faults are responses with the status "error". */
  run(request: Request, options?: RunOptions): Promise<Response>;
}

declare global {
  var Heddle: HeddleAPI;
}
