// Telling the user when their work is not saved as they would expect.

import { notify, warn } from "../ui/notices";
import type { Session } from "../workspace/session";
import type { Failure } from "../workspace/shelf";

const advice = "Share gives a link that holds it.";

/** Says no more than is so. A write also fails when the compiler is lost, and the copy then does as well. */
function describe({ reason, isCopied }: Failure): string | undefined {
  const isFull = reason.includes("QuotaExceededError");
  if (isCopied && isFull) return "This browser's storage is nearly full. Your work is saved, but more may not fit.";
  if (isCopied) return undefined;
  if (isFull) return `Your work is not saved: this browser's storage is full. ${advice}`;
  const isDenied = /SecurityError|storage is not available/.test(reason);
  return `Your work is not saved: ${isDenied ? "this browser denies the page its storage" : reason}. ${advice}`;
}

export function reportOnStorage(session: Session): void {
  let warning: HTMLElement | undefined;
  // A warning that was dismissed stays away until there is something else to say.
  session.failure.watchPart(
    (failure) => failure && describe(failure),
    (message) => {
      warning?.remove();
      if (message) warning = warn(message);
    },
  );
  session.onCopy = () => notify("Another tab has changed this workspace, so your edits are saved as a copy.");
}
