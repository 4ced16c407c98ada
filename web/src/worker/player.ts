// Takes a run where the user wants it. Going back is a new pass through the journal.

import { Halt, type Machine } from "../../build/engine.js";
import type {
  Action,
  Bulletin,
  Errand,
  Frame,
  Inspection,
  Journal,
  Pose,
  Request,
  Run,
  Setup,
  State,
  Walk,
} from "../protocol.ts";
import { pictureOf } from "./pictures.ts";
import { Replay } from "./replay.ts";

/** Milliseconds of work between two chances to hear from the page. */
const STINT = 20;
/** Milliseconds between two frames of a run at full speed. The worker waits while the page shows one. */
const GLIMPSES = 125;
/** The effort of a degree of turning, and the most that one move may take, in pixels. */
const TURNING = 0.35;
const GREATEST_EFFORT = 500;

/** A plain pass counts no steps, so its moments are known by their work. */
type Moment = { step: number } | { run: number; work: number };

export class Player {
  private replay: Replay;
  private hasBeenShown = false;
  /** The pass that the page still shows while a new one is on its way, for Stop to come back to. */
  private origin?: { replay: Replay; runs: Run[] };
  private readonly times: number[] = [];
  /** Where it must be before it starts on the errand. */
  private destination?: Moment;
  private errand?: Errand;
  /** Whether the machine knows how far to go. */
  private isAimed = false;
  private entries: { text: string; then: Errand }[] = [];
  private spent = 0;
  private walk: Walk = { effort: 0 };
  private pose: Pose = [0, 0, 0];
  private request: Request = { actions: [], breakpoints: [], scale: 1 };

  constructor(
    private readonly setup: Setup,
    private readonly journal: Journal,
    isTracked: boolean,
    private readonly tell: (bulletin: Bulletin) => void,
  ) {
    this.replay = new Replay(setup, journal, this.times, isTracked, tell);
  }

  get machine(): Machine {
    return this.replay.machine;
  }

  /** The machine whose picture the page shows, which is not the one that is replaying the journal. */
  get shownMachine(): Machine {
    return (this.origin?.replay ?? this.replay).machine;
  }

  free(): void {
    this.machine.free();
    this.origin?.replay.machine.free();
  }

  /** Without a step, it goes to the journal's end. */
  goTo(step?: number): void {
    this.destination = step === undefined ? { run: this.journal.runs.length - 1, work: Infinity } : { step };
  }

  /** At full speed it goes on from stint to stint, unless the page has called again meanwhile. */
  async advance(request: Request, isWanted: () => Promise<boolean>): Promise<Frame> {
    const due = performance.now() + GLIMPSES;
    [this.request, this.walk] = [request, { effort: 0 }];
    request.actions.forEach((action) => this.act(action));
    if (request.errand) this.accept(request.errand);
    this.machine.setBreakpoints(Uint32Array.from(request.breakpoints));
    let state = this.stint();
    while (state === "underway" && this.isUnwatched && performance.now() < due && !(await isWanted()))
      state = this.stint();
    return this.frame(state);
  }

  private get isUnwatched(): boolean {
    return this.errand?.kind === "go" && !this.replay.recorder.hasAskedForKeys;
  }

  private stint(): State {
    const deadline = performance.now() + STINT;
    let state: State | undefined;
    // With nothing left to do it is not under way, however long an entry has taken.
    while (!state && (performance.now() < deadline || !(this.destination ?? this.errand)))
      state = this.destination ? this.travel(this.destination) : this.proceed();
    this.spent += performance.now() - deadline + STINT;
    return state ?? (this.destination ? "travelling" : "underway");
  }

  private frame(state: State): Frame {
    const { machine, recorder, isTracked, isAbandoned, position, index } = this.replay;
    if (state !== "travelling") {
      this.origin?.replay.machine.free();
      [this.origin, this.hasBeenShown] = [undefined, true];
    }
    const view = () => ({
      picture: pictureOf(machine, this.request.scale),
      inspection: JSON.parse(machine.inspect()) as Inspection,
      lines: recorder.takeLines(),
      failure: recorder.failure,
    });
    return {
      state,
      isAbandoned,
      position: isTracked ? position : null,
      work: machine.work(),
      run: index,
      journal: this.journal,
      spent: this.spent,
      sleep: machine.sleep,
      walk: this.walk,
      hasAskedForKeys: recorder.hasAskedForKeys,
      view: state === "travelling" ? undefined : view(),
    };
  }

  private act(action: Action): void {
    const { replay } = this;
    if (action.kind === "input") {
      replay.recorder.typed.push(action.text);
    } else if (action.kind === "entry") {
      this.entries.push(action);
      if (!replay.isOver) this.accept({ kind: "pause" });
    } else {
      this.stop();
    }
  }

  private stop(): void {
    if (this.origin) {
      this.machine.free();
      [this.replay, this.journal.runs] = [this.origin.replay, this.origin.runs];
      [this.origin, this.destination, this.hasBeenShown] = [undefined, undefined, true];
    }
    const { replay } = this;
    [this.errand, this.entries, this.isAimed] = [undefined, [], false];
    if (this.destination) {
      // Only a journey is stopped, and the journal keeps what lies ahead. A new worker's first one must be finished.
      if (this.hasBeenShown) this.destination = { step: replay.position + 1 };
    } else if (!replay.isOver) {
      replay.branch();
      Object.assign(replay.run, replay.isTracked ? { stopAt: replay.position } : { stopAfter: this.machine.work() });
      replay.abandon();
    }
  }

