// The Puzzles tab: searches, comparisons, and games by hand.

import { expect, type Page } from "@playwright/test";

import { extent, type Playground, test } from "./playground.ts";

async function setUp(page: Page, kind: string, sizes: Record<string, number>, method: string): Promise<void> {
  await page.click("#puzzle-tab");
  await page.check(`[name="kind"][value="${kind}"]`);
  for (const [name, size] of Object.entries(sizes)) await page.fill(`[name="${name}"]`, String(size));
  await page.selectOption('[name="method"]', method);
  await page.locator("#search-timeline .speed input").fill("5");
}

/** A board lies in the middle of its view. */
async function boardClicker(
  playground: Playground,
  size: number,
): Promise<(row: number, column: number) => Promise<void>> {
  const { left, right, top, bottom } = extent(await playground.picture("#board"), ([red, , blue]) => red - blue > 25);
  const along = (from: number, to: number, index: number) => from + ((to - from) * (index + 0.5)) / size;
  return (row, column) =>
    playground.page.click("#board .surface", {
      position: { x: along(left, right, column), y: along(top, bottom, row) },
    });
}

test("a search plays with its retreats, and becomes a script", async ({ playground, page }) => {
  await setUp(page, "queens", { size: 4 }, "backtrack");
  await page.click("#solve");
  await expect(page.locator("#verdict")).toContainText("Solved");
  const caption = page.locator("#search-timeline .caption");
  await expect(caption).toContainText("step 12 of 12");
  await page.locator("#search-timeline .steps").fill("3");
  await expect(caption).toContainText("Take back");
  await page.click("#to-script");
  await expect(playground.code).toContainText("queenssteps");
  await expect(playground.transcript).toContainText("solved");
});

test("clicks set the start, the end and holes", async ({ playground, page }) => {
  await setUp(page, "knight", { rows: 5, columns: 5 }, "auto");
  const click = await boardClicker(playground, 5);
  await click(0, 1);
  await page.click("#solve");
  await expect(page.locator("#verdict")).toContainText(/Impossible.*colour/);
  for (const [tool, row, column] of [
    ["end", 4, 4],
    ["hole", 0, 0],
  ] as const) {
    await page.check(`[name="tool"][value="${tool}"]`);
    await click(row, column);
  }
  await page.selectOption('[name="leaper"]', "camel");
  await page.click("#to-script");
  await expect(playground.code).toContainText("size 5 holes [[0 0]] leaper camel start 0 1 end 4 4");
});

test("a change in the middle of a search gives a fresh board", async ({ playground }) => {
  const { page } = playground;
  await setUp(page, "knight", { rows: 8 }, "warnsdorff");
  await page.click("#solve");
  await expect(page.locator("#search-timeline .caption")).toContainText("step 64");
  await page.fill('[name="rows"]', "500");
  await page.selectOption('[name="leaper"]', "camel");
  await expect(page.locator('[name="rows"]')).toHaveValue("40");
  await expect(page.locator("#verdict")).toContainText("Click the board");
  await expect(page.locator("#notices")).toBeEmpty();
});

test("methods are compared", async ({ playground, page }) => {
  await setUp(playground.page, "queens", { size: 6 }, "auto");
  await page.click("#compare");
  await expect(page.locator("#compared tr").last()).toContainText("Solved");
  await expect(page.locator("#compared tr").first()).toContainText(/backtracking\s*Solved/);
});

test("hints lead a tour by hand to its end", async ({ playground, page }) => {
  await setUp(page, "knight", { rows: 5, columns: 5 }, "auto");
  const [click, verdict] = [await boardClicker(playground, 5), page.locator("#verdict")];
  await page.click("#by-hand");
  await expect(verdict).toContainText("0 of 25");
  await click(0, 0);
  await expect(verdict).toContainText("1 of 25");
  await click(0, 1);
  await expect(verdict).toContainText("not open");
  for (let count = 2; count <= 25; count++) {
    await page.click("#hint");
    await expect(verdict).toContainText("gold");
    const gold = async () =>
      extent(await playground.picture("#board"), ([red, green, blue]) => red > 225 && green > 185 && blue < 100);
    await expect.poll(async () => (await gold()).count).toBeGreaterThan(500);
    const { left, right, top, bottom } = await gold();
    await page.click("#board .surface", { position: { x: (left + right) / 2, y: (top + bottom) / 2 } });
    await expect(verdict).toContainText(count < 25 ? `${count} of 25` : "You have done it");
    await expect.poll(async () => (await gold()).count).toBeLessThan(500);
  }
});

