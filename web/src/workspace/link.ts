// A link holds a whole workspace in its fragment, which browsers never send to a server:
// "#w1=", then the JSON, compressed with zlib, in base64url. zlib's checksum shows damage.

import { fromBase64, toBase64 } from "./data";
import { readWorkspace, type Workspace } from "./workspace";

const prefix = "#w1=";

/** The module takes no more than this, so a link that unpacks to more is refused early. */
const largestWorkspace = 64 << 20;

export const isLink = (fragment: string) => /^#w\d+=/.test(fragment);

export async function encodeLink(workspace: Workspace): Promise<string> {
  const packed = new Blob([JSON.stringify(workspace)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  return prefix + toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Not every browser opens a longer address. */
const longestLink = 1_000_000;

/** Returns the link to share. It goes without the data files if they make it too long to open. */
export async function sharedLink(workspace: Workspace): Promise<{ fragment: string; lacksData: boolean }> {
  const fragment = await encodeLink(workspace);
  if (fragment.length <= longestLink || !workspace.dataFiles) return { fragment, lacksData: false };
  return { fragment: await encodeLink({ ...workspace, dataFiles: undefined }), lacksData: true };
}

/** Unpacks a link's fragment. It throws a message for the user. */
export async function decodeLink(fragment: string): Promise<Workspace> {
  if (!fragment.startsWith(prefix)) throw new Error("it was made by a newer Heddle");
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      size += chunk.length;
      if (size > largestWorkspace) next.error();
      else next.enqueue(chunk);
    },
  });
  const value = await unpack(fragment.slice(prefix.length), limit).catch(() => {
    throw new Error(size > largestWorkspace ? "it holds more than 64 MiB" : "it is damaged or cut short");
  });
  return readWorkspace(value);
}

async function unpack(base64url: string, limit: TransformStream): Promise<unknown> {
  const bytes = fromBase64(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(unpacked.pipeThrough(limit)).json();
}
