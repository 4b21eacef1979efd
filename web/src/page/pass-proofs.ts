// Above a pass's diff, a mark for each function that it has changed: proved, refuted or unknown.

import type { Proof } from "../engine/api";
import { button, h, hint, redraw } from "../ui/dom";
import { counterexampleView, proofItem, verdictBadge } from "../views/proof";
import type { App } from "./app";
import type { Build } from "./builder";

/** The work on each function, in millions of steps. These proofs run unasked, so they get a tenth of the usual. */
const budget = 3;

export function passProofs({ engine, builder, reveal }: App): HTMLElement {
  const element = h("div", { class: "pass-proofs", role: "group", "aria-label": "Proofs of the pass" });

  function draw(proofs: Proof[], opened?: Proof): void {
    const marks = proofs.map((proof) =>
      button([`@${proof.function} `, verdictBadge(proof)], () => draw(proofs, proof === opened ? undefined : proof), {
        class: "quiet",
        "aria-expanded": String(proof === opened),
        "data-key": proof.function,
      }),
    );
    const details = opened ? [h("ul", {}, proofItem(opened, reveal)), counterexampleView(opened, reveal)] : [];
    redraw(element, [...marks, ...details]);
    element.hidden = proofs.length === 0;
  }

  async function prove(build: Build | undefined): Promise<void> {
    const listing = build?.response.listing;
    const isChanged = listing?.stages[listing.stage - 1]?.changed;
    draw([]);
    if (!build?.request.view?.diff || !listing?.pass || !isChanged) return;
    const signal = build.outdated;
    redraw(element, [hint("Proving what the pass has changed…")]);
    element.hidden = false;
    const { files, headers, rules, flags, passes } = build.request;
    const proving = { provePasses: true, proveStage: listing.pass, budget };
    const response = await engine.run({ action: "opt", files, headers, rules, flags, passes, ...proving }, { signal });
    if (!signal.aborted) draw(response.proofs ?? []);
  }

  builder.latest.watch((build) => void prove(build));
  return element;
}
