// The record of what the user has typed during a run, from which any moment of the run can be reached again.
//
// Links and standalone pages store these types as JSON, so their fields must keep their names.

/** The script, or one entry of the prompt. */
export interface Run {
  entry?: string;
  /** The entries that were typed while this run was paused, and so were evaluated in its innermost call. */
  asides: { step: number; text: string }[];
  /** The step at which the user stopped it, if it was debugged. */
  stopAt?: number;
  /** The work after which the user stopped it, if it was plain. */
  stopAfter?: number;
  /** If it was stopped inside a built-in: the work shortly before that, and how many interrupt polls followed. */
  cutOff?: { work: number; polls: number };
}

export interface Journal {
  runs: Run[];
  /** The lines and keys that the script has read. `null` is the end of the input. */
  inputs: (string | null)[];
  /** How many times `keyp` has been called. */
  keyQuestions: number;
  /** The indices of the calls of `keyp` that were true. */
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
