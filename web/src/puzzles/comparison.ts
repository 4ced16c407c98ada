// Every method on one puzzle, in a table that fills as they finish.

import { button, byId, element } from "../dom.ts";
import { words } from "../words/index.ts";
import { Refusal } from "../workers.ts";
import { METHODS, type Puzzle } from "./puzzle.ts";
import type { Solver, Verdict } from "./solver.ts";

export class Comparison {
  private readonly results = new Map<string, Verdict | Refusal>();
  private isRunning = true;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly watch: (method: string) => void,
  ) {}

  async run(solver: Solver): Promise<void> {
    const refused = (error: unknown) => {
      if (error instanceof Refusal) return error;
      throw error;
    };
    try {
      for (const method of METHODS[this.puzzle.kind]) {
        this.show();
        this.results.set(method, await solver.verdict({ ...this.puzzle, method }).catch(refused));
      }
    } finally {
      this.isRunning = false;
    }
  }

  show(): void {
    const rows = METHODS[this.puzzle.kind].map((method) => {
      const link = button(words().methods[method], () => this.watch(method), "link");
      const texts = this.texts(this.results.get(method));
      const cells = [0, 1, 2].map((index) => element("td", {}, texts[index] ?? ""));
      return element("tr", {}, element("th", { scope: "row" }, link), ...cells);
    });
    byId("compared").replaceChildren(...rows);
  }

  private texts(result: Verdict | Refusal | undefined): string[] {
    if (!result) return [this.isRunning ? "…" : words().states.stopped];
    if (result instanceof Refusal) return [result.message];
    const { outcome, tries, milliseconds } = result;
    const time = milliseconds < 5 ? "< 0.01 s" : `${(milliseconds / 1000).toFixed(2)} s`;
    return [words().outcomes[outcome], tries.toLocaleString(words().tag), time];
  }
}
