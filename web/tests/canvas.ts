// Records what the page writes and draws on its canvases, since a test cannot read a picture.

/** Call it before the page is opened. Each painting of a canvas starts with a change of its size. */
export function recordCanvas(page) {
  return page.addInitScript(() => {
    const pen = CanvasRenderingContext2D.prototype;
    const marks = {
      scale: ({ canvas }) => Object.assign(canvas, { texts: [], dots: [], lines: [] }),
      fillText: (context, text, x, y) => {
        context.canvas.texts.push({ text, x, y, width: context.measureText(text).width });
      },
      arc: ({ canvas }, x, y, radius) => canvas.dots.push({ x, y, radius }),
      beginPath: (context) => Object.assign(context, { points: [] }),
      lineTo: ({ points }, x, y) => points.push({ x, y }),
      stroke: ({ canvas, points }) => canvas.lines.push(points),
    };
    for (const [name, record] of Object.entries(marks)) {
      const original = pen[name];
      pen[name] = function (...args) {
        record(this, ...args);
        original.apply(this, args);
      };
    }
  });
}

/** Returns the marks on the timeline, once it has been painted. */
export async function painted(page) {
  const marks = await page.waitForFunction(() => {
    const { texts, dots, lines } = document.querySelector(".timeline canvas") ?? {};
    return texts && { texts, dots, lines };
  });
  return marks.jsonValue();
}
