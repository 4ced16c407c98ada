// One pass through a journal: the script and then each entry, in one session and on one count of steps.

import { Halt, Machine } from "../../build/engine.js";
import type { Bookmark, Bulletin, Journal, Run, Setup } from "../protocol.ts";
import { lookout } from "./lookout.ts";
import { Recorder } from "./recorder.ts";

const SLICE = 20_000;

export class Replay {
  readonly machine: Machine;
  readonly recorder: Recorder;
  index = -1;
  /** The step before the present run's first. */
  base = 0;
  /** It rests just before a statement. */
  phase: "moving" | "resting" | "ended" | "failed" = "moving";
  /** Whether the present run has ended because the user once stopped it. */
  isAbandoned = false;
  private asidesDone = 0;
  /** The machine counts an interruption as a step, which then stands for the end. */
  private wasInterrupted = false;

  /** A tracked pass counts steps and knows what drew each mark. A plain one is several times as fast. */
  constructor(
    setup: Setup,
    private readonly journal: Journal,
    times: number[],
    readonly isTracked: boolean,
    private readonly tell: (bulletin: Bulletin) => void,
  ) {
    this.recorder = new Recorder(journal, times);
    this.machine = new Machine(JSON.stringify(setup), this.recorder);
    this.startNext();
  }

  get run(): Run {
    return this.journal.runs[this.index] ?? { asides: [] };
  }

  get isOver(): boolean {
    return this.phase === "ended" || this.phase === "failed";
  }

  get position(): number {
    return this.machine.step() + Number(this.phase === "ended" && !this.wasInterrupted);
  }

  /** The next step at which the journal has something to do. */
  get appointment(): number {
    return Math.min(this.run.stopAt ?? Infinity, this.run.asides[this.asidesDone]?.step ?? Infinity);
  }

  /** Says whether there is another run. */
  startNext(): boolean {
    if (this.index + 1 >= this.journal.runs.length) return false;
    [this.base, this.asidesDone, this.recorder.failure] = [this.position, 0, null];
    [this.index, this.isAbandoned, this.wasInterrupted] = [this.index + 1, false, false];
    const { entry } = this.run;
    if (entry !== undefined) this.recorder.say("entry", entry);
    this.recorder.shouldStop = () => false;
    this.phase = this.machine.start(entry, this.isTracked, this.base) ? "moving" : "ended";
    return true;
  }

  /** Runs one slice, up to about `lastWork`. One that is not `isShown` belongs to a journey. */
  resume(isShown: boolean, lastWork = Infinity): Halt {
    const { machine, recorder, run } = this;
    const work = machine.work();
    const left = (run.stopAfter ?? Infinity) - work;
    if (left <= 0 || machine.step() >= (run.stopAt ?? Infinity)) return this.abandon();
    const untilCut = (run.cutOff?.work ?? Infinity) - work;
    let allowed = (untilCut > 0 ? undefined : run.cutOff?.polls) ?? Infinity;
    if (allowed < Infinity) recorder.shouldStop = () => --allowed <= 0;
    else this.watch((polls) => (isShown ? this.retreat(work, polls) : null));
    const halt = machine.resume(Math.min(SLICE, left, lastWork - work, untilCut > 0 ? untilCut : Infinity));
    this.wasInterrupted = allowed <= 0;
    if (this.wasInterrupted) return this.abandon();
    const isResting = halt === Halt.Goal || halt === Halt.Held;
    this.phase = isResting ? "resting" : halt === Halt.Failed ? "failed" : halt === Halt.Ended ? "ended" : "moving";
    if (isResting && this.doAsides()) return Halt.Goal;
    if (halt !== Halt.NeedsLine && halt !== Halt.NeedsKey) return halt;
    const input = recorder.nextInput(halt === Halt.NeedsKey);
    if (input === undefined) return run.stopAfter === undefined ? halt : this.abandon();
    machine.supply(input);
    return Halt.Yielded;
  }

  /** Says whether one of them has told the run to go on. */
  doAsides(): boolean {
    let goesOn = false;
    for (const { text } of this.run.asides.slice(this.asidesDone).filter(({ step }) => step <= this.position)) {
      this.asidesDone++;
      this.recorder.say("entry", text);
      const [{ position }, { failure }] = [this, this.recorder];
      this.watch(() => this.stopped({ stopAt: position }, this.asidesDone - 1));
      goesOn = this.machine.aside(text);
      // Its mistakes are not the run's.
      this.recorder.failure = failure;
    }
    return goesOn;
  }

  abandon(): Halt {
    this.machine.abandon();
    [this.phase, this.isAbandoned] = ["ended", true];
    return Halt.Ended;
  }

  /** Makes this moment the journal's last. */
  branch(): void {
    this.journal.runs.length = this.index + 1;
    this.run.asides.length = this.asidesDone;
    this.recorder.branch();
  }

  /** If a built-in holds up the next call of the machine, the page gets the text so far, and learns how to stop it. */
  private watch(bookmark: (polls: number) => Bookmark | null): void {
    const look = lookout((polls) => {
      const heldUp = bookmark(polls);
      if (heldUp) this.tell({ lines: this.recorder.takeLines() });
      this.tell({ heldUp });
    });
    this.recorder.shouldStop = () => (look(), false);
  }

  /** How to stop a slice that began at this work, and is held up after so many polls. */
  private retreat(work: number, polls: number): Bookmark {
    // A slice may run one step over, so the next pass starts counting one sooner, which can take two more polls.
    const cutOff = { work: work - 1, polls: polls + 2 };
    return this.stopped({ stopAfter: work + SLICE, cutOff }, this.asidesDone);
  }

  /** The journal as it would be if the present run were stopped. */
  private stopped(where: Partial<Run>, asides: number): Bookmark {
    const run = { entry: this.run.entry, asides: this.run.asides.slice(0, asides), ...where };
    const journal = { runs: [...this.journal.runs.slice(0, this.index), run], ...this.recorder.answers() };
    return { journal, isTracked: this.isTracked };
  }
}
