// The side panel's list of the user's scripts, and of those in the trash.

import { button, byId, element } from "../dom.ts";
import type { Desk } from "../keeping/desk.ts";
import { fileName, type Script } from "../keeping/script.ts";
import { timeOf } from "../keeping/shelf.ts";
import { offerUndo } from "../notices.ts";
import { words } from "../words/index.ts";

/** A button that takes its own row away. The next row moves under the pointer, so a double-click must count once. */
function rowButton(label: string, script: Script, act: () => void): HTMLElement {
  const onclick = ({ detail }: MouseEvent) => {
    if (detail > 1) return;
    byId("scripts-section").focus({ preventScroll: true });
    act();
  };
  const ariaLabel = `${label} ${fileName(script)}`;
  return element("button", { type: "button", className: "quiet", ariaLabel, onclick }, label);
}

export function showScripts(desk: Desk): void {
  const { shelf } = desk;
  const restore = (trashId: string) => desk.openKept(shelf.restore(trashId, "beside"));
  const keptRow = ([id, script]: [string, Script]) => {
    const opener = button(fileName(script), () => desk.openKept(id), "quiet");
    opener.ariaCurrent = String(id === desk.id);
    const remove = () => {
      const trashId = shelf.remove(id);
      if (trashId) offerUndo(words().removed(fileName(script)), () => restore(trashId));
    };
    return element("li", {}, opener, rowButton(words().remove, script, remove));
  };
  const trashRow = ([id, script]: [string, Script]) => {
    const time = timeOf(id).toLocaleString(words().tag, { dateStyle: "medium", timeStyle: "short" });
    const label = element("span", {}, fileName(script), element("small", { className: "hint" }, time));
    return element(
      "li",
      {},
      label,
      rowButton(words().restore, script, () => restore(id)),
    );
  };
  const rows = [...shelf.scripts].sort(([, a], [, b]) => fileName(a).localeCompare(fileName(b))).map(keptRow);
  byId("kept").replaceChildren(...(rows.length > 0 ? rows : [element("li", { className: "hint" }, words().noScripts)]));
  const trash = [...shelf.trash].sort(([a], [b]) => b.localeCompare(a));
  byId("trashed").replaceChildren(...trash.map(trashRow));
  byId("trash").hidden = trash.length === 0;
  byId("empty-trash").onclick = () => {
    if (confirm(words().emptyTrashQuestion(trash.length))) shelf.deleteForGood(trash.map(([id]) => id));
  };
}
