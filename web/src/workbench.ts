// Ties the code, the picture, the timeline and the prompt to one run.

import { Console } from "./console.ts";
import { byId, delay } from "./dom.ts";
import { Editor } from "./editor/editor.ts";
import { Inspector } from "./inspector.ts";
import { attempt, notify } from "./notices.ts";
import { type Frame, newJournal, type Pick, type Range, type Recording, type Setup } from "./protocol.ts";
import { Runner } from "./runner.ts";
import { Stage } from "./stage/stage.ts";
import { pace, Timeline } from "./timeline.ts";
import type { Words } from "./words/en.ts";
import { words } from "./words/index.ts";
import { advisor } from "./workers.ts";

/** A move that is over sooner than this is not worth showing in parts. */
const SHORTEST_WALK = 25;
/** The controls wait so long for a run's first view, so that they do not flicker for one that is over at once. */
const COMPOSURE = 200;

export interface Source {
  /** The script that is open, with this text. */
  setup(text: string, seed: number): Setup;
  edit(text: string): void;
}

export class Workbench {
  readonly editor: Editor;
  readonly stage: Stage;
  readonly runner: Runner;
  private readonly timeline: Timeline;
  private readonly console: Console;
  private readonly inspector = new Inspector();
  private seed = 0;
  /** The run of a link or a lecture page, which Play repeats until the user runs the script afresh or answers it. */
  private received?: Recording;
  private composing?: number;
  private keepsView = false;
  private awaitsFirstView = false;
  /** The step that the user has asked for, until the run is there. */
  private sought?: number;
  /** How many wishes the user has had. */
  private wishes = 0;
  private picked?: Pick;
  private pointed?: Range;

  constructor(private readonly source: Source) {
    this.editor = new Editor(byId("editor"), {
      setup: () => this.setup(),
      edit: (text) => source.edit(text),
      tweak: () => this.start("rush"),
      point: (range) => attempt(this.light(range)),
    });
    this.stage = new Stage(byId("picture"), {
      click: (...place) => attempt(this.explain(...place)),
      rescale: () => this.runner.refresh(),
      press: (event) => this.console.pressForScript(event),
    });
    this.runner = new Runner({
      pace,
      scale: () => this.stage.camera.scale,
      breakpoints: () => this.editor.breakpoints(),
      show: (...what) => this.show(...what),
      print: (lines) => this.console.print(lines),
      update: () => this.update(),
      foresee: (sheet) => this.stage.foresee(sheet),
    });
    this.timeline = new Timeline(byId("run-timeline"), {
      toggle: () => this.toggle(),
      seek: (step) => this.seek(step),
      back: () => this.step("back"),
      forward: () => this.step("step"),
      over: () => this.step("over"),
      changeSpeed: () => (this.runner.isPlaying ? this.runner.play() : this.update()),
    });
    this.console = new Console({
      enter: (text) => this.enter(text),
      supply: (text) => {
        this.received = undefined;
        this.runner.supply(text);
      },
      isUnfinished: (text) => advisor.call("isUnfinished", this.setup(), text),
      reveal: ({ range }) => range && this.editor.select(range),
    });
    byId("run").onclick = () => this.start("play");
    byId("stop").onclick = () => this.moving().stop();
    byId("format").onclick = () => attempt(this.format());
    byId("keep-entries").onclick = () => this.keepEntries();
  }

  setup(): Setup {
    return this.source.setup(this.editor.text, this.seed);
  }

  /** What it takes to show this run again elsewhere. */
  recording(): Recording {
    const { runs, inputs, keyAnswers } = this.runner.frame?.journal ?? this.received?.journal ?? newJournal();
    // Stops and pauses are at steps of the text that was run, which mean nothing in another.
    const kept = this.editor.isEdited ? runs.map(({ entry }) => ({ entry, asides: [] })) : runs;
    // After the last recorded key, `keyp` listens to the viewer.
    return {
      seed: this.seed,
      journal: { runs: kept, inputs, keyQuestions: (keyAnswers.at(-1) ?? -1) + 1, keyAnswers },
    };
  }

