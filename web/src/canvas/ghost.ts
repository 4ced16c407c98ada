// The pale picture of an exercise's target, which lies on a canvas of its own.

import type { PictureUpdate } from "../../build/engine.js";
import { Painter, type Projection } from "./painter.ts";

/** The ghost's lines show on both sides of a line that is drawn on them. This is their width in CSS pixels. */
const LINE_WIDTH = 5;
const WHITE = 0xffffff;

export class Ghost {
  private readonly painter: Painter;
  private picture?: PictureUpdate;

  constructor(private readonly context: CanvasRenderingContext2D) {
    this.painter = new Painter(context);
  }

  set(picture: PictureUpdate | undefined): void {
    const { canvas } = this.context;
    [this.picture, canvas.hidden] = [picture, !picture];
    canvas.classList.toggle("on-color", picture?.scene.background !== WHITE);
    if (picture) this.painter.add({ ...picture, isCleared: true });
  }

  /** Paints it at the size of the drawing's canvas. */
  paint({ width, height }: HTMLCanvasElement, projection: Projection): void {
    const { painter, picture } = this;
    if (!picture) return;
    Object.assign(this.context.canvas, { width, height });
    painter.thinnest = picture.scene.isEndless ? LINE_WIDTH * devicePixelRatio : 1;
    painter.restart(picture.scene, projection);
    painter.paint(Infinity);
  }
}
