// Shows a run's calls, their variables, and the turtle's pose.

import type { Inspection } from "../build/engine.js";
import { byId, element } from "./dom.ts";
import { strings } from "./i18n/index.ts";

export class Inspector {
  private values = new Map<string, string | undefined>();
  private changed = new Set<string>();
  private moment = "";

  clear(): void {
    for (const id of ["calls", "pose"]) byId(id).replaceChildren();
  }

  /** `moment` identifies a point in the run. Variables are marked if they differ from those of the previous moment. */
  show(
    { calls, turtle: [x, y, heading], isPenDown }: Inspection,
    moment: string,
    lineOf: (at: number) => number,
  ): void {
    const values = new Map<string, string | undefined>();
    // Calls of one procedure are numbered from the innermost, since only its variables can have changed.
    const keys = calls.map(
      ({ procedure }, depth) =>
        `${procedure ?? ""} ${calls.slice(0, depth).filter((inner) => inner.procedure === procedure).length}`,
    );
    calls.forEach(({ variables }, depth) =>
      variables.forEach(([name, value]) => values.set(`${keys[depth] ?? ""} ${name}`, value)),
    );
    if (moment !== this.moment) {
      this.changed = new Set([...values.keys()].filter((key) => values.get(key) !== this.values.get(key)));
      [this.values, this.moment] = [values, moment];
    }
    const rows = calls.map(({ procedure, range, variables }, depth) => {
      const chips = variables.map(([name, value]) => {
        const isChanged = this.changed.has(`${keys[depth] ?? ""} ${name}`) && keys[depth]?.endsWith(" 0");
        const parts = [element("var", {}, name), " ", element("code", {}, value ?? strings().noValue)];
        return element(
          isChanged ? "mark" : "span",
          { className: "variable", title: isChanged ? strings().changed : "" },
          ...parts,
        );
      });
      const line = element("small", {}, range ? strings().line(lineOf(range[0])) : "");
      return element("li", {}, element("b", {}, procedure ?? strings().topLevel), " ", line, " ", ...chips);
    });
    byId("calls").replaceChildren(...rows);
    const round = (value: number) => String(Number(value.toFixed(2)));
    byId("pose").textContent = strings().pose(round(x), round(y), round(heading), isPenDown);
  }
}
