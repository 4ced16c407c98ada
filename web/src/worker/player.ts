// Carries out the page's commands on a run. To go back, it replays the journal from the start in a new machine.

import { Halt, type Machine, type Pose, type Setup } from "../../build/engine.js";
import type { Journal, Run } from "../journal.ts";
import type { AdvanceRequest, Command, Movement, RunState, Snapshot, UserAction, WorkerEvent } from "../protocol.ts";
import { Replay } from "./replay.ts";

/** How long the worker runs before it checks for messages from the page. */
const BATCH_MS = 20;
/** The time between two snapshots of a run at full speed. The worker is idle while the page shows one. */
const SNAPSHOT_INTERVAL_MS = 125;
/** The distance that a degree of turning counts as in an animation. */
const PIXELS_PER_DEGREE = 0.35;
/** No move counts as longer than this, so that one far off the screen does not stall the animation. */
const MAX_MOVE_PIXELS = 500;

/** A point in the journal. A plain replay counts no steps, so its moments are known by their work. */
type Moment = { step: number } | { run: number; work: number };

export class Player {
  private replay: Replay;
  /** Whether the page has been sent a view of `replay`. */
  private hasBeenShown = false;
  /** The replay that the page still shows while a new one is seeking. Stop comes back to it. */
  private shown?: { replay: Replay; runs: Run[] };
  private readonly clockReadings: number[] = [];
  /** The moment to reach, unseen, before the command is carried out. */
  private seekTarget?: Moment;
  private command?: Command;
  /** Whether the machine has been given its goal for the current command or seek. */
  private hasGoal = false;
  /** The entries that wait for the run to pause or end, each with the command that is to follow it. */
  private entries: { text: string; then: Command }[] = [];
  private elapsedMs = 0;
  private movement: Movement = { pixels: 0 };
  private pose: Pose = [0, 0, 0];
  private request: AdvanceRequest = { actions: [], breakpoints: [], scale: 1 };

  constructor(
    private readonly setup: Setup,
    private readonly journal: Journal,
    isDebugged: boolean,
    private readonly sendEvent: (event: WorkerEvent) => void,
  ) {
    this.replay = new Replay(setup, journal, this.clockReadings, isDebugged, sendEvent);
  }

  get machine(): Machine {
    return this.replay.machine;
  }

  /** The machine whose picture the page shows, which is not the one that is replaying the journal. */
  get shownMachine(): Machine {
    return (this.shown?.replay ?? this.replay).machine;
  }

  free(): void {
    this.machine.free();
    this.shown?.replay.machine.free();
  }

  /** Sets the moment to seek: a step, or else the journal's end. */
  goTo(step?: number): void {
    this.seekTarget = step === undefined ? { run: this.journal.runs.length - 1, work: Infinity } : { step };
  }

  /** Runs one batch, or at full speed several, until a snapshot is due or the page has called again. */
  async advance(request: AdvanceRequest, isCallWaiting: () => Promise<boolean>): Promise<Snapshot> {
    const due = performance.now() + SNAPSHOT_INTERVAL_MS;
    [this.request, this.movement] = [request, { pixels: 0 }];
    request.actions.forEach((action) => this.applyAction(action));
    if (request.command) this.setCommand(request.command);
    this.machine.setBreakpoints(Uint32Array.from(request.breakpoints));
    let state = this.runBatch();
    while (state === "running" && this.runsAtFullSpeed && performance.now() < due && !(await isCallWaiting()))
      state = this.runBatch();
    return this.snapshot(state);
  }

  private get runsAtFullSpeed(): boolean {
    return this.command?.kind === "run" && !this.replay.recorder.hasAskedForKeys;
  }

  private runBatch(): RunState {
    const deadline = performance.now() + BATCH_MS;
    let state: RunState | undefined;
    // Without a target or a command the loop must find the final state, even if an entry has used up the time.
    while (!state && (performance.now() < deadline || !(this.seekTarget ?? this.command)))
      state = this.seekTarget ? this.seekSlice(this.seekTarget) : this.commandSlice();
    this.elapsedMs += performance.now() - deadline + BATCH_MS;
    return state ?? (this.seekTarget ? "seeking" : "running");
  }

