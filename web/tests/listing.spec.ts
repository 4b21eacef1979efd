import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { button, expect, irLine, perform, read, region, sourceLine, tab, tabs, test, type } from "./page";
import { heddle, slow } from "./site";

const background = (line) => line.evaluate((element) => getComputedStyle(element).backgroundColor);
const search = async (page, text) => {
  await region(page, "LLVM IR").locator(".cm-line").first().click();
  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
};

test("the IR follows the source, in the same colours, and each reveals the other", async ({ page, open }) => {
  await open({ "a.c": "" });
  await type(
    page,
    `int first(int x) {\n  return x * 7;\n}\n${"void f(void);\n".repeat(60)}int last(int x) {\n${"  x++;\n".repeat(30)}  return x ^ 9;\n}\n`,
  );
  await expect(irLine(page, "mul nsw")).toBeVisible();
  await sourceLine(page, "x ^ 9").click();
  await expect(irLine(page, "= xor")).toBeInViewport();
  await expect(irLine(page, "= xor")).toHaveClass(/selected/);

  await search(page, "mul nsw");
  await irLine(page, "mul nsw").click();
  await expect(sourceLine(page, "x * 7")).toBeInViewport();
  expect(await background(sourceLine(page, "x * 7"))).toBe(await background(irLine(page, "mul nsw")));
  expect(await background(sourceLine(page, "int first"))).not.toBe(await background(irLine(page, "mul nsw")));
});

test("each stage has a diff from the one before", async ({ page, open }) => {
  await open(
    { "outlining.c": read("playground/examples/outlining.c"), "more.c": "int more;" },
    { passes: ["mem2reg"] },
  );
  await expect(tabs(page, "Stages")).toHaveText([/regions/, "outlined", "linked", "mem2reg"]);
  await expect(button(page, "Diff")).toHaveAttribute("aria-pressed", "true");
  await expect(irLine(page, "alloca").first()).toHaveClass(/removed/);
  await tab(page, "linked").click();
  await expect(irLine(page, "@more")).toHaveClass(/added/);
  await tab(page, "outlined").click();
  await expect(irLine(page, "@more")).toHaveCount(0);
  await search(page, "@__kmpc_fork_call");
  await expect(irLine(page, "@__kmpc_fork_call").first()).toHaveClass(/added|selected/);
  await tabs(page, "Stages").first().click();
  await expect(irLine(page, "@__kmpc_fork_call")).toHaveCount(0);
});

test("passes are added, reordered and removed", async ({ page, open }) => {
  await open("fork");
  await button(page, "Passes").click();
  await button(page, "Add function-attrs").click();
  await button(page, "Add mem2reg").click();
  await expect(tabs(page, "Stages")).toHaveText(["parsed", "function-attrs", "mem2reg"]);
  await button(page, "Move mem2reg up").click();
  await expect(tabs(page, "Stages")).toHaveText(["parsed", "mem2reg", "function-attrs"]);
  await expect(tab(page, "mem2reg")).toHaveAttribute("title", "Changed nothing");
  await button(page, "Remove function-attrs").click();
  await expect(tabs(page, "Stages")).toHaveText(["parsed", "mem2reg"]);
});

test("debug metadata is hidden until it is asked for", async ({ page, open }) => {
  await open({ "a.ll": read("web/tests/fixtures/debug.ll") });
  await expect(irLine(page, "ret void")).toHaveText("  ret void");
  await button(page, "Debug info").click();
  await expect(irLine(page, "ret void")).toContainText("!dbg");
});

test("a function's remarks say why it has or lacks each attribute", async ({ page, open }) => {
  await open("attributes");
  await irLine(page, /define.*@square/)
    .getByRole("button")
    .click();
  await expect(region(page, "Remarks")).toContainText("@square is memory(none)");
  await search(page, "void @keep");
  await irLine(page, /define.*@keep/)
    .getByText("define")
    .last()
    .click();
  const lacking = region(page, "Remarks")
    .getByRole("listitem")
    .filter({ hasText: /%p of @keep is not captures/ });
  await lacking.getByRole("button").first().click();
  await expect(sourceLine(page, "kept = p")).toHaveClass(/selected/);
});

test("the remarks of a pass sit on their lines", async ({ page, open }) => {
  await open("opencl");
  await irLine(page, "call spir_func void @_Z7barrierj")
    .getByRole("button", { name: /becomes/ })
    .click();
  await expect(region(page, "Remarks")).toContainText("__spirv_ControlBarrier(int, int, int) with (2, 2, 528)");
  await button(page, "Remarks").click();
  await expect(region(page, "Remarks")).toBeHidden();
});

