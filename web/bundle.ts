// Joins the page, its styles, its workers and the engine into dist/turtle.html.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, parse } from "node:path";

import { zlibAsync } from "@gfx/zopfli";
import { build, type Plugin } from "esbuild";
import { Marked } from "marked";

import { Classroom, initSync } from "./build/engine.js";
import { ESBUILD_TARGET } from "./compat/browsers.ts";
import { toBase91 } from "./src/base91.ts";

const MAX_PAGE_BYTES = 3_000_000;
const COURSES = ["first-steps", "textbook"];
const GAMES = ["pong.lg", "snake.turtle", "paint.lg", "tune.lg"];
const EXAMPLES = [
  ...["tree", "spiral", "koch", "dragon", "hilbert", "sierpinski", "scene", "orbit"].map(
    (name) => `gallery/${name}.lg`,
  ),
  ...GAMES.map((name) => `games/${name}`),
  ...["square", "house", "gallery/tour", "gallery/queens", "demo-warnsdorff", "demo-backtracking", "demo-race"].map(
    (name) => `${name}.turtle`,
  ),
];

/** Renders a tutorial without its title, its advice for a terminal, and its links, which would lead nowhere. */
async function tutorial(name: string): Promise<string> {
  const markdown = new Marked({
    renderer: {
      link({ tokens }) {
        return this.parser.parseInline(tokens);
      },
      heading({ tokens, depth }) {
        return depth === 1 ? "" : `<h3>${this.parser.parseInline(tokens)}</h3>`;
      },
    },
  });
  const text = await readFile(`../docs/${name}`, "utf8");
  const lessons = text.slice(text.indexOf("\n## "));
  return markdown.parse(lessons.replace(/<!-- terminal -->.*?<!-- \/terminal -->|<!-- page: (.*?) -->/gs, "$1"));
}

/** The shipped courses in one language, as handouts. The engine itself makes them, as it does for a teacher. */
function handouts(suffix: string): Promise<[string, string][]> {
  const handout = async (name: string): Promise<[string, string]> => {
    const text = await readFile(`../programs/courses/${name}${suffix}.md`, "utf8");
    return [name, new Classroom(`${name}.md`, text, undefined, "en", "en").handout("en")];
  };
  return Promise.all(COURSES.map(handout));
}

const content: Plugin = {
  name: "content",
  setup(bundler) {
    bundler.onResolve({ filter: /^content$/ }, ({ path }) => ({ path, namespace: "content" }));
    bundler.onLoad({ filter: /./, namespace: "content" }, async () => {
      const examples = await Promise.all(
        EXAMPLES.map(async (path) => [basename(path), await readFile(`../programs/${path}`, "utf8")]),
      );
      const events: Record<string, string> = {};
      for (const { name } of GAMES.map((file) => parse(file)))
        events[name] = await readFile(`../programs/games/${name}.events`, "utf8");
      const tutorials = { en: await tutorial("tutorial.md"), zh: await tutorial("tutorial.zh-CN.md") };
      const welcomes = { en: await readFile("flower.lg", "utf8"), zh: await readFile("flower.zh-CN.lg", "utf8") };
      initSync({ module: await readFile("build/engine_bg.wasm") });
      const courses = { en: await handouts(""), zh: await handouts(".zh-CN") };
      const [markup, styles] = [await readFile("src/interface.html", "utf8"), await bundled("src/styles/index.css")];
      const all = { examples, events, tutorials, welcomes, courses, markup, styles };
      return { contents: JSON.stringify(all), loader: "json" };
    });
  },
};

async function bundled(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format: "iife",
    target: ESBUILD_TARGET,
    // esbuild denies `\p{…}` to a browser that lacks the very latest of Unicode's properties.
    supported: { "regexp-unicode-property-escapes": true },
    // A pattern that is too new would otherwise fail only when it is reached.
    logOverride: { "unsupported-regexp": "error" },
    charset: "utf8",
    plugins: [content],
  });
  return outputFiles.map(({ text }) => text).join("");
}

const engine = toBase91(await readFile("build/engine.xz"));
// Zopfli writes the same format as zlib, a little shorter.
const packed = async (entry: string) => toBase91(await zlibAsync(Buffer.from(await bundled(entry)), {}));
const prelude = [
  `<script id="unpacker-script" type="text/plain">${await bundled("src/worker/unpacker.ts")}</script>`,
  `<script>${await bundled("src/prelude.ts")}</script>`,
].join("");
const scripts = [
  `<script id="engine" type="application/octet-stream">${engine}</script>`,
  `<script id="worker" type="application/octet-stream">${await packed("src/worker/main.ts")}</script>`,
  `<script id="main-script" type="application/octet-stream">${await packed("src/main.ts")}</script>`,
  `<script>${await bundled("src/loader.ts")}</script>`,
].join("");
const template = await readFile("src/index.html", "utf8");
const page = template.replace("<!-- head -->", () => prelude).replace("<!-- scripts -->", () => scripts);

await mkdir("dist", { recursive: true });
await writeFile("dist/turtle.html", page);
const size = Buffer.byteLength(page);
console.log(`web/dist/turtle.html: ${size.toLocaleString("en")} bytes`);
if (size > MAX_PAGE_BYTES) throw new Error(`the page may have at most ${MAX_PAGE_BYTES.toLocaleString("en")} bytes`);
