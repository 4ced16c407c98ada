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
    await playground.entersSolver();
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

test("Stop on the way back through a solver keeps the workspace and the timeline", async ({ playground, page }) => {
  await playground.run('print "before\nmake "n queenscount 17\nprint :n');
  // The page presses the buttons itself, since a busy test could come too late for the solver.
  await page.evaluate(async () => {
    document.querySelector<HTMLElement>("#run-timeline .back")?.click();
    while (!document.querySelector('[data-status="seeking"][data-blocked]')) await new Promise(requestAnimationFrame);
    document.getElementById("stop")?.click();
  });
  await playground.enter("print :n + 1");
  await expect(playground.transcript).toContainText(/before\s+95815104.*95815105/s);
  await page.keyboard.press("F7");
  await expect(playground.caption).toContainText("step 5 of 6");
});

test("Stop loses nothing while a plain run is repeated for a pause", async ({ playground, page }) => {
  await playground.start('repeat 3000000 [make "n repcount]\nprint "counted\nforever [make "n :n + 1]');
  await expect(playground.transcript).toContainText("counted");
  await page.click("#run-timeline .toggle");
  await page.click("#stop");
  await playground.enter("print :n > 3000000");
  await expect(playground.transcript).toContainText(/counted.*true/s);
});

test("a solver that cannot pause says so, and a run that was stopped is never done", async ({ playground, page }) => {
  await playground.start('print "started\nprint queenscount 24');
  await expect(playground.transcript).toContainText("started");
  await playground.entersSolver();
  await page.click("#run-timeline .toggle");
  await playground.reaches("busy");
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
  await expect(playground.calls).toBeEmpty();
  await expect.poll(() => playground.pixels(isInk)).toBe(0);
});

for (const speed of ["crawl", "instant"] as const) {
  test(`going back does not wait for a solver, at ${speed}`, async ({ playground, page }) => {
    await playground.start('make "a 1\nprint "started\nprint queenscount 24', "logo", speed);
    await expect(playground.transcript).toContainText("started");
    await playground.entersSolver();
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
