// Which exercises a pupil has solved. Nothing of that is stored: it is found by checking the answers as they are now.

import type { CheckResult, CourseOutline } from "../../build/engine.js";
import type { ScriptStore } from "../storage/script-store.ts";
import { WorkerClient } from "../worker-client.ts";
import { type OutlinedCourse, sourceOf, storedAnswer } from "./courses.ts";

export type Standing = "new" | "tried" | "solved";

export class Progress {
  /** An answer may run until its limit, so it is checked apart from the editor's worker and the run's. */
  readonly worker = new WorkerClient();
  /** For each exercise, the code that was checked last and whether it was right. */
  private readonly checked = new WeakMap<CourseOutline, ({ code: string; isRight: boolean } | undefined)[]>();
  private updates = 0;

  constructor(
    private readonly store: ScriptStore,
    private readonly onChange: () => void,
  ) {}

  async check(course: OutlinedCourse, index: number, code: string): Promise<CheckResult> {
    const result = await this.worker.call("check", sourceOf(course.script), index, code);
    const all = this.checked.get(course.outline) ?? [];
    all[index] = { code, isRight: result.summary.isRight };
    this.checked.set(course.outline, all);
    this.onChange();
    return result;
  }

  standings(course: OutlinedCourse): Standing[] {
    return course.outline.exercises.map((exercise, index) => {
      const code = storedAnswer(this.store, course, exercise)?.script.text;
      const last = this.checked.get(course.outline)?.[index];
      if (last?.isRight && last.code === (code ?? exercise.start)) return "solved";
      return code === undefined ? "new" : "tried";
    });
  }

  /** Checks the answers that have changed, one at a time, so that the pupil's own check never waits for long. */
  async update(course: OutlinedCourse): Promise<void> {
    const update = ++this.updates;
    for (const [index, exercise] of course.outline.exercises.entries()) {
      const code = storedAnswer(this.store, course, exercise)?.script.text;
      if (update !== this.updates) return;
      if (code !== undefined && code !== this.checked.get(course.outline)?.[index]?.code)
        await this.check(course, index, code);
    }
  }
}