  /** `rush` keeps the random numbers and the view, so that only the user's change shows. */
  start(how: "play" | "rush" | "hold", received?: Recording): void {
    [this.keepsView, this.received] = [how === "rush", received];
    if (!this.keepsView) {
      this.seed = received?.seed ?? Math.floor(Math.random() * 2 ** 32);
      this.stage.camera.reset();
      this.awaitsFirstView = true;
    }
    clearTimeout(this.composing);
    this.composing = window.setTimeout(() => {
      this.composing = undefined;
      // A solver may hold up the first view for long, and the last run's would be taken for it.
      if (!this.runner.frame && !this.keepsView) this.clear();
      this.update();
    }, COMPOSURE);
    this.editor.beginRun();
    this.moving().open(this.setup(), how, received?.journal);
  }

  step(goal: "back" | "step" | "over" | "out"): void {
    const { runner } = this;
    if (goal === "back") attempt(this.stepBack());
    else if (runner.isOver || this.editor.isEdited) this.restart("hold");
    else this.moving().send({ kind: "go", goal });
  }

  async format(): Promise<void> {
    const setup = this.setup();
    const text = await advisor.call("format", setup);
    if (setup.text === this.editor.text) this.editor.replace(text);
  }

  update(): void {
    const { frame, length, isLengthKnown, isPlaying, isOver, isTracked } = this.runner;
    const [position, state] = [this.position(), frame?.state];
    const needs = isOver
      ? "entry"
      : state === "needsLine"
        ? "line"
        : state === "needsKey" || (isPlaying && frame?.hasAskedForKeys)
          ? "keys"
          : "entry";
    const count = isTracked ? words().stepOf(position, length, isLengthKnown) : "";
    const status = this.status();
    byId("workbench").dataset.status = status;
    byId("workbench").toggleAttribute("data-blocked", this.runner.isWorkerBlocked);
    if (this.composing && status === "running" && !frame?.view) return;
    this.timeline.show(
      {
        first: 1,
        position,
        last: length,
        isPlaying,
        caption: [words().states[status], count].filter(Boolean).join(" · "),
      },
      !this.sought,
    );
    this.console.want(needs, this.editor.isEdited || this.keepsView);
    byId("stop").ariaDisabled = String(isOver && status !== "seeking");
    byId("keep-entries").hidden = !frame?.journal.runs[1];
  }

  private status(): keyof Words["states"] {
    const { frame, isPlaying, isOver, isStopped, isCatchingUp, isHeldUp } = this.runner;
    if (isStopped) return "stopped";
    if (isHeldUp && !isPlaying) return "busy";
    if (this.sought || isCatchingUp) return "seeking";
    if (isOver && frame?.isAbandoned) return "stopped";
    if (isOver) return frame?.state === "failed" || frame?.view?.failure ? "failed" : "done";
    if (frame?.state === "needsLine" || frame?.state === "needsKey") return "waiting";
    return isPlaying ? "running" : "paused";
  }

  private enter(text: string): void {
    if (this.runner.isHeldUp || this.status() === "seeking") notify(words().entryWaits);
    this.moving().enter(text);
  }

  private clear(): void {
    this.stage.clear();
    this.inspector.clear();
  }

  private position(): number {
    return this.runner.frame?.position ?? this.runner.length;
  }

  /** The runner, for a wish that makes earlier ones void. */
  private moving(): Runner {
    [this.sought, this.picked, this.wishes] = [undefined, undefined, this.wishes + 1];
    this.stage.light();
    return this.runner;
  }

  private restart(how: "play" | "hold"): void {
    this.start(how, this.editor.isEdited ? undefined : this.received);
  }

  private toggle(): void {
    const { runner } = this;
    if (runner.isPlaying) this.moving().send({ kind: "pause" });
    else if (runner.isOver || this.editor.isEdited) this.restart("play");
    else this.moving().play();
  }

