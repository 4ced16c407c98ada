// The timeline's rules: looking changes nothing, nothing typed is lost, and whatever is cut can be opened.

import { expect } from "@playwright/test";

import { extent, isInk, SPEEDS, test } from "./playground.ts";

const TOGGLE = "#run-timeline .toggle";
const ASKING = 'make "size 50\nmake "name readword\nforward :size\nprint :name';

test("an entry at a pause is there after going back, after Play and after a reload", async ({ playground, page }) => {
  await playground.run('make "size 10\npause\nforward :size', "logo", "paused");
  await playground.enter('make "size 120');
  await expect(playground.calls).toContainText("size 120");
  await page.click(TOGGLE);
  await playground.reaches("done");
  await playground.seek(1);
  await playground.seek(5);
  for (const again of [() => Promise.resolve(), () => page.click(TOGGLE), () => playground.reload()]) {
    await again();
    await playground.reaches("done");
    await expect(page.locator("#pose")).toContainText("y 120");
    await expect(playground.transcript).toHaveText('make "size 120');
  }
});

test("Esc, a question and one step too many change nothing", async ({ playground, page }) => {
  await playground.run(ASKING, "logo", "waiting");
  await playground.enter("Ada");
  await playground.reaches("done");
  await playground.enter("right 90");
  await expect(playground.caption).toHaveText("Done · step 7 of 7");
  for (const key of ["Escape", "F8", "F7", "F8", "F8"]) await page.keyboard.press(key);
  await playground.reaches("done");
  await playground.seek(2);
  await page.keyboard.press("Escape");
  await playground.enter("print :size + 1");
  await expect(playground.transcript).toContainText("51");
  await page.click(TOGGLE);
  await playground.reaches("done");
  await expect(playground.caption).toHaveText("Done · step 7 of 7");
  await expect(playground.transcript).toHaveText(/^Ada\s*Ada\s*right 90$/);
});

test("an entry that changes the past says so, and can be undone", async ({ playground, page }) => {
  await playground.run('make "size 50\nforward :size');
  await playground.enter("right 90");
  await expect(playground.caption).toContainText("step 5 of 5");
  await playground.seek(2);
  await playground.enter('make "size 7');
  await expect(playground.notices).toContainText("changed the past");
  await page.click(TOGGLE);
  await expect(page.locator("#pose")).toContainText(/y 7\s+heading 0/);
  await playground.press("Undo");
  await expect(playground.caption).toHaveText("Paused · step 2 of 5");
  await page.click(TOGGLE);
  await expect(page.locator("#pose")).toContainText(/y 50\s+heading 90/);
});

test("the buttons' drawing outlasts Play, Run and a reload, and can be added to the script", async ({
  playground,
  page,
}) => {
  await playground.run("2\n9", "turtle");
  for (const opcode of "535") await page.click(`#opcodes button[value="${opcode}"]`);
  await playground.enter("forward 2 oops");
  const isBack = async () => {
    await expect(playground.transcript).toContainText("oops");
    await expect(page.locator("#pose")).toContainText(/x 11\s+y 11/);
  };
  await isBack();
  await page.click(TOGGLE);
  await isBack();
  await page.click("#run");
  await expect(page.locator("#pose")).toContainText(/x 0\s+y 0/);
  await playground.press("Undo");
  await isBack();
  await playground.reload();
  await isBack();
  await page.click("#append-entries");
  await expect(playground.code.locator(".cm-line")).toHaveText(["2", "5,12", "3", "5,12", "9"]);
  await playground.reaches("done");
  await expect(page.locator("#pose")).toContainText(/x 11\s+y 11/);
});

