// The controls that set a puzzle up.

import { byId, element, find } from "../dom.ts";
import { strings } from "../i18n/index.ts";
import { offerUndo } from "../notices.ts";
import { isSame, LEAPERS, METHODS, type Puzzle, type Square } from "./puzzle.ts";

export class PuzzleForm {
  private readonly form = byId("set-up", HTMLFormElement);
  private squares: Pick<Puzzle, "start" | "end" | "holes" | "queens"> = { holes: [], queens: [] };
  private undoOffer?: HTMLElement;

  constructor(private readonly onChange: () => void) {
    this.form.onsubmit = (event) => event.preventDefault();
    this.form.onchange = ({ target }) => {
      const name = target instanceof HTMLElement ? target.getAttribute("name") : "";
      if (name === "kind") this.chooseMethod("");
      if (name === "kind")
        this.input(`[name="tool"][value="${this.value("kind") === "knight" ? "start" : "queen"}"]`).checked = true;
      this.refresh();
      if (name !== "tool") onChange();
    };
  }

  get tool(): string {
    return this.value("tool");
  }

  /** The puzzle as it is set up. Marks outside a board that has shrunk are left out, and come back when it grows. */
  get puzzle(): Puzzle {
    const kind = this.value("kind") === "queens" ? "queens" : "knight";
    const side = (name: string) => {
      const { min, max, valueAsNumber } = this.input(`[name="${name}"]`);
      return Math.min(Math.max(Math.round(valueAsNumber) || 8, Number(min)), Number(max));
    };
    const [rows, columns] = kind === "knight" ? [side("rows"), side("columns")] : [side("size"), side("size")];
    const fits = (square?: Square) => square !== undefined && square[0] < rows && square[1] < columns;
    const { start, end, holes, queens } = this.squares;
    const [method, isClosed] = [this.value("method"), this.value("closed") !== ""];
    const leaper = LEAPERS.find((leaper) => leaper === this.value("leaper")) ?? "knight";
    return {
      kind,
      rows,
      columns,
      method,
      leaper,
      isClosed,
      start: [start].find(fits),
      end: [end].find(fits),
      holes: holes.filter(fits),
      queens: queens.filter(fits),
    };
  }

  /**
   * Applies the chosen tool to a square, or removes its mark if it is there.
   * Only a hole displaces a mark of the other puzzle.
   */
  mark(square: Square): void {
    const [{ start, end, holes, queens }, { tool }] = [this.squares, this];
    const toggled = (squares: (Square | undefined)[], own: string, isSingle = false) => {
      const others = squares.filter((other) => other !== undefined).filter((other) => !isSame(other, square));
      return tool !== own || squares.some((other) => isSame(other, square))
        ? others
        : isSingle
          ? [square]
          : [...others, square];
    };
    this.squares = {
      start: tool === "queen" ? start : toggled([start], "start", true)[0],
      end: tool === "queen" ? end : toggled([end], "end", true)[0],
      holes: toggled(holes, "hole"),
      queens: tool === "start" || tool === "end" ? queens : toggled(queens, "queen"),
    };
    this.undoOffer?.remove();
    if (tool === "end") this.input('[name="closed"]').checked = false;
    this.onChange();
  }

  clear(): void {
    const set = (squares: typeof this.squares) => {
      this.squares = squares;
      this.onChange();
    };
    const old = this.squares;
    set({ holes: [], queens: [] });
    if (old.start || old.end || old.holes[0] || old.queens[0])
      this.undoOffer = offerUndo(strings().boardCleared, () => set(old));
  }

  chooseMethod(method: string): void {
    this.select("method").value = method;
  }

  /** Shows the controls of the chosen puzzle, in the chosen language. */
  refresh(): void {
    const { kind, rows, columns } = this.puzzle;
    const sides = kind === "knight" ? { rows, columns } : { size: rows };
    for (const [name, side] of Object.entries(sides)) this.input(`[name="${name}"]`).value = String(side);
    for (const part of this.form.querySelectorAll<HTMLElement>("[data-kind]")) part.hidden = part.dataset.kind !== kind;
    this.fill(
      "method",
      METHODS[kind].map((method) => [method, strings().methods[method]]),
    );
    this.fill(
      "leaper",
      LEAPERS.map((leaper) => [leaper, strings().leapers[leaper]]),
    );
  }

  private fill(name: string, choices: string[][]): void {
    const [select, chosen] = [this.select(name), this.value(name)];
    select.replaceChildren(
      ...choices.map(([value, label = ""]) => element("option", { value, selected: value === chosen }, label)),
    );
  }

  private value(name: string): string {
    const value = new FormData(this.form).get(name);
    return typeof value === "string" ? value : "";
  }

  private input(selector: string): HTMLInputElement {
    return find(this.form, selector, HTMLInputElement);
  }

  private select(name: string): HTMLSelectElement {
    return find(this.form, `[name="${name}"]`, HTMLSelectElement);
  }
}
