// The script that is open. An example or a link is a draft, which goes on the shelf when the user first changes it.
//
// Each tab remembers its own in `history.state`. Version 1 is `{"version":1,"id"}` or `{"version":1,"draft"}`.

import { byId } from "../dom.ts";
import { withdraw } from "../notices.ts";
import { DIALECTS, type Recording, type Setup } from "../protocol.ts";
import { words } from "../words/index.ts";
import { prefer, preferences } from "./preferences.ts";
import {
  asScript,
  baseName,
  fieldsOf,
  fileName,
  filesFor,
  folderOf,
  renamed,
  type Script,
  withLineFeeds,
} from "./script.ts";
import type { Shared } from "./shared.ts";
import { Shelf } from "./shelf.ts";

export interface DeskListener {
  /** Another script is open. */
  open(text: string, shouldRun: boolean, recording?: Recording): void;
  /** Its text has changed outside the editor, as in another tab. */
  follow(text: string): void;
  /** Its dialect has changed. */
  reread(): void;
  /** The list of scripts has. */
  list(): void;
}

export class Desk {
  readonly shelf = new Shelf(() => this.follow());
  script: Script = { name: "", dialect: "logo", text: "" };
  id?: string;
  /** The scripts that came with a draft. For that draft, they outrank the user's own. */
  attached: Script[] = [];
  private readonly name = byId("name", HTMLInputElement);
  private readonly dialect = byId("dialect", HTMLSelectElement);

  constructor(private readonly listener: DeskListener) {
    this.name.onchange = () => this.change(renamed(this.script, this.name.value.trim() || words().untitled));
    this.dialect.onchange = () => {
      this.change({ dialect: DIALECTS.find((dialect) => dialect === this.dialect.value) ?? "logo" });
      listener.reread();
    };
  }

  /** Opens what this tab had before a reload, and says whether there was one. Only `welcome` is safe to run at once. */
  reopen(welcome: Script): boolean {
    const script = asScript(fieldsOf(history.state).draft);
    if (script) this.show({ script, files: [] }, undefined, script.text === welcome.text);
    return script !== undefined || this.openKept(this.rememberedId());
  }

  /** The kept script that this tab had before a reload. */
  rememberedId(): string | undefined {
    const { id } = fieldsOf(history.state);
    return typeof id === "string" ? id : undefined;
  }

  /** A kept script waits to be run, since it may be the one that ran away. */
  openKept(id: string | undefined, shouldRun = false): boolean {
    const script = this.shelf.scripts.get(id ?? "");
    if (!script) return false;
    this.show({ script, files: [] }, id, shouldRun);
    this.remember();
    return true;
  }

  open(script: Script): void {
    this.show({ script, files: [] }, undefined, true);
    this.remember();
  }

  /** Opens what the address or the page itself holds, and so will hold after a reload too. */
  openShared(shared: Shared): void {
    this.show(shared, undefined, true);
  }

  change(change: Partial<Script>): void {
    const script = { ...this.script, ...change };
    if (JSON.stringify(script) !== JSON.stringify(this.script)) {
      const isDraft = !this.id;
      // A link that is on offer no longer holds this script.
      withdraw("share");
      if (this.id) this.shelf.put(this.id, script);
      else this.id = this.keepDraft(script);
      this.script = this.shelf.scripts.get(this.id) ?? script;
      if (isDraft) this.remember();
    }
    this.label();
  }

  /** The other scripts, by the names that `load` knows them by. */
  files(script = this.script): Map<string, Script> {
    const others = [...this.shelf.scripts].filter(([id]) => id !== this.id).map(([, other]) => other);
    return new Map([...filesFor(script, others), ...filesFor(script, this.attached)]);
  }

  /** The open script's name in a download or a link. A `/` that the user typed, as in a date, is part of the name. */
  exportName(): string {
    const folder = folderOf(this.script);
    // A folder that `keepDraft` made is named for one of its scripts.
    const namesakes = [folder.slice(0, -1), folder.replace(/-\d+\/$/, "")].filter((name) => /\D/.test(name));
    const isMade = [...this.shelf.scripts.values()].some(({ name }) => namesakes.some((own) => name === folder + own));
    return isMade ? baseName(this.script) : this.script.name.replaceAll("/", "-");
  }

  setup(script: Script, seed = 0): Setup {
    return {
      name: fileName(script),
      text: script.text,
      dialect: script.dialect,
      language: preferences.language,
      seed,
      files: Object.fromEntries([...this.files(script)].map(([name, { text }]) => [name, text])),
      hints: words().hints,
    };
  }

  private show({ script, files, recording }: Shared, id: string | undefined, shouldRun: boolean): void {
    [this.script, this.id, this.attached] = [{ ...script, text: withLineFeeds(script.text) }, id, files];
    this.label();
    this.listener.open(this.script.text, shouldRun, recording);
  }

  /** If the user has another script by the name of an attached one, the draft and all of those get a new folder. */
  private keepDraft(draft: Script): string {
    const kept = [...this.shelf.scripts.values()];
    const files = this.attached.splice(0);
    const clashes = files.some((file) => kept.some(({ name, text }) => name === file.name && text !== file.text));
    let folder = clashes ? `${draft.name}/` : "";
    for (let number = 2; clashes && kept.some(({ name }) => name.startsWith(folder)); number++)
      folder = `${draft.name}-${number}/`;
    const placed = (script: Script) => ({ ...script, name: folder + script.name });
    for (const file of files.map(placed)) if (!this.shelf.find(fileName(file))) this.shelf.add(file);
    return this.shelf.add(placed(draft));
  }

  /** A reload must bring this script back, and not another tab's, or a link that is still in the address. */
  private remember(): void {
    const { id, script } = this;
    if (id) prefer({ script: id });
    history.replaceState(id ? { version: 1, id } : { version: 1, draft: script }, "", location.href.split("#")[0]);
  }

  /** A script that is deleted stays open as a draft. */
  private follow(): void {
    const script = this.shelf.scripts.get(this.id ?? "");
    if (this.id && !script) {
      this.id = undefined;
      this.remember();
    } else if (script && JSON.stringify(script) !== JSON.stringify(this.script)) {
      this.script = { ...script, text: withLineFeeds(script.text) };
      this.listener.follow(this.script.text);
    }
    this.label();
  }

  private label(): void {
    [this.name.value, this.dialect.value] = [this.script.name, this.script.dialect];
    byId("opcodes").hidden = this.script.dialect !== "turtle";
    document.title = `${this.script.name} · turtle`;
    this.listener.list();
  }
}
