// The address at which the playground opens a snippet.

import type { Request } from "../engine/api";
import { encodeLink } from "../workspace/link";
import { newWorkspace } from "../workspace/workspace";
import { site } from "./compiler";

export async function playgroundLink(request: Request): Promise<string> {
  const { headers = [], dataFiles, passes, threads = 0, seed = 0, args = [], stdin = "", env = {} } = request;
  // The blank lines at the top only keep the block's numbering.
  const files = [...request.files, ...headers].map(({ name, text }) => ({ name, text: text.replace(/^\n+/, "") }));
  const variables = Object.entries(env).map((variable) => variable.join("="));
  const workspace = newWorkspace(files, {
    dataFiles,
    passes: passes ? [passes] : [],
    settings: { threads, seed, stdin, args: args.join(" "), env: variables.join("\n"), model: "rc11" },
  });
  return new URL(await encodeLink(workspace), site).href;
}
