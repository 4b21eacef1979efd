// What the views say of deadlocks, loops, races and weak memory.

import { painted, recordCanvas } from "./canvas";
import { button, expect, perform, region, status, tab, test } from "./page";
import { slow } from "./site";

const loop = (count, clauses) => `int main(void) {
  #pragma omp parallel for ${clauses}
  for (int i = 0; i < ${count}; i++);
}`;

test("a deadlock is one finding and a row, and Replay draws who holds and who waits", async ({ page, open }) => {
  await recordCanvas(page);
  await open("deadlock");
  await perform(page, "Check");
  await expect(region(page, "Findings").locator(".finding")).toHaveCount(1);
  await expect(page.getByRole("row", { name: /ends in deadlock/ })).toBeVisible();

  await button(page, "Replay").focus();
  await page.keyboard.press("Enter");
  await expect(tab(page, "Timeline")).toHaveAttribute("aria-selected", "true");
  await expect(button(page, "Replay")).toBeFocused();
  const { texts, lines } = await painted(page);
  const written = (pattern) => texts.find(({ text }) => pattern.test(text));
  for (const lock of [0, 1]) {
    const held = written(new RegExp(`^holds .*lock\\[${lock}`));
    const wanted = written(new RegExp(`^waits for .*lock\\[${lock}`));
    const isArrow = (line) => Math.abs(line[0].y - wanted.y) < 2 && Math.abs(line.at(-1).y - held.y) < 2;
    expect(lines.filter(isArrow)).toHaveLength(1);
  }
  const { x, y } = written(/^waits for .*lock\[1/);
  await page.locator(".timeline canvas").click({ position: { x: x + 20, y } });
  await expect(page.locator(".timeline-caption")).toContainText(/which needs thread 1, at .* for ever/);
});

test("a program that always deadlocks has a table of outcomes", slow, async ({ page, open }) => {
  await open({
    "a.c": `#include <pthread.h>
      pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER;
      void *take(void *unused) { pthread_mutex_lock(&m); return unused; }
      int main(void) { pthread_t t; pthread_create(&t, 0, take, 0); pthread_join(t, 0); take(0); }`,
  });
  await perform(page, "Explore");
  await perform(page, "ends in deadlock");
  await tab(page, "Timeline").click();
  const story = /thread 0 waits for the mutex 'm', which needs thread 1\. For ever, thread 1 holds the mutex 'm'/;
  await expect(page.locator(".timeline canvas")).toHaveAttribute("aria-description", story);
});

test("the timeline marks where a finding ended the run", async ({ page, open }) => {
  await recordCanvas(page);
  await open("barrier-mismatch");
  await perform(page, "Run");
  const { dots } = await painted(page);
  const { x, y } = dots.find(({ radius }) => radius > 4);
  await page.locator(".timeline canvas").click({ position: { x, y } });
  await expect(page.locator(".timeline-caption")).toContainText("ends the run with barrier-mismatch");
});

test("Iterations has every chunk of a static schedule, however many", async ({ page, open }) => {
  await open({ "a.c": loop(15, "schedule(static,2) num_threads(3)") });
  await perform(page, "Run");
  await tab(page, "Iterations").click();
  await expect(page.locator(".loop")).toContainText("15 iterations in 8 chunks");
  const owners = await page
    .locator(".cells li")
    .evaluateAll((cells) => cells.map(({ title }) => title.at(-1)).join(""));
  expect(owners).toBe("001122001122001");

  await open({ "b.c": loop(10_000_001, "schedule(static,1)") });
  await perform(page, "Run");
  await expect(page.locator(".loop")).toContainText("10,000,001 iterations in 10,000,001 chunks");
  await expect(page.locator(".shares li").first()).toHaveText("thread 0: 2,500,001");
});

test(
  "Iterations says where the trace is cut, and Show more keeps the run and the zoom",
  slow,
  async ({ page, open }) => {
    await open({ "a.c": loop(6000, "schedule(dynamic)") });
    await perform(page, "Run");
    const ending = await status(page).textContent();
    const timeline = page.locator(".timeline canvas");
    await timeline.press("+");
    const zoomed = await timeline.getAttribute("aria-label");
    await tab(page, "Iterations").click();
    await expect(page.locator(".iterations")).toContainText("leaves out the last 1,000 chunks");
    await expect(page.locator(".loop")).toContainText("5,000 of 6,000 iterations");
    await perform(page, "Show more");
    await expect(page.locator(".loop")).toContainText("6,000 iterations in 6,000 chunks");
    await expect(status(page)).toHaveText(ending);
    await tab(page, "Timeline").click();
    await expect(timeline).toHaveAttribute("aria-label", zoomed);
  },
);

test("only a load that acquires is said to synchronise", async ({ page, open }) => {
  const program = (between, order) => `#include <omp.h>\n#include <stdio.h>
    int x, seen;
    int main(void) {
      #pragma omp parallel num_threads(2)
      {
        if (omp_get_thread_num() == 0) __atomic_store_n(&x, 1, __ATOMIC_RELEASE);
        ${between}
        if (omp_get_thread_num() == 1) seen = __atomic_load_n(&x, ${order});
      }
      printf("seen=%d", seen);
    }`;
  for (const [source, count] of [
    [program("#pragma omp barrier", "__ATOMIC_RELAXED"), 0],
    [program("", "__ATOMIC_ACQUIRE"), 1],
  ]) {
    await open({ "a.c": source });
    await perform(page, "Explore");
    await perform(page, "seen=1");
    await expect(page.locator(".execution .arrow.rf")).toHaveCount(1);
    await expect(page.locator(".execution .arrow.sw")).toHaveCount(count);
    await expect(page.locator(".execution").getByText("synchronises with")).toHaveCount(count);
  }
});

test("a run with one thread can be scaled", async ({ page, open }) => {
  await open("padded");
  await page.getByLabel("Threads").pressSequentially("1");
  await perform(page, "Run");
  await tab(page, "Scaling").click();
  await expect(page.getByRole("row")).toHaveCount(5);
});

test("the marker of a race covers no label", slow, async ({ page, open }) => {
  await recordCanvas(page);
  await open("racy-sum");
  await perform(page, "Run");
  const { texts, dots } = await painted(page);
  const labels = texts.filter(({ text }) => text.startsWith("for"));
  const markers = dots.filter(({ radius }) => radius > 4);
  expect(labels.length).toBeGreaterThan(1);
  expect(markers.length).toBeGreaterThan(1);
  const isCovered = ({ x, y, width }) =>
    markers.some((dot) => Math.abs(dot.y - y) < 10 && dot.x + dot.radius > x && dot.x - dot.radius < x + width);
  expect(labels.filter(isCovered)).toEqual([]);
});
