// Fetches the rest of the embed, on the reader's first click.

import type * as Live from "./live";

/** The name of that script, filled in by the build. */
declare const LIVE: string;

/** The folder that holds the site's files. */
const site = new URL(".", (document.currentScript as HTMLScriptElement).src);

export const loadLive = (): Promise<typeof Live> => import(new URL(LIVE, site).href);
