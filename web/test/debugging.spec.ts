// The timeline, breakpoints, picking shapes, dragging numbers, and the camera.

import { expect } from "@playwright/test";

import { extent, isInk, isRed, test } from "./playground.ts";

const SCRIPT = `to side :length
  forward :length
  right 90
end
setpensize 4
side 100
setpencolor "red
side 60
print "over`;

test("the timeline goes back and forth, with the statement, the calls and the turtle", async ({ playground, page }) => {
  await playground.run(SCRIPT);
  await expect(playground.caption).toContainText("step 10 of 10");
  await playground.seek(7);
  await expect(playground.running).toHaveText("forward :length");
  await expect(playground.calls.locator("li").first()).toContainText(/side\s+line 2\s+length 60/);
  await expect(page.locator("#pose")).toContainText(/y 100\s+heading 90/);
  await expect(playground.transcript).toBeEmpty();
  await expect.poll(() => playground.pixels(isRed)).toBe(0);
  await page.keyboard.press("F8");
  await expect(playground.running).toHaveText("right 90");
  await expect.poll(() => playground.pixels(isRed)).toBeGreaterThan(100);
  await playground.seek(3);
  await page.keyboard.press("F7");
  await expect(playground.running).toHaveText("side 100");
  await page.keyboard.press("F10");
  await expect(playground.running).toHaveText('setpencolor "red');
});

test("a changed variable is marked", async ({ playground, page }) => {
  await playground.run('make "a 1 make "b 2\nmake "a 3\nprint :a');
  await expect(playground.caption).toContainText("step 5 of 5");
  await playground.seek(3);
  await page.keyboard.press("F8");
  await expect(playground.calls.locator("mark")).toHaveText(["a 3"]);
});

test("a breakpoint holds the run, and the prompt sees the locals", async ({ playground, page }) => {
  await playground.run(SCRIPT);
  await page.locator(".cm-lineNumbers").getByText("3", { exact: true }).click();
  await page.click("#run");
  await expect(playground.running).toHaveText("right 90");
  await playground.enter("print :length + 1");
  await expect(playground.transcript).toContainText("101");
  await playground.reaches("paused");
  await page.click("#run-timeline .toggle");
  await expect(playground.calls).toContainText("length 60");
  await page.click("#run-timeline .toggle");
  await playground.reaches("done");
});

test("a slow or mistaken entry leaves a paused run where it is", async ({ playground, page }) => {
  await playground.start('pause\nprint "after');
  await playground.reaches("paused");
  await playground.enter("repeat 1000000 [right 0] print :unset");
  await expect(playground.transcript).toContainText("has no value");
  await playground.enter("print 6 * 7");
  await expect(playground.transcript).toContainText("42");
  await playground.reaches("paused");
  await expect(playground.transcript).not.toContainText("after");
  await page.click("#run-timeline .toggle");
  await playground.reaches("done");
});

test("a click on a stroke goes to the moment that drew it", async ({ playground }) => {
  await playground.run(SCRIPT);
  const { left, right, top, bottom } = extent(await playground.picture(), isRed);
  await playground.surface.click({ position: { x: (left + right) / 2, y: (top + bottom) / 2 } });
  await expect(playground.running).toHaveText("forward :length");
  await expect(playground.calls).toContainText("length 60");
});

test("a click on a cell or a piece does too", async ({ playground }) => {
  await playground.run("setfloor 5 5\n2\nforward 2 right 90\nforward 4", "turtle");
  await playground.picture();
  await playground.surface.click();
  await expect(playground.running).toHaveText("forward 4");
  await playground.run('drawboard 3\nputpiece [1 1] "queen\nputpiece [0 0] "rook');
  await playground.picture();
  await playground.surface.click();
  await expect(playground.running).toHaveText('putpiece [1 1] "queen');
});

test("pointing at a line lights up what it drew", async ({ playground, page }) => {
  await playground.run(SCRIPT);
  await expect(playground.caption).toContainText("step 10");
  // A stroke has two ends.
  for (const [line, ends] of [
    [1, 4],
    [4, 0],
    [7, 2],
  ] as const) {
    await page
      .locator(".cm-line")
      .nth(line)
      .hover({ position: { x: 400, y: 8 } });
    await expect(playground.surface).toHaveAttribute("data-highlights", String(ends));
  }
});

test("the picture follows a number that is dragged, and one undo takes it back", async ({ playground, page }) => {
  await playground.run("forward 100 right 90\nforward 20");
  const width = async () => {
    const { left, right, top, bottom } = extent(await playground.picture(), isInk);
    return (right - left) / (bottom - top);
  };
  await page.getByText("20", { exact: true }).hover();
  const { x = 0, y = 0 } = (await page.getByText("20", { exact: true }).boundingBox()) ?? {};
  await page.mouse.down();
  await page.mouse.move(x + 130, y + 5, { steps: 10 });
  await expect(playground.code).toContainText(/forward (49|50)$/);
  await expect.poll(width).toBeCloseTo(0.5, 1);
  await page.mouse.up();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.code).toContainText(/forward 20$/);
});

test("the turtle is seen on its way, unless motion is to be reduced", async ({ playground, page }) => {
  // The page takes the samples, one for each frame of the screen, since a busy test would miss most of them.
  const places = () =>
    page.locator("#picture .overlay").evaluate(async (canvas: HTMLCanvasElement) => {
      const seen = new Set<string>();
      document.getElementById("run")?.click();
      while (!document.querySelector('[data-status="done"]')) {
        seen.add(canvas.toDataURL());
        await new Promise(requestAnimationFrame);
      }
      return seen.size;
    });
  await playground.start("forward 150", "logo", "crawl");
  await playground.reaches("done");
  await expect.poll(places).toBeGreaterThan(8);
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await places()).toBeLessThanOrEqual(8);
});

test("the view is fitted to this run alone, although the last was still going", async ({ playground, page }) => {
  const box = async () => extent(await playground.picture(), isInk);
  await playground.start("forward 1000 print 1 forever [right 1]");
  await expect(playground.transcript).toHaveText("1");
  await playground.run("repeat 4 [forward 50 right 90]");
  const fitted = await box();
  await page.click("#picture .fit");
  expect(await box()).toEqual(fitted);
});

test("the view zooms, pans and fits", async ({ playground, page }) => {
  await playground.run("repeat 4 [forward 50 right 90]");
  const box = async () => extent(await playground.picture(), isInk);
  const fitted = await box();
  await page.click("#picture .smaller");
  await expect.poll(async () => (await box()).left).toBeGreaterThan(fitted.left + 10);
  await playground.surface.press("Shift+ArrowRight");
  await expect.poll(async () => (await box()).left).toBeLessThan(fitted.left - 10);
  await page.click("#picture .fit");
  await expect.poll(box).toEqual(fitted);
});
