// The puzzles' side of the page: a board that is being set up, searched, or played by hand.

import { byId, delay, prefersStillness } from "../dom.ts";
import type { Script } from "../keeping/script.ts";
import { preferences } from "../keeping/preferences.ts";
import { attempt, complain, offerUndo } from "../notices.ts";
import { haste } from "../speed.ts";
import { SQUARE, Stage } from "../stage/stage.ts";
import { pace, Timeline } from "../timeline.ts";
import { words } from "../words/index.ts";
import { advisor, Dismissal, Refusal } from "../workers.ts";
import { Comparison } from "./comparison.ts";
import { PuzzleForm } from "./form.ts";
import { Hand } from "./hand.ts";
import { demonstration, drawing, options, type Position, type Square } from "./puzzle.ts";
import { givenPieces, isSolution } from "./rules.ts";
import { Search } from "./search.ts";
import { setupFor, Solver } from "./solver.ts";

/** The steps that the timeline holds, and those that a script plays. */
const MOST_STEPS = 20_000;
const MOST_SCRIPTED_STEPS = 300;

export class Parlour {
  readonly stage = new Stage(byId("board"), {
    click: (x, y) => this.click([Math.floor(y / SQUARE), Math.floor(x / SQUARE)]),
    rescale: () => this.draw(),
  });
  private readonly form = new PuzzleForm(() => this.reset());
  private readonly solver = new Solver();
  private readonly timeline: Timeline;
  private search?: Search;
  private hand?: Hand;
  /** Every game by hand, by its board. Coming back to a board resumes its game. */
  private readonly games = new Map<string, Hand>();
  private undoOffer?: HTMLElement;
  private comparison?: Comparison;
  /** Words what is going on, in the language of the moment. A game by hand speaks for itself. */
  private status = () => words().setUp;
  private count = 0;
  /** Stands for one spell of playing. */
  private playing?: object;
  private drawn: "done" | "underway" | "stale" = "done";

  constructor(open: (script: Script) => void) {
    this.timeline = new Timeline(byId("search-timeline"), {
      toggle: () => this.toggle(),
      seek: (count) => this.seek(count),
      back: () => this.step("back"),
      forward: () => this.step("step"),
      changeSpeed: () => this.draw(),
    });
    byId("solve").onclick = () => this.solve();
    byId("stop-search").onclick = () => this.stop();
    byId("clear-board").onclick = () => (this.hand ? this.move((hand) => hand.setPieces()) : this.form.clear());
    byId("compare").onclick = () => this.compare();
    byId("by-hand").onclick = () => this.toggleHand();
    byId("take-back").onclick = () => this.move((hand) => hand.takeBack());
    byId("hint").onclick = () => {
      this.stop();
      this.try(this.hand?.hint(this.solver));
    };
    byId("to-script").onclick = () => {
      const { puzzle } = this.form;
      const text = this.hand
        ? drawing(puzzle, { ...this.position(), paint: [] })
        : demonstration(puzzle, Math.max(MOST_SCRIPTED_STEPS, puzzle.rows * puzzle.columns));
      open({ name: puzzle.kind, dialect: "logo", text });
    };
  }

  /** Forgets the search, and shows the board as it is set up. */
  reset(): void {
    this.form.refresh();
    [this.search, this.hand, this.comparison, this.count] = [undefined, undefined, undefined, 0];
    this.stop();
    this.stage.camera.reset();
    this.status = () => words().setUp;
    this.draw();
  }

  /** Shows everything in the language that is now chosen. */
  translate(): void {
    this.form.refresh();
    this.comparison?.show();
    this.draw();
  }

  stop(): void {
    if (this.solver.isBusy) this.status = () => words().states.stopped;
    this.solver.cancel();
    this.seek(this.count);
  }

  solve(): void {
    this.stop();
    [this.search, this.hand, this.count] = [undefined, undefined, 0];
    this.status = () => words().searching;
    this.try(this.runSearch());
  }

  step(goal: string): void {
    this.seek(this.count + (goal === "back" ? -1 : 1));
  }

  private toggle(): void {
    if (this.playing) this.seek(this.count);
    else if (this.search) this.try(this.play());
    else if (!this.hand) this.solve();
  }

  private toggleHand(): void {
    const wasPlaying = this.hand !== undefined;
    this.reset();
    if (wasPlaying) return;
    const { puzzle } = this.form;
    const [holes, queens] = [puzzle.holes.toSorted(), puzzle.queens.toSorted()];
    const board = puzzle.kind + options({ ...puzzle, holes, queens, method: "" });
    this.hand = this.games.get(board) ?? new Hand(puzzle);
    this.games.set(board, this.hand);
    this.draw();
  }

  /** Changes the game by hand. A change that takes back more than one move can be undone, until the next move. */
  private move(change: (hand: Hand) => void): void {
    const { hand } = this;
    if (!hand) return;
    const before = hand.pieces;
    change(hand);
    this.draw();
    const lost = before.length - hand.pieces.length;
    if (lost !== 0) this.undoOffer?.remove();
    if (lost > 1)
      this.undoOffer = offerUndo(words().movesTakenBack(lost), () => {
        hand.setPieces(before);
        this.draw();
      });
  }

