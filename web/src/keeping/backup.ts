// All of the user's scripts in one file. Version 1 is `{"version":1,"scripts":[{"name","dialect","text","extension"}]}`.

import { words } from "../words/index.ts";
import { Refusal } from "../workers.ts";
import { asScripts, fieldsOf, type Script } from "./script.ts";

export const BACKUP_NAME = "turtle-scripts.json";

export function writeBackup(scripts: Script[]): string {
  return JSON.stringify({ version: 1, scripts }, null, 2) + "\n";
}

/** By its start, so that one that was renamed or cut short is not taken for a script. */
export function isBackup(text: string): boolean {
  return /^\s*\{\s*"version":\s*\d+,\s*"scripts":/.test(text);
}

export function readBackup(json: string): Script[] {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    throw new Refusal(words().backupDamaged);
  }
  const { version, scripts: listed } = fieldsOf(data);
  if (Number(version) > 1) throw new Refusal(words().backupTooNew);
  const scripts = asScripts(listed);
  if (!scripts) throw new Refusal(words().backupDamaged);
  return scripts;
}
