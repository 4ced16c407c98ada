// Drives the worker that runs the script.
//
// Only one request is in flight at a time. What the user does meanwhile is gathered in `next`, where a later command
// replaces an earlier one. A run is plain, which is fast, or debugged, which counts steps and knows what drew each
// shape.

import type { Scene, Setup } from "../build/engine.js";
import { CancelledError } from "./errors.ts";
import { type Journal, newJournal } from "./journal.ts";
import { showError } from "./notices.ts";
import type { AdvanceRequest, Command, ResumePoint, Snapshot, TranscriptLine, UserAction } from "./protocol.ts";
import { acceleration, type Speed } from "./speed.ts";
import { WorkerClient } from "./worker-client.ts";

/** A worker that has not taken a waiting start or stop after this long is terminated. */
const REPLY_TIMEOUT_MS = 300;
/** A plain run that was this quick is at once repeated as a debugged one, so that its timeline is ready. */
const QUICK_RUN_MS = 80;
/** The same limit for a run that failed, which is higher since its calls explain the error. */
const QUICK_FAILURE_MS = 1000;
/** How long a second worker runs ahead, to find the length of the timeline and the size of the picture. */
const LOOKAHEAD_MS = 2000;

/** `play` goes at the chosen speed, `preview` shows the result at once, and `pause` waits at the first statement. */
export type StartMode = "play" | "preview" | "pause";

export interface RunnerListener {
  speed(): Speed;
  scale(): number;
  breakpoints(): number[];
  /** Shows a snapshot, and takes `duration` milliseconds over its last move unless the signal cuts that short. */
  show(snapshot: Snapshot, duration: number, signal: AbortSignal): Promise<void>;
  print(lines: TranscriptLine[]): void;
  /** Called when the run's state or length has changed. */
  update(): void;
  /** Called with the scene that the run is going to reach. */
  anticipate(scene: Scene): void;
}

export class Runner {
  readonly worker = new WorkerClient();
  snapshot?: Snapshot;
  /** The last step that is known, and whether the run ends there. */
  length = 1;
  isLengthKnown = false;
  /** Whether the run continues without further commands. */
  isPlaying = false;
  /** Whether the user has stopped the run, and has not moved it since. */
  isStopped = false;
  /** Whether a plain run is being repeated as a debugged one. */
  isRestartingToDebug = false;
  /** The files that the run has read, at any moment and not only the one shown. */
  readonly filesRead = new Set<string>();
  private readonly lookaheadWorker = new WorkerClient();
  private setup?: Setup;
  private next?: Pick<AdvanceRequest, "open" | "command"> & { actions: UserAction[] };
  private requestLoop?: Promise<void>;
  private animation = new AbortController();
  private startedAt = 0;
  private ignoresSpeed = false;
  /** A preview passes breakpoints, since it runs only to show a change. */
  private ignoresBreakpoints = false;
  /** A script that uses `wait` sets its own speed, so it is not animated. */
  private hasSlept = false;
  /** Set while a slow built-in blocks the request in flight, with the point at which a new worker would resume. */
  private blocked?: { resumePoint: ResumePoint; isSeeking: boolean };
  /** The point that a replacement worker is replaying to, until it is there. */
  private recoveryPoint?: ResumePoint;

  constructor(private readonly listener: RunnerListener) {
    this.worker.onEvent = (event) => {
      if ("lines" in event) return listener.print(event.lines);
      this.blocked = { resumePoint: event.blocked ?? this.shownPoint(), isSeeking: !event.blocked };
      this.worker.prepareSpare();
      this.replaceBlockedWorker();
      listener.update();
    };
  }

  /** Whether the run itself is inside a slow built-in. */
  get isBlockedInRun(): boolean {
    return this.blocked?.isSeeking === false;
  }

  /** Whether the worker is inside a slow built-in, be it in the run or while seeking. */
  get isWorkerBlocked(): boolean {
    return this.blocked !== undefined;
  }

  get isDebugged(): boolean {
    return typeof this.snapshot?.position === "number";
  }

  get isOver(): boolean {
    return (
      this.isStopped || (!this.isPlaying && (this.snapshot?.state === "ended" || this.snapshot?.state === "failed"))
    );
  }

  /** Starts a script. With `recorded`, the run repeats those entries and that input. */
  open(setup: Setup, mode: StartMode, recorded?: Journal): void {
    [this.setup, this.snapshot, this.length, this.isLengthKnown, this.hasSlept] = [setup, undefined, 1, false, false];
    [this.ignoresSpeed, this.startedAt] = [mode === "preview", performance.now()];
    [this.ignoresBreakpoints, this.isRestartingToDebug, this.recoveryPoint] = [mode === "preview", false, undefined];
    this.filesRead.clear();
    const command: Command = mode === "pause" ? { kind: "pause" } : this.playCommand();
    const refersToSteps = recorded?.runs.some((run) => run.stopAt !== undefined || run.asides.length > 0) ?? false;
    const isDebugged = command.kind !== "run" || this.breakpoints().length > 0 || refersToSteps;
    this.next = { open: { setup, isDebugged, recorded }, actions: [] };
    this.send(command, mode !== "pause");
    this.onTimeout(() => this.worker.terminate());
    if (this.lookaheadWorker.isBusy) this.lookaheadWorker.terminate();
    if (isDebugged) this.lookAhead(recorded);
  }

