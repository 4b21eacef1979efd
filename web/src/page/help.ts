// The keys, in a popover.

import { type Child, h } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { popover } from "../ui/overlay";

export const modifier = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl+";

const keys = {
  [`${modifier}Enter`]: "Run",
  [`${modifier}Shift+Enter`]: "Check",
  [`${modifier}Alt+Enter`]: "Explore",
  [`${modifier}.`]: "Stop",
  F1: "Explain the word at the cursor",
  F8: "Go to the next error",
  "Ctrl+Space": "Complete an OpenMP directive",
  [`${modifier}F`]: "Find and replace",
  "Esc, Tab": "Leave the editor",
  "0 … 9": "In the Step view, step that thread",
  "Shift+← →": "Move a file's tab",
  "F2, Delete": "Rename or remove a file, on its tab",
  "+ − ← →": "Zoom and pan the timeline",
};

export function helpButton(): Child[] {
  const rows = () => Object.entries(keys).flatMap(([key, does]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, does)]);
  return popover(
    iconButton("keys", "Keys", () => {}, { class: "quiet square roomy" }),
    "Keys",
    () => [h("h2", {}, "Keys"), h("dl", { class: "key-list" }, ...rows())],
  );
}
