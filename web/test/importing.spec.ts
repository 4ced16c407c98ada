// Opening files and backups.

import { expect } from "@playwright/test";

import { test } from "./playground.ts";

test("files are read in any encoding, and a document is refused", async ({ playground, page }) => {
  await playground.choose({ "wide.lg": Buffer.from('\uFEFFprint "naïve\r\nprint 2\r\n', "utf16le") });
  await expect(playground.transcript).toHaveText("naïve\n2");
  // 打印 "你好，世界 in GBK.
  await playground.choose({ "作业.txt": Buffer.from("b4f2d3a12022c4e3bac3a3accac0bde7", "hex") });
  await expect(playground.transcript).toHaveText("你好，世界");
  await playground.choose({ "essay.docx": "PK\x03\x04\x14\0\x06\0word/document.xml" });
  await expect(playground.notices).toContainText("essay.docx cannot be opened");
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(['print "dropped'], "dropped.lg"));
    return dropped;
  });
  await playground.code.dispatchEvent("drop", { dataTransfer });
  await expect(playground.transcript).toHaveText("dropped");
});

test("a wrongly guessed encoding is corrected", async ({ playground, page }) => {
  // print "好 in GBK, which is too short for a right guess.
  await playground.choose({ "short.lg": Buffer.from("7072696e742022bac3", "hex") });
  await expect(playground.notices).toContainText("not UTF-8");
  await expect(playground.code).not.toContainText("好");
  await page.selectOption("#notices select", "UTF-8");
  await expect(playground.notices).toContainText("cannot be opened");
  await page.selectOption("#notices select", "GBK");
  await expect(playground.transcript).toHaveText("好");
  expect(await playground.stored("script")).toEqual(['short: print "好']);
});

test("a file that is opened again replaces its script, which goes to the trash", async ({ playground, page }) => {
  await playground.choose({ "lib.lg": 'print "old', "main.lg": 'load "lib.lg print "main' });
  await expect(playground.transcript).toHaveText("old\nmain");
  await page.click("#show-scripts");
  await playground.choose({ "lib.lg": 'print "new' });
  await expect(playground.scriptNames).toHaveText(["lib.lg", "main.lg"]);
  await expect(playground.notices).toContainText("Replaced: lib.lg");
  await playground.press("main.lg");
  await page.click("#run");
  await expect(playground.transcript).toHaveText("new\nmain");
  await playground.press("Undo");
  await page.click("#run");
  await expect(playground.transcript).toHaveText("old\nmain");
  expect(await playground.stored("trash")).toEqual(['lib: print "new']);
});

test("a file keeps its extension, in version 2 of the storage", async ({ playground, page }) => {
  await playground.choose({
    "main.lg": 'load "shapes.logo load "shapes.lg load "shapes load "notes.txt',
    "shapes.logo": "print 1",
    "shapes.lg": "print 2",
    "notes.txt": "print 3",
  });
  await expect(playground.transcript).toHaveText("1\n2\n2\n3");
  expect(await page.evaluate(() => Object.values<string>(localStorage))).toContain(
    '{"version":2,"name":"shapes","dialect":"logo","text":"print 1","extension":".logo"}',
  );
  await playground.reload();
  await page.click("#show-scripts");
  await playground.press("notes.txt");
  await page.selectOption("#dialect", "logo");
  const { name, bytes } = await playground.download("script");
  expect([name, bytes.toString()]).toEqual(["notes.txt", "; turtle: --logo\nprint 3"]);
});

test("all scripts are saved in one file, in version 1, and opened from it", async ({ playground, page }) => {
  await playground.choose({ "a.lg": "; a", "乙.txt": "; 乙" });
  await expect(playground.code).toHaveText("; a");
  await page.selectOption("#dialect", "xlogo");
  await page.click("#show-scripts");
  const { name, bytes } = await playground.downloadBy("#save-all");
  expect(JSON.parse(bytes.toString())).toEqual({
    version: 1,
    scripts: [
      { name: "a", dialect: "xlogo", text: "; a" },
      { name: "乙", dialect: "turtle", text: "; 乙", extension: ".txt" },
    ],
  });
  await page.evaluate(() => localStorage.clear());
  await playground.reload();
  await page.click("#show-scripts");
  await playground.choose({ [name]: bytes.subarray(0, -9) });
  await expect(playground.notices).toContainText("damaged");
  await playground.choose({ [name]: '{"version":2,"scripts":{}}' });
  await expect(playground.notices).toContainText("newer");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open-all")]);
  await chooser.setFiles({ name, mimeType: "application/json", buffer: bytes });
  await expect(playground.scriptNames).toHaveText(["a.lg", "乙.txt"]);
  await expect(page.locator("#dialect")).toHaveValue("xlogo");
});

for (const name of ["a.turtle", "a"]) {
  test(`the file ${name} replaces its script after another Logo was chosen`, async ({ playground, page }) => {
    await playground.choose({ [name]: "print 1" });
    await expect(playground.transcript).toHaveText("1");
    await page.selectOption("#dialect", "logo");
    await playground.choose({ [name]: "print 2" });
    await expect(playground.transcript).toHaveText("2");
    await expect(page.locator("#dialect")).toHaveValue("logo");
    expect(await playground.stored("script")).toEqual(["a: print 2"]);
  });
}

test("files that differ in their extension are all kept, and load prefers .lg", async ({ playground }) => {
  const files = { "a.lg": "print 1", "a.turtle": "print 2", "b.turtle": "print 3", "b.lg": "print 4" };
  await playground.choose({ "a.lg": "print 0" });
  await expect(playground.transcript).toHaveText("0");
  await playground.choose({ "a.turtle": "print 9" });
  await expect(playground.transcript).toHaveText("9");
  expect(await playground.stored("script")).toEqual(expect.arrayContaining(["a: print 0", "a: print 9"]));
  await playground.choose({ "main.lg": 'load "a load "b load "a.turtle', ...files });
  await expect(playground.transcript).toHaveText("1\n4\n2");
});

test("a file replaces the script in the open script's folder, and downloads without it", async ({
  playground,
  page,
}) => {
  await playground.choose({ "lib.lg": "; received", "main.lg": 'load "lib.lg' });
  await expect(playground.code).toContainText("load");
  const fragment = await playground.share();
  await playground.choose({ "lib.lg": "; own" });
  await expect(playground.code).toHaveText("; own");
  await playground.open(fragment);
  await expect(playground.code).toContainText("load");
  await playground.write('load "lib');
  await playground.choose({ "lib.lg": "; corrected" });
  await expect(page.locator("#name")).toHaveValue("main/lib");
  expect(await playground.stored("script")).toEqual(expect.arrayContaining(["lib: ; own", "main/lib: ; corrected"]));
  expect((await playground.download("script")).name).toBe("lib.lg");
  await playground.choose({ "week2.lg": 'load "lib.lg', "lib.lg": "print 2" });
  await expect(playground.transcript).toHaveText("2");
  expect(await playground.stored("script")).toContain("main/lib: ; corrected");
});