  private snapshot(state: RunState): Snapshot {
    const { machine, recorder, isDebugged, isAbandoned, position, index } = this.replay;
    if (state !== "seeking") {
      this.shown?.replay.machine.free();
      [this.shown, this.hasBeenShown] = [undefined, true];
    }
    const view = () => ({
      picture: machine.pictureUpdate(this.request.scale),
      inspection: machine.inspect(),
      lines: recorder.takeLines(),
      failure: recorder.failure,
    });
    return {
      state,
      isAbandoned,
      position: isDebugged ? position : null,
      work: machine.work(),
      run: index,
      journal: this.journal,
      elapsedMs: this.elapsedMs,
      sleepMs: machine.sleep,
      movement: this.movement,
      hasAskedForKeys: recorder.hasAskedForKeys,
      view: state === "seeking" ? undefined : view(),
    };
  }

  private applyAction(action: UserAction): void {
    const { replay } = this;
    if (action.kind === "input") {
      replay.recorder.typed.push(action.text);
    } else if (action.kind === "entry") {
      this.entries.push(action);
      if (!replay.isOver) this.setCommand({ kind: "pause" });
    } else {
      this.stop();
    }
  }

  private stop(): void {
    if (this.shown) {
      this.machine.free();
      [this.replay, this.journal.runs] = [this.shown.replay, this.shown.runs];
      [this.shown, this.seekTarget, this.hasBeenShown] = [undefined, undefined, true];
    }
    const { replay } = this;
    [this.command, this.entries, this.hasGoal] = [undefined, [], false];
    if (this.seekTarget) {
      // Only the seek is stopped, and the journal keeps what lies ahead.
      // A new worker's first seek must finish, since it restores the run.
      if (this.hasBeenShown) this.seekTarget = { step: replay.position + 1 };
    } else if (!replay.isOver) {
      replay.discardFuture();
      Object.assign(replay.run, replay.isDebugged ? { stopAt: replay.position } : { stopAfter: this.machine.work() });
      replay.abandon();
    }
  }

  private setCommand(command: Command): void {
    const { replay } = this;
    [this.command, this.hasGoal] = [command, false];
    if (command.kind === "seek") {
      if (!replay.isDebugged || command.step < replay.position) {
        this.restartDebugged();
        for (const run of this.journal.runs) run.asides = run.asides.filter(({ step }) => step <= command.step);
      }
      [this.seekTarget, this.command] = [command, undefined];
    } else if (
      !replay.isDebugged &&
      !(command.kind === "run" && command.goal === "end" && !this.request.breakpoints.length)
    ) {
      this.seekTarget ??= { run: replay.index, work: replay.isOver ? Infinity : this.machine.work() };
      this.restartDebugged();
    }
  }

  /** Starts a debugged replay from the beginning. */
  private restartDebugged(): void {
    if (this.hasBeenShown) this.shown = { replay: this.replay, runs: structuredClone(this.journal.runs) };
    else this.machine.free();
    this.replay = new Replay(this.setup, this.journal, this.clockReadings, true, this.sendEvent);
    [this.hasGoal, this.hasBeenShown] = [false, false];
    this.machine.setBreakpoints(Uint32Array.from(this.request.breakpoints));
  }

