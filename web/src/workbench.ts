// The Code tab: it connects the editor, the picture, the timeline and the prompt to one run.

import type { Goal, PickedShape, Setup, TextRange } from "../build/engine.js";
import { PictureView } from "./canvas/picture-view.ts";
import { ConsoleView } from "./console.ts";
import { byId, delay } from "./dom.ts";
import { Editor } from "./editor/editor.ts";
import type { Strings } from "./i18n/en.ts";
import { strings } from "./i18n/index.ts";
import { Inspector } from "./inspector.ts";
import { newJournal, type Recording } from "./journal.ts";
import { notify, reportFailure } from "./notices.ts";
import { currentSpeed } from "./preferences.ts";
import type { Snapshot } from "./protocol.ts";
import { Runner, type StartMode } from "./runner.ts";
import { Timeline } from "./timeline.ts";
import { analysisWorker } from "./worker-client.ts";

/** A move that is over sooner than this is not worth showing in parts. */
const MIN_ANIMATION_MS = 25;
/** The controls wait this long for a run's first snapshot, so that they do not flicker for a run that ends at once. */
const DEBOUNCE_MS = 200;

export interface ScriptSource {
  /** The setup of the open script, with this text. */
  setup(text: string, seed: number): Setup;
  edit(text: string): void;
}

export class Workbench {
  readonly editor: Editor;
  readonly pictureView: PictureView;
  readonly runner: Runner;
  private readonly timeline: Timeline;
  private readonly console: ConsoleView;
  private readonly inspector = new Inspector();
  private seed = 0;
  /**
   * The run of a link or a standalone page.
   * Play repeats it until the user runs the script afresh or gives it input.
   */
  private received?: Recording;
  private debounceTimer?: number;
  /** Whether the run is a preview, which leaves the camera and the scrolling alone. */
  private keepsView = false;
  private awaitsFirstView = false;
  /** The step that the user has asked for, until the run is there. */
  private seekTarget?: number;
  /** Counts the user's requests, so that one that had to wait can tell whether it is still the latest. */
  private requestId = 0;
  private picked?: PickedShape;
  private hovered?: TextRange;

  constructor(private readonly source: ScriptSource) {
    this.editor = new Editor(byId("editor"), {
      setup: () => this.setup(),
      edit: (text) => source.edit(text),
      preview: () => this.start("preview"),
      hover: (range) => reportFailure(this.highlight(range)),
    });
    this.pictureView = new PictureView(byId("picture"), {
      click: (...point) => reportFailure(this.seekToShape(...point)),
      rescale: () => this.runner.refresh(),
      press: (event) => this.console.sendKeyToScript(event),
    });
    this.runner = new Runner({
      speed: currentSpeed,
      scale: () => this.pictureView.camera.scale,
      breakpoints: () => this.editor.breakpoints(),
      show: (...what) => this.show(...what),
      print: (lines) => this.console.print(lines),
      update: () => this.update(),
      anticipate: (scene) => this.pictureView.anticipate(scene),
    });
    this.timeline = new Timeline(byId("run-timeline"), {
      toggle: () => this.toggle(),
      seek: (step) => this.seek(step),
      back: () => this.step("back"),
      forward: () => this.step("step"),
      over: () => this.step("over"),
      changeSpeed: () => (this.runner.isPlaying ? this.runner.play() : this.update()),
    });
    this.console = new ConsoleView({
      enter: (text) => this.enter(text),
      supply: (text) => {
        this.received = undefined;
        this.runner.supply(text);
      },
      isUnfinished: (text) => analysisWorker.call("isUnfinished", this.setup(), text),
      reveal: ({ range }) => range && this.editor.select(range),
    });
    byId("run").onclick = () => this.start("play");
    byId("stop").onclick = () => this.beginRequest().stop();
    byId("format").onclick = () => reportFailure(this.format());
    byId("append-entries").onclick = () => this.appendEntries();
  }

  setup(): Setup {
    return this.source.setup(this.editor.text, this.seed);
  }

  /** What it takes to show this run again elsewhere. */
  recording(): Recording {
    const { runs, inputs, keyAnswers } = this.runner.snapshot?.journal ?? this.received?.journal ?? newJournal();
    // Stops and pauses are at steps of the text that was run, which mean nothing in another.
    const shared = this.editor.isEdited ? runs.map(({ entry }) => ({ entry, asides: [] })) : runs;
    // After the last recorded key, `keyp` listens to the viewer.
    return {
      seed: this.seed,
      journal: { runs: shared, inputs, keyQuestions: (keyAnswers.at(-1) ?? -1) + 1, keyAnswers },
    };
  }

