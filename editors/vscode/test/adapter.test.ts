// `turtle dap` with the client that VS Code's own adapters are tested with. `cargo build` makes the program.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";
import { DebugClient } from "@vscode/debugadapter-testsupport";

const TURTLE = resolve("../..", process.env.CARGO_TARGET_DIR ?? "target", "debug/turtle");
const THREAD = { threadId: 1 };

const folder = mkdtempSync(join(tmpdir(), "turtle-test-"));
const program = join(folder, "square.lg");
writeFileSync(program, "to side :size\n  fd :size\n  rt 90\nend\nside 10\nside 20\nprint ycor\nprint 1 / 0\n");
let client: DebugClient;

beforeEach(async () => {
  client = new DebugClient(TURTLE, "dap", "turtle", { env: { ...process.env, LANGUAGE: "en" } });
  client.defaultTimeout = 30_000;
  await client.start();
});
afterEach(() => client.stop());
after(() => {
  rmSync(folder, { recursive: true });
});

/** Makes a request that moves the run, and checks where it stops. */
async function go(move: () => Promise<unknown>, reason: string, line: number): Promise<number> {
  const [stack] = await Promise.all([client.assertStoppedLocation(reason, { path: program, line }), move()]);
  return stack.body.stackFrames[0]?.id ?? 0;
}

async function locals(frameId: number): Promise<string[]> {
  const [scope] = (await client.scopesRequest({ frameId })).body.scopes;
  const { variables } = (await client.variablesRequest({ variablesReference: scope?.variablesReference ?? 0 })).body;
  return variables.map(({ name, value }) => `${name} = ${value}`);
}

test("it offers to go back", async () => {
  assert.equal((await client.initializeRequest()).body?.supportsStepBack, true);
});

test("a run steps back, and continues in reverse to a breakpoint", async () => {
  await client.hitBreakpoint({ program }, { path: program, line: 3 });
  assert.deepEqual(await locals(await go(() => client.continueRequest(THREAD), "breakpoint", 3)), ["size = 20"]);
  await go(() => client.stepBackRequest(THREAD), "step", 2);
  const frameId = await go(() => client.reverseContinueRequest(THREAD), "breakpoint", 3);
  assert.deepEqual(await locals(frameId), ["size = 10"]);
  const watch = await client.evaluateRequest({ expression: ":size + ycor", context: "watch", frameId });
  assert.equal(watch.body.result, "20");
});

test("a run stops at its error, and goes back from there", async () => {
  const launch = () => Promise.all([client.configurationSequence(), client.launch({ program })]);
  await Promise.all([client.assertOutput("stdout", "10\n"), go(launch, "exception", 8)]);
  assert.match((await client.exceptionInfoRequest(THREAD)).body.description ?? "", /zero|0/);
  await go(() => client.stepBackRequest(THREAD), "step", 8);
  await go(() => client.stepBackRequest(THREAD), "step", 7);
});

test("a run without debugging sends its picture, and ends", async () => {
  const [picture] = await Promise.all([
    client.waitForEvent("picture"),
    client.waitForEvent("terminated"),
    client.configurationSequence(),
    client.launch({ program, noDebug: true, pictures: true }),
  ]);
  assert.match((picture.body as { svg: string }).svg, /^<svg/);
});
