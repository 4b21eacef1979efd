// Fetches the rest of the embed, on the reader's first click.

import type * as Live from "./live";

/** The name of that script, filled in by the build. */
declare const LIVE: string;

/**
 * A module has no `currentScript`, and its imports are relative to itself.
 * Those of a classic script are not, if it comes from another origin.
 */
const ownAddress = (document.currentScript as HTMLScriptElement | null)?.src;
const address = ownAddress ? new URL(LIVE, ownAddress).href : `./${LIVE}`;

let failures = 0;
let loading: Promise<typeof Live> | undefined;

/** It is rejected with a message for the reader, and may then be tried again. */
export function loadLive(): Promise<typeof Live> {
  // A browser remembers that an address failed, so each try has its own.
  loading ??= import(failures > 0 ? `${address}?try=${failures}` : address).catch((cause) => {
    failures++;
    loading = undefined;
    throw new Error(`Heddle cannot be loaded. ${likelyReason()}`, { cause });
  });
  return loading;
}

/** Browsers tell a script nothing of why an import failed. */
function likelyReason(): string {
  if (self.origin === "null") {
    return "In a sandboxed frame it needs allow-same-origin, or a host that sends Access-Control-Allow-Origin.";
  }
  return "The connection may be down, or the site may not allow it.";
}
