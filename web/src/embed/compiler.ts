// The one engine that all snippets of a page share.

import type { Request } from "../engine/api";
import { Engine } from "../engine/client";
import type { Block } from "./outline";

/** The folder that holds the site's files. */
export const site = new URL(".", import.meta.url);
export const engine = new Engine(site);

/** Who is waiting for the module, and wants to know how much of it has come. */
const waiting = new Set<(fraction: number) => void>();
engine.onLoading = (fraction) => {
  for (const report of waiting) report(fraction);
};

/** The answer of wasm/snippet.go. */
interface Reading {
  request?: Request;
  fault?: { message: string };
}

/** Has the module read a block, and loads it first if need be. It is rejected with a message for the reader. */
export async function requestOf(block: Block, onLoading: (fraction: number) => void): Promise<Request> {
  waiting.add(onLoading);
  try {
    const { request, fault }: Reading = JSON.parse(await engine.readSnippet(JSON.stringify(block)));
    if (!request) throw new Error(fault?.message);
    return request;
  } finally {
    waiting.delete(onLoading);
  }
}
