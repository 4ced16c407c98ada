// Seeded random sequences of the page's own controls, against a plain model of the timeline.
//
// Each statement of the script and each entry is one step that adds to `x` and moves the turtle, so the model is the
// list of those amounts. A step must show their sums, and whatever it showed when it was first seen.

import { expect } from "@playwright/test";

import { generator, type Playground, test } from "./playground.ts";

const SEEDS = [5, 77];
const ACTIONS = 45;

/** The script's first statement sets `x`, its second asks, and each later one adds its amount to `x`. */
class Model {
  first = 3;
  answer = 0;
  entries: number[] = [];
  /** What an entry has added to `x` just before the script's last statement. */
  change = 0;
  step = 1;

  static readonly SCRIPT_STEPS = 6;

  get script(): string {
    return `make "x ${this.first}\nmake "x :x + readword\nforward :x\nprint random 1000000\nprint :x`;
  }

  /** Each entry has two statements and an end. */
  get length(): number {
    return Model.SCRIPT_STEPS + 3 * this.entries.length;
  }

  get x(): number | undefined {
    const added = this.entries.filter((_, index) => this.step > Model.SCRIPT_STEPS + 3 * index + 1);
    const sum = this.first + (this.step > 2 ? this.answer : 0) + (this.step >= 5 ? this.change : 0);
    return this.step > 1 ? added.reduce((all, each) => all + each, sum) : undefined;
  }

  get y(): number {
    const moved = this.entries.filter((_, index) => this.step > Model.SCRIPT_STEPS + 3 * index + 2);
    return this.step > 3 ? moved.reduce((all, each) => all + each, this.first + this.answer) : 0;
  }

  copy(): Model {
    return Object.assign(new Model(), structuredClone(this));
  }
}

async function check(playground: Playground, model: Model, seen: Map<number, string>): Promise<void> {
  const { page, caption, calls, transcript } = playground;
  const state = model.step === model.length ? "Done" : "Paused";
  await playground.reaches(state.toLowerCase());
  await expect(caption).toHaveText(`${state} · step ${model.step} of ${model.length}`);
  await expect(page.locator("#pose")).toContainText(new RegExp(`y ${model.y}\\s`));
  await expect(calls.locator(".variable")).toHaveText(model.x === undefined ? [] : [`x ${model.x}`]);
  await playground.picture();
  // The answer to a question about this step stays here.
  const text = ((await transcript.textContent()) ?? "").replace(/(print "look\s*look)+/g, "");
  expect(text).toBe(seen.get(model.step) ?? text);
  seen.set(model.step, text);
}

for (const seed of SEEDS) {
  test(`the timeline follows its model in a random sequence, seed ${seed}`, async ({ playground, page }) => {
    test.slow();
    const random = generator(seed);
    let [model, seen] = [new Model(), new Map<number, string>()];
    const answer = async () => {
      await playground.reaches("waiting");
      await playground.enter(String((model.answer = 1 + random(9))));
      [model.entries, model.change, model.step, seen] = [[], 0, Model.SCRIPT_STEPS, new Map<number, string>()];
    };
    const undoing = async (act: () => Promise<void>, step: number) => {
      const before = { model: model.copy(), seen: new Map(seen) };
      await act();
      await check(playground, model, seen);
      if (random(2) === 0) return;
      await playground.notices.getByRole("button", { name: "Undo" }).last().click();
      ({ model, seen } = before);
      model.step = step;
    };
    const actions: Record<string, () => Promise<void>> = {
      seek: () => playground.seek((model.step = 1 + random(model.length))),
      async keys() {
        for (let count = 1 + random(4); count > 0; count--) {
          const way = random(2) ? 1 : -1;
          await page.keyboard.press(way > 0 ? "F8" : "F7");
          model.step = Math.min(Math.max(model.step + way, 1), model.length);
        }
      },
      escape: () => page.keyboard.press("Escape"),
      async play() {
        await page.click("#run-timeline .toggle");
        model.step = model.length;
      },
      async look() {
        if (model.step === model.length) return;
        await playground.enter('print "look');
        await expect(playground.transcript).toContainText(/look\s*look$/);
      },
      async enter() {
        await playground.seek(model.length);
        const amount = 1 + random(9);
        await playground.enter(`make "x :x + ${amount} forward ${amount}`);
        model.entries.push(amount);
        model.step = model.length;
      },
      change: () =>
        undoing(async () => {
          await playground.seek(5);
          await playground.enter('make "x :x + 100');
          await expect(playground.caption).toContainText("step 5 of 5");
          await page.click("#run-timeline .toggle");
          [model.entries, model.change, model.step] = [[], model.change + 100, Model.SCRIPT_STEPS];
          seen = new Map([...seen].filter(([step]) => step < 5));
        }, 5),
      run: () =>
        undoing(async () => {
          await page.click("#run");
          await answer();
        }, model.length),
      async drag() {
        await playground.code.locator(".code-number").first().click();
        await page.keyboard.press("Alt+ArrowUp");
        [model.first, model.step, seen] = [model.first + 1, model.length, new Map<number, string>()];
      },
      async reload() {
        await playground.reload();
        model.step = model.length;
      },
    };
    await playground.start(model.script);
    await answer();
    const names = Object.keys(actions);
    for (let count = 0; count < ACTIONS; count++) {
      await check(playground, model, seen);
      const name = names[random(names.length)] ?? "";
      await test.step(name, () => actions[name]?.());
    }
    await check(playground, model, seen);
  });
}
