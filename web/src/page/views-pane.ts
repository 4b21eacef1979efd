// The views of a run. Each has a tab while there is something for it to show.

import type { Request } from "../engine/api";
import { button, type Child, h, redraw } from "../ui/dom";
import { Tabs } from "../ui/tabs";
import { isShare } from "../views/chunks";
import { iterationsView } from "../views/iterations";
import { hasEndings, outcomesView } from "../views/outcomes";
import { scalingView } from "../views/scaling";
import { Timeline, type Zoom } from "../views/timeline/timeline";
import type { App } from "./app";
import { stepView } from "./step-view";

/** Each view returns how to draw it, or nothing if the results hold nothing for it. */
const views: Record<string, (app: App) => (() => Child) | false | undefined> = {
  Outcomes(app) {
    const { runs, reveal } = app;
    const survey = runs.result.value?.response;
    const { request, response } = runs.execution.value ?? {};
    if (!survey || !hasEndings(survey)) return false;
    return () => {
      const chosen = { token: request?.replay, graph: response?.graph, timeline: timelineOf(app) };
      return outcomesView(survey, chosen, (token) => runs.replay(token), reveal);
    };
  },
  Timeline(app) {
    return app.runs.execution.value?.response.trace && (() => timelineOf(app));
  },
  Iterations(app) {
    const trace = app.runs.execution.value?.response.trace;
    return trace?.events.some(isShare) && (() => iterationsView(trace, app.reveal, showMore(app)));
  },
  Scaling({ runs }) {
    const { request, response } = runs.result.value ?? {};
    if (request?.action !== "run" || response?.status !== "exited") return false;
    // With Threads at 1, a program that would start more may have started none.
    const mayScale = response.trace?.threads[1] || response.trace?.events.some(({ kind }) => kind === "region");
    if (!mayScale && request.threads !== 1) return false;
    const timed = runs.scaling.value?.response;
    const start = button("Time it with 1, 2, 4 and 8 threads", () => runs.scale());
    return () => (timed ? scalingView(timed) : h("div", { class: "scaling" }, start));
  },
  Step: stepView,
};

/** How the user has zoomed into each execution, which a longer trace or another tab does not change. */
const zooms = new WeakMap<Request, Zoom>();

function timelineOf(app: App): Child {
  const { runs, stepping, reveal } = app;
  const { request, response } = runs.execution.value ?? {};
  if (!request || !response?.trace) return undefined;
  const zoom = zooms.get(request) ?? {};
  zooms.set(request, zoom);
  const stepTo = (step: number) => stepping.goTo(step);
  return new Timeline(response.trace, { reveal, stepTo, showMore: showMore(app) }, zoom).element;
}

function showMore({ runs }: App): Child {
  if (runs.execution.value?.isTracedInFull) return undefined;
  const title = "Trace ten times as many events, which may take as long as the run did";
  return button("Show more", () => runs.traceMore(), { class: "small", title });
}

const introduction: [string, string][] = [
  ["Run", "executes the program once on simulated threads, and draws what each of them did."],
  ["Check", "tries other legal schedules and team sizes, to find what one run can miss."],
  ["Explore", "lists every outcome that the memory model allows."],
];

export function viewsPane(app: App): HTMLElement {
  const { runs, stepping, runView: wanted } = app;
  const body = h("div", { class: "pane-body view", tabindex: 0 });
  let names: string[] = [];

  function choose(name = ""): void {
    if (name === "Step") {
      stepping.open();
      return;
    }
    stepping.close();
    const isTimed = runs.scaling.value && !runs.scaling.value.stopped;
    if (name === "Scaling" && !isTimed) void runs.scale();
    wanted.value = name;
    draw();
  }
  const tabs = new Tabs("Views", "tabs", (index) => choose(names[index]));

  function draw(): void {
    names = Object.keys(views).filter((name) => views[name]?.(app));
    const name = stepping.isOpen.value ? "Step" : names.includes(wanted.value) ? wanted.value : names[0];
    tabs.show(
      names.map((label) => ({ label })),
      names.indexOf(name ?? ""),
    );
    const drawView = views[name ?? ""]?.(app);
    const terms = introduction.flatMap(([term, text]) => [h("dt", {}, term), h("dd", {}, text)]);
    redraw(body, [drawView ? drawView() : h("dl", { class: "introduction" }, ...terms)]);
  }

  // The cells change together, and one drawing serves them all.
  let isDue = false;
  function drawSoon(): void {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      draw();
    });
  }
  runs.result.watch((result) => {
    if (result?.response.outcomes) wanted.value = "Outcomes";
  });
  runs.replayed.watch((execution) => {
    if (!execution) return;
    stepping.close();
    wanted.value = "Timeline";
    drawSoon();
    body.scrollIntoView({ block: "nearest" });
    sweep(body);
  });
  runs.active.watch((job) => body.classList.toggle("earlier", job?.purpose === "result"));
  for (const cell of [runs.result, runs.execution, runs.scaling]) cell.watch(drawSoon);
  for (const cell of [stepping.isOpen, stepping.position, stepping.offered]) cell.watch(drawSoon);
  stepping.isBusy.watch((isBusy) => {
    body.ariaBusy = String(isBusy);
    if (!stepping.position.value) drawSoon();
  });
  return h(
    "section",
    { class: "pane views", "aria-label": "Views of the run" },
    h("div", { class: "pane-head" }, tabs.element),
    body,
  );
}

/** Uncovers a view from left to right, so that a replay shows even if it draws what was there before. */
function sweep(view: HTMLElement): void {
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  view.animate(isCalm ? { opacity: [0, 1] } : { clipPath: ["inset(0 100% 0 0)", "inset(0)"] }, 600);
}
