// The speeds at which a run or a search can be watched.

export interface Speed {
  /** How far the turtle moves on the screen. */
  pixelsPerSecond: number;
  /** The distance that each statement counts as, so that one without a move is seen too. */
  pixelsPerStatement: number;
  searchStepsPerSecond: number;
  /** Whether it speeds up as a run goes on, so that a long drawing still ends soon. */
  accelerates: boolean;
}

export const INSTANT: Speed = {
  pixelsPerSecond: Infinity,
  pixelsPerStatement: 0,
  searchStepsPerSecond: Infinity,
  accelerates: false,
};

export const SPEEDS: Speed[] = [
  { pixelsPerSecond: 90, pixelsPerStatement: 45, searchStepsPerSecond: 1, accelerates: false },
  { pixelsPerSecond: 260, pixelsPerStatement: 35, searchStepsPerSecond: 2.5, accelerates: false },
  { pixelsPerSecond: 700, pixelsPerStatement: 10, searchStepsPerSecond: 5, accelerates: false },
  { pixelsPerSecond: 1500, pixelsPerStatement: 0, searchStepsPerSecond: 10, accelerates: true },
  { pixelsPerSecond: 12_000, pixelsPerStatement: 0, searchStepsPerSecond: 80, accelerates: true },
  INSTANT,
];

export const DEFAULT_SPEED = 3;

/** The factor by which a speed has grown, so long after the start. */
export function acceleration(speed: Speed, elapsedMs: number): number {
  return speed.accelerates ? 2 ** Math.min(Math.max(0, elapsedMs - 2000) / 1200, 16) : 1;
}