test("an outlined function has a control-flow graph, which leads to the source", async ({ page, open }) => {
  await open("outlining");
  await sourceLine(page, "*= factor").click();
  await button(page, "Graph").click();
  await expect(page.getByLabel("Function", { exact: true })).toHaveValue(/omp_parallel/);
  const graph = page.getByRole("group", { name: "Control-flow graph" });
  await expect(graph.locator(".arrow.taken").first()).toBeAttached();
  await graph.getByRole("button").filter({ hasText: "fmul" }).click();
  await expect(region(page, "Source").locator(".selected")).toHaveText(/factor|for/);
  await page.getByLabel("Function", { exact: true }).selectOption("main");
  await expect(graph.getByRole("button")).toHaveCount(1);
});

test("the graph draws an edge from a block to itself beside the block", slow, async ({ page, open }, info) => {
  await open({
    "a.ll":
      "define void @f(i1 %c) {\n  br label %spin\nspin:\n  br i1 %c, label %spin, label %out\nout:\n  ret void\n}",
  });
  await button(page, "Graph").click();
  const graph = page.getByRole("group", { name: "Control-flow graph" });
  const block = await graph.getByRole("button").filter({ hasText: "br i1" }).boundingBox();
  const loop = await graph.locator(".arrow.taken").boundingBox();
  const drawing = await graph.locator("svg").boundingBox();
  expect(loop.x).toBeGreaterThan(block.x + block.width - 8);
  expect(loop.x + loop.width).toBeLessThanOrEqual(drawing.x + drawing.width);
  await page.screenshot({ path: info.outputPath("loop.png") });
});

test("the graph follows the cursor into the right file, and is dimmed while the source has errors", async ({
  page,
  open,
}) => {
  await open({
    "a.c": "int one(void) { return 1; }\nint two(void) { return 2; }",
    "b.c": "int other(void) { return 3; }",
  });
  await button(page, "Graph").click();
  const graph = page.getByRole("group", { name: "Control-flow graph" });
  await sourceLine(page, "two").click();
  await expect(graph).toContainText("ret i32 2");
  await tab(page, "b.c").click();
  await sourceLine(page, "other").click();
  await expect(graph).toContainText("ret i32 3");
  await expect(graph).not.toHaveClass(/outdated/);
  await page.keyboard.press("End");
  await page.keyboard.type(" oops(");
  await expect(graph).toHaveClass(/outdated/);
});

test("a selected line of a diff keeps its sign", slow, async ({ page, open }, info) => {
  await open({ "a.c": "int f(int x) {\n  return x + 1;\n}" }, { passes: ["mem2reg"] });
  await sourceLine(page, "x + 1").click();
  const load = irLine(page, "= load");
  await expect(load).toHaveClass(/selected/);
  expect(await load.evaluate((line) => getComputedStyle(line, "::before").content)).toBe('"−"');
  await page.screenshot({ path: info.outputPath("diff.png") });
});

test("the downloads and the commands give what the page shows", async ({ page, open }, info) => {
  const files = { "it's.c": read("playground/examples/pi.c"), "more.ll": "@more = global ptr null" };
  files["it's.c"] += "int flagged = FLAG;\n";
  const settings = { threads: 3, args: "'40'", env: "OMP_SCHEDULE=dynamic, 2", flags: "'-DFLAG=1 + 2'", maxSteps: 1e9 };
  await open(files, { passes: ["mem2reg"], settings });
  await perform(page, "Run");
  await button(page, "Download").click();
  const download = async (name) => {
    const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
    return readFileSync(await file.path(), "utf8");
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(info.outputPath(name), text);
  const env = { PATH: `${dirname(heddle)}:${process.env.PATH}` };
  const execute = async (label) =>
    execSync(await page.getByLabel(label, { exact: true }).inputValue(), {
      cwd: info.outputPath(),
      env,
      encoding: "utf8",
    });
  // The numbers that make names unique depend on whether a module has been through text.
  const code = (text) => text.replace(/^;.*\n| +;.*|(?<=%[a-z.]+)\d+/gm, "");

  expect(code(await execute("Command that builds"))).toBe(code(await download("LLVM 22")));
  expect(await download("Typed pointers (LLVM 14)")).toContain("@more = global i8* null");
  await expect(region(page, "Output")).toContainText(await execute("Command that runs"));
});

test("a last stage shows the WebAssembly of each function", async ({ page, open }) => {
  await open("gcd");
  await button(page, "Wasm").click();
  await expect(tabs(page, "Stages").last()).toHaveText("wasm");
  await expect(irLine(page, "(module")).toBeVisible();
  await button(page, "Wasm").click();
  await expect(irLine(page, "(module")).toHaveCount(0);
});
