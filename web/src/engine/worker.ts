// The worker: it runs jobs in turn, a slice each, and reads its messages between slices.
// The same script runs in the workers that it starts as helpers.

import type { Response } from "./api";
import { Crew } from "./crew";
import type { Guest } from "./guest";
import { help } from "./helper";
import { loadFirstGuest, loadGuest } from "./load";
import type { Editions, FromWorker, ToHelper, ToWorker } from "./messages";

/** Slices grow or shrink towards this many milliseconds. */
const sliceTime = 12;
const firstBudget = 1 << 16;
const largestBudget = 1 << 28;
const progressInterval = 100;
const eventsPerBatch = 4000;
/** Garbage is collected after so many milliseconds without a job. That is well within the pause after a keystroke. */
const idleTime = 30;

type Start = Extract<ToWorker, { type: "start" }>;

interface Job extends Start {
  /** The module that runs the job, and its number for it. */
  guest: Guest;
  handle: number;
  crew: Crew;
  /** How many steps its next slice may take. */
  budget: number;
  reportedAt: number;
}

/** The running jobs by the client's ids, in the order of their turns. */
const jobs = new Map<number, Job>();
/** The jobs that wait for the whole module. Meanwhile the starter serves all that it can. */
const waiting = new Map<number, Start>();
let editions: Editions;
/** The module that takes new work. */
let guest: Guest;
let loadingWhole: Promise<Guest> | undefined;
let collection: number | undefined;

// A message to oneself lets other events in, without a timer's delay.
const turns = new MessageChannel();
let turnIsDue = false;
turns.port1.onmessage = takeTurn;

self.onmessage = ({ data: message }: MessageEvent<ToWorker | ToHelper>) => {
  if (message.type === "load") void load(message.editions);
  else if (message.type === "help" || message.type === "errand") void help(message);
  else guarded(message.id, () => serve(message));
};

function post(message: FromWorker): void {
  self.postMessage(message);
}

function postLoading(fraction: number): void {
  post({ type: "loading", fraction: Math.min(fraction, 0.99) });
}

async function load(files: Editions): Promise<void> {
  editions = files;
  try {
    guest = await loadFirstGuest(editions, postLoading);
    post({ type: "ready" });
  } catch (error) {
    post({ type: "broken", reason: `cannot load the compiler: ${(error as Error).message}` });
  }
}

function serve(message: Exclude<ToWorker, { type: "load" }>): void {
  const { id } = message;
  switch (message.type) {
    case "start":
      start(message);
      break;
    case "stop":
      stop(id);
      break;
    case "snippet":
      post({ type: "done", id, response: guest.readSnippet(message.block) });
      break;
    case "store":
      void guest.store(message.change, message.key, message.value).then((error) => post({ type: "stored", id, error }));
  }
}

function start(message: Start): void {
  const handle = guest.startJob(message.request);
  const crew = new Crew(guest, handle, message.request);
  jobs.set(message.id, { ...message, guest, handle, crew, budget: firstBudget, reportedAt: performance.now() });
  scheduleTurn();
}

function stop(id: number): void {
  const wasWaiting = waiting.delete(id);
  if (wasWaiting) post({ type: "done", id, response: null });
  else finish(id);
}

/** Takes a job from the starter, and starts it again once the whole module runs. */
async function moveToWhole(job: Job): Promise<void> {
  const { id } = job;
  jobs.delete(id);
  job.crew.disband();
  job.guest.close(job.handle);
  waiting.set(id, job);
  post({ type: "rewound", id });
  loadingWhole ??= loadGuest(editions.whole, postLoading).finally(() => post({ type: "loading", fraction: 1 }));
  try {
    guest = await loadingWhole;
    if (waiting.has(id)) guarded(id, () => start(job));
  } catch (error) {
    loadingWhole = undefined; // The next job that needs it tries again.
    const reason = `this needs a part of Heddle that could not be downloaded: ${(error as Error).message}`;
    post({ type: "failed", id, reason });
  }
  waiting.delete(id);
}

function scheduleTurn(): void {
  if (turnIsDue || jobs.size === 0) return;
  turnIsDue = true;
  turns.port2.postMessage(null);
}

function takeTurn(): void {
  turnIsDue = false;
  const [next] = jobs;
  if (next) guarded(next[0], () => runSlice(...next));
  scheduleTurn();
}

function runSlice(id: number, job: Job): void {
  const began = performance.now();
  const ending = job.guest.step(job.handle, job.budget);
  if (ending === "ended") {
    finish(id);
    return;
  }
  if (ending === "needs the whole") {
    void moveToWhole(job);
    return;
  }
  const now = performance.now();
  const growth = Math.min(sliceTime / (now - began), 2);
  job.budget = Math.min(Math.ceil(job.budget * growth), largestBudget);
  if (now - job.reportedAt > progressInterval) {
    job.reportedAt = now;
    const progress = job.guest.inspect(job.handle);
    if (progress.alone) job.crew.disband();
    post({ type: "progress", id, progress });
  }
  job.crew.attend();
  // The job goes to the back of the queue.
  jobs.delete(id);
  jobs.set(id, job);
}

function finish(id: number): void {
  const job = jobs.get(id);
  jobs.delete(id);
  if (!job) return;
  job.crew.disband();
  post({ type: "responding" });
  const response = job.guest.finish(job.handle);
  const rest = job.batched ? postEvents(id, JSON.parse(response)) : response;
  post({ type: "done", id, response: rest });
  clearTimeout(collection);
  collection = self.setTimeout(() => guarded(id, collectIfIdle), idleTime);
}

function collectIfIdle(): void {
  if (jobs.size === 0) guest.collect();
}

/** Sends a trace's events in batches, since reading all at once would stall the page, and returns the rest. */
function postEvents(id: number, response: Response): string {
  const events = response.trace?.events.splice(0) ?? [];
  for (let first = 0; first < events.length; first += eventsPerBatch) {
    post({ type: "events", id, events: events.slice(first, first + eventsPerBatch) });
  }
  return JSON.stringify(response);
}

/** Ends the worker if the module throws, as it does when its stack or memory runs out. */
function guarded(id: number, work: () => void): void {
  try {
    work();
  } catch (error) {
    post({ type: "broken", id, reason: `internal error: ${(error as Error).message}` });
    self.close();
  }
}
