// Drives the worker that runs the script: one request at a time, and always for the user's latest wish.

import { complain } from "./notices.ts";
import {
  type Action,
  type Bookmark,
  type Errand,
  type Frame,
  type Journal,
  type Line,
  newJournal,
  type Request,
  type Setup,
  type Sheet,
} from "./protocol.ts";
import { haste, type Pace } from "./speed.ts";
import { Dismissal, Helper } from "./workers.ts";

/** How long a worker has to answer before it is ended. Stop does not wait for one that says that it is held up. */
const PATIENCE = 300;
/** A plain run that was this quick is tracked at once, so that its timeline is ready. An error's calls are worth more. */
const QUICK_RUN = 80;
const QUICK_FAILURE = 1000;
const SCOUTING = 2000;

export interface Audience {
  pace(): Pace;
  scale(): number;
  breakpoints(): number[];
  /** Shows a frame. Its last move takes so many milliseconds, unless the signal cuts it short. */
  show(frame: Frame, duration: number, signal: AbortSignal): Promise<void>;
  print(lines: Line[]): void;
  /** The run's state or its length has changed. */
  update(): void;
  foresee(sheet: Sheet): void;
}

export class Runner {
  readonly helper = new Helper();
  frame?: Frame;
  /** The last step that is known, and whether the run ends there. */
  length = 1;
  isLengthKnown = false;
  /** Whether it goes on by itself. */
  isPlaying = false;
  /** Whether the user has stopped it, and has not moved since. */
  isStopped = false;
  /** Whether a plain run is being repeated, because the user wants to look inside. */
  isCatchingUp = false;
  /** The files that the run has read, at any moment and not only the one shown. */
  readonly filesRead = new Set<string>();
  private readonly scout = new Helper();
  private setup?: Setup;
  private next?: Pick<Request, "open" | "errand"> & { actions: Action[] };
  private pumping?: Promise<void>;
  private showing = new AbortController();
  private startedAt = 0;
  private isRushing = false;
  /** Whether it runs only to show a change, and so passes breakpoints. */
  private isTweaked = false;
  /** A script that waits keeps its own time. */
  private hasSlept = false;
  /** Where to stop, since a built-in holds up the request under way. */
  private heldUp?: { bookmark: Bookmark; isOnJourney: boolean };
  /** Where a new worker is going, until it is there. */
  private refuge?: Bookmark;

  constructor(private readonly audience: Audience) {
    this.helper.onBulletin = (bulletin) => {
      if ("lines" in bulletin) return audience.print(bulletin.lines);
      this.heldUp = { bookmark: bulletin.heldUp ?? this.lastSeen(), isOnJourney: !bulletin.heldUp };
      this.helper.keepSpare();
      this.overtake();
      audience.update();
    };
  }

  /** Whether the run is inside a built-in that takes long. */
  get isHeldUp(): boolean {
    return this.heldUp?.isOnJourney === false;
  }

  /** Whether the worker is inside such a built-in, be it in the run or on the way to an earlier step. */
  get isWorkerBlocked(): boolean {
    return this.heldUp !== undefined;
  }

  get isTracked(): boolean {
    return typeof this.frame?.position === "number";
  }

  get isOver(): boolean {
    return this.isStopped || (!this.isPlaying && (this.frame?.state === "ended" || this.frame?.state === "failed"));
  }

  /** `rush` runs it at once, whatever the pace, and `hold` stops before the first statement. */
  open(setup: Setup, how: "play" | "rush" | "hold", recorded?: Journal): void {
    [this.setup, this.frame, this.length, this.isLengthKnown, this.hasSlept] = [setup, undefined, 1, false, false];
    [this.isRushing, this.startedAt] = [how === "rush", performance.now()];
    [this.isTweaked, this.isCatchingUp, this.refuge] = [how === "rush", false, undefined];
    this.filesRead.clear();
    const errand: Errand = how === "hold" ? { kind: "pause" } : this.playing();
    const namesSteps = recorded?.runs.some((run) => run.stopAt !== undefined || run.asides.length > 0) ?? false;
    const isTracked = errand.kind !== "go" || this.breakpoints().length > 0 || namesSteps;
    this.next = { open: { setup, isTracked, recorded }, actions: [] };
    this.send(errand, how !== "hold");
    this.unless(() => this.helper.dismiss());
    if (this.scout.isBusy) this.scout.dismiss();
    if (isTracked) this.lookAhead(recorded);
  }

