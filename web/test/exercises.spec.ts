// Exercises: what a pupil sees, and a course from the teacher's first exercise to the class's marks.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { crc32, inflateSync } from "node:zlib";

import { type Browser, expect } from "@playwright/test";

import { PAGE_URL, turtle } from "./browser.ts";
import { Classroom, handIn, shippedCourse } from "./courses.ts";
import { generator, Playground, SPEEDS, test } from "./playground.ts";

const POLYGON = readFileSync(new URL("../../tests/language/exercises/polygon.md", import.meta.url), "utf8");
const RIGHT_POLYGON = "to polygon :n :s\nrepeat :n [fd :s rt 360 / :n]\nend";

/** A pupil's own browser, at an address that the teacher has given out. */
async function pupilAt(browser: Browser, address: string, locale = "en-GB"): Promise<Classroom> {
  const playground = new Playground(await browser.newPage({ locale }));
  await playground.page.goto(address);
  await expect(playground.page.locator("#check")).toBeVisible();
  await playground.page.locator("#run-timeline .speed input").fill(SPEEDS.instant);
  return new Classroom(playground);
}

/** A zip without compression. */
function zip(files: Record<string, string | Buffer>): Buffer {
  const words = (...numbers: number[]) => Buffer.from(new Uint16Array(numbers).buffer);
  const longs = (...numbers: number[]) => Buffer.from(new Uint32Array(numbers).buffer);
  let [entries, directory] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [name, data] of Object.entries(files).map((parts) => parts.map((part) => Buffer.from(part)))) {
    if (!name || !data) continue;
    const sizes = longs(crc32(data), data.length, data.length);
    const header = Buffer.concat([words(20, 0x800, 0, 0, 33), sizes, words(name.length, 0)]);
    const place = Buffer.concat([words(0, 0, 0), longs(0, entries.length)]);
    directory = Buffer.concat([directory, longs(0x02014b50), words(20), header, place, name]);
    entries = Buffer.concat([entries, longs(0x04034b50), header, name, data]);
  }
  const count = Object.keys(files).length;
  const end = [longs(0x06054b50), words(0, 0, count, count), longs(directory.length, entries.length), words(0)];
  return Buffer.concat([entries, directory, ...end]);
}

