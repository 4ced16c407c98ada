// Sentences for the user that belong to no line of the script.

import { button, byId, element } from "./dom.ts";
import { words } from "./words/index.ts";
import { Dismissal, Refusal } from "./workers.ts";

const [TIME_TO_READ, TIME_TO_ACT] = [5000, 20_000];

function show(text: string, topic: string, className: string, controls: HTMLElement[]): HTMLElement {
  withdraw(topic);
  const notice = element("p", { className }, element("span", {}, text), ...controls);
  notice.dataset.topic = topic;
  notice.append(button(words().close, () => notice.remove(), "quiet"));
  byId("notices").append(notice);
  byId("notices").scrollTop = notice.offsetTop;
  return notice;
}

/** Good news goes away by itself. Trouble stays until it is closed, or replaced by another of its topic. */
export function notify(text: string, topic?: string, ...controls: HTMLElement[]): void {
  const notice = show(text, topic ?? "", topic ? "notice trouble" : "notice", controls);
  if (!topic) setTimeout(() => notice.remove(), controls.length ? TIME_TO_ACT : TIME_TO_READ);
}

/** The button works once. Only the next such offer replaces this one, unless the caller removes the notice. */
export function offerUndo(text: string, undo: () => void): HTMLElement {
  const press = () => {
    withdraw("undo");
    undo();
  };
  const notice = show(text, "undo", "notice", [button(words().undo, press)]);
  setTimeout(() => notice.remove(), TIME_TO_ACT);
  return notice;
}

export function withdraw(topic = ""): void {
  byId("notices").querySelector(`[data-topic="${topic}"]`)?.remove();
}

export function complain(error: unknown): void {
  if (error instanceof Refusal) notify(error.message, "refusal");
  else if (!(error instanceof Dismissal)) notify(words().crashed(String(error)), "crash");
}

/** Starts work whose failure the user should hear of. */
export function attempt(work: Promise<unknown>): void {
  work.catch(complain);
}