  play(): void {
    [this.isRushing, this.startedAt] = [false, performance.now()];
    this.send(this.playing(), true);
  }

  send(errand: Errand, isPlaying = false): void {
    [this.isPlaying, this.isStopped] = [isPlaying, false];
    this.isCatchingUp ||= this.frame?.position === null && !(errand.kind === "go" && errand.goal === "end");
    (this.next ??= { actions: [] }).errand = errand;
    this.wake();
    this.overtake();
  }

  enter(text: string): void {
    [this.isPlaying, this.isStopped, this.isRushing, this.hasSlept] = [true, false, !this.isTracked, false];
    [this.length, this.isLengthKnown, this.startedAt] = [this.frame?.position ?? this.length, false, performance.now()];
    if (this.scout.isBusy) this.scout.dismiss();
    this.act({ kind: "entry", text, then: this.playing() });
  }

  supply(text: string | null): void {
    this.act({ kind: "input", text });
  }

  stop(): void {
    if (!this.setup) return;
    [this.isPlaying, this.isStopped, this.isRushing] = [false, true, false];
    this.next = { open: this.next?.open, actions: [] };
    if (this.scout.isBusy) this.scout.dismiss();
    this.act({ kind: "stop" });
    this.overtake();
    this.unless(() => this.replaceWorker(this.lastSeen()));
  }

  /** Asks for the picture again, as the scale has changed. */
  refresh(): void {
    if (!this.setup || this.pumping) return;
    this.next ??= { actions: [] };
    this.wake();
  }

  /** Pauses the run, and waits until its marks know what drew them. */
  async track(): Promise<void> {
    // No run can pause inside a built-in.
    if (this.heldUp && this.isPlaying) this.stop();
    this.send({ kind: "pause" });
    await this.pumping;
  }

  private act(action: Action): void {
    (this.next ??= { actions: [] }).actions.push(action);
    // A key must not cut a `wait` short.
    if (action.kind !== "input" || !this.pumping) this.wake();
  }

  /** Does something if the wish that waits is not sent in time. */
  private unless(resort: () => void): void {
    const wish = this.next;
    setTimeout(() => wish && wish === this.next && resort(), PATIENCE);
  }

  /** Stop and going back do not wait for a built-in that holds the worker up. */
  private overtake(): void {
    const { heldUp, next, frame } = this;
    if (!heldUp || !next) return;
    if (next.actions.some(({ kind }) => kind === "stop")) return this.replaceWorker(heldUp.bookmark);
    const step = next.errand?.kind === "seek" ? next.errand.step : Infinity;
    if (frame && !heldUp.isOnJourney && step <= (frame.position ?? 0))
      this.replaceWorker({ journal: frame.journal, isTracked: true, step });
  }

  /** A new worker comes by the journal to where the old one should have stopped. */
  private replaceWorker(bookmark: Bookmark): void {
    const { setup, next } = this;
    if (!setup) return;
    // The worker may still be busy with an earlier script, in which case this one has not begun.
    [this.refuge, this.heldUp] = [next?.open ? this.lastSeen() : bookmark, undefined];
    const actions = next?.actions.filter(({ kind }) => kind === "entry") ?? [];
    this.next = { open: { setup, ...this.refuge }, actions, errand: next?.errand };
    this.helper.dismiss();
  }

  /** The run, at rest where the page shows it. */
  private lastSeen(): Bookmark {
    if (this.refuge) return this.refuge;
    const { journal = newJournal(), run = 0, work = 0, position = null, state } = this.frame ?? {};
    if (position !== null) return { journal, isTracked: true, step: position };
    if (state === "ended" || state === "failed") return { journal, isTracked: false };
    // A slice may run one step over.
    const last = { asides: [], ...journal.runs[run], stopAfter: work - 1 };
    return { journal: { ...journal, runs: [...journal.runs.slice(0, run), last] }, isTracked: false };
  }

  private breakpoints(): number[] {
    return this.isTweaked ? [] : this.audience.breakpoints();
  }