  private async stepBack(): Promise<void> {
    // A plain run does not know its step yet.
    if (!this.runner.isTracked && !this.sought) {
      const [tracked, wishes] = [this.moving().track(), this.wishes];
      await tracked;
      if (wishes !== this.wishes) return;
    }
    this.seek((this.sought ?? this.position()) - 1);
  }

  private seek(step: number): void {
    const runner = this.moving();
    this.sought = Math.max(1, step);
    runner.send({ kind: "seek", step: this.sought });
  }

  private async show(frame: Frame, duration: number, signal: AbortSignal): Promise<void> {
    const { view, state, walk, position } = frame;
    // The last run's final frame may arrive after the next has started. Only a dragged number should still show it.
    const isCurrent = frame === this.runner.frame;
    if (!view || (!isCurrent && !this.keepsView)) return;
    if (isCurrent && this.awaitsFirstView) {
      this.awaitsFirstView = false;
      this.stage.camera.forgetExtent();
    }
    const { picture, inspection, lines, failure } = view;
    const isOver = state === "ended" || state === "failed";
    const isMoving = state === "underway" || state === "sleeping";
    if (!isMoving && !signal.aborted) this.sought = undefined;
    this.console.print(lines);
    // Beginners define a procedure, press Run, and wait for a picture.
    const isIdle = state === "ended" && position === 1 && !failure && !frame.isAbandoned;
    byId("idle").hidden = !isIdle || !/^\s*[^\s;#]/m.test(this.editor.text);
    const isWalking = walk.move && duration > SHORTEST_WALK && state !== "sleeping";
    if (walk.move && isWalking) await this.stage.walk(picture, walk.move, duration, signal);
    else this.stage.show(picture, false);
    if (isOver && !this.keepsView) this.stage.show({ ...picture, isWiped: false, shapes: new Float64Array() }, true);
    const statements = inspection.calls.map(({ range }) => range).filter((range) => range !== null);
    // A stroke's step may be the last of a procedure that only worked out its length.
    const [drawer, [start = 0, end = 0] = []] = [this.picked?.range, statements[0]];
    if (drawer && (drawer[0] < start || drawer[1] > end)) statements[0] = drawer;
    // At speed the mark would only flicker.
    const isReadable = !isMoving || (!pace().hurries && pace().pixels < Infinity);
    this.editor.showProgress(isReadable ? statements : [], failure, !this.keepsView || !isOver);
    this.inspector.show(
      inspection,
      `${this.seed} ${position ?? frame.work} ${frame.journal.runs.at(-1)?.asides.length ?? 0}`,
      (at) => this.editor.lineOf(at),
    );
    if (!isWalking && duration > 0 && !signal.aborted) {
      await Promise.race([delay(Math.min(duration, 2 ** 30)), new Promise((resolve) => (signal.onabort = resolve))]);
    }
  }

  /** Goes to the moment that drew what lies at a point. */
  private async explain(x: number, y: number, reach: number): Promise<void> {
    const { runner } = this;
    // In a game, a click only gives the picture the keys.
    if (runner.isPlaying && this.console.isReadingKeys) return;
    if (!runner.isTracked || runner.isPlaying) await runner.track();
    const found = await runner.helper.call("pick", x, y, reach);
    if (!found?.step) return;
    this.seek(found.step);
    this.picked = found;
    this.stage.light(found.outline);
  }

  private async light(range: Range | undefined): Promise<void> {
    const { runner } = this;
    this.pointed = range;
    const outline =
      range && runner.isTracked && !runner.isPlaying && !this.sought ? await runner.helper.call("drawnBy", range) : [];
    if (range === this.pointed) this.stage.light(outline, this.picked?.outline ?? []);
  }

  private keepEntries(): void {
    const entries =
      this.runner.frame?.journal.runs.slice(1, this.runner.frame.run + 1).map(({ entry }) => `${entry ?? ""}\n`) ?? [];
    this.editor.replace(this.editor.text.replace(/(?<=.)$/, "\n") + entries.join(""));
    this.start("rush");
    notify(words().entriesKept);
  }
}