  private compare(): void {
    this.stop();
    this.comparison = new Comparison(this.form.puzzle, (method) => {
      this.form.chooseMethod(method);
      this.solve();
    });
    this.try(this.comparison.run(this.solver).finally(() => this.comparison?.show()));
  }

  private async runSearch(): Promise<void> {
    const { puzzle } = this.form;
    const search = new Search(await this.solver.steps(puzzle, MOST_STEPS));
    this.search = search;
    this.try(this.play());
    const { outcome, tries, reason, solution } = await this.solver.verdict(puzzle);
    const steps = search.steps.length;
    const isCut = steps === MOST_STEPS;
    // The timeline of a solved puzzle always ends on a checked solution.
    if (solution && !isSolution(puzzle, search.after(steps).pieces)) search.result = solution;
    else if (!solution && isCut && puzzle.kind === "knight") search.result = await this.solver.result(puzzle);
    if (this.count === steps) this.count = search.length;
    this.status = () => {
      const shownTries = outcome === "impossible" ? 0 : tries;
      const verdict = words().verdict(words().outcomes[outcome], shownTries, reason[preferences.language]);
      return isCut && search.result ? `${verdict} ${words().onlyFirstSteps(MOST_STEPS)}` : verdict;
    };
  }

  private async play(): Promise<void> {
    const [spell, startedAt] = [(this.playing = {}), performance.now()];
    if (this.count === this.search?.length) this.count = 0;
    while (this.playing === spell && this.search && this.count < this.search.length) {
      this.draw();
      // A search is worth following for longer than a drawing.
      const rate = pace().steps * haste(pace(), (performance.now() - startedAt) / 3);
      const pause = Math.max(prefersStillness() ? 250 : 30, 1000 / rate);
      await delay(pause);
      if (this.playing === spell)
        this.count = Math.min(this.search.length, this.count + Math.max(1, Math.round((rate * pause) / 1000)));
    }
    if (this.playing === spell) this.playing = undefined;
  }

  private seek(count: number): void {
    [this.playing, this.count] = [undefined, Math.min(Math.max(count, 0), this.search?.length ?? 0)];
    this.draw();
  }

  private click(square: Square): void {
    const { rows, columns } = this.form.puzzle;
    if (square[0] < 0 || square[1] < 0 || square[0] >= rows || square[1] >= columns) return;
    if (this.hand) this.move((hand) => hand.click(square));
    else if (this.form.tool === "moment") this.seek(this.search?.placing(square, this.count) ?? this.count);
    else this.form.mark(square);
  }

  /** Draws before and after the work, with the library's reason if it refuses. */
  private try(work: Promise<void> | undefined): void {
    this.draw();
    work?.catch((error: unknown) => this.refuse(error)).finally(() => this.draw());
  }

  private refuse(error: unknown): void {
    if (error instanceof Dismissal) return;
    // A game by hand has the line of the verdict for itself.
    const isShownThere = error instanceof Refusal && !this.hand;
    this.status = () => (isShownThere ? error.message : words().states.failed);
    if (!isShownThere) complain(error);
    this.showStatus();
  }

  /** A screen reader reads it out each time that it is set. */
  private showStatus(): void {
    const sentence = this.hand?.sentence ?? this.status();
    if (byId("verdict").textContent !== sentence) byId("verdict").textContent = sentence;
  }

  private position(): Position {
    const setUp = { pieces: givenPieces(this.form.puzzle), paint: [], labels: [] };
    return this.hand?.position ?? this.search?.after(this.count) ?? setUp;
  }

  draw(): void {
    const { search, count, hand } = this;
    const action = search?.steps[count - 1]?.[0];
    const caption = [
      action && (action === "place" ? words().placed : words().takenBack),
      search && words().stepOf(count, search.length, true),
    ];
    this.timeline.show({
      first: 0,
      position: count,
      last: search?.length ?? 0,
      isPlaying: this.playing !== undefined,
      caption: caption.filter(Boolean).join(" · "),
    });
    [byId("hand-controls").hidden, byId("by-hand").ariaPressed] = [!hand, String(hand !== undefined)];
    byId("comparison").hidden = !this.comparison;
    this.showStatus();
    byId("stop-search").ariaDisabled = String(!this.solver.isBusy && !this.playing);
    if (byId("parlour").hidden) return;
    if (this.drawn === "done") attempt(this.paint());
    else this.drawn = "stale";
  }

  private async paint(): Promise<void> {
    const { scale } = this.stage.camera;
    [this.drawn, byId("board").ariaBusy] = ["underway", "true"];
    try {
      const { picture } = await advisor.call("evaluate", setupFor(drawing(this.form.puzzle, this.position())), scale);
      this.stage.show(picture, true);
    } finally {
      const isStale = (this.drawn as string) === "stale" || scale !== this.stage.camera.scale;
      [this.drawn, byId("board").ariaBusy] = ["done", "false"];
      if (isStale) this.draw();
    }
  }
}
