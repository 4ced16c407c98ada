// What a link or a standalone page holds: a script, with all that it takes to show what the sender's screen showed.
//
// Version 1 is `{"name","dialect","text"}`. Version 2 adds `"extension"`, `"files"`, `"seed"` and `"recording"`.

import { asRecordedRun, type RecordedRun } from "./kept-run.ts";
import { asScript, asScripts, fieldsOf, type Script } from "./script.ts";

export interface SharedScript {
  script: Script;
  /** The other scripts that it reads. */
  files: Script[];
  run?: RecordedRun;
}

export function toJson({ script, files, run }: SharedScript): string {
  return JSON.stringify({ version: 2, ...script, files, ...run });
}

export function asSharedScript(data: unknown): SharedScript | undefined {
  const fields = fieldsOf(data);
  const [script, files] = [asScript(data), asScripts(fields.files ?? [])];
  return script && files && { script, files, run: asRecordedRun(fields) };
}
