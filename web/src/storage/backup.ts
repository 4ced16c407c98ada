// All of the user's scripts in one file.
// Version 1 is `{"version":1,"scripts":[{"name","dialect","text","extension"}]}`.

import { UserError } from "../errors.ts";
import { strings } from "../i18n/index.ts";
import { asScripts, fieldsOf, type Script } from "./script.ts";

export const BACKUP_NAME = "turtle-scripts.json";

export function writeBackup(scripts: Script[]): string {
  return JSON.stringify({ version: 1, scripts }, null, 2) + "\n";
}

/** Recognises a backup by its start, so that one that was renamed or cut short is not taken for a script. */
export function isBackup(text: string): boolean {
  return /^\s*\{\s*"version":\s*\d+,\s*"scripts":/.test(text);
}

export function readBackup(json: string): Script[] {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    throw new UserError(strings().backupDamaged);
  }
  const { version, scripts: listed } = fieldsOf(data);
  if (Number(version) > 1) throw new UserError(strings().backupTooNew);
  const scripts = asScripts(listed);
  if (!scripts) throw new UserError(strings().backupDamaged);
  return scripts;
}
