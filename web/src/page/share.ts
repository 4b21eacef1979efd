// The Share button, and the link that it gives.

import type { Child } from "../ui/dom";
import { h, hint } from "../ui/dom";
import { labelledButton } from "../ui/icons";
import { popover } from "../ui/overlay";
import { sharedLink } from "../workspace/link";
import type { App } from "./app";
import { copyField } from "./copy";

export function shareButton({ workspace, stepping, view }: App): Child[] {
  const opener = labelledButton("share", "Share", () => {});
  return popover(opener, "Share", (panel) => {
    const about = hint("The link itself holds your files, passes, settings and view. Nothing is uploaded.");
    const names = workspace.value.dataFiles?.map(({ name }) => name).join(", ");
    const shared = { ...workspace.value, schedule: stepping.schedule, view: view.value };
    void sharedLink(shared).then(({ fragment, lacksData }) => {
      if (lacksData) {
        const warning = `The data files are too large for a link, so it leaves them out. Send them with it: ${names}.`;
        about.replaceWith(h("p", { role: "alert" }, warning));
      }
      panel.append(copyField("Link", new URL(fragment, location.href).href));
    });
    return [about];
  });
}