  /** Runs a slice toward the target. Returns a state if the page must hear of it at once. */
  private seekSlice(seekTarget: Moment): RunState | undefined {
    const { replay, machine } = this;
    const isThere =
      "step" in seekTarget
        ? replay.position >= seekTarget.step && replay.phase !== "moving"
        : replay.index >= seekTarget.run && (replay.isOver || machine.work() >= seekTarget.work);
    if (isThere || replay.isOver) {
      this.hasGoal = false;
      if (isThere || !replay.startNext()) {
        this.seekTarget = replay.phase === "moving" && replay.isDebugged ? { step: replay.position + 1 } : undefined;
      }
      return;
    }
    if (replay.isDebugged && !this.hasGoal) {
      const step = Math.min("step" in seekTarget ? seekTarget.step : Number.MAX_SAFE_INTEGER, replay.nextEventStep);
      machine.setGoalStep(Math.max(step, replay.position + 1));
    }
    const isLastRun = "run" in seekTarget && replay.index === seekTarget.run;
    const halt = replay.resume(false, isLastRun ? seekTarget.work : Infinity);
    this.hasGoal = replay.phase === "moving";
    if (halt === Halt.NeedsLine || halt === Halt.NeedsKey) {
      [this.seekTarget, this.hasGoal] = [replay.isDebugged ? { step: replay.position + 1 } : undefined, false];
      return halt === Halt.NeedsKey ? "needsKey" : "needsLine";
    }
    return;
  }

  /** Runs a slice of the command, or else the next entry. Returns a state if the page must hear of it at once. */
  private commandSlice(): RunState | undefined {
    const { replay, machine, command } = this;
    const isIdle = !command || (command.kind === "pause" && replay.phase !== "moving");
    if (isIdle || (replay.isOver && !replay.startNext())) {
      const entry = this.entries.shift();
      this.command = undefined;
      if (entry) this.enter(entry.text, entry.then);
      const isLast = replay.index === this.journal.runs.length - 1;
      return entry
        ? undefined
        : isLast && (replay.phase === "ended" || replay.phase === "failed")
          ? replay.phase
          : "paused";
    }
    if (replay.isOver) return;
    const goal = command.kind === "run" ? command.goal : "step";
    // Go step by step while the journal has a stop or an entry ahead, so as not to pass it.
    if (!this.hasGoal) machine.setGoal(goal === "end" && replay.nextEventStep < Infinity ? "step" : goal);
    if (command.kind === "animate") this.pose = machine.pose();
    const halt = replay.resume(true);
    this.hasGoal = replay.phase === "moving";
    if (command.kind === "animate") this.addMovement(command.pixelsPerStatement);
    if (halt === Halt.NeedsLine) return "needsLine";
    if (halt === Halt.NeedsKey) return "needsKey";
    if (halt === Halt.Sleeping && (command.kind === "animate" || goal === "end")) return "sleeping";
    if (halt === Halt.Paused && !replay.isDebugged) {
      // The script has called `pause`, and only a debugged run can be inspected.
      this.seekTarget = replay.index > 0 ? { run: replay.index - 1, work: Infinity } : undefined;
      this.restartDebugged();
    } else if (halt === Halt.Paused || (command.kind === "run" && goal !== "end" && replay.phase !== "moving")) {
      this.command = undefined;
    }
    return command.kind === "animate" && this.command && this.movement.pixels >= command.pixels ? "running" : undefined;
  }

  private addMovement(pixelsPerStatement: number): void {
    const [from, to] = [this.pose, this.machine.pose()];
    const turn = 180 - Math.abs(Math.abs(to[2] - from[2]) - 180);
    const pixels = Math.hypot(to[0] - from[0], to[1] - from[1]) * this.request.scale + turn * PIXELS_PER_DEGREE;
    this.movement = {
      pixels: this.movement.pixels + Math.min(pixels, MAX_MOVE_PIXELS) + pixelsPerStatement,
      move: pixels > 0 ? [from, to] : this.movement.move,
    };
  }

  private enter(text: string, then: Command): void {
    const { replay, journal } = this;
    replay.discardFuture();
    if (replay.isOver) {
      journal.runs.push({ entry: text, asides: [] });
    } else if (replay.index > 0 && replay.position === replay.startStep + 1) {
      // The user has stepped back over an entry, and this one takes its place.
      this.seekTarget = { step: replay.startStep };
      this.restartDebugged();
      journal.runs[replay.index] = { entry: text, asides: [] };
    } else {
      replay.run.asides.push({ step: replay.position, text });
      if (!replay.evalPausedEntries()) return;
    }
    this.setCommand(then);
  }
}