for (const [name, locale] of [
  ["first-steps", "en-GB"],
  ["textbook.zh-CN", "zh-CN"],
] as const) {
  test(`${name} is set, worked, handed in and marked as by turtle grade`, async ({ playground, browser }, info) => {
    test.slow();
    const [{ text, exercises }, teacher] = [shippedCourse(name), new Classroom(playground)];
    await playground.choose({ [`${name}.md`]: text });
    await expect(teacher.title).toContainText(`1/${exercises.length}`);
    await teacher.showTools();
    const handout = await playground.downloadBy("#give-page");
    expect(handout.bytes.toString()).not.toMatch(/```\w+ solution/);
    writeFileSync(info.outputPath("handout.html"), handout.bytes);

    const pupil = await pupilAt(browser, pathToFileURL(info.outputPath("handout.html")).href, locale);
    for (const [index, { title, solution }] of exercises.entries()) {
      await expect(pupil.title).toContainText(title);
      await pupil.answer(solution, "right");
      if (index + 1 < exercises.length) await pupil.result.locator("button").click();
    }
    const own = await pupil.handIn("王小明");
    const folder = name.replace(".zh-CN", "");
    const [first = "", second = "", third = ""] = exercises.map(({ id }) => id);
    const slips = { [first]: "forward 3", [second]: "foward 5", [third]: "forever [right 90]" };
    const archive = zip({
      [own.name]: own.bytes,
      "ada.json": handIn("=Ada", folder, slips),
      "cy.json": '{"turtle-answers":',
    });

    await teacher.mark({ "class.zip": archive });
    const rows = await teacher.marks();
    expect(rows).toContainEqual(["王小明", String(exercises.length), ...exercises.map(() => "✓")]);
    expect(rows.find(([name]) => name === "=Ada")?.slice(3, 6)).toEqual(["error", "limit", "–"]);
    expect(rows.find(([name]) => name === "cy.json")?.slice(1, 3)).toEqual(["0", "error"]);
    writeFileSync(info.outputPath("class.zip"), archive);
    const [course, csv] = [`programs/courses/${name}.md`, info.outputPath("marks.csv")];
    turtle("--lang", "en", "grade", course, info.outputPath("class.zip"), "-o", csv);
    const native = readFileSync(csv, "utf8").replaceAll(info.outputPath("class.zip"), "class.zip");
    expect((await playground.downloadBy("#download-marks")).bytes.toString()).toBe(native);
  });
}

test("a pupil gets a ghost, hints one at a time, and the moment of the first wrong move", async ({
  playground,
  page,
}) => {
  const pupil = new Classroom(playground);
  await playground.press("First steps");
  await pupil.showExercises();
  await page.locator("#exercise-list button", { hasText: "The letter T" }).click();
  await expect(pupil.title).toContainText("The letter T");
  const ghost = page.locator("#picture .ghost");
  const hasInk = (canvas: HTMLCanvasElement) =>
    canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  await expect.poll(() => ghost.evaluate(hasInk)).toBe(true);
  for (const count of [1, 2]) {
    await page.click("#next-hint");
    await expect(page.locator("#hints li")).toHaveCount(count);
  }
  await pupil.answer("forward 100\nright 80\nforward 40", "wrong");
  await expect(pupil.result).toContainText("your first side is right; then line 2 turns 80, not 90");
  await playground.press("Show me");
  await expect(playground.running).toHaveText("right 80");
  await playground.write("fd 100 lt 90 fd 40 bk 80");
  await expect(pupil.result).toHaveClass("outdated");
  await page.click("#check");
  await expect(page.locator("#solved")).toHaveText("1 of 24 solved");
  await playground.reload();
  await expect(playground.code).toHaveText("fd 100 lt 90 fd 40 bk 80");
  await expect(page.locator("#dots .solved")).toHaveCount(1);
  await page.click("#show-gallery");
  await page.locator("#gallery-section button").first().click();
  await expect(page.locator("#check")).toBeHidden();
  await expect(ghost).toBeHidden();
});

test("a teacher makes an exercise of the script on screen, and its link holds no solution", async ({
  playground,
  page,
  browser,
}) => {
  const teacher = new Classroom(playground);
  await playground.run("to polygon :corners :secret\nrepeat :corners [fd :secret rt 360 / :corners]\nend");
  await teacher.showTools();
  await page.click("#make-exercise");
  await page.fill('#maker [name="title"]', "<b>Polygons</b>");
  await page.fill('#maker [name="task"]', "Write `polygon`. <img src=x onerror=alert(1)>");
  await page.fill('#maker [name="course"]', "7B");
  await page.fill('#maker [name="tests"]', "polygon 3 50\npolgon 5 40");
  await page.click("#maker .primary");
  await expect(page.locator("#maker .refusal")).toContainText("polgon");
  await page.fill('#maker [name="tests"]', "polygon 3 50\npolygon 5 40");
  await page.click("#maker .primary");
  await expect(teacher.title).toHaveText("1/1 <b>Polygons</b>");
  await page.click("#give-link");
  const { hash } = new URL(await page.inputValue("#notices input"));
  expect(inflateSync(Buffer.from(hash.slice(4, -4), "base64url")).toString()).not.toContain("secret");

  const pupil = await pupilAt(browser, PAGE_URL + hash);
  await expect(pupil.playground.page.locator("#task-text")).toContainText("<img src=x onerror=alert(1)>");
  await pupil.answer("to polygon :n :s\nrepeat 3 [fd 50 rt 120]\nend", "wrong");
  await expect(pupil.result).toContainText("polygon 5 40");
  await pupil.answer(RIGHT_POLYGON, "right");
  await pupil.playground.reload();
  await expect(pupil.playground.code).toContainText("360 / :n");
  const { name, bytes } = await pupil.handIn("Ada");
  await playground.choose({ [name]: bytes });
  expect((await teacher.marks())[0]?.slice(0, 3)).toEqual(["Ada", "1", "✓"]);
  await page.click("#marks-table td button");
  await expect(page.locator("#answer .listing")).toContainText("360 / :n");
  await expect(page.locator("#answer img").first()).toBeVisible();
});

test("a course with a mistake opens in the editor, with the mistake's line", async ({ playground, page }) => {
  await playground.choose({ "shapes.md": POLYGON.replace("```rules", "```rulez") });
  await expect(page.locator("#course-editor .refusal")).toContainText(/shapes\.md:\d+/);
  await page.fill("#course-text", POLYGON);
  await page.click("#course-editor .primary");
  await expect(page.locator("#task-title")).toContainText("Any polygon");
  await new Classroom(playground).answer(RIGHT_POLYGON, "right");
});

const LINE = "# A\n```logo solution\nfd 10\n```\n";
const TWO_LINES = `${LINE.replace("10", "20")}${LINE.replace("A", "B")}`;

async function handedIn(pupil: Classroom, name: string): Promise<string[]> {
  const file = JSON.parse((await pupil.handIn(name)).bytes.toString()) as { answers: Record<string, string>[] };
  return file.answers.map(({ exercise, code }) => `${exercise}: ${code}`).sort();
}

test("a changed course is announced and checked anew, and no answer drops out", async ({ playground, page }) => {
  const pupil = new Classroom(playground);
  await playground.choose({ "wk.md": TWO_LINES });
  await expect(pupil.title).toHaveText("1/2 A");
  await page.click("#next-exercise");
  await pupil.answer("fd 10", "right");
  await page.click("#previous-exercise");
  await pupil.answer("fd 20", "right");
  await playground.choose({ "wk.md": LINE });
  await expect(playground.notices).toContainText("Replaced: wk");
  await expect(pupil.title).toHaveText("1/1 A");
  await expect(pupil.result).toBeEmpty();
  expect(await handedIn(pupil, "Ann")).toEqual(["A: fd 20", "B: fd 10"]);
});

test("a page that is replaced on the disk brings its course, and the teacher marks by the newest", async ({
  playground,
  page,
  browser,
}, info) => {
  const [teacher, path] = [new Classroom(playground), info.outputPath("wk.html")];
  const giveOut = async (text: string, title: string) => {
    await playground.choose({ "wk.md": text });
    await expect(teacher.title).toHaveText(title);
    await teacher.showTools();
    writeFileSync(path, (await playground.downloadBy("#give-page")).bytes);
  };
  await giveOut(LINE, "1/1 A");
  const old = readFileSync(path);
  const pupil = await pupilAt(browser, pathToFileURL(path).href);
  await pupil.answer("fd 20", "wrong");
  await giveOut(TWO_LINES, "1/2 A");
  await pupil.playground.reload();
  await expect(pupil.title).toHaveText("1/2 A");
  await expect(pupil.playground.code).toHaveText("fd 20");
  writeFileSync(path, old);
  await pupil.playground.reload();
  await expect(pupil.title).toHaveText("1/2 A");
  await page.goto(pathToFileURL(path).href);
  await expect(teacher.title).toHaveText("1/1 A");
  await teacher.mark({ "ann.json": (await pupil.handIn("Ann")).bytes });
  expect(await teacher.marks()).toEqual([["Ann", "1", "✓", "–"]]);
});

test("on a shared computer, no pupil hands in another's work", async ({ playground, page, context }) => {
  const [first, other] = [new Classroom(playground), new Playground(await context.newPage())];
  await playground.press("First steps");
  await expect(first.title).toContainText("1/24");
  await first.answer("fd 100", "right");
  await page.click("#next-exercise");
  await first.answer("fd 2", "wrong");
  await first.handIn("Ann");
  const bobs = Buffer.from(handIn("Bob", "first-steps", { line: "fd 7" }));
  await other.open();
  await expect(other.code).toHaveText("fd 2");
  await page.fill("#pupil", "Bob");
  const question = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.message()));
  await page.click("#hand-in button");
  expect(await question).toContain("“Ann”");
  page.once("dialog", (dialog) => void dialog.accept());
  await page.setInputFiles("#answers-file", { name: "bob.json", mimeType: "", buffer: bobs });
  await expect(other.page.locator("#pupil")).toHaveValue("Bob");
  await expect(other.code).toHaveText("forward 100");
  expect(await handedIn(first, "Bob")).toEqual(["line: fd 7"]);

  await expect(playground.code).toHaveText("fd 7");
  await page.click("#start-again");
  await page.click("#show-scripts");
  await page.click("#trash summary");
  await page.locator("#trash li button").first().click();
  await expect(playground.code).toHaveText("fd 7");
  expect(await handedIn(first, "Bob")).toEqual(["line: fd 7"]);
});

test("a pupil who comes back is asked about what another name has written meanwhile", async ({ playground, page }) => {
  const pupil = new Classroom(playground);
  await playground.press("First steps");
  await expect(pupil.title).toContainText("1/24");
  await playground.write("fd 1");
  await pupil.handIn("Ann");
  await page.fill("#pupil", "Bob");
  await playground.reload();
  await expect(playground.code).toHaveText("fd 1");
  await playground.write("fd 2");
  const question = page.waitForEvent("dialog").then((dialog) => dialog.accept().then(() => dialog.message()));
  await pupil.handIn("Ann");
  expect(await question).toContain("“Bob”");
});

test("an answer that comes back from the trash is its restorer's, and every other name is told", async ({
  playground,
  page,
}) => {
  const pupil = new Classroom(playground);
  await playground.press("First steps");
  await expect(pupil.title).toContainText("1/24");
  await playground.write("fd 1");
  await pupil.showExercises();
  page.once("dialog", (dialog) => void dialog.accept());
  await page.click("#new-pupil");
  await page.fill("#pupil", "Cy");
  await page.click("#next-exercise");
  await expect(pupil.title).toContainText("2/24");
  await playground.write("fd 2");
  await page.fill("#pupil", "Bob");
  await page.click("#show-scripts");
  await page.click("#trash summary");
  await page.locator("#trash li button").first().click();
  await expect(playground.code).toHaveText("fd 1");
  const question = page.waitForEvent("dialog").then((dialog) => dialog.accept().then(() => dialog.message()));
  await pupil.handIn("Ann");
  expect(await question).toContain("“Cy” or “Bob”");
});

test("a tab that was away when the pupil changed recalls none of the last one's lines", async ({
  playground,
  page,
  context,
}) => {
  await playground.press("First steps");
  await expect(new Classroom(playground).title).toContainText("1/24");
  await playground.enter("rt 90 ;ann");
  await page.goto("about:blank");
  const other = new Playground(await context.newPage());
  await other.open();
  await new Classroom(other).showExercises();
  await other.page.click("#new-pupil");
  await expect.poll(() => other.page.evaluate(() => localStorage.getItem("turtle:pupil"))).toContain('"turn":1');
  await playground.open();
  const kept = await page.evaluate(() => JSON.stringify(sessionStorage));
  expect(kept).not.toContain(";ann");
  expect(await page.evaluate(() => sessionStorage.getItem("turtle:turn"))).toBe('{"version":1,"turn":1}');
});

test("a full storage does not change the name that is handed in", async ({ playground, page }) => {
  const pupil = new Classroom(playground);
  await playground.press("First steps");
  await expect(pupil.title).toContainText("1/24");
  await playground.write("fd 1");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  const { bytes } = await pupil.handIn("Annabel Lee");
  expect(JSON.parse(bytes.toString())).toMatchObject({ name: "Annabel Lee", answers: [{ code: "fd 1" }] });
});

test("an unsaved text does not replace a course that has changed since, unasked", async ({ playground, page }) => {
  const teacher = new Classroom(playground);
  await playground.choose({ "wk.md": LINE });
  await expect(teacher.title).toHaveText("1/1 A");
  await teacher.showTools();
  await page.click("#edit-course");
  await page.fill("#course-text", `${LINE}Draw.`);
  await page.keyboard.press("Escape");
  await playground.choose({ "wk.md": LINE.replace("fd", "foward") });
  await expect(page.locator("#course-editor .refusal")).toContainText("foward");
  await page.keyboard.press("Escape");
  await playground.choose({ "wk.md": TWO_LINES });
  await expect(teacher.title).toHaveText("1/2 A");
  await page.click("#edit-course");
  await expect(page.locator("#course-text")).toHaveValue(`${LINE}Draw.`);
  await page.click("#course-editor .primary");
  await expect(page.locator("#course-editor .refusal")).toContainText("has changed");
  await page.click("#course-editor .primary");
  await expect(teacher.title).toHaveText("1/1 A");
});

test("files that are opened after the table was closed are another class", async ({ playground, page }) => {
  const teacher = new Classroom(playground);
  await playground.choose({ "ann.json": handIn("Ann", "first-steps", { line: "fd 100" }) });
  expect((await teacher.marks()).map((row) => row.slice(0, 2))).toEqual([["Ann", "1"]]);
  await page.keyboard.press("Escape");
  await playground.choose({ "bo.json": handIn("Bo", "textbook", { opcodes: "2 5,10" }) });
  await expect(page.locator("#marked-course")).toHaveValue("textbook");
  expect((await teacher.marks()).map((row) => row.slice(0, 2))).toEqual([["Bo", "1"]]);
});

test("a folder is dropped on a page from a disk, and again after a file has changed", async ({
  playground,
  page,
  context,
}, info) => {
  const [teacher, folder, input] = [
    new Classroom(playground),
    info.outputPath("7B"),
    await context.newCDPSession(page),
  ];
  mkdirSync(folder);
  for (const [code, right] of [
    ["fd 5", "0"],
    ["forward 100", "1"],
  ] as const) {
    writeFileSync(`${folder}/ann.json`, handIn("Ann", "first-steps", { line: code }));
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await input.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
    await expect.poll(async () => (await teacher.marks()).map((row) => row.slice(0, 2))).toEqual([["Ann", right]]);
  }
});

test("one exercise is marked by itself, whatever number its title has", async ({ playground, page }) => {
  const teacher = new Classroom(playground);
  await playground.choose({ "wk.md": TWO_LINES.replace("A", "2. A").replace("B", "3. B") });
  await expect(teacher.title).toHaveText("1/2 2. A");
  await teacher.mark({ "ann.json": handIn("Ann", "wk", { "2. A": "fd 20" }) });
  expect(await teacher.marks()).toEqual([["Ann", "1", "✓", "–"]]);
  await page.selectOption("#marked-exercise", { index: 2 });
  expect(await teacher.marks()).toEqual([["Ann", "0", "–", "this exercise was not answered"]]);
});

test("the next pupil finds nothing of the last one's, in any course", async ({ playground, page }) => {
  const pupil = new Classroom(playground);
  await playground.choose({ "wk.md": LINE });
  await expect(pupil.title).toHaveText("1/1 A");
  await playground.write("fd 3");
  await pupil.handIn("Ann");
  await pupil.showTools();
  await page.click("#delete-course");
  await page.evaluate(() =>
    Object.keys(localStorage).forEach((key) => key.includes("trash") && localStorage.removeItem(key)),
  );
  await playground.reload();
  await pupil.showExercises();
  page.once("dialog", (dialog) => void dialog.accept());
  const bobs = Buffer.from(handIn("Bob", "first-steps", { line: "fd 7" }));
  await page.setInputFiles("#answers-file", { name: "bob.json", mimeType: "", buffer: bobs });
  await expect(playground.code).toHaveText("fd 7");
  expect(await playground.stored("script")).toEqual(["first-steps/line: fd 7"]);
  await page.click("#start-again");
  await expect(playground.notices).toContainText("The starting code is back");
  page.once("dialog", (dialog) => void dialog.accept());
  await page.locator("#new-pupil").press("Enter");
  await expect(page.locator("#pupil")).toHaveValue("");
  expect(await playground.notices.textContent()).not.toContain("The starting code is back");
});

test("courses and answers in format 1 open", async ({ playground, page }) => {
  const handout = readFileSync(new URL("../../tests/language/exercises/handout-1.md", import.meta.url), "utf8");
  await playground.choose({ "given.md": handout });
  await expect(page.locator("#check")).toBeVisible();
  await playground.choose({ "shapes.md": "# Line {#l}\n```logo solution\nfd 9\n```\n" });
  const pupil = new Classroom(playground);
  await expect(pupil.title).toHaveText("1/1 Line");
  await pupil.answer("fd 9", "right");
  const { bytes } = await pupil.handIn("Ada");
  const answers = [{ exercise: "l", code: "fd 9" }];
  expect(JSON.parse(bytes.toString())).toEqual({ "turtle-answers": 1, name: "Ada", course: "shapes", answers });
  const stored = await page.evaluate(() => Object.entries<string>(localStorage));
  const records = (prefix: string) =>
    stored.filter(([key]) => key.startsWith(prefix)).map(([, json]) => JSON.parse(json) as unknown);
  for (const script of [
    { name: "given", extension: ".handout.md", text: handout },
    { name: "shapes", extension: ".course.md" },
    { name: "shapes/l", dialect: "logo", text: "fd 9" },
  ])
    expect(records("turtle:script:")).toContainEqual(expect.objectContaining(script));
  expect(records("turtle:preferences")).toMatchObject([{ course: "shapes.course.md" }]);
  expect(records("turtle:pupil")).toEqual([{ version: 1, name: "Ada", turn: 0, writers: [["shapes/l", "Ada"]] }]);
});

for (const seed of [11, 222]) {
  test(`no sequence of a pupil's actions loses or mixes up answers (seed ${seed})`, async ({ playground, page }) => {
    const [pupil, random, { exercises }] = [new Classroom(playground), generator(seed), shippedCourse("first-steps")];
    const answers = new Map<string, string>();
    /** Every answer that has been replaced whole, and so must be in the trash. */
    const replaced: string[] = [];
    let [open, written] = [0, 0];
    const id = () => exercises[open]?.id ?? "";
    const goTo = async (index: number) => {
      await pupil.showExercises();
      await page
        .locator("#exercise-list button")
        .nth((open = index))
        .click();
    };
    const write = async () => {
      answers.set(id(), `forward ${++written}`);
      await playground.write(`forward ${written}`);
    };
    const actions = [
      write,
      write,
      () => goTo(random(4)),
      () => page.click("#next-exercise").then(() => open++),
      () => page.click("#check"),
      () => page.click("#language"),
      () => playground.reload(),
      async () => {
        await page.click("#show-gallery");
        await page.locator("#gallery-section button").first().click();
        await goTo(open);
      },
      async () => {
        await write();
        replaced.push(`first-steps/${id()}: forward ${written}`);
        await page.click("#start-again");
        await write();
      },
      async () => {
        if (answers.size === 0) return;
        const { bytes } = await pupil.handIn("Ada");
        page.once("dialog", (dialog) => void dialog.accept());
        await page.click("#new-pupil");
        await expect.poll(() => playground.stored("script")).toEqual([]);
        await page.setInputFiles("#answers-file", { name: "ada.json", mimeType: "", buffer: bytes });
        await expect(page.locator("#pupil")).toHaveValue("Ada");
        await expect(pupil.title).toContainText("1/24");
        await expect.poll(async () => (await playground.stored("script")).length).toBe(answers.size);
        await goTo(0);
      },
    ];
    await playground.press("First steps");
    for (let step = 0; step < 40; step++) {
      await expect(pupil.title).toContainText(`${open + 1}/24`);
      const answer = answers.get(id());
      if (answer) await expect(playground.code).toHaveText(answer);
      await actions[random(actions.length)]?.();
    }
    await write();
    const file = JSON.parse((await pupil.handIn("Ada")).bytes.toString()) as { answers: Record<string, string>[] };
    expect(new Map(file.answers.map(({ exercise, code }) => [exercise, code]))).toEqual(answers);
    expect(await playground.stored("trash")).toEqual(expect.arrayContaining(replaced));
  });
}

for (const seed of [5, 66]) {
  test(`no sequence of actions in two tabs brings back the last pupil's code (seed ${seed})`, async ({
    playground,
    context,
  }) => {
    const [random, tabs] = [generator(seed), [playground, new Playground(await context.newPage())]];
    await tabs[1]?.open();
    for (const tab of tabs) {
      tab.page.on("dialog", (dialog) => void dialog.accept());
      await tab.press("First steps");
      await expect(tab.page.locator("#check")).toBeVisible();
    }
    /** Each pupil's code has their number in it. */
    let pupil = 1;
    const write = (tab: Playground) => tab.write(`fd ${random(99)} ; pupil ${pupil}`);
    const leavingTraces = [
      write,
      (tab: Playground) => write(tab).then(() => tab.page.click("#start-again")),
      (tab: Playground) => tab.page.locator("#next-hint").dispatchEvent("click"),
      async (tab: Playground) => {
        await write(tab);
        await tab.page.click("#show-scripts");
        await tab.page.locator("#script-list li button:last-child").first().dispatchEvent("click");
      },
      async (tab: Playground) => {
        await new Classroom(tab).showExercises();
        await tab.page.selectOption("#course", "textbook");
        await tab.page.locator("#exercise-list button", { hasText: "opcodes" }).first().click();
        await write(tab);
      },
    ];
    while (pupil < 5) {
      for (let step = 0; step < 4; step++) await leavingTraces[random(leavingTraces.length)]?.(tabs[random(2)]!);
      const [tab, name] = [tabs[random(2)]!, random(3) ? `P${pupil}` : ""];
      const buffer = Buffer.from(handIn(name, "first-steps", { line: `fd 1 ; pupil ${++pupil}` }));
      await new Classroom(tab).showExercises();
      await tab.page.fill("#pupil", "typed");
      if (name) await tab.page.setInputFiles("#answers-file", { name: "own.json", mimeType: "", buffer });
      else await tab.page.locator("#new-pupil").press("Enter");
      await expect(tab.page.locator("#pupil")).toHaveValue(name);
      for (const { page, code } of tabs) {
        await expect(page.locator("#hints li")).toHaveCount(0);
        // The other tab hears of the new turn a moment later. The wait is far shorter than a notice's own life.
        await expect(page.locator("#notices")).not.toContainText("Undo", { timeout: 4000 });
        await expect(code).not.toContainText(`pupil ${pupil - 1}`);
        for (let press = 0; press < 3; press++) await code.press("Control+z");
        await expect(code).not.toContainText(`pupil ${pupil - 1}`);
      }
      expect(await tab.stored("script")).toEqual(name ? [`first-steps/line: fd 1 ; pupil ${pupil}`] : []);
    }
  });
}

test("Puzzles judges what is pasted, and can demand the board that is set up", async ({ playground, page }) => {
  await playground.press("Puzzles");
  await page.click("#paste-box summary");
  const verdict = page.locator("#pasted-verdict");
  await page.fill("#pasted", "A full tour!\n1 4 7 10\n12 9 2 5\n3 6 8 11");
  await expect(verdict).toHaveText("7 to 8 is no knight's move");
  await page.fill("#pasted", "1 4 7 10\n12 9 2 5\n3 6 11 8");
  await expect(verdict).toHaveText("an open tour of 3×4");
  await page.check("#on-this-board");
  await expect(verdict).toContainText("8×8");
  await expect(verdict).toHaveClass("wrong");
});
