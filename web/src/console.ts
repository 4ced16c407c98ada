// The transcript of what a run prints, and the prompt under it.

import type { Problem } from "../build/engine.js";
import { button, byId, element, withCodeSpans } from "./dom.ts";
import { strings } from "./i18n/index.ts";
import { reportFailure } from "./notices.ts";
import type { TranscriptLine } from "./protocol.ts";

const MAX_TEXT_LENGTH = 60_000;
const MAX_LINES = 400;
/** What a script reads for each special key, as a terminal would send it. */
const KEYS: Record<string, string | undefined> = {
  Enter: "\n",
  Backspace: "\x7f",
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
};

/** What the prompt takes: code to run, a line for `readword`, or single keys. */
export type PromptMode = "entry" | "line" | "keys";

export interface ConsoleListener {
  enter(text: string): void;
  supply(text: string | null): void;
  isUnfinished(text: string): Promise<boolean>;
  reveal(problem: Problem): void;
}

export class ConsoleView {
  private readonly transcript = byId("transcript");
  private readonly prompt = byId("prompt", HTMLTextAreaElement);
  private readonly history: string[] = [];
  private historyIndex = 0;
  private mode: PromptMode = "entry";
  private pendingLines: TranscriptLine[] = [];
  /** The whole text of the last printed block. */
  private printed = "";

  get isReadingKeys(): boolean {
    return this.mode === "keys";
  }

  constructor(private readonly listener: ConsoleListener) {
    this.prompt.onkeydown = (event) => {
      if (!event.isComposing && (this.sendKeyToScript(event) || this.handleKey(event))) event.preventDefault();
    };
    this.prompt.oninput = (event) => {
      // A phone's keyboard sends input events, and no key events.
      if (this.mode === "keys" && !(event as InputEvent).isComposing) listener.supply(this.takeText());
      this.fitPrompt();
    };
    const cells = byId("cells", HTMLInputElement);
    for (const key of byId("opcodes").querySelectorAll("button[value]")) {
      const opcode = key.getAttribute("value") ?? "";
      key.addEventListener("click", () =>
        opcode !== "5" ? listener.enter(opcode) : cells.reportValidity() && listener.enter(`5,${cells.value}`),
      );
    }
  }

  /** Focuses the prompt if the script wants input. `isEditing` keeps keys from taking the focus from the editor. */
  setMode(mode: PromptMode, isEditing: boolean): void {
    const isTyping = document.activeElement?.closest(`${isEditing ? ".cm-editor, " : ""}input, .surface`);
    if (mode !== this.mode && mode !== "entry" && (!isTyping || mode === "line"))
      this.prompt.focus({ preventScroll: true });
    this.prompt.dataset.mode = this.mode = mode;
    this.prompt.placeholder = strings().prompts[mode];
  }

  /** Passes a key to a script that reads keys, and returns whether it did. */
  sendKeyToScript({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    const text = KEYS[key] ?? (/^.$/u.test(key) ? key : undefined);
    if (this.mode !== "keys" || text === undefined || ctrlKey || metaKey || altKey) return false;
    this.listener.supply(text);
    return true;
  }

  /** A script can print faster than a page can lay text out, so lines wait for the screen's next frame. */
  print(lines: TranscriptLine[]): void {
    if (lines.length > 0 && this.pendingLines.length === 0) requestAnimationFrame(() => this.flush());
    this.pendingLines = [...this.pendingLines, ...lines];
    if (this.pendingLines.length > 2 * MAX_LINES)
      this.pendingLines.splice(0, this.pendingLines.length - MAX_LINES, { kind: "clear" });
  }

  private flush(): void {
    const { transcript } = this;
    for (const line of this.pendingLines.splice(0)) {
      const last = transcript.lastElementChild;
      if (line.kind === "clear") transcript.replaceChildren();
      else if (line.kind === "problem") transcript.append(this.problemElement(line.problem));
      else if (line.kind !== "printed")
        transcript.append(element("pre", { className: line.kind }, shortened(line.text)));
      else {
        const isContinued = last?.className === "printed";
        const block = isContinued ? last : transcript.appendChild(element("pre", { className: "printed" }));
        this.printed = shortened((isContinued ? this.printed : "") + line.text);
        // A printed floor mostly ends in blank rows, which would push the others out of sight.
        block.textContent = this.printed.trimEnd();
      }
    }
    while (transcript.childElementCount > MAX_LINES) transcript.firstElementChild?.remove();
    transcript.scrollTop = transcript.scrollHeight;
  }

  private problemElement(problem: Problem): HTMLElement {
    const { isError, message, hints, line, range, file } = problem;
    const location =
      line === undefined || file === "›"
        ? ""
        : range
          ? button(strings().line(line), () => this.listener.reveal(problem), "link")
          : `${file ?? ""}:${line}`;
    const hintElements = hints.map((hint) => element("p", { className: "hint" }, ...withCodeSpans(hint)));
    return element(
      "div",
      { className: isError ? "problem error" : "problem" },
      element("p", {}, location, " ", ...withCodeSpans(message)),
      ...hintElements,
    );
  }

  private handleKey({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const isOneLine = !this.prompt.value.includes("\n");
    if (key === "Enter" && !shiftKey && !ctrlKey && !metaKey) reportFailure(this.submit());
    else if (key === "d" && ctrlKey && this.mode === "line") this.listener.supply(null);
    else if (key === "ArrowUp" && (isOneLine || this.prompt.value === this.history[this.historyIndex])) this.recall(-1);
    else if (key === "ArrowDown" && (isOneLine || this.prompt.value === this.history[this.historyIndex]))
      this.recall(1);
    else return false;
    return true;
  }

  private async submit(): Promise<void> {
    const text = this.takeText();
    if (this.mode === "line") return this.listener.supply(text + "\n");
    if (!text.trim()) return;
    if (await this.listener.isUnfinished(text)) {
      this.prompt.value = `${text}\n${this.prompt.value}`;
      return this.fitPrompt();
    }
    this.historyIndex = this.history.push(text);
    this.listener.enter(text);
  }

  private takeText(): string {
    const text = this.prompt.value;
    this.prompt.value = "";
    this.fitPrompt();
    return text;
  }

  private recall(direction: number): void {
    this.historyIndex = Math.min(Math.max(this.historyIndex + direction, 0), this.history.length);
    this.prompt.value = this.history[this.historyIndex] ?? "";
    this.fitPrompt();
  }

  private fitPrompt(): void {
    this.prompt.rows = Math.min(6, this.prompt.value.split("\n").length);
  }
}

function shortened(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? "…" + text.slice(-MAX_TEXT_LENGTH / 2) : text;
}