  /** A preview keeps the random numbers and the camera, so that only the user's change shows. */
  start(mode: StartMode, received?: Recording): void {
    [this.keepsView, this.received] = [mode === "preview", received];
    if (!this.keepsView) {
      this.seed = received?.seed ?? Math.floor(Math.random() * 2 ** 32);
      this.pictureView.camera.reset();
      this.awaitsFirstView = true;
    }
    clearTimeout(this.debounceTimer);
    this.debounceTimer = window.setTimeout(() => {
      this.debounceTimer = undefined;
      // A solver can delay the first snapshot for long, and the last run's picture would be taken for this one's.
      if (!this.runner.snapshot && !this.keepsView) this.clear();
      this.update();
    }, DEBOUNCE_MS);
    this.editor.beginRun();
    this.beginRequest().open(this.setup(), mode, received?.journal);
  }

  step(goal: "back" | Goal): void {
    const { runner } = this;
    if (goal === "back") reportFailure(this.stepBack());
    else if (runner.isOver || this.editor.isEdited) this.restart("pause");
    else this.beginRequest().send({ kind: "run", goal });
  }

  async format(): Promise<void> {
    const setup = this.setup();
    const text = await analysisWorker.call("format", setup);
    if (setup.text === this.editor.text) this.editor.replace(text);
  }

  update(): void {
    const { snapshot, length, isLengthKnown, isPlaying, isOver, isDebugged } = this.runner;
    const [position, state] = [this.position(), snapshot?.state];
    const promptMode = isOver
      ? "entry"
      : state === "needsLine"
        ? "line"
        : state === "needsKey" || (isPlaying && snapshot?.hasAskedForKeys)
          ? "keys"
          : "entry";
    const count = isDebugged ? strings().stepOf(position, length, isLengthKnown) : "";
    const status = this.status();
    byId("workbench").dataset.status = status;
    byId("workbench").toggleAttribute("data-blocked", this.runner.isWorkerBlocked);
    if (this.debounceTimer && status === "running" && !snapshot?.view) return;
    this.timeline.show(
      {
        first: 1,
        position,
        last: length,
        isPlaying,
        caption: [strings().states[status], count].filter(Boolean).join(" · "),
      },
      !this.seekTarget,
    );
    this.console.setMode(promptMode, this.editor.isEdited || this.keepsView);
    byId("stop").ariaDisabled = String(isOver && status !== "seeking");
    byId("append-entries").hidden = !snapshot?.journal.runs[1];
  }

  private status(): keyof Strings["states"] {
    const { snapshot, isPlaying, isOver, isStopped, isRestartingToDebug, isBlockedInRun } = this.runner;
    if (isStopped) return "stopped";
    if (isBlockedInRun && !isPlaying) return "busy";
    if (this.seekTarget || isRestartingToDebug) return "seeking";
    if (isOver && snapshot?.isAbandoned) return "stopped";
    if (isOver) return snapshot?.state === "failed" || snapshot?.view?.failure ? "failed" : "done";
    if (snapshot?.state === "needsLine" || snapshot?.state === "needsKey") return "waiting";
    return isPlaying ? "running" : "paused";
  }

  private enter(text: string): void {
    if (this.runner.isBlockedInRun || this.status() === "seeking") notify(strings().entryWaits);
    this.beginRequest().enter(text);
  }

  private clear(): void {
    this.pictureView.clear();
    this.inspector.clear();
  }

  private position(): number {
    return this.runner.snapshot?.position ?? this.runner.length;
  }

  /** Cancels the effects of earlier requests, and returns the runner for a new one. */
  private beginRequest(): Runner {
    [this.seekTarget, this.picked, this.requestId] = [undefined, undefined, this.requestId + 1];
    this.pictureView.highlight();
    return this.runner;
  }

  private restart(mode: StartMode): void {
    this.start(mode, this.editor.isEdited ? undefined : this.received);
  }

  private toggle(): void {
    const { runner } = this;
    if (runner.isPlaying) this.beginRequest().send({ kind: "pause" });
    else if (runner.isOver || this.editor.isEdited) this.restart("play");
    else this.beginRequest().play();
  }

