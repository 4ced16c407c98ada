// Puts the page together.

// These two come first: one has the most to do, and the other needs the page untouched.
import "./engine.ts";
import { lecture } from "./keeping/lecture.ts";

import { byId, find } from "./dom.ts";
import { Desk } from "./keeping/desk.ts";
import { readLink } from "./keeping/links.ts";
import { connectOpening } from "./keeping/opening.ts";
import { prefer, preferences } from "./keeping/preferences.ts";
import { connectSharing } from "./keeping/sharing.ts";
import { Panel } from "./library/panel.ts";
import { gallery } from "./library/sections.ts";
import { attempt, notify, withdraw } from "./notices.ts";
import { Parlour } from "./puzzles/parlour.ts";
import { LABEL_FONT } from "./stage/painter.ts";
import { translatePage, words } from "./words/index.ts";
import { Workbench } from "./workbench.ts";
import { advisor } from "./workers.ts";

const desk: Desk = new Desk({
  open(text, shouldRun, recording) {
    showPuzzles(false);
    panel.makeWay();
    withdraw("share");
    workbench.editor.open(text);
    workbench.start(shouldRun ? "play" : "hold", recording);
  },
  follow: (text) => workbench.editor.replace(text),
  reread() {
    workbench.editor.reconsider();
    workbench.start("play");
  },
  list: () => panel.refresh(),
});
const workbench = new Workbench({
  setup: (text, seed) => desk.setup({ ...desk.script, text }, seed),
  edit: (text) => desk.change({ text }),
});
const parlour = new Parlour((script) => desk.open(script));
const panel = new Panel(desk);

function showPuzzles(isShown: boolean): void {
  [byId("workbench").hidden, byId("parlour").hidden] = [isShown, !isShown];
  [byId("script-tab").ariaPressed, byId("puzzle-tab").ariaPressed] = [String(!isShown), String(isShown)];
  document.body.classList.toggle("puzzling", isShown);
  if (isShown) parlour.draw();
}

function applyPreferences(): void {
  document.documentElement.dataset.theme = preferences.theme ?? "";
  translatePage();
}

/** Says whether the address had a script. */
async function followLink(): Promise<boolean> {
  const found = await readLink(location.hash);
  if (typeof found !== "string") desk.openShared(found);
  else if (found !== "none") notify(found === "damaged" ? words().linkDamaged : words().linkTooNew, "link");
  return typeof found !== "string";
}

function press(event: KeyboardEvent): void {
  const { key, code, ctrlKey, metaKey, shiftKey, altKey } = event;
  const isPuzzling = !byId("parlour").hidden;
  const stepper = isPuzzling ? parlour : workbench;
  if (key === "Escape")
    return void (
      event.defaultPrevented ||
      document.querySelector(":popover-open") ||
      byId(isPuzzling ? "stop-search" : "stop").click()
    );
  if (key === "Enter" && (ctrlKey || metaKey)) byId(isPuzzling ? "solve" : "run").click();
  else if (key === " " && !event.defaultPrevented && document.activeElement?.matches("body, .surface"))
    find(byId(isPuzzling ? "parlour" : "workbench"), ".toggle", HTMLElement).click();
  else if (key === "F7") stepper.step("back");
  else if (key === "F8") stepper.step(shiftKey ? "out" : "step");
  else if (key === "F10") stepper.step("over");
  else if (code === "KeyF" && shiftKey && altKey) byId("format").click();
  else return;
  event.preventDefault();
}

async function begin(): Promise<void> {
  const welcome = gallery[0] ?? desk.script;
  // A lecture gives way only to a script that its viewer has written.
  if (lecture && !desk.rememberedId()) document.body.classList.add("lecture");
  if (!(await followLink())) {
    if (lecture) {
      if (!desk.openKept(desk.rememberedId())) desk.openShared(lecture);
    } else if (!desk.reopen(welcome) && !desk.openKept(preferences.script)) desk.open(welcome);
  }
  parlour.reset();
  const font = new FontFace(LABEL_FONT, (await advisor.call("font")) as BufferSource);
  document.fonts.add(await font.load());
  for (const { stage } of [workbench, parlour]) stage.repaint();
}

byId("script-tab").onclick = () => showPuzzles(false);
byId("puzzle-tab").onclick = () => showPuzzles(true);
byId("show-code").onclick = () => document.body.classList.remove("lecture");
for (const dialect of ["logo", "turtle"] as const) {
  byId(`new-${dialect}`).onclick = () => {
    const script = { name: words().untitled, dialect, text: "" };
    desk.open({ ...script, name: desk.shelf.freeName(script) });
    workbench.editor.focus();
  };
}
byId("language").onclick = () => {
  prefer({ language: preferences.language === "zh" ? "en" : "zh" });
  applyPreferences();
  workbench.editor.reconsider();
  workbench.update();
  workbench.runner.refresh();
  parlour.translate();
  panel.refresh();
};
byId("theme").onclick = () => {
  const isDark = preferences.theme ? preferences.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  prefer({ theme: isDark ? "light" : "dark" });
  applyPreferences();
};
addEventListener("keydown", press);
addEventListener("hashchange", () => attempt(followLink()));
connectOpening(desk);
connectSharing(desk, workbench);
applyPreferences();
attempt(begin());
