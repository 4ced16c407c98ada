// Scripts, pictures, pages and links going out.

import { button, byId, element } from "../dom.ts";
import { attempt, notify, withdraw } from "../notices.ts";
import { words } from "../words/index.ts";
import type { Workbench } from "../workbench.ts";
import { advisor } from "../workers.ts";
import { BACKUP_NAME, writeBackup } from "./backup.ts";
import type { Desk } from "./desk.ts";
import { pageFor } from "./lecture.ts";
import { linkTo } from "./links.ts";
import { extensionOf, fileName, fileText, mentions, type Script } from "./script.ts";
import type { Shared } from "./shared.ts";

function save(name: string, contents: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The open script and its run, with only those of the user's other scripts that it needs. */
async function gather(desk: Desk, workbench: Workbench): Promise<Shared> {
  const [{ script }, available, recording] = [desk, desk.files(), workbench.recording()];
  // The run knows the names that were computed or typed at the prompt, and the checker those that it has yet to reach.
  const read = [...workbench.runner.filesRead, ...desk.attached.map(fileName)];
  const names = new Set([...read, ...(await advisor.call("loaded", workbench.setup()))]);
  const addMentioned = (reader: Script) => {
    for (const [name, file] of available)
      if (name.endsWith(extensionOf(file)) && mentions(reader, name)) names.add(name);
  };
  addMentioned(script);
  const files = new Map<string, Script>();
  // The loop also visits the names that it adds.
  for (const name of names) {
    const file = available.get(name);
    if (!file) continue;
    const extension = extensionOf(file);
    const named = { ...file, name: name.endsWith(extension) ? name.slice(0, -extension.length) : name };
    files.set(fileName(named), named);
    addMentioned(file);
  }
  return { script: { ...script, name: desk.exportName() }, files: [...files.values()], recording };
}

async function savePage(desk: Desk, workbench: Workbench): Promise<void> {
  const shared = await gather(desk, workbench);
  save(`${shared.script.name}.html`, pageFor(shared));
}

async function share(desk: Desk, workbench: Workbench): Promise<void> {
  const shared = await gather(desk, workbench);
  const link = await linkTo(shared);
  const pageButton = button(words().downloadPage, () => attempt(savePage(desk, workbench)));
  if (!link) return notify(words().linkTooLong, "share", pageButton);
  const field = element("input", {
    value: link,
    readOnly: true,
    ariaLabel: words().share,
    onfocus: () => field.select(),
  });
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    isCopied = false;
  }
  const sentence = words().link(isCopied, [shared.script, ...shared.files].map(fileName));
  const isHosted = /^https?:\/\/(?!(localhost|127\.0\.0\.1|\[::1\])[:/])/.test(link);
  withdraw("share");
  if (isHosted) notify(sentence, undefined, field);
  else notify(`${sentence}\n${words().linkIsLocal}`, "share", field, pageButton);
  if (!isCopied) field.focus();
}

export function connectSharing(desk: Desk, workbench: Workbench): void {
  const { runner } = workbench;
  byId("share").onclick = () => attempt(share(desk, workbench));
  byId("save-all").onclick = () => save(BACKUP_NAME, writeBackup([...desk.shelf.scripts.values()]));

  const menu = byId("downloads");
  menu.onclick = () => menu.hidePopover();
  byId("download-script").onclick = () => save(desk.exportName() + extensionOf(desk.script), fileText(desk.script));
  byId("download-page").onclick = () => attempt(savePage(desk, workbench));
  for (const kind of ["svg", "png", "gif"]) {
    const download = async () => {
      if (!runner.isOver && runner.frame?.position === 1) return notify(words().runFirst);
      save(`${desk.exportName()}.${kind}`, await runner.helper.call("export", kind));
      // The next frame has the picture's warnings.
      runner.refresh();
    };
    byId(`download-${kind}`).onclick = () => attempt(download());
  }
  menu.onbeforetoggle = () => {
    const offer = (name: string) =>
      button(name, () => attempt(runner.helper.call("file", name).then((bytes) => save(name, bytes))));
    byId("written").replaceChildren(...(runner.frame?.view?.inspection.files ?? []).map(offer));
  };
}
