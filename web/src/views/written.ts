// The files that a program wrote: each can be downloaded, and images are drawn.

import type { Response, WrittenFile } from "../engine/api";
import { button, type Child, download, h } from "../ui/dom";
import { counted } from "../ui/text";
import { fromBase64 } from "../workspace/data";
import { mostPixels, readNetpbm } from "./netpbm";

/** So many files are shown at first, and so many more with each click. */
const batchSize = 12;

/** A small image is enlarged, by a whole factor, to about so many pixels. */
const comfortableSize = 160;

/** A pane is redrawn for many reasons, and decoding is slow. */
const lists = new WeakMap<WrittenFile[], HTMLElement>();

export function writtenFiles({ written }: Response): Child {
  if (!written) return undefined;
  const list = lists.get(written) ?? listOf(written);
  lists.set(written, list);
  return list;
}

function listOf(files: WrittenFile[]): HTMLElement {
  const list = h("ul", { "aria-label": "Written files" });
  const more = button("", showMore, { class: "small" });
  function showMore(): void {
    const shown = list.childElementCount;
    list.append(...files.slice(shown, shown + batchSize).map(itemOf));
    more.textContent = `Show more of the ${counted(files.length, "file")}`;
    more.hidden = list.childElementCount === files.length;
  }
  showMore();
  return h("div", { class: "written-files" }, list, more);
}

function itemOf({ name, size, base64 }: WrittenFile): HTMLElement {
  const bytes = fromBase64(base64);
  const save = () => download(name.slice(name.lastIndexOf("/") + 1), bytes);
  const facts = h("span", { class: "hint" }, counted(size, "byte"));
  const saver = button("Download", save, { class: "small", "aria-label": `Download ${name}` });
  const item = h("li", {}, h("p", {}, h("code", {}, name), facts, saver));
  imageOf(bytes).then(
    (image) => {
      if (!image) return;
      facts.append(` · ${image.bitmap.width} × ${image.bitmap.height}`, image.isWhole ? "" : " · ends early");
      item.append(canvasOf(image.bitmap, name));
    },
    (error: Error) => facts.append(` · not drawn: ${error.message}`),
  );
  return item;
}

/** Goes by the content, whatever the name. Resolves to undefined for what is no image. */
async function imageOf(bytes: Uint8Array<ArrayBuffer>): Promise<{ bitmap: ImageBitmap; isWhole: boolean } | undefined> {
  const picture = readNetpbm(bytes);
  if (picture) {
    const bitmap = await createImageBitmap(new ImageData(picture.pixels, picture.width));
    return { bitmap, isWhole: picture.isWhole };
  }
  const pixels = statedPixels(bytes);
  if (pixels === undefined) return undefined;
  if (pixels > mostPixels) throw new Error("it is too large");
  const bitmap = await createImageBitmap(new Blob([bytes])).catch(() => {
    throw new Error("it is not a valid image");
  });
  return { bitmap, isWhole: true };
}

/** Returns how many pixels the header of a BMP or a PNG claims, or undefined for any other file. */
function statedPixels(bytes: Uint8Array): number | undefined {
  const shortestHeader = 26;
  if (bytes.length < shortestHeader) return undefined;
  const magic = String.fromCharCode(...bytes.subarray(0, 4));
  const header = new DataView(bytes.buffer);
  if (magic === "\x89PNG") return header.getUint32(16) * header.getUint32(20);
  // The size of a BMP's second header says which kind it is. Text that starts with "BM" has no such number there.
  const infoSize = header.getUint32(14, true);
  if (!magic.startsWith("BM") || infoSize > 124) return undefined;
  if (infoSize === 12) return header.getUint16(18, true) * header.getUint16(20, true);
  return Math.abs(header.getInt32(18, true) * header.getInt32(22, true));
}

/** A large image is drawn smaller, so that many of them do not fill the memory. */
function canvasOf(bitmap: ImageBitmap, name: string): HTMLCanvasElement {
  const largestSize = 1024;
  const longest = Math.max(bitmap.width, bitmap.height);
  const scale = longest > largestSize ? largestSize / longest : Math.max(Math.floor(comfortableSize / longest), 1);
  const width = Math.ceil(scale * bitmap.width);
  const height = Math.ceil(scale * bitmap.height);
  const canvas = h("canvas", { width, height, role: "img", "aria-label": name });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.imageSmoothingEnabled = scale < 1;
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return canvas;
}
