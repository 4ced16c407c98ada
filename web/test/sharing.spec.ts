// Downloads, links and standalone pages.

import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { deflateSync, inflateSync } from "node:zlib";

import { type Browser, expect } from "@playwright/test";

import { PAGE_URL } from "./browser.ts";
import { Playground, test } from "./playground.ts";

const MARKUP = `</script><img/src=x/onerror=document.title='taken'>`;

/** The recording of a run that nothing was typed into. */
function plainRecording(steps: number): unknown {
  return { runs: [{}], steps };
}

function link(version: number, data: unknown): string {
  return `#v${version}=${deflateSync(JSON.stringify(data)).toString("base64url")}${version === 2 ? "-end" : ""}`;
}

function unpack(fragment: string): { files: { name: string }[] } {
  const [, packed = ""] = /^#v2=([\w-]+)-end$/.exec(fragment) ?? [];
  return JSON.parse(inflateSync(Buffer.from(packed, "base64url")).toString()) as ReturnType<typeof unpack>;
}

/** Someone else's browser, which has none of the sender's scripts. */
async function recipient(browser: Browser, address: string): Promise<Playground> {
  const playground = new Playground(await browser.newPage());
  await playground.page.goto(address);
  return playground;
}

test("the script and its pictures are downloaded", async ({ playground }) => {
  await playground.run(`forward 50 label "|${MARKUP}|`, "fmslogo");
  const script = await playground.download("script");
  expect([script.name, script.bytes.toString().split("\n")[0]]).toEqual(["flower.lg", "; turtle: --like fmslogo"]);
  expect((await playground.download("svg")).bytes.toString()).toContain("&lt;/script&gt;");
  expect((await playground.download("gif")).bytes.toString("latin1", 0, 6)).toBe("GIF89a");
});

test("a downloaded page plays its script, in version 2, and its text stays text", async ({ playground, page }, {
  outputDir,
}) => {
  const text = `print "|${MARKUP}| print "<!-- forward 10`;
  const name = "<img src=x onerror=document.title='taken'>";
  await page.fill("#name", name);
  await playground.run(text);
  const html = (await playground.download("page")).bytes.toString();
  const stored = /<script id="lecture"[^>]*>([^<]*)</.exec(html)?.[1] ?? "";
  const seed: unknown = expect.any(Number);
  expect(JSON.parse(stored)).toEqual({
    version: 2,
    name,
    dialect: "logo",
    text,
    files: [],
    seed,
    recording: plainRecording(4),
  });
  await writeFile(`${outputDir}.html`, html);
  await page.goto(pathToFileURL(`${outputDir}.html`).href);
  await expect(playground.transcript).toContainText(MARKUP);
  await expect(playground.code).toBeHidden();
  await expect(page.locator("img")).toHaveCount(0);
  await writeFile(
    `${outputDir}.html`,
    html.replace(stored, '{"version":1,"name":"a","dialect":"logo","text":"pr 11"}'),
  );
  await playground.reload();
  await expect(playground.transcript).toHaveText("11");
});

test("links of versions 1 and 2 open, and a damaged one is refused", async ({ playground }) => {
  const script = { name: "old", dialect: "pclogo", text: "if 1 = 1 then print 11" };
  await playground.open(link(1, script));
  await expect(playground.transcript).toHaveText("11");
  const second = {
    version: 2,
    ...{ name: "new", dialect: "logo", text: 'load "lib.logo print readword forever []' },
    files: [{ name: "lib", dialect: "logo", text: "print 22", extension: ".logo" }],
    seed: 7,
    recording: { runs: [{ stop: 4, answers: { inputs: [{ line: "33\n" }] } }, { text: "print 44" }] },
  };
  await playground.open(link(2, second));
  await expect(playground.transcript).toHaveText(/^22\s*33\s*33\s*print 44\s*44$/);
  for (const [fragment, message] of [
    [link(1, script).slice(0, -3), "damaged"],
    ["#v3=AA", "newer"],
    [link(2, second).slice(0, -1), "damaged"],
    ["#v4=AA", "newer"],
    [link(2, { ...second, recording: { runs: [7] } }), "damaged"],
    ["#v5=AA", "newer"],
    ["#src=%E4%B8", "damaged"],
  ] as const) {
    await playground.open(fragment);
    await expect(playground.notices).toContainText(message);
  }
});

