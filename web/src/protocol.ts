// What the page and its workers say to each other. A range counts UTF-16 units of the script.

export const DIALECTS = ["logo", "turtle", "ucblogo", "fmslogo", "jslogo", "xlogo", "pclogo"] as const;
export type Dialect = (typeof DIALECTS)[number];
export type Range = [from: number, to: number];
export type Pose = [x: number, y: number, heading: number];
export type Box = [left: number, top: number, right: number, bottom: number];

/** A script with all that decides how it runs. */
export interface Setup {
  name: string;
  text: string;
  dialect: Dialect;
  language: string;
  seed: number;
  /** The user's other scripts, for `load`. */
  files: Record<string, string>;
  /** The page's wording for hints that would name a setting in Rust, by their codes. */
  hints: Record<string, string>;
}

export interface Problem {
  isError: boolean;
  message: string;
  hints: string[];
  file: string | null;
  line: number | null;
  range: Range | null;
  fix: { range: Range; text: string } | null;
}

export interface Review {
  highlights: [Range, string][];
  /** The procedures and lists that take several lines. */
  blocks: Range[];
  problems: Problem[];
}

export interface Completions {
  range: Range;
  items: { name: string; kind: string; inputs: string; summary: string }[];
}

export interface Help {
  usage: string;
  summary: string;
  example: string;
  printed: string;
}

export interface Sheet {
  background: number;
  box: Box | null;
  hasEdges: boolean;
  isEndless: boolean;
  turtles: Pose[];
  turtleShape: [number, number][] | null;
}

/** What has been drawn since the last picture. */
export interface Picture {
  isWiped: boolean;
  shapes: Float64Array;
  texts: string[];
  sheet: Sheet;
}

export interface Inspection {
  /** From the innermost out. */
  calls: { procedure: string | null; range: Range | null; variables: [string, string | null][] }[];
  turtle: { x: number; y: number; heading: number; isPenDown: boolean };
  /** The files that the script has written. */
  files: string[];
  /** The names of `Setup.files` that it has read. */
  filesRead: string[];
}

export interface Pick {
  step: number | null;
  range: Range | null;
  outline: number[];
}

export type Line =
  { kind: "printed" | "remark" | "entry" | "input" | "clear"; text: string } | { kind: "problem"; problem: Problem };

/** The script, or one entry of the prompt. */
export interface Run {
  entry?: string;
  /** The entries that were typed while it stood still. */
  asides: { step: number; text: string }[];
  /** Where the user stopped it: at a step if it was tracked, and otherwise after so much work. */
  stopAt?: number;
  stopAfter?: number;
  /** If that was inside a built-in: some work that comes just before it, and how many polls reach from there into it. */
  cutOff?: { work: number; polls: number };
}

/** With the setup, all that it takes to come to any moment again. */
export interface Journal {
  runs: Run[];
  inputs: (string | null)[];
  /** How often `keyp` has been asked, and the times when it said true. */
  keyQuestions: number;
  keyAnswers: number[];
}

/** What it takes, besides the scripts, to repeat a run. */
export interface Recording {
  seed: number;
  journal: Journal;
}

export function newJournal(): Journal {
  return { runs: [{ asides: [] }], inputs: [], keyQuestions: 0, keyAnswers: [] };
}

/** Where a new worker is to come to rest: at a step, or else at the journal's end. */
export interface Bookmark {
  journal: Journal;
  isTracked: boolean;
  step?: number;
}

/**
 * What a worker says in the middle of a call. `heldUp` is just short of a built-in that keeps it from answering,
 * or `null` if it has met that on a journey.
 */
export type Bulletin = { lines: Line[] } | { heldUp: Bookmark | null };

export type Errand =
  | { kind: "go"; goal: "step" | "over" | "out" | "end" }
  /** Goes on until the turtle has made an effort, in pixels. Each statement adds its toll. */
  | { kind: "walk"; effort: number; toll: number }
  | { kind: "seek"; step: number }
  /** Comes to rest at a statement, or at the end, with the run tracked. */
  | { kind: "pause" };

export type Action =
  { kind: "entry"; text: string; then: Errand } | { kind: "input"; text: string | null } | { kind: "stop" };

export interface Request {
  /** `recorded` is played from its start, while a bookmark is reached unseen. */
  open?: { setup: Setup; isTracked: boolean; recorded?: Journal } | ({ setup: Setup } & Bookmark);
  actions: Action[];
  errand?: Errand;
  breakpoints: number[];
  scale: number;
}

export type State = "underway" | "travelling" | "sleeping" | "needsLine" | "needsKey" | "held" | "ended" | "failed";

/** A stretch of walking, and the last move in it. */
export interface Walk {
  effort: number;
  move?: [from: Pose, to: Pose];
}

export interface Frame {
  state: State;
  /** Whether it has ended because the user once stopped it here. */
  isAbandoned: boolean;
  /** Its step on the timeline. Only a tracked run has one. */
  position: number | null;
  work: number;
  run: number;
  journal: Journal;
  /** In milliseconds: the worker's time on this script so far, and the length of a `wait`. */
  spent: number;
  sleep: number;
  walk: Walk;
  hasAskedForKeys: boolean;
  /** There is none while it travels. */
  view?: { picture: Picture; inspection: Inspection; lines: Line[]; failure: Problem | null };
}

export type Datum = number | string | Datum[];
