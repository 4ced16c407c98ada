// Renders the documentation of a name, for the editor and the reference.

import type { Help } from "../build/engine.js";
import { element, withCodeSpans } from "./dom.ts";

export function helpElement({ usage, summary, example, printed }: Help): HTMLElement {
  const shown = example ? [element("pre", {}, example, element("samp", {}, printed && `\n${printed}`))] : [];
  return element(
    "div",
    { className: "help" },
    element("code", { className: "usage" }, usage),
    element("p", {}, ...withCodeSpans(summary)),
    ...shown,
  );
}
