// Which part of the drawing is in view.

import type { Box, Sheet } from "../protocol.ts";

const GREATEST_FIT = 2.5;
/** A growing drawing gets this much spare room, so that the view seldom jumps. */
const SLACK = 1.35;
const HOME: Box = [-60, -60, 60, 60];

function union(a: Box | undefined, b: Box): Box {
  return a ? [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])] : b;
}

export class Camera {
  /** The point in the middle, in steps, and CSS pixels a step. */
  x = 0;
  y = 0;
  scale = 1;
  width = 1;
  height = 1;
  /** Whether it keeps the drawing in view, as it does until the user moves it. */
  isFitting = true;
  /** All that this run has drawn or will draw on an endless canvas. */
  private seen?: Box;
  private foreseen?: Box;

  reset(): void {
    [this.isFitting, this.seen, this.foreseen] = [true, undefined, undefined];
  }

  /** Forgets how far the drawing has reached, which until a run's first picture is how far the last run's has. */
  forgetExtent(): void {
    this.seen = undefined;
  }

  foresee(sheet: Sheet): void {
    if (sheet.isEndless && sheet.box) this.foreseen = sheet.box;
  }

  /** With `isExact` the drawing fills the view. Otherwise it moves only if something is out of sight. */
  follow(sheet: Sheet, isExact: boolean): void {
    if (!this.isFitting) return;
    if (!sheet.isEndless) return this.fit(sheet.box ?? HOME, 1);
    const isFirst = !this.seen;
    this.seen = union(this.seen, sheet.box ?? [0, 0, 0, 0]);
    const box = sheet.turtles.reduce((all, [x, y]) => union(all, [x, y, x, y]), union(this.foreseen, this.seen));
    const [[left, top], [right, bottom]] = [this.toSteps(8, 8), this.toSteps(this.width - 8, this.height - 8)];
    const isInSight = box[0] >= left && box[1] >= top && box[2] <= right && box[3] <= bottom;
    if (isExact || isFirst || !isInSight) this.fit(box, isExact || this.foreseen ? 1 : SLACK);
  }

  private fit([left, top, right, bottom]: Box, slack: number): void {
    const margin = Math.min(72, Math.min(this.width, this.height) / 6);
    const room = (pixels: number, steps: number) => Math.max(pixels - margin, 1) / (steps * slack);
    this.scale = Math.min(GREATEST_FIT, room(this.width, right - left), room(this.height, bottom - top));
    [this.x, this.y] = [(left + right) / 2, (top + bottom) / 2];
  }

  pan(right: number, down: number): void {
    [this.x, this.y, this.isFitting] = [this.x - right / this.scale, this.y - down / this.scale, false];
  }

  /** The point at these pixels stays where it is. */
  zoom(factor: number, across = this.width / 2, down = this.height / 2): void {
    const [x, y] = this.toSteps(across, down);
    this.scale = Math.min(Math.max(this.scale * factor, 1e-140), 1e4);
    const [nowAcross, nowDown] = this.toPixels(x, y);
    this.pan(across - nowAcross, down - nowDown);
  }

  toSteps(across: number, down: number): [number, number] {
    return [this.x + (across - this.width / 2) / this.scale, this.y + (down - this.height / 2) / this.scale];
  }

  toPixels(x: number, y: number): [number, number] {
    return [this.width / 2 + (x - this.x) * this.scale, this.height / 2 + (y - this.y) * this.scale];
  }
}
