// Runs every method on one puzzle, and fills a table as they finish.

import { button, byId, element } from "../dom.ts";
import { UserError } from "../errors.ts";
import { strings } from "../i18n/index.ts";
import { METHODS, type Puzzle } from "./puzzle.ts";
import type { Solver, Verdict } from "./solver.ts";

export class Comparison {
  private readonly results = new Map<string, Verdict | UserError>();
  private isRunning = true;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly onChoose: (method: string) => void,
  ) {}

  async run(solver: Solver): Promise<void> {
    const keepUserError = (error: unknown) => {
      if (error instanceof UserError) return error;
      throw error;
    };
    try {
      for (const method of METHODS[this.puzzle.kind]) {
        this.show();
        this.results.set(method, await solver.verdict({ ...this.puzzle, method }).catch(keepUserError));
      }
    } finally {
      this.isRunning = false;
    }
  }

  show(): void {
    const rows = METHODS[this.puzzle.kind].map((method) => {
      const link = button(strings().methods[method], () => this.onChoose(method), "link");
      const texts = this.texts(this.results.get(method));
      const cells = [0, 1, 2].map((index) => element("td", {}, texts[index] ?? ""));
      return element("tr", {}, element("th", { scope: "row" }, link), ...cells);
    });
    byId("compared").replaceChildren(...rows);
  }

  private texts(result: Verdict | UserError | undefined): string[] {
    if (!result) return [this.isRunning ? "…" : strings().states.stopped];
    if (result instanceof UserError) return [result.message];
    const { outcome, tries, milliseconds } = result;
    const time = milliseconds < 5 ? "< 0.01 s" : `${(milliseconds / 1000).toFixed(2)} s`;
    return [strings().outcomes[outcome], tries.toLocaleString(strings().tag), time];
  }
}