  private async stepBack(): Promise<void> {
    // A plain run does not know its step yet.
    if (!this.runner.isDebugged && !this.seekTarget) {
      const [paused, requestId] = [this.beginRequest().pauseAndDebug(), this.requestId];
      await paused;
      if (requestId !== this.requestId) return;
    }
    this.seek((this.seekTarget ?? this.position()) - 1);
  }

  private seek(step: number): void {
    const runner = this.beginRequest();
    this.seekTarget = Math.max(1, step);
    runner.send({ kind: "seek", step: this.seekTarget });
  }

  private async show(snapshot: Snapshot, duration: number, signal: AbortSignal): Promise<void> {
    const { view, state, movement, position } = snapshot;
    // The last run's final snapshot may arrive after the next run has started. Only a preview should still show it.
    const isCurrent = snapshot === this.runner.snapshot;
    if (!view || (!isCurrent && !this.keepsView)) return;
    if (isCurrent && this.awaitsFirstView) {
      this.awaitsFirstView = false;
      this.pictureView.camera.forgetExtent();
    }
    const { picture, inspection, lines, failure } = view;
    const isOver = state === "ended" || state === "failed";
    const isMoving = state === "running" || state === "sleeping";
    if (!isMoving && !signal.aborted) this.seekTarget = undefined;
    this.console.print(lines);
    // Beginners define a procedure, press Run, and wait for a picture, so a script without a statement gets a tip.
    const isIdle = state === "ended" && position === 1 && !failure && !snapshot.isAbandoned;
    byId("idle").hidden = !isIdle || !/^\s*[^\s;#]/m.test(this.editor.text);
    const isAnimated = movement.move && duration > MIN_ANIMATION_MS && state !== "sleeping";
    if (movement.move && isAnimated) await this.pictureView.animate(picture, movement.move, duration, signal);
    else this.pictureView.show(picture, false);
    if (isOver && !this.keepsView)
      this.pictureView.show({ ...picture, isCleared: false, shapes: new Float64Array() }, true);
    const statements = inspection.calls.map(({ range }) => range).filter((range) => range !== undefined);
    // Mark the call that drew a picked stroke, since its step may lie in a procedure that only computed its length.
    const [drawingCall, [start = 0, end = 0] = []] = [this.picked?.range, statements[0]];
    if (drawingCall && (drawingCall[0] < start || drawingCall[1] > end)) statements[0] = drawingCall;
    // At a high speed, marking the current statement would only flicker.
    const isReadable = !isMoving || (!currentSpeed().accelerates && currentSpeed().pixelsPerSecond < Infinity);
    this.editor.showProgress(isReadable ? statements : [], failure, !this.keepsView || !isOver);
    this.inspector.show(
      inspection,
      `${this.seed} ${position ?? snapshot.work} ${snapshot.journal.runs.at(-1)?.asides.length ?? 0}`,
      (at) => this.editor.lineOf(at),
    );
    if (!isAnimated && duration > 0 && !signal.aborted) {
      await Promise.race([delay(Math.min(duration, 2 ** 30)), new Promise((resolve) => (signal.onabort = resolve))]);
    }
  }

  /** Goes to the moment that drew what lies at a point. */
  private async seekToShape(x: number, y: number, reach: number): Promise<void> {
    const { runner } = this;
    // In a game, a click only gives the picture the keys.
    if (runner.isPlaying && this.console.isReadingKeys) return;
    if (!runner.isDebugged || runner.isPlaying) await runner.pauseAndDebug();
    const found = await runner.worker.call("pick", x, y, reach);
    if (!found?.step) return;
    this.seek(found.step);
    this.picked = found;
    this.pictureView.highlight(found.outline);
  }

  /** Highlights what a range of the script has drawn. */
  private async highlight(range: TextRange | undefined): Promise<void> {
    const { runner } = this;
    this.hovered = range;
    const outline =
      range && runner.isDebugged && !runner.isPlaying && !this.seekTarget
        ? await runner.worker.call("drawnBy", range)
        : [];
    if (range === this.hovered) this.pictureView.highlight(outline, this.picked?.outline ?? []);
  }

  /** Moves the prompt's entries to the end of the script. */
  private appendEntries(): void {
    const entries =
      this.runner.snapshot?.journal.runs
        .slice(1, this.runner.snapshot.run + 1)
        .map(({ entry }) => `${entry ?? ""}\n`) ?? [];
    this.editor.replace(this.editor.text.replace(/(?<=.)$/, "\n") + entries.join(""));
    this.start("preview");
    notify(strings().entriesAppended);
  }
}
