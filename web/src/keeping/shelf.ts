// The user's scripts in the browser's storage. Each has a key of its own, so two tabs never undo each other's work.
// A script that is deleted or replaced goes to the trash, and stays there until the user empties that.
//
// The keys `turtle:script:ID` and `turtle:trash:ID` hold `{"version":1,"name","dialect","text"}`.
// Version 2 adds `"extension"`.

import { notify, withdraw } from "../notices.ts";
import { words } from "../words/index.ts";
import { asScript, fileName, type Script } from "./script.ts";

const [SCRIPT, TRASH] = ["turtle:script:", "turtle:trash:"];

function parse(json: string | null): Script | undefined {
  try {
    return asScript(JSON.parse(json ?? "null"));
  } catch {
    return undefined;
  }
}

/** It starts with the time, by which the trash is listed. */
function newId(): string {
  return `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
}

/** When a script went to the trash. */
export function timeOf(trashId: string): Date {
  return new Date(parseInt(trashId));
}

export class Shelf {
  readonly scripts = new Map<string, Script>();
  readonly trash = new Map<string, Script>();
  /** What this tab last read or wrote under each key. */
  private readonly seen = new Map<string, string | null>();
  /** What the storage has not yet taken, by key. */
  private readonly unsaved = new Map<string, string>();
  /** For a key of the trash, the key of the script that takes the place of its text. */
  private readonly replacedAt = new Map<string, string>();
  private hasAskedToPersist = false;

  /** `onChange` hears of every change but a `put` or an `add` of this tab. */
  constructor(private readonly onChange: () => void) {
    this.read();
    for (const event of ["storage", "pageshow"]) addEventListener(event, () => this.read() && onChange());
    addEventListener("beforeunload", (event) => this.unsaved.size > 0 && event.preventDefault());
  }

  add(script: Script): string {
    const id = newId();
    this.put(id, script);
    return id;
  }

  /** A file name that another script has gets a number. */
  put(id: string, script: Script): void {
    this.write(SCRIPT + id, { ...script, name: this.freeName(script, id) });
    this.flush();
    // Without this a browser may evict the storage. Firefox asks the user, so it waits until there is work to keep.
    if (!this.hasAskedToPersist && "storage" in navigator) navigator.storage.persist().catch(() => undefined);
    this.hasAskedToPersist = true;
  }

  /** Keeps a script in place of any that has its file name. `trashId` is the one that it replaced, if that differed. */
  replace(script: Script): { id: string; trashId?: string } {
    return this.change(() => {
      const [id = newId(), old] = this.find(fileName(script)) ?? [];
      const trashId = old && old.text !== script.text ? this.discard(old, SCRIPT + id) : undefined;
      this.put(id, script);
      return { id, trashId };
    });
  }

  /** Gives the script's id in the trash. */
  remove(id: string): string | undefined {
    return this.change(() => {
      const script = this.erase(SCRIPT + id);
      return script && this.discard(script);
    });
  }

  /** Takes a script out of the trash, if it is still there, `beside` or `instead` of one that now has its file name. */
  restore(trashId: string, how: "beside" | "instead"): string | undefined {
    return this.change(() => {
      const script = this.erase(TRASH + trashId);
      return script && (how === "beside" ? this.add(script) : this.replace(script).id);
    });
  }

  deleteForGood(trashIds: string[]): void {
    this.change(() => trashIds.forEach((id) => this.erase(TRASH + id)));
  }

  find(name: string): [id: string, script: Script] | undefined {
    return [...this.scripts].find(([, script]) => fileName(script) === name);
  }

  freeName(script: Script, ownId?: string): string {
    const taken = new Set([...this.scripts].filter(([id]) => id !== ownId).map(([, other]) => fileName(other)));
    let { name } = script;
    for (let number = 2; taken.has(fileName({ ...script, name })); number++) name = `${script.name}-${number}`;
    return name;
  }

  /** Works on what is stored now, since another tab's event may still be on its way. */
  private change<T>(work: () => T): T {
    this.read();
    const result = work();
    this.flush();
    this.onChange();
    return result;
  }

  private discard(script: Script, replacedAt?: string): string {
    const id = newId();
    if (replacedAt) this.replacedAt.set(TRASH + id, replacedAt);
    this.write(TRASH + id, script);
    return id;
  }

  /** The map that mirrors a key, and the id in it. */
  private place(key: string): [Map<string, Script>, id: string] {
    return key.startsWith(SCRIPT) ? [this.scripts, key.slice(SCRIPT.length)] : [this.trash, key.slice(TRASH.length)];
  }

  /** Says whether the storage has changed. */
  private read(): boolean {
    let hasChanged = false;
    this.guard(() => {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(SCRIPT) || key.startsWith(TRASH));
      for (const key of new Set([...keys, ...this.seen.keys()])) {
        const json = localStorage.getItem(key);
        if (json === this.seen.get(key) || this.unsaved.has(key)) continue;
        const [[map, id], script] = [this.place(key), parse(json)];
        if (script) map.set(id, script);
        else map.delete(id);
        this.seen.set(key, json);
        hasChanged = true;
      }
    });
    return hasChanged;
  }

  private write(key: string, script: Script): void {
    const [map, id] = this.place(key);
    map.set(id, script);
    this.unsaved.set(key, JSON.stringify({ version: script.extension ? 2 : 1, ...script }));
  }

  private erase(key: string): Script | undefined {
    const [map, id] = this.place(key);
    const script = map.get(id);
    map.delete(id);
    this.unsaved.delete(key);
    this.seen.delete(key);
    this.guard(() => localStorage.removeItem(key));
    return script;
  }

  private flush(): void {
    this.guard(() => {
      // Another tab may have written a text that this one has not seen, and is about to overwrite.
      for (const key of [...this.unsaved.keys()]) {
        const json = localStorage.getItem(key);
        const unseen = json !== this.seen.get(key) && parse(json);
        if (unseen) this.discard(unseen, key);
        this.seen.set(key, json);
      }
    });
    const save = ([key, json]: [string, string]) =>
      this.guard(() => {
        localStorage.setItem(key, json);
        this.seen.set(key, json);
        this.unsaved.delete(key);
      });
    // No script is overwritten until the text that it replaces is safe in the trash.
    [...this.unsaved].filter(([key]) => key.startsWith(TRASH)).forEach(save);
    const heldBack = [...this.unsaved.keys()].map((key) => this.replacedAt.get(key));
    [...this.unsaved].filter(([key]) => key.startsWith(SCRIPT) && !heldBack.includes(key)).forEach(save);
    if (this.unsaved.size === 0) withdraw("storage");
  }

  /** Tells the user if the storage refuses the work. */
  private guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      notify(isFull ? words().storageFull : words().storageBlocked, "storage");
    }
  }
}
