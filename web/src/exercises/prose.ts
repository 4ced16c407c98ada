// Builds the elements of a task or a hint. The engine names only plain elements, and the teacher's words stay text.

import type { Prose } from "../../build/engine.js";

export function proseFragment(parts: Prose[]): DocumentFragment {
  const fragment = document.createDocumentFragment();
  let parent: ParentNode = fragment;
  for (const part of parts) {
    if (part.kind === "text") parent.append(part.text);
    else if (part.kind === "start") parent = parent.appendChild(document.createElement(part.name));
    else parent = parent.parentNode ?? fragment;
  }
  return fragment;
}
