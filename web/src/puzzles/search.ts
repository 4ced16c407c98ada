// The recorded steps of a search, and the board's position after each.

import { COLORS, isSame, type Position, type Square } from "./puzzle.ts";
import type { Step } from "./solver.ts";

export class Search {
  /** The result, if the recorded steps end before it. It counts as one more step. */
  result?: Square[];

  constructor(readonly steps: Step[]) {}

  get length(): number {
    return this.steps.length + Number(this.result !== undefined);
  }

  /** The position after `count` steps, with the square that was just given up and the scores of the next choice. */
  positionAfter(count: number): Position {
    if (count > this.steps.length) return { pieces: this.result ?? [], paint: [], labels: [] };
    const standing = new Map<string, Square>();
    for (const { isPlacement, square } of this.steps.slice(0, count)) {
      if (isPlacement) standing.set(String(square), square);
      else standing.delete(String(square));
    }
    const position: Position = { pieces: [...standing.values()], paint: [], labels: [] };
    const [last, next] = [this.steps[count - 1], this.steps[count]];
    const note = (square: Square, color: string, text: string | number) => {
      position.paint.push([square, color]);
      position.labels.push([square, text]);
    };
    if (last && !last.isPlacement) note(last.square, COLORS.givenUp, "×");
    for (const { square, score } of next?.candidates ?? [])
      note(square, isSame(square, next?.square) ? COLORS.chosen : COLORS.candidate, score);
    return position;
  }

  /** The step, up to this one, that last put a piece on a square. */
  stepThatPlaced(square: Square, count: number): number | undefined {
    const index = this.steps.slice(0, count).findLastIndex((step) => step.isPlacement && isSame(step.square, square));
    return index < 0 ? undefined : index + 1;
  }
}
