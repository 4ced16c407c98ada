// The shipped courses with their solutions, and what a pupil and a teacher do with a course in the page.

import { readFileSync } from "node:fs";

import { expect, type Locator } from "@playwright/test";

import type { Playground } from "./playground.ts";

export function shippedCourse(name: string) {
  const text = readFileSync(new URL(`../../programs/courses/${name}.md`, import.meta.url), "utf8");
  const found = text.matchAll(/^# ([^\n]*) \{#([^\n]*)\}\n.*?^```\w+ solution\n(.*?)^```/gms);
  return { text, exercises: [...found].map(([, title = "", id = "", solution = ""]) => ({ title, id, solution })) };
}

/** A file of answers, by the exercises' ids. */
export function handIn(name: string, course: string, answers: Record<string, string>): string {
  const all = Object.entries(answers).map(([exercise, code]) => ({ exercise, code }));
  return JSON.stringify({ "turtle-answers": 1, name, course, answers: all });
}

export class Classroom {
  readonly title: Locator;
  readonly result: Locator;

  constructor(readonly playground: Playground) {
    this.title = playground.page.locator("#task-title");
    this.result = playground.page.locator("#result");
  }

  /** Writes an answer and presses Check. */
  async answer(code: string, outcome: "right" | "wrong"): Promise<void> {
    await this.playground.write(code);
    await this.playground.page.click("#check");
    await expect(this.result).toHaveClass(outcome);
  }

  async showExercises(): Promise<void> {
    const { page } = this.playground;
    if (await page.isHidden("#exercises-section")) await page.click("#show-exercises");
    await expect(page.locator("#exercise-list li").first()).toBeVisible();
  }

  async showTools(): Promise<void> {
    await this.showExercises();
    if (await this.playground.page.isHidden("#mark-class")) await this.playground.page.click("#for-teachers summary");
  }

  async handIn(name: string): Promise<{ name: string; bytes: Buffer }> {
    await this.showExercises();
    await this.playground.page.fill("#pupil", name);
    return this.playground.downloadBy("#hand-in button");
  }

  async mark(files: Record<string, string | Buffer>): Promise<void> {
    const { page } = this.playground;
    await this.showTools();
    await page.click("#mark-class");
    const chosen = Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) }));
    await page.setInputFiles("#class-files", chosen);
  }

  /** The text of the table of marks, once it is whole. */
  async marks(): Promise<string[][]> {
    await expect(this.playground.page.locator("#download-marks")).toBeVisible();
    const rows = await this.playground.page.locator("#marks-table tbody tr").all();
    return Promise.all(rows.map((row) => row.locator("th, td").allTextContents()));
  }
}