  play(): void {
    [this.ignoresSpeed, this.startedAt] = [false, performance.now()];
    this.send(this.playCommand(), true);
  }

  send(command: Command, isPlaying = false): void {
    [this.isPlaying, this.isStopped] = [isPlaying, false];
    this.isRestartingToDebug ||=
      this.snapshot?.position === null && !(command.kind === "run" && command.goal === "end");
    (this.next ??= { actions: [] }).command = command;
    this.wake();
    this.replaceBlockedWorker();
  }

  enter(text: string): void {
    [this.isPlaying, this.isStopped, this.ignoresSpeed, this.hasSlept] = [true, false, !this.isDebugged, false];
    [this.length, this.isLengthKnown, this.startedAt] = [
      this.snapshot?.position ?? this.length,
      false,
      performance.now(),
    ];
    if (this.lookaheadWorker.isBusy) this.lookaheadWorker.terminate();
    this.queueAction({ kind: "entry", text, then: this.playCommand() });
  }

  supply(text: string | null): void {
    this.queueAction({ kind: "input", text });
  }

  stop(): void {
    if (!this.setup) return;
    [this.isPlaying, this.isStopped, this.ignoresSpeed] = [false, true, false];
    this.next = { open: this.next?.open, actions: [] };
    if (this.lookaheadWorker.isBusy) this.lookaheadWorker.terminate();
    this.queueAction({ kind: "stop" });
    this.replaceBlockedWorker();
    this.onTimeout(() => this.replaceWorker(this.shownPoint()));
  }

  /** Asks for a new snapshot without moving the run, as when the scale has changed. */
  refresh(): void {
    if (!this.setup || this.requestLoop) return;
    this.next ??= { actions: [] };
    this.wake();
  }

  /** Pauses the run, and waits until it is a debugged one. */
  async pauseAndDebug(): Promise<void> {
    // No run can pause inside a built-in.
    if (this.blocked && this.isPlaying) this.stop();
    this.send({ kind: "pause" });
    await this.requestLoop;
  }

  private queueAction(action: UserAction): void {
    (this.next ??= { actions: [] }).actions.push(action);
    // A key must not cut a `wait` short.
    if (action.kind !== "input" || !this.requestLoop) this.wake();
  }

  /** Calls `fallback` if the worker is still too busy for the pending request after the timeout. */
  private onTimeout(fallback: () => void): void {
    const pending = this.next;
    setTimeout(() => pending && pending === this.next && fallback(), REPLY_TIMEOUT_MS);
  }

  /** Replaces a blocked worker if the user wants to stop or go back, since neither needs the built-in to finish. */
  private replaceBlockedWorker(): void {
    const { blocked, next, snapshot } = this;
    if (!blocked || !next) return;
    if (next.actions.some(({ kind }) => kind === "stop")) return this.replaceWorker(blocked.resumePoint);
    const step = next.command?.kind === "seek" ? next.command.step : Infinity;
    if (snapshot && !blocked.isSeeking && step <= (snapshot.position ?? 0))
      this.replaceWorker({ journal: snapshot.journal, isDebugged: true, step });
  }

  /** Terminates the worker. Its successor replays the journal up to the resume point. */
  private replaceWorker(resumePoint: ResumePoint): void {
    const { setup, next } = this;
    if (!setup) return;
    // The worker may still be busy with an earlier script, in which case this one has not begun.
    [this.recoveryPoint, this.blocked] = [next?.open ? this.shownPoint() : resumePoint, undefined];
    const actions = next?.actions.filter(({ kind }) => kind === "entry") ?? [];
    this.next = { open: { setup, ...this.recoveryPoint }, actions, command: next?.command };
    this.worker.terminate();
  }

  /** The resume point for the moment that the page shows. */
  private shownPoint(): ResumePoint {
    if (this.recoveryPoint) return this.recoveryPoint;
    const { journal = newJournal(), run = 0, work = 0, position = null, state } = this.snapshot ?? {};
    if (position !== null) return { journal, isDebugged: true, step: position };
    if (state === "ended" || state === "failed") return { journal, isDebugged: false };
    // A slice may do one unit more work than it is given.
    const last = { asides: [], ...journal.runs[run], stopAfter: work - 1 };
    return { journal: { ...journal, runs: [...journal.runs.slice(0, run), last] }, isDebugged: false };
  }

  private breakpoints(): number[] {
    return this.ignoresBreakpoints ? [] : this.listener.breakpoints();
  }

