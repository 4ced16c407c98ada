// The canvas, compared with the library's own PNG.

import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";
import { PNG } from "pngjs";

import { type Color, colorAt, extent, test } from "./playground.ts";

const CELLS = 24;

/** The mean colour of each cell of a grid over what is drawn, which does not depend on the scale. */
function cellMeans(image: PNG, background: Color): number[] {
  const differs = (color: Color) => color.some((part, index) => Math.abs(part - (background[index] ?? 0)) > 12);
  const { left, top, right, bottom } = extent(image, differs);
  const [sums, counts] = [new Array<number>(3 * CELLS * CELLS).fill(0), new Array<number>(CELLS * CELLS).fill(0)];
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const cell =
        Math.floor((CELLS * (y - top)) / (bottom - top + 1)) * CELLS +
        Math.floor((CELLS * (x - left)) / (right - left + 1));
      colorAt(image, x, y).forEach((part, index) => (sums[3 * cell + index] = (sums[3 * cell + index] ?? 0) + part));
      counts[cell] = (counts[cell] ?? 0) + 1;
    }
  }
  return sums.map((sum, index) => sum / (counts[Math.floor(index / 3)] ?? 1));
}

const gallery = (name: string) => readFileSync(new URL(`../../programs/gallery/${name}`, import.meta.url), "utf8");
const SCRIPTS = {
  "fills and arcs": gallery("scene.lg"),
  "a fractal": gallery("sierpinski.lg"),
  "a board": `setcanvas hideturtle knight 6`,
  "a Chinese label": `setlabelheight 90 label "一川口十`,
  "labels, erasing and reversing": `setpensize 20 setpencolor "blue repeat 4 [forward 200 right 90] right 30
    setlabelheight 40 setpencolor "red label "Turtle penerase forward 260 penreverse right 120 forward 200 penpaint arc 200 60`,
};

for (const [name, script] of Object.entries(SCRIPTS)) {
  test(`the picture agrees with the PNG: ${name}`, async ({ playground }) => {
    await playground.run(script + "\nhideturtle");
    const png = PNG.sync.read((await playground.download("png")).bytes);
    const saved = cellMeans(png, colorAt(png, 0, 0));
    // Labels are painted again when their font has arrived.
    await expect(async () => {
      const shown = cellMeans(await playground.picture(), colorAt(png, 0, 0));
      const gaps = shown.map((part, index) => Math.abs(part - (saved[index] ?? 0)));
      expect(gaps.reduce((sum, gap) => sum + gap) / gaps.length).toBeLessThan(5);
      expect(Math.max(...gaps)).toBeLessThan(60);
    }).toPass({ timeout: 60_000 });
  });
}

test("a Chinese label has the browser's letters in every kind of picture", async ({ playground }) => {
  await playground.run('label "你好 savepict "own.png');
  await playground.download("png");
  await playground.download("gif");
  // The library warns of each character that it draws as a box.
  await playground.enter('print "end');
  await expect(playground.transcript).toContainText(/end.*end/s);
  await expect(playground.transcript).not.toContainText("U+");
});

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 2 });

  test("the canvas has every pixel", async ({ playground }) => {
    await playground.run("forward 10");
    expect((await playground.picture()).width).toBe(
      2 * (await playground.surface.evaluate((surface) => surface.clientWidth)),
    );
  });
});
