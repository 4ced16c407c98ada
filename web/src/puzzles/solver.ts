// Asks the library's solvers about a puzzle, by running Logo in a worker.

import type { LogoValue, Setup } from "../../build/engine.js";
import { CancelledError } from "../errors.ts";
import type { Strings } from "../i18n/en.ts";
import { reportFailure } from "../notices.ts";
import { preferences } from "../preferences.ts";
import { WorkerClient } from "../worker-client.ts";
import { type Puzzle, solverOptions, type Square } from "./puzzle.ts";
import { isSolution } from "./rules.ts";

export interface Verdict {
  outcome: keyof Strings["outcomes"];
  tries: number;
  /** Why there is no solution, in both languages, since the user may switch while it is shown. */
  reason: Record<typeof preferences.language, string>;
  milliseconds: number;
  /** The checked solution. The outcome is `solved` exactly if there is one. */
  solution?: Square[];
}

/** One step of a search: a piece is placed on a square, or taken back from it. */
export interface Step {
  isPlacement: boolean;
  square: Square;
  /** The squares that the method chose among. */
  candidates: { square: Square; score: number }[];
}

export function setupFor(text: string): Setup {
  return { name: "puzzle", text, dialect: "logo", language: preferences.language, seed: 1, files: {}, hints: {} };
}

function toList(value: LogoValue | undefined): LogoValue[] {
  if (!Array.isArray(value)) throw new TypeError(`a solver gave ${String(value)} for a list`);
  return value;
}

/** Reads the row and the column that a list starts with. */
function toSquare(value: LogoValue): Square {
  const [row, column] = toList(value);
  return [Number(row), Number(column)];
}

function toStep(value: LogoValue): Step {
  const [action, row, column, candidates] = toList(value);
  return {
    isPlacement: action === "place",
    square: [Number(row), Number(column)],
    candidates: toList(candidates ?? []).map((item) => ({ square: toSquare(item), score: Number(toList(item)[2]) })),
  };
}

export class Solver {
  private readonly worker = new WorkerClient();
  /** The queries that have been asked and not cancelled. */
  private readonly wanted = new Set<symbol>();

  get isBusy(): boolean {
    return this.wanted.size > 0;
  }

  /** Rejects every pending query with a `CancelledError`. */
  cancel(): void {
    if (this.isBusy) reportFailure(this.worker.call("cancel"));
    this.wanted.clear();
  }

  private async solve(code: string) {
    const id = Symbol();
    this.wanted.add(id);
    const solving = this.worker.call("solve", setupFor(`make "answer ${code}`));
    const solved = await solving.finally(() => {
      if (!this.wanted.delete(id)) throw new CancelledError();
    });
    if (!solved) throw new CancelledError();
    return solved;
  }

  private async query(code: string): Promise<LogoValue[]> {
    return toList((await this.solve(code)).value);
  }

  async steps(puzzle: Puzzle, limit: number): Promise<Step[]> {
    return (await this.query(`${puzzle.kind}steps ${solverOptions(puzzle, "limit", limit)}`)).map(toStep);
  }

  async verdict(puzzle: Puzzle): Promise<Verdict> {
    // An empty query starts the worker, so that its start is not timed.
    await this.query("(list)");
    const startedAt = performance.now();
    const code = `${puzzle.kind}search ${solverOptions(puzzle)}`;
    const { value, unsolvedReason } = await this.solve(code);
    const [outcome, tries] = toList(value);
    const facts = { tries: Number(tries), reason: unsolvedReason, milliseconds: performance.now() - startedAt };
    if (outcome !== "solved") return { ...facts, outcome: outcome === "impossible" ? outcome : "gave-up" };
    const solution = await this.result(puzzle);
    return isSolution(puzzle, solution) ? { ...facts, outcome, solution } : { ...facts, outcome: "wrong" };
  }

  /** The pieces of a solution, or the knight's best path. */
  async result(puzzle: Puzzle): Promise<Square[]> {
    if (puzzle.kind === "knight") return (await this.query(`knightwalk ${solverOptions(puzzle)}`)).map(toSquare);
    return (await this.query(`queenssolution ${solverOptions(puzzle)}`)).map((column, row) => [row, Number(column)]);
  }
}
