// Bad input gets a located error from a worker that lives on, though its stack is small.

import { nestings } from "./nestings";
import { expect, irLine, read, test, type } from "./page";
import { optimised } from "./site";

const problems = (page) => page.getByRole("list", { name: "Problems" });

for (const [name, shapes] of Object.entries(nestings)) {
  test(`nesting in ${name} is built up to the limit, and refused past it`, optimised, async ({ page, open }) => {
    await open({ [name]: "" });
    const [worker] = page.workers();
    for (const [shape, text] of Object.entries(shapes)) {
      await test.step(shape, async () => {
        await open({ [name]: text(20_000) });
        await expect(problems(page)).toContainText(/256.* a\.(c|ll):\d+/);
        await open({ [name]: text(240) });
        await expect(problems(page).locator(".error")).toHaveCount(0);
      });
    }
    expect(page.workers()).toEqual([worker]);
  });
}

test("IR that is cut short is refused at its end", async ({ page, open }) => {
  const whole = read("playground/examples/fork.ll");
  await open("fork");
  for (const end of ["[23 x", 'c";unkn', "{ i32 0,", "@main(", "@region)\n", "%me = call", "declare void"]) {
    const text = whole.slice(0, whole.indexOf(end) + end.length);
    await type(page, text);
    const lines = text.trimEnd().split("\n").length;
    await expect(problems(page)).toContainText(new RegExp(`^error .* fork.ll:(${lines}|${lines + 1})$`));
  }
  await type(page, "@mended = global i8 0");
  await expect(irLine(page, "@mended")).toBeVisible();
});
