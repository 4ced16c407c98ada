// The library's answers about a puzzle.

import { preferences } from "../keeping/preferences.ts";
import type { Datum, Setup } from "../protocol.ts";
import type { Words } from "../words/en.ts";
import { Helper } from "../workers.ts";
import { options, type Puzzle, type Square } from "./puzzle.ts";
import { isSolution } from "./rules.ts";

export interface Verdict {
  outcome: keyof Words["outcomes"];
  tries: number;
  /** In both languages, since the user may change over while it is shown. */
  reason: Record<typeof preferences.language, string>;
  milliseconds: number;
  /** The checked solution. The outcome is `solved` exactly if there is one. */
  solution?: Square[];
}

export type Step = [
  action: "place" | "takeback",
  row: number,
  column: number,
  candidates?: [...Square, score: number][],
];

export function setupFor(text: string): Setup {
  return { name: "puzzle", text, dialect: "logo", language: preferences.language, seed: 1, files: {}, hints: {} };
}

export class Solver {
  private readonly helper = new Helper();

  get isBusy(): boolean {
    return this.helper.isBusy;
  }

  /** Whoever waits for an answer gets a `Dismissal`. */
  cancel(): void {
    if (this.helper.isBusy) this.helper.dismiss();
  }

  async ask(code: string): Promise<Datum[]> {
    return (await this.helper.call("evaluate", setupFor(code), 1)).value as Datum[];
  }

  async steps(puzzle: Puzzle, limit: number): Promise<Step[]> {
    return (await this.ask(`${puzzle.kind}steps ${options(puzzle, "limit", limit)}`)) as Step[];
  }

  async verdict(puzzle: Puzzle): Promise<Verdict> {
    // The worker's own start is no part of the time.
    await this.ask("(list)");
    const startedAt = performance.now();
    const [outcome, tries, , ...reason] = await this.ask(`${puzzle.kind}search ${options(puzzle)}`);
    const milliseconds = performance.now() - startedAt;
    const en = reason.flat().join(" ");
    // Every question goes to the one worker, so that `cancel` ends the whole job at any moment.
    const zh = await this.helper.call("translate", en, "zh");
    const verdict = { outcome: outcome as Verdict["outcome"], tries: Number(tries), reason: { en, zh }, milliseconds };
    if (outcome !== "solved") return verdict;
    const solution = await this.result(puzzle);
    return isSolution(puzzle, solution) ? { ...verdict, solution } : { ...verdict, outcome: "wrong" };
  }

  /** The pieces of a solution, or the knight's best path. */
  async result(puzzle: Puzzle): Promise<Square[]> {
    if (puzzle.kind === "knight") return (await this.ask(`knightwalk ${options(puzzle)}`)) as Square[];
    return (await this.ask(`queenssolution ${options(puzzle)}`)).map((column, row) => [row, Number(column)]);
  }
}