  private accept(errand: Errand): void {
    const { replay } = this;
    [this.errand, this.isAimed] = [errand, false];
    if (errand.kind === "seek") {
      if (!replay.isTracked || errand.step < replay.position) {
        this.startAgain();
        for (const run of this.journal.runs) run.asides = run.asides.filter(({ step }) => step <= errand.step);
      }
      [this.destination, this.errand] = [errand, undefined];
    } else if (
      !replay.isTracked &&
      !(errand.kind === "go" && errand.goal === "end" && !this.request.breakpoints.length)
    ) {
      this.destination ??= { run: replay.index, work: replay.isOver ? Infinity : this.machine.work() };
      this.startAgain();
    }
  }

  /** Begins a tracked pass. */
  private startAgain(): void {
    if (this.hasBeenShown) this.origin = { replay: this.replay, runs: structuredClone(this.journal.runs) };
    else this.machine.free();
    this.replay = new Replay(this.setup, this.journal, this.times, true, this.tell);
    [this.isAimed, this.hasBeenShown] = [false, false];
    this.machine.setBreakpoints(Uint32Array.from(this.request.breakpoints));
  }

  private travel(destination: Moment): State | undefined {
    const { replay, machine } = this;
    const isThere =
      "step" in destination
        ? replay.position >= destination.step && replay.phase !== "moving"
        : replay.index >= destination.run && (replay.isOver || machine.work() >= destination.work);
    if (isThere || replay.isOver) {
      this.isAimed = false;
      if (isThere || !replay.startNext()) {
        this.destination = replay.phase === "moving" && replay.isTracked ? { step: replay.position + 1 } : undefined;
      }
      return;
    }
    if (replay.isTracked && !this.isAimed) {
      const step = Math.min("step" in destination ? destination.step : Number.MAX_SAFE_INTEGER, replay.appointment);
      machine.aimAt(Math.max(step, replay.position + 1));
    }
    const isLastRun = "run" in destination && replay.index === destination.run;
    const halt = replay.resume(false, isLastRun ? destination.work : Infinity);
    this.isAimed = replay.phase === "moving";
    if (halt === Halt.NeedsLine || halt === Halt.NeedsKey) {
      [this.destination, this.isAimed] = [replay.isTracked ? { step: replay.position + 1 } : undefined, false];
      return halt === Halt.NeedsKey ? "needsKey" : "needsLine";
    }
    return;
  }

  private proceed(): State | undefined {
    const { replay, machine, errand } = this;
    const isAtRest = !errand || (errand.kind === "pause" && replay.phase !== "moving");
    if (isAtRest || (replay.isOver && !replay.startNext())) {
      const entry = this.entries.shift();
      this.errand = undefined;
      if (entry) this.enter(entry.text, entry.then);
      const isLast = replay.index === this.journal.runs.length - 1;
      return entry
        ? undefined
        : isLast && (replay.phase === "ended" || replay.phase === "failed")
          ? replay.phase
          : "held";
    }
    if (replay.isOver) return;
    const goal = errand.kind === "go" ? errand.goal : "step";
    // A run that was stopped must not be overrun.
    if (!this.isAimed) machine.aim(goal === "end" && replay.appointment < Infinity ? "step" : goal);
    if (errand.kind === "walk") this.pose = [...machine.pose()] as Pose;
    const halt = replay.resume(true);
    this.isAimed = replay.phase === "moving";
    if (errand.kind === "walk") this.measure(errand.toll);
    if (halt === Halt.NeedsLine) return "needsLine";
    if (halt === Halt.NeedsKey) return "needsKey";
    if (halt === Halt.Sleeping && (errand.kind === "walk" || goal === "end")) return "sleeping";
    if (halt === Halt.Held && !replay.isTracked) {
      // The script has said `pause`, and only a tracked run can be looked into.
      this.destination = replay.index > 0 ? { run: replay.index - 1, work: Infinity } : undefined;
      this.startAgain();
    } else if (halt === Halt.Held || (errand.kind === "go" && goal !== "end" && replay.phase !== "moving")) {
      this.errand = undefined;
    }
    return errand.kind === "walk" && this.errand && this.walk.effort >= errand.effort ? "underway" : undefined;
  }

  private measure(toll: number): void {
    const [from, to] = [this.pose, [...this.machine.pose()] as Pose];
    const turn = 180 - Math.abs(Math.abs(to[2] - from[2]) - 180);
    const effort = Math.hypot(to[0] - from[0], to[1] - from[1]) * this.request.scale + turn * TURNING;
    this.walk = {
      effort: this.walk.effort + Math.min(effort, GREATEST_EFFORT) + toll,
      move: effort > 0 ? [from, to] : this.walk.move,
    };
  }

  private enter(text: string, then: Errand): void {
    const { replay, journal } = this;
    replay.branch();
    if (replay.isOver) {
      journal.runs.push({ entry: text, asides: [] });
    } else if (replay.index > 0 && replay.position === replay.base + 1) {
      // The user has stepped back over an entry, and this one takes its place.
      this.destination = { step: replay.base };
      this.startAgain();
      journal.runs[replay.index] = { entry: text, asides: [] };
    } else {
      replay.run.asides.push({ step: replay.position, text });
      if (!replay.doAsides()) return;
    }
    this.accept(then);
  }
}
