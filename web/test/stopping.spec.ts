// Stopping a run, also inside a solver, without losing its picture or workspace.

import { expect } from "@playwright/test";

import { isInk, test } from "./playground.ts";

for (const [what, endless] of [
  ["a loop", "forever [right 1]"],
  ["a solver", "print queenscount 24"],
  ["a solver after another", "ignore queenscount 16 print queenscount 24"],
  ["a solver after long work", "repeat 300000 [right 0] print queenscount 24"],
  ["a wait", "wait 1000000"],
  ["a flood of text", 'forever [print "again]'],
] as const) {
  test(`Stop ends ${what}, and keeps the picture and the workspace`, async ({ playground, page }) => {
    await playground.start(`make "kept 4321 forward 100 print "started\n${endless}`);
    await expect(playground.transcript).toContainText(/started|again/);
    await page.click("#stop");
    await playground.reaches("stopped");
    await playground.enter("print :kept + 1");
    await expect(playground.transcript).toContainText("4322");
    await expect.poll(() => playground.pixels(isInk)).toBeGreaterThan(100);
  });
}

for (const speed of ["crawl", "instant"] as const) {
  test(`a run that is stopped in a solver has a timeline up to there, at ${speed}`, async ({ playground, page }) => {
    await playground.start('make "n queenscount 16\nprint :n\nprint queenscount 24\nprint "after', "logo", speed);
    await expect(playground.transcript).toContainText("14772512");
    if (speed === "crawl") await expect(playground.running).toHaveText("print queenscount 24");
    await expect(playground.caption).toContainText("step 3 of");
    await page.click("#stop");
    await playground.enter("print :n + 1");
    await expect(playground.transcript).toContainText(/14772512.*14772513/s);
    await page.keyboard.press("F7");
    await expect(playground.caption).toContainText("step 5 of 6");
    await playground.seek(4);
    await playground.seek(2);
    await expect(playground.running).toHaveText("print :n");
    await playground.seek(6);
    await expect(playground.transcript).toContainText(/14772512.*14772513/s);
    await expect(playground.transcript).not.toContainText("after");
  });
}

test("a solver pauses, lets the prompt look, and goes on where it was", async ({ playground, page }) => {
  await playground.start('make "n 17\nprint queenscount :n\nprint "after');
  await expect(playground.caption).toContainText("step 2 of");
  await page.click("#run-timeline .toggle");
  await playground.reaches("paused");
  await playground.enter("print :n");
  await expect(playground.transcript).toContainText(/print :n\s*17/);
  await page.keyboard.press("F8");
  await expect(playground.running).toHaveText('print "after', { timeout: 60_000 });
  await expect(playground.transcript).toContainText("95815104");
});

test("no worker is ended or started to stop a solver", async ({ playground, page }) => {
  await playground.start("print queenscount 24");
  await expect(playground.caption).toContainText("step 1 of");
  const closed: unknown[] = [];
  for (const worker of page.workers()) worker.on("close", () => closed.push(worker));
  await page.click("#stop");
  await playground.enter("print 6 * 7");
  await expect(playground.transcript).toContainText("42");
  expect(closed).toEqual([]);
});

test("a run that was stopped is never done", async ({ playground, page }) => {
  await playground.start('print "started\nprint queenscount 24');
  await expect(playground.transcript).toContainText("started");
  await page.click("#stop");
  await page.keyboard.press("F7");
  await playground.reaches("paused");
  await page.click("#run-timeline .toggle");
  await playground.reaches("stopped");
});

test("a solver at the prompt can be stopped", async ({ playground, page }) => {
  await playground.run('make "kept 4321');
  await playground.enter("print queenscount 24");
  await playground.reaches("running");
  await page.click("#stop");
  await playground.enter("print :kept + 1");
  await expect(playground.transcript).toContainText("4322");
});

test("a solver does not leave the last run's picture standing", async ({ playground }) => {
  await playground.run('make "old 1 forward 100');
  await playground.start("print queenscount 24");
  await expect(playground.calls).not.toContainText("old");
  await expect.poll(() => playground.pixels(isInk)).toBe(0);
});

for (const speed of ["crawl", "instant"] as const) {
  test(`going back does not wait for a solver, at ${speed}`, async ({ playground, page }) => {
    await playground.start('make "a 1\nprint "started\nprint queenscount 24', "logo", speed);
    await expect(playground.transcript).toContainText("started");
    await expect(playground.caption).toContainText("step 3 of");
    await page.keyboard.press("F7");
    await playground.reaches("paused");
    await playground.seek(2);
    await expect(playground.running).toHaveText('print "started');
  });
}

test("Stop ends an endless entry at a pause", async ({ playground, page }) => {
  await playground.start('make "kept 4321 pause print "after');
  await playground.reaches("paused");
  await playground.enter("forever [right 1]");
  await expect(playground.transcript).toContainText("forever");
  await page.click("#stop");
  await playground.enter("print :kept + 1");
  await expect(playground.transcript).toContainText("4322");
  await expect(playground.transcript).not.toContainText("after");
});

test("runaway recursion ends in an error, and the next run works", async ({ playground }) => {
  await playground.run("to f :n output 1 + f :n end print f 1", "logo", "failed");
  await playground.run("print 6 * 7");
  await expect(playground.transcript).toHaveText("42");
});
