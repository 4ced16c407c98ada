// What a link or a standalone page holds: a script, with all that it takes to show what the sender's screen showed.
//
// Version 1 is `{"name","dialect","text"}`. Version 2 adds `"extension"`, `"files"`, `"seed"` and `"journal"`.

import type { Journal, Recording } from "../journal.ts";
import { asScript, asScripts, fieldsOf, type Script } from "./script.ts";

export interface SharedScript {
  script: Script;
  /** The other scripts that it reads. */
  files: Script[];
  recording?: Recording;
}

export function toJson({ script, files, recording }: SharedScript): string {
  return JSON.stringify({ version: 2, ...script, files, ...recording });
}

export function asSharedScript(data: unknown): SharedScript | undefined {
  const { files: listed = [], seed, journal } = fieldsOf(data);
  const [script, files] = [asScript(data), asScripts(listed)];
  if (!script || !files) return;
  if (seed === undefined) return { script, files };
  return isCount(seed) && isJournal(journal) ? { script, files, recording: { seed, journal } } : undefined;
}

type Check = (data: unknown) => boolean;

function isCount(data: unknown): data is number {
  return Number.isSafeInteger(data) && Number(data) >= 0;
}

function isJournal(data: unknown): data is Journal {
  const isText: Check = (data) => typeof data === "string";
  const optional = (check: Check) => (data: unknown) => data === undefined || check(data);
  const listOf = (check: Check) => (data: unknown) => Array.isArray(data) && data.every(check);
  const shaped = (checks: Record<string, Check>) => (data: unknown) =>
    Object.entries(checks).every(([name, check]) => check(fieldsOf(data)[name]));
  const isRun = shaped({
    entry: optional(isText),
    asides: listOf(shaped({ step: isCount, text: isText })),
    stopAt: optional(Number.isSafeInteger),
    stopAfter: optional(Number.isSafeInteger),
    cutOff: optional(shaped({ work: Number.isSafeInteger, polls: isCount })),
  });
  return shaped({
    runs: (runs) => Array.isArray(runs) && runs.length > 0 && runs.every(isRun),
    inputs: listOf((input) => input === null || isText(input)),
    keyQuestions: isCount,
    keyAnswers: listOf(isCount),
  })(data);
}