  private playing(): Errand {
    const pace = this.audience.pace();
    if (this.isRushing || pace.pixels === Infinity || (this.hasSlept && pace.hurries))
      return { kind: "go", goal: "end" };
    return { kind: "walk", effort: this.pixelsASecond() / 60, toll: pace.toll };
  }

  private pixelsASecond(): number {
    const pace = this.audience.pace();
    return pace.pixels * haste(pace, performance.now() - this.startedAt);
  }

  private wake(): void {
    this.showing.abort();
    // The request under way will tell of any trouble.
    if (this.helper.isBusy) this.helper.call("nudge").catch(() => undefined);
    this.pumping ??= this.pump();
    this.audience.update();
  }

  private async pump(): Promise<void> {
    for (let wish = this.next; wish; wish = this.next) {
      this.next = undefined;
      try {
        await this.exchange({ ...wish, breakpoints: this.breakpoints(), scale: this.audience.scale() });
      } catch (error) {
        complain(error);
        if (!(error instanceof Dismissal))
          [this.next, this.setup, this.isPlaying, this.isStopped] = [undefined, undefined, false, true];
        this.audience.update();
      }
    }
    this.pumping = undefined;
  }

  private async exchange(request: Request): Promise<void> {
    const [askedAt, setup] = [performance.now(), this.setup];
    const frame = await this.helper.call("advance", request).finally(() => (this.heldUp = undefined));
    const isCurrent = setup === this.setup;
    const isOver = frame.state === "ended" || frame.state === "failed";
    const goesOn = frame.state === "underway" || frame.state === "travelling" || frame.state === "sleeping";
    if (isCurrent) {
      if (frame.view) [this.frame, this.refuge] = [frame, undefined];
      if (frame.position !== null) this.length = isOver ? frame.position : Math.max(this.length, frame.position);
      this.isLengthKnown ||= isOver && frame.position !== null;
      this.hasSlept ||= frame.state === "sleeping";
      for (const name of frame.view?.inspection.filesRead ?? []) this.filesRead.add(name);
    }
    const isUndisturbed =
      !this.next || (!this.next.errand && this.next.actions.every(({ kind }) => kind === "input") && !this.next.open);
    const wasPlaying = this.isPlaying;
    if (frame.view && (isUndisturbed || frame.position !== null)) this.isCatchingUp = false;
    if (isUndisturbed && (isOver || frame.state === "held")) [this.isPlaying, this.isTweaked] = [false, false];
    this.showing = new AbortController();
    if (!isUndisturbed) this.showing.abort();
    const walking = frame.walk.effort ? (1000 * frame.walk.effort) / this.pixelsASecond() : 0;
    const duration = walking + (frame.state === "sleeping" ? frame.sleep : 0) - (performance.now() - askedAt);
    await this.audience.show(frame, Math.max(0, duration), this.showing.signal);
    this.audience.update();
    if (goesOn) {
      this.next ??= { actions: [] };
      if (this.isPlaying && !this.next.open && frame.state !== "travelling") this.next.errand ??= this.playing();
    } else if (isOver && frame.position === null && !this.next && (wasPlaying || this.isStopped)) {
      if (frame.spent < (frame.view?.failure ? QUICK_FAILURE : QUICK_RUN))
        this.next = { actions: [], errand: { kind: "pause" } };
      else if (!this.scout.isBusy && !frame.journal.runs.some((run) => run.cutOff)) this.lookAhead(frame.journal, true);
    } else if (request.scale !== this.audience.scale()) {
      this.next ??= { actions: [] };
    }
  }

  private lookAhead(journal?: Journal, isAfterRun = false): void {
    const { setup } = this;
    if (!setup) return;
    const timer = setTimeout(() => this.scout.dismiss(), 2 * SCOUTING);
    this.scout
      .call("scout", setup, journal, SCOUTING)
      .then(({ length, isWhole, sheet }) => {
        if (setup !== this.setup || this.isLengthKnown) return;
        [this.length, this.isLengthKnown] = [Math.max(length, this.length), isWhole];
        if (sheet && !isAfterRun) this.audience.foresee(sheet);
        this.audience.update();
      })
      // The run itself will tell of any trouble.
      .catch(() => undefined)
      .finally(() => clearTimeout(timer));
  }
}