test("random tries end on the tour that they found, and so does their script", async ({ playground, page }) => {
  await setUp(page, "knight", { rows: 5, columns: 6 }, "random");
  await page.click("#solve");
  await expect(page.locator("#verdict")).toContainText(/Solved.*first 20,000 steps/);
  await expect(page.locator("#search-timeline .caption")).toContainText("step 20,001 of 20,001");
  await page.click("#to-script");
  await expect(playground.code).toContainText("method random");
  // Without its waits, the script is quick.
  const script = (await playground.download("script")).bytes.toString().replace(/wait (6|ifelse.*)/g, "");
  await playground.run(`${script}\nprint count boardpieces`);
  await expect(playground.transcript).toHaveText(/^solved \d+ 30\s+30$/);
});

test("every method's solution passes the page's own check", async ({ playground, page }) => {
  const compare = async () => {
    await page.click("#compare");
    await expect(page.locator("#compared tr").last()).toContainText("Solved");
    await expect(page.locator("#compared")).not.toContainText("wrong");
  };
  await setUp(page, "queens", { size: 5 }, "auto");
  const click = await boardClicker(playground, 5);
  await click(2, 1);
  await compare();
  await setUp(page, "knight", { rows: 5, columns: 5 }, "auto");
  await page.check('[name="tool"][value="hole"]');
  await click(0, 0);
  await page.check('[name="closed"]');
  await compare();
});

test("given queens that attack each other win nothing, and stay", async ({ playground, page }) => {
  await setUp(page, "queens", { size: 4 }, "auto");
  const [click, verdict] = [await boardClicker(playground, 4), page.locator("#verdict")];
  for (const column of [0, 1, 2, 3]) await click(0, column);
  await page.click("#by-hand");
  await expect(verdict).toContainText("attack each other");
  await page.click("#hint");
  await expect(verdict).toContainText("attack each other");
  await page.click("#by-hand");
  for (const column of [0, 2, 3]) await click(0, column);
  await page.click("#by-hand");
  await click(0, 1);
  await expect(verdict).toContainText("stays");
  await click(1, 3);
  await click(2, 0);
  await click(3, 2);
  await expect(verdict).toContainText("You have done it");
});

/** On three rows and columns, the eight outer squares make a closed tour. */
const RING = [0, 5, 6, 1, 8, 3, 2, 7].map((at) => [Math.floor(at / 3), at % 3] as const);

async function setUpRing(playground: Playground): ReturnType<typeof boardClicker> {
  await setUp(playground.page, "knight", { rows: 3, columns: 3 }, "auto");
  const click = await boardClicker(playground, 3);
  await playground.page.check('[name="tool"][value="hole"]');
  await click(1, 1);
  return click;
}

test("a tour by hand keeps to the set start and end", async ({ playground, page }) => {
  const [click, verdict] = [await setUpRing(playground), page.locator("#verdict")];
  await page.check('[name="tool"][value="start"]');
  await click(0, 0);
  await page.check('[name="tool"][value="end"]');
  await click(1, 2);
  await page.click("#by-hand");
  await page.click("#take-back");
  await expect(verdict).toContainText("stays");
  await click(0, 1);
  await expect(verdict).toContainText("not open");
  for (const square of RING) await click(...square);
  await expect(verdict).toContainText("wrong place");
});

test("after a closed tour is won, Hint agrees", async ({ playground, page }) => {
  const [click, verdict] = [await setUpRing(playground), page.locator("#verdict")];
  await page.check('[name="closed"]');
  await page.click("#by-hand");
  for (const square of RING.slice(0, -1)) await click(...square);
  await page.click("#hint");
  await expect(verdict).toContainText("gold");
  await click(2, 1);
  await page.click("#hint");
  await expect(page.locator("#stop-search")).toHaveAttribute("aria-disabled", "true");
  await expect(verdict).toContainText("You have done it");
});