test("a line typed during a run waits in sight, and is an answer if the script asks", async ({ playground, page }) => {
  await playground.start("forever [right 1]");
  await playground.reaches("running");
  await playground.enter("print 6 * 7");
  await expect(page.locator("#waiting")).toContainText("print 6 * 7");
  await page.click("#stop");
  await expect(playground.transcript).toContainText("42");
  await expect(page.locator("#waiting")).toBeEmpty();

  await playground.start('wait 100000\nprint word "hello, readword');
  await playground.reaches("running");
  for (const early of ["Ada", "Bob"]) await playground.enter(early);
  await expect(page.locator("#waiting code")).toHaveText(["Ada", "Bob"]);
  await page.click(TOGGLE);
  await playground.reaches("paused");
  await page.click(TOGGLE);
  await playground.reaches("done");
  await expect(playground.transcript).toHaveText(/^Ada\s*hello,Ada$/);
  await expect(page.locator("#prompt")).toHaveValue("Bob");
});

test("a changed number keeps the answers and the entries, and its undo draws again", async ({ playground, page }) => {
  await playground.run(ASKING, "logo", "waiting");
  await playground.enter("Ada");
  await playground.reaches("done");
  await playground.enter("forward 1");
  await expect(page.locator("#pose")).toContainText("y 51");
  await page.getByText("50", { exact: true }).first().click();
  await page.keyboard.press("Alt+Shift+ArrowUp");
  await expect(page.locator("#pose")).toContainText("y 61");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.locator("#pose")).toContainText("y 51");
  await expect(playground.transcript).toHaveText(/^Ada\s*Ada\s*forward 1$/);
});

test("a number follows a finger", async ({ playground, page, context }) => {
  await playground.run("repeat 3 [forward 20 right 90]");
  const touch = await context.newCDPSession(page);
  await touch.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  const { x = 0, y = 0 } = (await playground.code.getByText("20", { exact: true }).boundingBox()) ?? {};
  const at = (moved: number) => [{ x: x + 4 + moved, y: y + 8 }];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (let moved = 4; moved <= 120; moved += 4)
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(moved) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(playground.code).toContainText("forward 50");
});

test("after a deep error all calls, variables, values and text can be opened", async ({ playground, page }) => {
  const globals = 'repeat 70 [make word "v repcount 1] make "a iseq 1000 1999 repeat 20000 [print repcount]';
  await playground.run(`to f :n\noutput 1 / :n + f :n - 1\nend\n${globals}\nprint f 50`, "logo", "failed");
  await expect(playground.calls).toContainText(/a \[1000( \d{4})+…/);
  for (const more of ["… 31 more calls", "… 11 more", "Show all of it", "… Show earlier text"])
    await playground.press(more);
  await expect(playground.calls.locator("li")).toHaveCount(52);
  await expect(playground.calls).toContainText(/1999\].*v9 1/s);
  await expect(playground.transcript).toHaveText(/^1\s2\s/);
  await playground.enter("print :n = 0");
  await expect(playground.transcript).toContainText(/print :n = 0\s*true/);
  await expect(page.locator("#workbench")).toHaveAttribute("data-status", "failed");
});

test("a long run can be looked into at once, to its last step", async ({ playground, page }) => {
  await playground.run("repeat 40000 [forward 5 right 90 + repcount / 999]\nrepeat 3000000 [right 0]\nprint 1");
  await expect(playground.caption).toHaveText("Done · step 3,080,004 of 3,080,004");
  await page
    .locator(".cm-line")
    .first()
    .hover({ position: { x: 450, y: 8 } });
  await expect(playground.surface).not.toHaveAttribute("data-highlights", "0");
  await playground.seek(2_000_000);
  await expect(playground.calls).toContainText("repcount 1919998");
});

test("a click on a variable goes to where it got its value, and a call's output is shown", async ({
  playground,
  page,
}) => {
  await playground.run('to twice :n\noutput 2 * :n\nend\nmake "a twice 4\nmake "b 1\nprint :a');
  await playground.press("a 8");
  await expect(playground.running).toHaveText('make "a twice 4');
  await page.keyboard.press("F10");
  await expect(page.locator("#output")).toHaveText("twice outputs 8");
  await page.keyboard.press("Shift+F7");
  await expect(playground.running).toHaveText('make "a twice 4');
});

