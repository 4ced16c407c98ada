// Stored scripts: reloads, several tabs, the trash, and storage that is full or blocked.

import { expect } from "@playwright/test";

import { Playground, test } from "./playground.ts";

test("scripts survive a reload, a second tab, a runaway and an example", async ({ playground, page, context }) => {
  await playground.start("forever [right 1] ; mine");
  await page.fill("#name", "first");
  await page.press("#name", "Enter");
  await playground.reload();
  await expect(playground.code).toContainText("mine");
  await playground.reaches("paused");
  const other = new Playground(await context.newPage());
  await other.open();
  await other.write("; changed there");
  await expect(playground.code).toHaveText("; changed there");
  await page.click("#show-gallery");
  await page.getByRole("button", { name: "Dragon curve" }).click();
  await playground.write("; second");
  await playground.open("#src=print%201");
  await expect(playground.transcript).toHaveText("1");
  await page.click("#show-scripts");
  await expect(page.locator("#script-list li button:first-child")).toHaveText(["dragon.lg", "first.lg"]);
  await page.getByRole("button", { name: "first.lg", exact: true }).click();
  await expect(playground.code).toHaveText("; changed there");
});

test("version 1 of the storage is read and written", async ({ playground, page }) => {
  await page.evaluate(() => {
    localStorage.setItem("turtle:script:7", '{"version":1,"name":"old","dialect":"xlogo","text":"print 7"}');
    localStorage.setItem("turtle:preferences", '{"version":1,"language":"zh","theme":"dark","speed":5,"script":"7"}');
    // A new tab has no script of its own.
    history.replaceState(null, "");
  });
  await playground.reload();
  await expect(playground.code).toHaveText("print 7");
  await expect(page.locator("#dialect")).toHaveValue("xlogo");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await playground.write("print 8");
  await page.click("#language");
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual({
    "turtle:script:7": '{"version":1,"name":"old","dialect":"xlogo","text":"print 8"}',
    "turtle:preferences": '{"version":1,"language":"en","theme":"dark","speed":5,"script":"7"}',
  });
});

test("full storage is said so, and a replaced script stays stored", async ({ playground, page }) => {
  const old = "; " + "old ".repeat(20);
  await playground.choose({ "lib.lg": old });
  await expect(playground.code).toContainText("old");
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller one may still fit.
      }
    }
  });
  await playground.write(old + "long ".repeat(20));
  await expect(page.locator("#notices")).toContainText("storage is full");
  await playground.choose({ "lib.lg": "; new" });
  await expect(playground.code).toHaveText("; new");
  expect(await playground.stored("script")).toEqual([`lib: ${old}`]);
});

