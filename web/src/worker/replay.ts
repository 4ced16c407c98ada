// One pass through a journal: the script and then each entry, in one machine and on one count of steps.

import { Halt, Machine, type Setup } from "../../build/engine.js";
import type { Journal, Run } from "../journal.ts";
import type { ResumePoint, WorkerEvent } from "../protocol.ts";
import { Recorder } from "./recorder.ts";
import { watchdog } from "./watchdog.ts";

/** The work that the machine does in one call. */
const SLICE_WORK = 20_000;

export class Replay {
  readonly machine: Machine;
  readonly recorder: Recorder;
  index = -1;
  /** The step before the current run's first. */
  startStep = 0;
  /** A replay is paused just before a statement. */
  phase: "moving" | "paused" | "ended" | "failed" = "moving";
  /** Whether the current run has ended because the journal says that the user stopped it. */
  isAbandoned = false;
  private pausedEntriesDone = 0;
  /** The machine counts an interruption as a step, which then stands for the end. */
  private wasInterrupted = false;

  /** A debugged replay counts steps and knows what drew each shape. A plain one is several times as fast. */
  constructor(
    setup: Setup,
    private readonly journal: Journal,
    clockReadings: number[],
    readonly isDebugged: boolean,
    private readonly sendEvent: (event: WorkerEvent) => void,
  ) {
    this.recorder = new Recorder(journal, clockReadings);
    this.machine = new Machine(setup, this.recorder);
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

  /** The next step at which the journal has a stop or an entry. */
  get nextEventStep(): number {
    return Math.min(this.run.stopAt ?? Infinity, this.run.asides[this.pausedEntriesDone]?.step ?? Infinity);
  }

  /** Starts the journal's next run, and returns whether there was one. */
  startNext(): boolean {
    if (this.index + 1 >= this.journal.runs.length) return false;
    [this.startStep, this.pausedEntriesDone, this.recorder.failure] = [this.position, 0, undefined];
    [this.index, this.isAbandoned, this.wasInterrupted] = [this.index + 1, false, false];
    const { entry } = this.run;
    if (entry !== undefined) this.recorder.emit({ kind: "entry", text: entry });
    this.recorder.shouldStop = () => false;
    this.phase = this.machine.start(entry, this.isDebugged, this.startStep) ? "moving" : "ended";
    return true;
  }

  /** Runs one slice, up to about `lastWork`. `isShown` is false while seeking. */
  resume(isShown: boolean, lastWork = Infinity): Halt {
    const { machine, recorder, run } = this;
    const work = machine.work();
    const left = (run.stopAfter ?? Infinity) - work;
    if (left <= 0 || machine.step() >= (run.stopAt ?? Infinity)) return this.abandon();
    const untilCut = (run.cutOff?.work ?? Infinity) - work;
    let pollsLeft = (untilCut > 0 ? undefined : run.cutOff?.polls) ?? Infinity;
    if (pollsLeft < Infinity) recorder.shouldStop = () => --pollsLeft <= 0;
    else this.armWatchdog((polls) => (isShown ? this.pointInSlice(work, polls) : null));
    const halt = machine.resume(Math.min(SLICE_WORK, left, lastWork - work, untilCut > 0 ? untilCut : Infinity));
    this.wasInterrupted = pollsLeft <= 0;
    if (this.wasInterrupted) return this.abandon();
    const isPaused = halt === Halt.Goal || halt === Halt.Paused;
    this.phase = isPaused ? "paused" : halt === Halt.Failed ? "failed" : halt === Halt.Ended ? "ended" : "moving";
    if (isPaused && this.evalPausedEntries()) return Halt.Goal;
    if (halt !== Halt.NeedsLine && halt !== Halt.NeedsKey) return halt;
    const input = recorder.nextInput(halt === Halt.NeedsKey);
    if (input === undefined) return run.stopAfter === undefined ? halt : this.abandon();
    machine.supply(input);
    return Halt.Yielded;
  }

  /** Evaluates the entries that were typed at this pause, and returns whether one of them told the run to continue. */
  evalPausedEntries(): boolean {
    let continues = false;
    for (const { text } of this.run.asides.slice(this.pausedEntriesDone).filter(({ step }) => step <= this.position)) {
      this.pausedEntriesDone++;
      this.recorder.emit({ kind: "entry", text });
      const [{ position }, { failure }] = [this, this.recorder];
      this.armWatchdog(() => this.stoppedPoint({ stopAt: position }, this.pausedEntriesDone - 1));
      continues = this.machine.evalInFrame(text);
      // An entry's error is not a failure of the paused run.
      this.recorder.failure = failure;
    }
    return continues;
  }

  abandon(): Halt {
    this.machine.abandon();
    [this.phase, this.isAbandoned] = ["ended", true];
    return Halt.Ended;
  }

  /** Makes this moment the journal's last. */
  discardFuture(): void {
    this.journal.runs.length = this.index + 1;
    this.run.asides.length = this.pausedEntriesDone;
    this.recorder.discardFuture();
  }

  /** If a built-in blocks the machine's next call, sends the page the transcript so far and a point to resume at. */
  private armWatchdog(resumePoint: (polls: number) => ResumePoint | null): void {
    const poll = watchdog((polls) => {
      const blocked = resumePoint(polls);
      if (blocked) this.sendEvent({ lines: this.recorder.takeLines() });
      this.sendEvent({ blocked });
    });
    this.recorder.shouldStop = () => (poll(), false);
  }

  /** The resume point for a slice that began at this work, and was blocked after so many polls. */
  private pointInSlice(work: number, polls: number): ResumePoint {
    // A slice may do one unit too much work, so the replay counts from one sooner, which can take two more polls.
    const cutOff = { work: work - 1, polls: polls + 2 };
    return this.stoppedPoint({ stopAfter: work + SLICE_WORK, cutOff }, this.pausedEntriesDone);
  }

  /** The journal as it would be if the current run were stopped. */
  private stoppedPoint(where: Partial<Run>, asides: number): ResumePoint {
    const run = { entry: this.run.entry, asides: this.run.asides.slice(0, asides), ...where };
    const journal = { runs: [...this.journal.runs.slice(0, this.index), run], ...this.recorder.answersSoFar() };
    return { journal, isDebugged: this.isDebugged };
  }
}
