import { ChangeSet, Text } from "@codemirror/state";
import { expect, test } from "@playwright/test";
import { changesBetween } from "../src/editor/changes";

test("the changes between two texts turn one into the other", () => {
  const texts = [""];
  for (const text of texts) if (text.length < 4) texts.push(...["a", "1", "\n"].map((next) => text + next));
  const applied = (before, after) =>
    ChangeSet.of(changesBetween(before, after), before.length)
      .apply(Text.of(before.split("\n")))
      .toString();
  for (const before of texts) expect(texts.map((after) => applied(before, after))).toEqual(texts);
});

test("a new line leaves the renumbered ones after it in place", () => {
  const before = "%1 = load\n%2 = mul\nstore\nret %2";
  const after = "%1 = load\n%2 = add\n%3 = mul\nstore\nret %3";
  expect(changesBetween(before, after).map(({ insert }) => insert)).toEqual(["add\n%3 = ", "3"]);
});
