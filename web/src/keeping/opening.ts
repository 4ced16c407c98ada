// Scripts coming in as files.

import { byId, element } from "../dom.ts";
import { attempt, notify, offerUndo, withdraw } from "../notices.ts";
import { words } from "../words/index.ts";
import { advisor, Refusal } from "../workers.ts";
import { isBackup, readBackup } from "./backup.ts";
import type { Desk } from "./desk.ts";
import { preferences } from "./preferences.ts";
import { baseName, extensionOf, fileName, folderOf, LARGEST_SCRIPT, mentions, ofFile, type Script } from "./script.ts";

/** By their names in the Encoding Standard. */
const ENCODINGS = [
  ...["UTF-8", "UTF-16LE", "UTF-16BE", "GBK", "Big5", "Shift_JIS", "EUC-JP", "EUC-KR", "ISO-8859-2", "KOI8-R"],
  ...[874, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258].map((page) => `windows-${page}`),
  ...["IBM866", "macintosh"],
];

interface Contents {
  file: File;
  scripts: Script[];
  isBackup?: boolean;
  /** The encoding, if it had to be guessed. */
  guessed?: string | null;
}

/** As for `load`, the open script's folder comes first. But files that are opened together stay together. */
function folderFor({ shelf, script }: Desk, files: File[]): string {
  const folder = folderOf(script);
  return files.every(({ name }) => shelf.find(folder + fileName(ofFile(name, "")))) ? folder : "";
}

async function read(desk: Desk, file: File, folder: string, encoding?: string): Promise<Contents> {
  // In UTF-16, a script takes twice its bytes.
  if (file.size > 2 * LARGEST_SCRIPT) throw new Refusal(words().tooLarge);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { text, guessed } = await advisor.call("decode", bytes, encoding, navigator.language, preferences.language);
  if (isBackup(text)) return { file, scripts: readBackup(text), isBackup: true };
  const script = ofFile(file.name, text);
  // Its name must outlast a choice of another Logo, and a file that is opened again keeps that Logo.
  if (script.dialect === "turtle") script.extension ??= ".turtle";
  const [, old = script] = desk.shelf.find(folder + fileName(script)) ?? [];
  return { file, scripts: [{ ...old, text: script.text }], guessed };
}

/** Keeps all the scripts, and then opens one that none of the others loads. */
function keep(desk: Desk, scripts: Script[], shouldRun: boolean): void {
  const { shelf } = desk;
  const kept = scripts.map((script) => ({ script, ...shelf.replace(script) }));
  const isMain = (script: Script) =>
    !scripts.some((other) => other !== script && mentions(other, baseName(script) + extensionOf(script)));
  desk.openKept((kept.find(({ script }) => isMain(script)) ?? kept[0])?.id, shouldRun);
  const replaced = kept.flatMap(({ script, trashId }) => (trashId ? [{ name: fileName(script), trashId }] : []));
  if (replaced.length === 0) return;
  offerUndo(words().replaced(replaced.map(({ name }) => name)), () => {
    const ids = replaced.map(({ trashId }) => shelf.restore(trashId, "instead"));
    if (ids.includes(desk.id)) desk.openKept(desk.id);
  });
}

function offerEncodings(desk: Desk, doubtful: Contents[]): void {
  const files = doubtful.map(({ file }) => file);
  const guesses = [...new Set(doubtful.flatMap(({ guessed }) => guessed ?? []))];
  const names = [...new Set([...guesses, ...ENCODINGS])];
  const menu = element(
    "select",
    { ariaLabel: words().encoding, onchange: () => attempt(open(desk, files, menu.value)) },
    ...names.map((name) => element("option", {}, name)),
  );
  const fileNames = files.map(({ name }) => name);
  notify(words().guessed(fileNames, guesses), "encoding", menu);
}

async function open(desk: Desk, files: File[], encoding?: string): Promise<void> {
  const [opened, failures]: [Contents[], string[]] = [[], []];
  for (const file of files) {
    try {
      opened.push(await read(desk, file, folderFor(desk, files), encoding));
    } catch (error) {
      failures.push(words().cannotOpen(file.name, error instanceof Error ? error.message : String(error)));
    }
  }
  if (failures.length > 0) notify(failures.join("\n"), "file");
  else withdraw("file");
  const doubtful = opened.filter(({ guessed }) => guessed);
  if (doubtful.length > 0) offerEncodings(desk, doubtful);
  else if (!encoding) withdraw("encoding");
  const scripts = opened.flatMap(({ scripts }) => scripts);
  // A backup may hold a script that ran away.
  keep(desk, scripts, !opened.some((contents) => contents.isBackup));
}

export function connectOpening(desk: Desk): void {
  const chooser = byId("file", HTMLInputElement);
  const choose = (accept: string) => Object.assign(chooser, { accept }).click();
  byId("open-file").onclick = () => choose("");
  byId("open-all").onclick = () => choose(".json");
  chooser.onchange = () => {
    attempt(open(desk, [...(chooser.files ?? [])]));
    chooser.value = "";
  };
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    attempt(open(desk, [...event.dataTransfer.files]));
  });
}
