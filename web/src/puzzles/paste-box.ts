// The box into which a student pastes what their own program has printed.

import type { AnswerJudgement } from "../../build/engine.js";
import { byId } from "../dom.ts";
import { preferences } from "../preferences.ts";
import { analysisWorker } from "../worker-client.ts";
import type { Puzzle } from "./puzzle.ts";

export class PasteBox {
  private readonly box = byId("paste-box", HTMLDetailsElement);
  private readonly text = byId("pasted", HTMLTextAreaElement);
  private readonly isBound = byId("on-this-board", HTMLInputElement);

  constructor(onChange: () => void) {
    this.box.ontoggle = this.text.oninput = this.isBound.onchange = onChange;
  }

  close(): void {
    this.box.open = false;
  }

  /** Judges the text and says the verdict, unless the box is closed or empty. */
  async judge(puzzle: Puzzle, scale: number): Promise<AnswerJudgement | undefined> {
    const { kind, leaper, isClosed, rows, columns, holes, queens, start, end } = puzzle;
    const board = this.isBound.checked ? { rows, columns, holes, queens, start, end } : undefined;
    const demands = { isKnight: kind === "knight", leaper, isClosed, board };
    const isWanted = this.box.open && this.text.value.trim() !== "";
    const judgement = isWanted ? await analysisWorker.call("checkAnswer", demands, this.text.value, scale) : undefined;
    const [verdict, sentence] = [byId("pasted-verdict"), judgement?.sentence[preferences.language] ?? ""];
    verdict.className = !judgement ? "" : judgement.isValid ? "right" : "wrong";
    if (verdict.textContent !== sentence) {
      verdict.textContent = sentence;
      if (document.activeElement === this.text) verdict.scrollIntoView({ block: "nearest" });
    }
    return judgement;
  }
}
