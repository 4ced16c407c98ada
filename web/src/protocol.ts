// The messages between the page and the worker that runs a script.
//
// The engine's own types are defined in `engine/src/protocol.rs`, and imported from their generated declarations.

import type { Goal, Inspection, Output, PictureUpdate, Pose, Problem, Setup } from "../build/engine.js";
import type { Journal } from "./journal.ts";

/** A part of the transcript: the run's output, or an echo of what the user typed as an entry or as input. */
export type TranscriptLine = Output | { kind: "entry" | "input"; text: string };

/** Where a new worker must pause after it has replayed the journal: at a step, or else at the journal's end. */
export interface ResumePoint {
  journal: Journal;
  isDebugged: boolean;
  step?: number;
}

/**
 * What a worker posts in the middle of a call, when a slow built-in keeps it from replying: the transcript so far,
 * and then `blocked`. That is the point just before the built-in, or `null` if the worker met it while seeking.
 */
export type WorkerEvent = { lines: TranscriptLine[] } | { blocked: ResumePoint | null };

/** How the worker is to move the run. */
export type Command =
  | { kind: "run"; goal: Goal }
  /** Runs until the turtle has moved by `pixels`. Each statement counts as a move of `pixelsPerStatement`. */
  | { kind: "animate"; pixels: number; pixelsPerStatement: number }
  | { kind: "seek"; step: number }
  /** Pauses before a statement, or at the end. A plain run is first repeated as a debugged one. */
  | { kind: "pause" };

/** Something that the user has done to the run. Unlike a command, it is not replaced by a later one. */
export type UserAction =
  { kind: "entry"; text: string; then: Command } | { kind: "input"; text: string | null } | { kind: "stop" };

export interface AdvanceRequest {
  /** Starts a script. A `recorded` journal is shown from its start, while a resume point is reached unseen. */
  open?: { setup: Setup; isDebugged: boolean; recorded?: Journal } | ({ setup: Setup } & ResumePoint);
  actions: UserAction[];
  command?: Command;
  breakpoints: number[];
  /** The picture's pixels a step. */
  scale: number;
}

export type RunState = "running" | "seeking" | "sleeping" | "needsLine" | "needsKey" | "paused" | "ended" | "failed";

/** How far the turtle has moved during an `animate` command, and its last move. */
export interface Movement {
  pixels: number;
  move?: [from: Pose, to: Pose];
}

/** The reply to an `AdvanceRequest`. */
export interface Snapshot {
  state: RunState;
  /** Whether the run has ended because the journal says that the user stopped it here. */
  isAbandoned: boolean;
  /** The step on the timeline. Only a debugged run counts steps. */
  position: number | null;
  /** The units of work that the run has done. Unlike steps, these are counted in a plain run too. */
  work: number;
  /** The index of the current run in the journal. */
  run: number;
  journal: Journal;
  /** The time that the worker has spent on this script. */
  elapsedMs: number;
  /** The length of the `wait`, if the state is `sleeping`. */
  sleepMs: number;
  movement: Movement;
  hasAskedForKeys: boolean;
  /** What to show. There is nothing while the worker is seeking. */
  view?: { picture: PictureUpdate; inspection: Inspection; lines: TranscriptLine[]; failure?: Problem };
}