test("blocked storage is said so, and the page still runs", async ({ playground, page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await playground.reload();
  await playground.run("print 42");
  await expect(page.locator("#notices")).toContainText("does not let the page keep");
});

test("a double-click deletes one script, which Undo restores once, also after Share", async ({ playground, page }) => {
  await playground.choose({ "a.lg": "; a", "b.lg": "; b", "c.lg": "; c" });
  await page.click("#show-scripts");
  await page.getByRole("button", { name: "Delete a.lg" }).dblclick();
  await expect(playground.scriptNames).toHaveText(["b.lg", "c.lg"]);
  await playground.share();
  await playground.press("Undo");
  await expect(playground.scriptNames).toHaveText(["a.lg", "b.lg", "c.lg"]);
  await expect(page.getByRole("button", { name: "Undo" })).toHaveCount(0);
});

test("Undo never overwrites newer text", async ({ playground, page }) => {
  await playground.choose({ "a.lg": "; old" });
  await page.click("#show-scripts");
  await playground.press("Delete a.lg");
  await playground.write("; new");
  await playground.press("Undo");
  expect(await playground.stored("script")).toEqual(["a-2: ; old", "a: ; new"]);
});

test("the trash outlasts a reload, in version 1, and is emptied only after a question", async ({
  playground,
  page,
}) => {
  await playground.choose({ "a.lg": "; a" });
  await page.click("#show-scripts");
  await playground.press("Delete a.lg");
  const [[key, json] = []] = await page.evaluate(() =>
    Object.entries(localStorage).filter(([key]) => /trash/.test(key)),
  );
  expect(key).toMatch(/^turtle:trash:\d{13}-\w+$/);
  expect(json).toBe('{"version":1,"name":"a","dialect":"logo","text":"; a"}');
  await playground.reload();
  await page.click("#show-scripts");
  await page.click("#trash summary");
  page.once("dialog", (dialog) => void dialog.dismiss());
  await page.click("#empty-trash");
  await playground.press("Restore a.lg");
  await playground.press("Delete a.lg");
  page.once("dialog", (dialog) => void dialog.accept());
  await page.click("#empty-trash");
  await expect(page.locator("#trash")).toBeHidden();
  expect(await playground.stored("trash")).toEqual([]);
});

test("a text that this tab has not heard of goes to the trash when it is overwritten", async ({ playground, page }) => {
  await playground.write("; first");
  // A tab gets no event for its own writing.
  await page.evaluate(() => {
    for (const [key, json] of Object.entries<string>(localStorage))
      localStorage.setItem(key, json.replace("; first", "; unheard"));
  });
  await playground.write("; second");
  expect(await playground.stored("script")).toEqual(["flower: ; second"]);
  expect(await playground.stored("trash")).toEqual(["flower: ; unheard"]);
});

test("each tab reloads its own script or example", async ({ playground, page, context }) => {
  await playground.write("; first tab");
  const other = new Playground(await context.newPage());
  await other.open();
  await other.choose({ "other.lg": "; second tab" });
  await expect(other.code).toHaveText("; second tab");
  await playground.reload();
  await expect(playground.code).toHaveText("; first tab");
  expect(await page.evaluate(() => history.state as unknown)).toEqual({
    version: 1,
    id: expect.any(String) as unknown,
  });
  await playground.open("#src=print%201");
  await expect(playground.code).toHaveText("print 1");
  await page.click("#show-tutorial");
  await page.locator("#lessons .try").first().click();
  const example = await playground.code.textContent();
  await playground.reload();
  await expect(playground.code).toHaveText(example ?? "");
  expect(await page.evaluate(() => history.state as unknown)).toMatchObject({ version: 1, draft: { name: "example" } });
});

test("the page asks for persistent storage once there is work, and says that it may be cleared", async ({
  playground,
  page,
}) => {
  await page.addInitScript(() => {
    navigator.storage.persist = () => Promise.resolve(document.body.toggleAttribute("data-asked"));
  });
  await playground.reload();
  await page.click("#show-scripts");
  await expect(page.locator("#scripts-section")).toContainText("The browser may clear them");
  await expect(page.locator("body")).not.toHaveAttribute("data-asked");
  await playground.write("; one");
  await playground.write("; two");
  await expect(page.locator("body")).toHaveAttribute("data-asked");
});

test("a tab that was left on the first example reloads it", async ({ playground, context }) => {
  const example = await playground.code.textContent();
  const other = new Playground(await context.newPage());
  await other.open();
  await other.write("; second tab");
  await playground.reload();
  await expect(playground.code).toHaveText(example ?? "");
  await playground.reaches("done");
});

test("a deleted script that the trash has no room for holds back no other", async ({ playground, page }) => {
  await playground.choose({ "a.lg": "; a", "huge.lg": `; ${"x".repeat(998)}\n`.repeat(6000) });
  await expect(playground.notices).toContainText("storage is full");
  await page.click("#show-scripts");
  await playground.press("Delete huge.lg");
  await playground.write("; later");
  expect(await playground.stored("script")).toEqual(["a: ; later"]);
});

test("a typed name keeps all its parts in a download, and has one extension", async ({ playground, page }) => {
  for (const [typed, file] of [
    ["作业 12/31", "作业 12-31.lg"],
    ["12/12", "12-12.lg"],
    ["shapes.lg", "shapes.lg"],
    ["part 1.2", "part 1.2.lg"],
    ["shapes.logo", "shapes.logo"],
  ] as const) {
    await page.fill("#name", typed);
    await page.press("#name", "Enter");
    expect((await playground.download("script")).name).toBe(file);
  }
});

test("on a phone, notices cover no part of the list of scripts", async ({ playground, page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await playground.choose({ "short.lg": Buffer.from("7072696e742022bac3", "hex"), "essay.docx": "PK\x03\x04\x14\0" });
  await expect(page.locator(".notice")).toHaveCount(2);
  const expectNoticesBelow = async (selector: string) => {
    const [part, notices] = [await page.locator(selector).boundingBox(), await playground.notices.boundingBox()];
    expect(notices?.y).toBeGreaterThanOrEqual((part?.y ?? NaN) + (part?.height ?? NaN));
  };
  await expectNoticesBelow("#show-scripts");
  await page.click("#show-scripts");
  await expectNoticesBelow("#sidebar");
  await playground.press("Delete short.lg");
  await expect(page.getByRole("button", { name: "Undo" })).toBeInViewport();
});
