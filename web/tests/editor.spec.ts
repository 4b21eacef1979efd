import { button, expect, irLine, perform, read, region, sourceLine, tab, tabs, test, type } from "./page";

const problems = (page) => page.getByRole("list", { name: "Problems" });

test("each language is highlighted", async ({ page, open }) => {
  const tokens = [
    ["racy-sum", ".tok-meta", "#pragma omp"],
    ["fork", ".tok-keyword", "define"],
    ["fences", ".tok-keyword", "exists"],
  ];
  for (const [example, style, hasText] of tokens) {
    await open(example);
    await expect(region(page, "Source").locator(style, { hasText }).first()).toBeAttached();
  }
});

const mistakes = {
  "a.c": ["int main(void) { /* é */ return missing; }", "missing", "0"],
  "a.ll": ["define i32 @main() {\n  ret i32 %missing\n}", "%missing", "0"],
};
for (const [name, [text, wrong, right]] of Object.entries(mistakes)) {
  test(`an error in ${name} is underlined as it is typed, and the last good IR stays`, async ({ page, open }) => {
    await open({ [name]: text.replace(wrong, right) });
    await type(page, text);
    const underlined = region(page, "Source").locator(".cm-lintRange-error");
    await expect(underlined).toHaveText(wrong);
    await expect(problems(page)).toContainText("missing");
    await expect(irLine(page, "ret i32 0")).toBeVisible();
    await page.keyboard.press("ControlOrMeta+z");
    await expect(underlined).toHaveCount(0);
    await expect(problems(page)).toBeHidden();
  });
}

test("directives, their clauses and their arguments are completed", async ({ page, open }) => {
  await open({ "a.c": "" });
  await region(page, "Source").getByRole("textbox").click();
  const completions = { "#pragma omp paral": "parallel", " fo": "for", " sche": "schedule", gui: "guided" };
  for (const [typed, offered] of Object.entries(completions)) {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name: offered, exact: true }).click();
  }
  await expect(sourceLine(page, "#pragma")).toHaveText("#pragma omp parallel for schedule(guided)");
});

test("hovering explains pragmas, instructions, attributes and runtime calls", async ({ page, open }) => {
  await open("reduction");
  const explained = [
    [sourceLine(page, "#pragma"), "reduction", /private accumulator/],
    [irLine(page, "alloca"), "alloca", /stack/],
    [irLine(page, "call void"), "@__kmpc_fork_call", /Starts a team/],
    [irLine(page, "@printf"), "noundef", /undef/],
  ];
  for (const [line, word, sentence] of explained) {
    await line.getByText(word, { exact: true }).first().hover();
    await expect(page.getByRole("tooltip").locator("p")).toHaveText(sentence);
    await page.mouse.move(0, 0);
    await expect(page.getByRole("tooltip")).toHaveCount(0);
  }
});

test("a mangled name is demangled, by the pointer or by F1", async ({ page, open }) => {
  await open("opencl");
  await sourceLine(page, "call spir_func void").getByText("@_Z7barrierj").click();
  await page.mouse.move(0, 0);
  await page.keyboard.press("F1");
  await expect(page.getByRole("tooltip")).toContainText("barrier(unsigned int)");
  await irLine(page, "%id = call").getByText("@_Z33").hover();
  await expect(region(page, "LLVM IR").getByRole("tooltip")).toContainText("__spirv_BuiltInGlobalInvocationId(int)");
});

test("tabs are linked together, and can be added, renamed, removed and brought back", async ({ page, open }) => {
  await open({ "main.c": '#include <stdio.h>\nint answer(void);\nint main(void) { printf("%d", answer()); }' });
  await button(page, "New file").click();
  await page.getByLabel("File name").fill("answer.ll");
  await page.keyboard.press("Enter");
  await type(page, "define i32 @answer() {\n  ret i32 42\n}");
  await perform(page, "Run");
  await expect(region(page, "Output")).toContainText("42");
  await tab(page, "main.c").click();
  await expect(sourceLine(page, "printf")).toBeVisible();
  await irLine(page, "ret i32 42").click();
  await expect(sourceLine(page, "ret i32 42")).toHaveClass(/selected/);

  await button(page, "Remove this file").click();
  await expect(tabs(page, "Files")).toHaveText(["main.c"]);
  await button(page, "Undo").click();
  await expect(sourceLine(page, "ret i32 42")).toBeVisible();
});

test("files are opened and dropped, however they were saved", async ({ page, open }) => {
  await open("fork");
  const buffer = Buffer.from(
    "\ufeffdeclare i32 @f()\r\ndefine i32 @main() {\r\n  %r = call i32 @f()\r\n  ret i32 %r\r\n}",
  );
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open files").click()]);
  await chooser.setFiles({ name: "main.ll", mimeType: "text/plain", buffer });
  await expect(tabs(page, "Files")).toHaveText(["main.ll"]);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["define i32 @f() { ret i32 7 }"], "f.ll"));
    return transfer;
  });
  await sourceLine(page, "declare").dispatchEvent("drop", { dataTransfer });
  await expect(tabs(page, "Files")).toHaveText(["main.ll", "f.ll"]);
  await perform(page, "Run");
  await expect(page.getByRole("status")).toContainText("Exited with 7");
});

test("a source file in UTF-16 is opened as its text", async ({ page, open }) => {
  await open("fork");
  const buffer = Buffer.from("\ufeffint main(void) {\r\n  return 7;\r\n}\r\n", "utf16le");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open files").click()]);
  await chooser.setFiles({ name: "main.c", mimeType: "text/plain", buffer });
  await expect(region(page, "Source")).toContainText("return 7;");
  await perform(page, "Run");
  await expect(page.getByRole("status")).toContainText("Exited with 7");
});

test("text pasted in another language renames its file, and undoing that renames it back", async ({ page, open }) => {
  await open("racy-sum");
  for (const name of ["fork.ll", "fences.litmus"]) {
    await type(page, read(`playground/examples/${name}`));
    await expect(tabs(page, "Files")).toHaveText([name.replace(/^\w+/, "racy-sum")]);
    await expect(region(page, "Source")).not.toContainText("A racy sum");
    await page.keyboard.press("ControlOrMeta+z");
    await expect(tabs(page, "Files")).toHaveText(["racy-sum.c"]);
  }
});