test("breakpoints stop on an end, on a condition, on a change, and when set during a question", async ({
  playground,
  page,
}) => {
  const lineNumber = (line: number) => page.locator(".cm-lineNumbers").getByText(String(line), { exact: true });
  await playground.run('to f :n\nmake "x :n\nend\nignore readword\nrepeat 5 [f repcount]', "logo", "waiting");
  await lineNumber(3).click();
  await playground.enter("go");
  await expect(playground.running).toHaveText('make "x :n');
  page.once("dialog", (dialog) => void dialog.accept(":n = 3"));
  await lineNumber(3).click({ button: "right" });
  await page.click(TOGGLE);
  await expect(playground.calls).toContainText("n 3");
  await playground.calls.getByRole("button", { name: "x 2" }).click({ modifiers: ["Shift"] });
  await page.click(TOGGLE);
  await expect(playground.calls).toContainText("x 3");
  await playground.reaches("paused");
  await page.keyboard.press("Control+F7");
  await expect(playground.calls).toContainText(/n 3.*x 2/s);
});

test("a click on a retraced twig finds the stroke that drew it", async ({ playground }) => {
  await playground.run("forward 100\nback 100");
  const { left, right, top, bottom } = extent(await playground.picture(), isInk);
  await playground.surface.click({ position: { x: (left + right) / 2, y: (top + bottom) / 2 } });
  await expect(playground.running).toHaveText("forward 100");
});

test("what this tab keeps of a run has its format", async ({ playground, page }) => {
  await playground.run("forward 1");
  await playground.enter("right 90");
  await expect(playground.caption).toContainText("step 4 of 4");
  const kept = () =>
    page.evaluate(() =>
      Object.entries<string>(sessionStorage)
        .sort()
        .map(([, json]) => JSON.parse(json) as unknown),
    );
  const recording = { runs: [{}, { text: "right 90" }], steps: 4 };
  await expect.poll(kept).toEqual([
    { version: 1, lines: ["right 90"] },
    { version: 1, seed: expect.any(Number), text: "forward 1", recording, waiting: [], isPlaying: false },
  ]);
});

test("a reload comes back at an open question, and Stop loses no answer after an edit", async ({
  playground,
  page,
}) => {
  const script = "repeat 2 [repeat 4 [fd 100 rt 90] print readword]";
  await playground.run(script, "logo", "waiting");
  await playground.enter("one");
  await expect(playground.transcript).toHaveText(/^one\s*one$/);
  await page.locator("#run-timeline .speed input").fill(SPEEDS.crawl);
  await playground.reload();
  await playground.reaches("waiting");
  await expect(playground.transcript).toHaveText(/^one\s*one$/);
  await page.click(TOGGLE);
  await playground.reaches("paused");
  await playground.write(script.replace("100", "400") + " ");
  await page.click(TOGGLE);
  await playground.reaches("running");
  await page.click("#stop");
  await playground.reaches("paused");
  await page.locator("#run-timeline .speed input").fill(SPEEDS.instant);
  await page.click(TOGGLE);
  await playground.reaches("waiting");
  await expect(playground.transcript).toHaveText(/^one\s*one$/);
});

test("an old stop does not cut a script that was edited before a reload", async ({ playground, page }) => {
  await playground.run("ignore readword forever [wait 1]", "logo", "waiting");
  await playground.enter("Ada");
  await playground.reaches("running");
  await page.click("#stop");
  await playground.reaches("stopped");
  await playground.write('ignore readword repeat 9999 [rt 1] print "end');
  await playground.reload();
  await playground.reaches("paused");
  await page.click(TOGGLE);
  await expect(playground.transcript).toHaveText(/^Ada\s*end$/);
});

test("a breakpoint on the first statement stops Run and Play", async ({ playground, page }) => {
  await playground.write("fd 1\nfd 2");
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("F9");
  for (const button of ["#run", TOGGLE]) {
    await page.click(button);
    await expect(playground.caption).toContainText("Paused · step 1 of");
    await page.click(TOGGLE);
    await playground.reaches("done");
  }
});