test("a link is version 2, ends in a letter, and says if it works only on this computer", async ({
  playground,
  page,
}) => {
  await playground.run('打印 "好');
  await page.click("#share");
  await expect(playground.notices).toContainText("only on this computer");
  const fragment = new URL(await page.inputValue("#notices input")).hash;
  const [text, seed] = ['打印 "好', expect.any(Number) as unknown];
  expect(unpack(fragment)).toEqual({
    version: 2,
    name: "flower",
    dialect: "logo",
    text,
    files: [],
    seed,
    recording: plainRecording(2),
  });
  expect((await playground.downloadBy("#notices input + button")).name).toBe("flower.html");
});

test("a link of a hosted page has no such warning", async ({ browser }) => {
  const [page, body] = [await browser.newPage(), await readFile(new URL(PAGE_URL))];
  await page.route("**/*", (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.goto("https://school.test/turtle.html");
  await page.click("#share");
  await expect(page.locator("#notices input")).toHaveValue(/^https:\/\/school\.test\/turtle\.html#v2=/);
  await expect(page.locator("#notices")).not.toContainText("only on this computer");
  await page.close();
});

test("a link holds the scripts that are loaded or read, and no others", async ({ playground }) => {
  await playground.choose({
    "main.lg": 'load word "com "puted\nto later\nload "lib openread "data.txt\nend\n; see answer.lg\nprint "answer',
    "computed.lg": "",
    "lib.lg": 'load "deep',
    "deep.lg": "",
    "data.txt": "",
    "answer.lg": "",
  });
  await expect(playground.transcript).toContainText("answer");
  await playground.reaches("done");
  const names = unpack(await playground.share()).files.map(({ name }) => name);
  expect(names.sort()).toEqual(["computed", "data", "deep", "lib"]);
});

test("a link and a standalone page show the sender's scripts, random numbers, answers and entries", async ({
  playground,
  page,
  browser,
}, { outputDir }) => {
  await playground.choose({ "lib.lg": "to hop :n\nright random 360 forward :n\nend" });
  await expect(playground.code).toContainText("hop");
  await page.click("#show-scripts");
  await page.click("#new-logo");
  await playground.run('load "lib.lg\nhop readword\npause\nhop :more\nforever [wait 1]', "logo", "waiting");
  await playground.enter("30");
  await playground.reaches("paused");
  await playground.enter('make "more 20 continue');
  await playground.reaches("running");
  await expect(playground.calls).toContainText("more");
  await page.click("#stop");
  await playground.enter("hop 50 print random 1000000");
  await expect(playground.transcript).toContainText(/1000000\s*\d+$/);
  await playground.reaches("done");
  const [text, picture] = [await playground.transcript.textContent(), (await playground.download("svg")).bytes];

  const linked = await recipient(browser, PAGE_URL + (await playground.share()));
  await expect(linked.transcript).toHaveText(text ?? "");
  await linked.reaches("done");
  expect((await linked.download("svg")).bytes.toString()).toBe(picture.toString());
  await linked.page.click("#run");
  await linked.reaches("waiting");
  await linked.page.close();

  await writeFile(`${outputDir}.html`, (await playground.download("page")).bytes);
  const standalone = await recipient(browser, pathToFileURL(`${outputDir}.html`).href);
  await expect(standalone.transcript).toHaveText(text ?? "");
  await standalone.reaches("done");
  await standalone.page.click("#run-timeline .toggle");
  await standalone.page.click("#show-code");
  await standalone.reaches("done");
  expect((await standalone.download("svg")).bytes.toString()).toBe(picture.toString());
  await standalone.page.close();
});

test("a link to a script that was changed after its run keeps the entries, and drops the stop", async ({
  playground,
  page,
}) => {
  await playground.run("forever [wait 1]", "logo", "running");
  await page.click("#stop");
  await playground.enter("print 6 * 7");
  await expect(playground.transcript).toContainText("42");
  await playground.write("repeat 1000 [wait 0] print 1");
  await playground.open(await playground.share());
  await expect(playground.transcript).toHaveText(/^1\s*print 6 \* 7\s*42$/);
});

test("a link's scripts are kept with it, and never replace the recipient's own", async ({ playground, page }) => {
  const sent = (text: string) =>
    link(2, { name: "sent", dialect: "logo", text: 'load "lib', files: [{ name: "lib", dialect: "logo", text }] });
  for (const word of ["first", "second"]) {
    await playground.open(sent(`print "${word}`));
    await expect(playground.transcript).toHaveText(word);
    await playground.write('load "lib print 1');
    await playground.reload();
    await expect(playground.code).toContainText("print 1");
    await page.click("#run");
    await expect(playground.transcript).toHaveText(`${word}\n1`);
  }
  await page.click("#show-scripts");
  await expect(playground.scriptNames).toHaveText(["lib.lg", "sent.lg", "sent/lib.lg", "sent/sent.lg"]);
  expect(await playground.stored("script")).toContain('lib: print "first');
  expect(unpack(await playground.share())).toMatchObject({
    name: "sent",
    files: [{ name: "lib", text: 'print "second' }],
  });
});

test("a standalone page reloads its own script until that is changed", async ({ playground, page }, { outputDir }) => {
  await playground.run("print 1");
  await writeFile(`${outputDir}.html`, (await playground.download("page")).bytes);
  await playground.write("print 2");
  await page.goto(pathToFileURL(`${outputDir}.html`).href);
  await expect(playground.transcript).toHaveText("1");
  await page.evaluate(() => history.replaceState({ version: 1, draft: { name: "a", dialect: "logo", text: "" } }, ""));
  await playground.reload();
  await expect(playground.transcript).toHaveText("1");
  await page.click("#show-code");
  await playground.write("print 3");
  await playground.reload();
  await expect(playground.code).toHaveText("print 3");
  await expect(playground.code).toBeVisible();
});

test("a link holds what a later moment loads, and all that came with a draft", async ({ playground }) => {
  await playground.choose({ "main.lg": "print 1 print 2", "lib.lg": "print 33" });
  await playground.reaches("done");
  await expect(playground.transcript).toHaveText("1\n2");
  await playground.enter('load word "l "ib');
  await expect(playground.transcript).toContainText("33");
  await playground.reaches("done");
  await playground.seek(1);
  expect(unpack(await playground.share()).files).toMatchObject([{ name: "lib" }]);
  const files = [{ name: "unread", dialect: "logo", text: "" }];
  await playground.open(link(2, { name: "sent", dialect: "logo", text: "print 4", files }));
  await expect(playground.transcript).toHaveText("4");
  expect(unpack(await playground.share()).files).toEqual(files);
});

const GAME = "print random 1000000000 ignore readword ignore readword";

/** The number that the game has printed. */
async function secretOf(playground: Playground): Promise<string> {
  await playground.reaches("waiting");
  await expect(playground.transcript).toContainText(/\d/);
  return String(parseInt((await playground.transcript.textContent()) ?? ""));
}

test("a link to a run that waits for input has its random numbers", async ({ playground, browser }) => {
  await playground.start(GAME);
  const secret = await secretOf(playground);
  const linked = await recipient(browser, PAGE_URL + (await playground.share()));
  expect(await secretOf(linked)).toBe(secret);
  await linked.page.close();
});

test("a viewer's answers join the sender's, and Run starts a new game", async ({ playground, page }) => {
  const recording = { runs: [{ answers: { inputs: [{ line: "sender\n" }] } }] };
  await playground.open(link(2, { name: "game", dialect: "logo", text: GAME, seed: 7, recording }));
  const secret = await secretOf(playground);
  await playground.enter("viewer");
  await playground.reaches("done");
  await playground.reload();
  await expect(playground.transcript).toContainText(/sender.*viewer/s);
  await page.click("#run");
  await expect(playground.transcript).toHaveText(/^\d+\s*$/);
  await expect(playground.transcript).not.toContainText(secret);
});

test("a link's notice leaves with its script", async ({ playground, page }) => {
  await page.click("#share");
  await expect(playground.notices).toContainText("only on this computer");
  await playground.choose({ "other.lg": "" });
  await expect(playground.notices).toBeEmpty();
  await page.click("#share");
  await expect(playground.notices).toContainText("only on this computer");
  await playground.write("print 1");
  await expect(playground.notices).toBeEmpty();
});