  private playCommand(): Command {
    const speed = this.listener.speed();
    if (this.ignoresSpeed || speed.pixelsPerSecond === Infinity || (this.hasSlept && speed.accelerates))
      return { kind: "run", goal: "end" };
    return { kind: "animate", pixels: this.pixelsPerSecond() / 60, pixelsPerStatement: speed.pixelsPerStatement };
  }

  private pixelsPerSecond(): number {
    const speed = this.listener.speed();
    return speed.pixelsPerSecond * acceleration(speed, performance.now() - this.startedAt);
  }

  /** Cuts short the animation and the request in flight, so that the pending request is sent at once. */
  private wake(): void {
    this.animation.abort();
    // Any call cuts the request in flight short, and that request reports any failure.
    if (this.worker.isBusy) this.worker.call("interrupt").catch(() => undefined);
    this.requestLoop ??= this.sendRequests();
    this.listener.update();
  }

  private async sendRequests(): Promise<void> {
    for (let pending = this.next; pending; pending = this.next) {
      this.next = undefined;
      try {
        await this.exchange({ ...pending, breakpoints: this.breakpoints(), scale: this.listener.scale() });
      } catch (error) {
        showError(error);
        if (!(error instanceof CancelledError))
          [this.next, this.setup, this.isPlaying, this.isStopped] = [undefined, undefined, false, true];
        this.listener.update();
      }
    }
    this.requestLoop = undefined;
  }

  /** Sends one request, shows its snapshot, and decides whether another must follow. */
  private async exchange(request: AdvanceRequest): Promise<void> {
    const [askedAt, setup] = [performance.now(), this.setup];
    const snapshot = await this.worker.call("advance", request).finally(() => (this.blocked = undefined));
    const isCurrent = setup === this.setup;
    const isOver = snapshot.state === "ended" || snapshot.state === "failed";
    const continues = snapshot.state === "running" || snapshot.state === "seeking" || snapshot.state === "sleeping";
    if (isCurrent) {
      if (snapshot.view) [this.snapshot, this.recoveryPoint] = [snapshot, undefined];
      if (snapshot.position !== null)
        this.length = isOver ? snapshot.position : Math.max(this.length, snapshot.position);
      this.isLengthKnown ||= isOver && snapshot.position !== null;
      this.hasSlept ||= snapshot.state === "sleeping";
      for (const name of snapshot.view?.inspection.filesRead ?? []) this.filesRead.add(name);
    }
    // Whether the user has asked for nothing new meanwhile. Input for the script does not count.
    const isUndisturbed =
      !this.next || (!this.next.command && this.next.actions.every(({ kind }) => kind === "input") && !this.next.open);
    const wasPlaying = this.isPlaying;
    if (snapshot.view && (isUndisturbed || snapshot.position !== null)) this.isRestartingToDebug = false;
    if (isUndisturbed && (isOver || snapshot.state === "paused"))
      [this.isPlaying, this.ignoresBreakpoints] = [false, false];
    this.animation = new AbortController();
    if (!isUndisturbed) this.animation.abort();
    const movingMs = snapshot.movement.pixels ? (1000 * snapshot.movement.pixels) / this.pixelsPerSecond() : 0;
    const duration = movingMs + (snapshot.state === "sleeping" ? snapshot.sleepMs : 0) - (performance.now() - askedAt);
    await this.listener.show(snapshot, Math.max(0, duration), this.animation.signal);
    this.listener.update();
    if (continues) {
      this.next ??= { actions: [] };
      if (this.isPlaying && !this.next.open && snapshot.state !== "seeking") this.next.command ??= this.playCommand();
    } else if (isOver && snapshot.position === null && !this.next && (wasPlaying || this.isStopped)) {
      if (snapshot.elapsedMs < (snapshot.view?.failure ? QUICK_FAILURE_MS : QUICK_RUN_MS))
        this.next = { actions: [], command: { kind: "pause" } };
      else if (!this.lookaheadWorker.isBusy && !snapshot.journal.runs.some((run) => run.cutOff))
        this.lookAhead(snapshot.journal, true);
    } else if (request.scale !== this.listener.scale()) {
      this.next ??= { actions: [] };
    }
  }

  /** Runs the script unseen in a second worker, to learn the length of its timeline and the size of its picture. */
  private lookAhead(journal?: Journal, isAfterRun = false): void {
    const { setup } = this;
    if (!setup) return;
    const timer = setTimeout(() => this.lookaheadWorker.terminate(), 2 * LOOKAHEAD_MS);
    this.lookaheadWorker
      .call("lookAhead", setup, journal, LOOKAHEAD_MS)
      .then(({ length, isComplete, scene }) => {
        if (setup !== this.setup || this.isLengthKnown) return;
        [this.length, this.isLengthKnown] = [Math.max(length, this.length), isComplete];
        if (scene && !isAfterRun) this.listener.anticipate(scene);
        this.listener.update();
      })
      // The run itself reports any failure.
      .catch(() => undefined)
      .finally(() => clearTimeout(timer));
  }
}