test("an entry stays at its statement when a number changes, and Add to script can be undone", async ({
  playground,
  page,
}) => {
  await playground.run('make "s 10 repeat 14 [] pause repeat 3 [rt 0]\nmake "s 10 rt 90 fd :s', "logo", "paused");
  await page.click(TOGGLE);
  await playground.reaches("done");
  await page.keyboard.press("F7");
  await playground.enter('make "s 120');
  await expect(playground.calls).toContainText("s 120");
  await page.click(".cm-content");
  await page.keyboard.press("Control+Home");
  for (let moves = 'make "s 10 repeat 14 [] pause repeat 3'.length; moves > 0; moves--)
    await page.keyboard.press("ArrowRight");
  for (let turn = 0; turn < 3; turn++) await page.keyboard.press("Alt+ArrowUp");
  await expect(page.locator(".cm-content")).toContainText("repeat 6");
  await expect(page.locator("#pose")).toContainText("x 120");
  await page.click("#append-entries");
  await expect(page.locator(".cm-content")).toContainText('make "s 120');
  await page.click(".cm-content");
  await page.keyboard.press("Control+z");
  await playground.press("Undo");
  await expect(playground.transcript).toHaveText('make "s 120');
});

test("a waiting line goes on waiting while the user looks back", async ({ playground, page }) => {
  await playground.start("repeat 4 [fd 400 rt 90]", "logo", "crawl");
  await expect(playground.caption).toContainText("step 3 ");
  await playground.enter("print 6 * 7");
  await expect(page.locator("#waiting")).toContainText("print 6 * 7");
  await playground.seek(1);
  await expect(page.locator("#waiting")).toContainText("print 6 * 7");
  await page.locator("#run-timeline .speed input").fill(SPEEDS.instant);
  await page.click(TOGGLE);
  await expect(playground.caption).toHaveText("Done · step 12 of 12");
  await expect(playground.transcript).toContainText("42");
});

test("a text that comes back gives its old picture, after a smaller number or a typo", async ({ playground, page }) => {
  const script = 'repeat 4 [if repcount = 1 [make "s 10] fd :s rt 90]';
  await playground.run(script);
  for (let turn = 0; turn < 2; turn++) await page.keyboard.press("F7");
  await playground.enter('make "s 100');
  await expect(playground.calls).toContainText("s 100");
  await page.click(TOGGLE);
  await expect(page.locator("#pose")).toContainText(/x -90\s+y 0/);
  await playground.code.focus();
  await page.keyboard.press("Control+Home");
  for (let moves = "repeat 4".length; moves > 0; moves--) await page.keyboard.press("ArrowRight");
  for (const [key, steps] of [
    ["Down", 12],
    ["Down", 9],
    ["Up", 12],
    ["Up", 15],
  ] as const) {
    await page.keyboard.press(`Alt+Arrow${key}`);
    await expect(playground.caption).toHaveText(`Done · step ${steps} of ${steps}`);
  }
  await expect(page.locator("#pose")).toContainText(/x -90\s+y 0/);
  for (const [text, status] of [
    [`${script} [`, "failed"],
    [script, "done"],
  ] as const) {
    await playground.write(text);
    await page.click(TOGGLE);
    await playground.reaches(status);
  }
  await expect(page.locator("#pose")).toContainText(/x -90\s+y 0/);
});

test("a reload keeps every key that a game has read", async ({ playground, page }) => {
  await playground.run("forever [if keyp [type readchar] wait 12]", "logo", "running");
  await expect(page.locator("#prompt")).toHaveAttribute("data-mode", "keys");
  await page.locator("#prompt").pressSequentially("abc");
  await expect(playground.transcript).toHaveText("abc");
  await playground.reload();
  await expect(playground.transcript).toHaveText("abc");
});
