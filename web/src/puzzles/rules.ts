// The puzzles' rules. They judge a game by hand, and check every solution of a solver before the page calls it one.

import { isSame, LEAPS, type Puzzle, type Square } from "./puzzle.ts";

function has(squares: Square[], square: Square): boolean {
  return squares.some((other) => isSame(other, square));
}

function distances(from: Square, to: Square): [rows: number, columns: number] {
  return [Math.abs(from[0] - to[0]), Math.abs(from[1] - to[1])];
}

function isLeap({ leaper }: Puzzle, from: Square, to: Square): boolean {
  const [rows, columns] = distances(from, to);
  return isSame([Math.min(rows, columns), Math.max(rows, columns)], LEAPS[leaper]);
}

/** Queens attack across holes. */
function attacks(queen: Square, square: Square): boolean {
  const [rows, columns] = distances(queen, square);
  return rows === 0 || columns === 0 || rows === columns;
}

/** The pieces that the set-up puts on the board. */
export function givenPieces({ kind, queens, start }: Puzzle): Square[] {
  return kind === "queens" ? queens : start ? [start] : [];
}

export function piecesNeeded({ kind, rows, columns, holes }: Puzzle): number {
  return kind === "queens" ? rows : rows * columns - holes.length;
}

export function emptySquares({ rows, columns, holes }: Puzzle, pieces: Square[]): Square[] {
  const all = Array.from({ length: rows * columns }, (_, at): Square => [Math.floor(at / columns), at % columns]);
  return all.filter((square) => !has(holes, square) && !has(pieces, square));
}

/** Whether the next piece may go to a square. */
export function isOpen(puzzle: Puzzle, pieces: Square[], square: Square): boolean {
  const [[row, column], last] = [square, pieces.at(-1)];
  if (row < 0 || column < 0 || row >= puzzle.rows || column >= puzzle.columns) return false;
  if (has(puzzle.holes, square) || has(pieces, square)) return false;
  if (puzzle.kind === "queens") return !pieces.some((queen) => attacks(queen, square));
  return last ? isLeap(puzzle, last, square) : !puzzle.start || isSame(puzzle.start, square);
}

/** Whether each piece could have been played in its turn. */
export function isLegal(puzzle: Puzzle, pieces: Square[]): boolean {
  return pieces.every((square, index) => isOpen(puzzle, pieces.slice(0, index), square));
}

/** Whether a tour from `first` may end on `last`. */
export function mayEnd(puzzle: Puzzle, first: Square, last: Square): boolean {
  return puzzle.isClosed ? isLeap(puzzle, last, first) : !puzzle.end || isSame(puzzle.end, last);
}

export function isSolution(puzzle: Puzzle, pieces: Square[]): boolean {
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last || pieces.length !== piecesNeeded(puzzle) || !isLegal(puzzle, pieces)) return false;
  return puzzle.kind === "queens" ? puzzle.queens.every((queen) => has(pieces, queen)) : mayEnd(puzzle, first, last);
}
