// A copy of this page that plays one script. Its `lecture` element holds a `Shared` as JSON.

import { byId, find } from "../dom.ts";
import { asShared, type Shared, toJson } from "./shared.ts";

/** Taken before anything has changed the page. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

export const lecture = asShared(JSON.parse(byId("lecture").textContent || "null"));

export function pageFor(shared: Shared): string {
  const page = pristine.cloneNode(true) as HTMLElement;
  // Without a `<`, no text can end the element.
  find(page, "#lecture", HTMLElement).textContent = toJson(shared).replaceAll("<", "\\u003c");
  find(page, "title", HTMLTitleElement).text = shared.script.name;
  return "<!doctype html>" + page.outerHTML;
}