test("no single gesture loses a game by hand or a set-up", async ({ playground, page }) => {
  const [click, verdict] = [await setUpRing(playground), page.locator("#verdict")];
  await page.click("#clear-board");
  await playground.press("Undo");
  await page.click("#by-hand");
  for (const square of RING.slice(0, 4)) await click(...square);
  await page.keyboard.press("Space");
  await expect(verdict).toContainText("4 of 8");
  await page.click("#language");
  await expect(verdict).toContainText("4 / 8");
  await page.click("#language");
  for (const wipe of [() => click(0, 0), () => page.click("#clear-board")]) {
    await wipe();
    await playground.press("Undo");
    await expect(verdict).toContainText("4 of 8");
  }
  for (const leave of [
    () => page.click("#solve"),
    () => page.click("#by-hand"),
    () => page.selectOption('[name="method"]', "random"),
  ]) {
    await leave();
    await page.click("#by-hand");
    await expect(verdict).toContainText("4 of 8");
  }
});

test("a verdict and a comparison change their language, and stay", async ({ playground }) => {
  const { page } = playground;
  await setUp(page, "queens", { size: 3 }, "auto");
  await page.click("#solve");
  await expect(page.locator("#verdict")).toContainText("Impossible");
  await page.click("#compare");
  await expect(page.locator("#compared")).not.toContainText("…");
  await page.click("#language");
  await expect(page.locator("#verdict")).toHaveText(/^无解：.*\p{sc=Han}/u);
  await expect(page.locator("#compared tr").last()).toContainText("无解");
});

test("Compare stops a search and says so, as Stop does for the comparison", async ({ playground }) => {
  const { page } = playground;
  await setUp(page, "knight", { rows: 8 }, "backtrack");
  // In one task, so that no answer can come between the clicks.
  const press = (...ids: string[]) =>
    page.evaluate((ids) => ids.forEach((id) => document.getElementById(id)?.click()), ids);
  await press("solve", "compare");
  await expect(page.locator("#verdict")).toHaveText("Stopped");
  await press("compare", "stop-search");
  await expect(page.locator("#compared tr").last()).toContainText("Stopped");
});

test("a search that tries queens on a hole is shown, and so is its script", async ({ playground, page }) => {
  await setUp(page, "queens", { size: 8 }, "random");
  const click = await boardClicker(playground, 8);
  await page.check('[name="tool"][value="hole"]');
  await click(0, 1);
  await page.click("#solve");
  await expect(page.locator("#verdict")).toContainText("Solved");
  for (let step = 1; step <= 30; step++) await page.locator("#search-timeline .steps").fill(String(step));
  await page.click("#to-script");
  const script = (await playground.download("script")).bytes.toString().replace(/wait (6|ifelse.*)/g, "");
  await playground.run(script);
  await expect(playground.transcript).toContainText("solved");
  await expect(page.locator("#verdict")).toContainText("Solved");
  await expect(playground.notices).toBeEmpty();
});

test("Undo is offered only until the next mark or move", async ({ playground, page }) => {
  const [click, undo] = [await setUpRing(playground), page.getByRole("button", { name: "Undo" })];
  const clearAndGoOn = async () => {
    await page.dblclick("#clear-board");
    await expect(undo).toBeVisible();
    await click(1, 1);
    expect(await undo.count()).toBe(0);
  };
  await clearAndGoOn();
  await click(1, 1);
  await page.click("#by-hand");
  for (const square of RING.slice(0, 3)) await click(...square);
  await clearAndGoOn();
});

test("a game of queens outlasts changes to the knight's puzzle", async ({ playground, page }) => {
  await setUp(page, "queens", { size: 8 }, "auto");
  const click = await boardClicker(playground, 8);
  await click(3, 3);
  await page.click("#by-hand");
  await click(0, 1);
  await page.check('[name="kind"][value="knight"]');
  await click(3, 3);
  await page.check('[name="closed"]');
  await page.check('[name="kind"][value="queens"]');
  await page.click("#by-hand");
  await expect(page.locator("#verdict")).toContainText("2 of 8");
});
