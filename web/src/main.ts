// The page's entry point: it creates the parts, connects them, and opens the first script.

// These two come first: the engine takes longest to load, and the standalone page copies the untouched document.
import "./engine.ts";
import { embeddedScript } from "./sharing/standalone-page.ts";

import { LABEL_FONT } from "./canvas/painter.ts";
import { byId, find } from "./dom.ts";
import { strings, translatePage } from "./i18n/index.ts";
import { dismissNotice, notify, reportFailure } from "./notices.ts";
import { preferences, setPreferences } from "./preferences.ts";
import { PuzzlePanel } from "./puzzles/panel.ts";
import { connectSharing } from "./sharing/controls.ts";
import { readLink } from "./sharing/links.ts";
import { welcomeScript } from "./sidebar/sections.ts";
import { Sidebar } from "./sidebar/sidebar.ts";
import { connectImport } from "./storage/import.ts";
import { OpenScript } from "./storage/open-script.ts";
import { Workbench } from "./workbench.ts";
import { analysisWorker } from "./worker-client.ts";

const openScript: OpenScript = new OpenScript({
  reveal() {
    showPuzzles(false);
    sidebar.closeIfCovering();
    scrollTo(0, 0);
  },
  open(text, shouldRun, run) {
    dismissNotice("share");
    workbench.openScript(text, shouldRun, run);
  },
  replaceText: (text) => workbench.editor.replace(text),
  dialectChanged() {
    workbench.editor.reanalyse();
    workbench.run();
  },
  listChanged: () => sidebar.refresh(),
});
const workbench = new Workbench({
  setup: (text, seed) => openScript.setup({ ...openScript.script, text }, seed),
  edit: (text) => openScript.change({ text }),
  keep: (run) => openScript.keep(run),
});
const puzzlePanel = new PuzzlePanel((script) => openScript.open(script));
const sidebar = new Sidebar(openScript);

function showPuzzles(isShown: boolean): void {
  [byId("workbench").hidden, byId("puzzles").hidden] = [isShown, !isShown];
  [byId("script-tab").ariaPressed, byId("puzzle-tab").ariaPressed] = [String(!isShown), String(isShown)];
  document.body.classList.toggle("puzzles-shown", isShown);
  if (isShown) puzzlePanel.draw();
}

function applyPreferences(): void {
  document.documentElement.dataset.theme = preferences.theme ?? "";
  translatePage();
}

/** Opens the script in the URL's fragment, and returns whether there was one. */
async function followLink(isReload = false): Promise<boolean> {
  const found = await readLink(location.hash);
  if (typeof found !== "string") openScript.openShared(found, isReload);
  else if (found !== "none") notify(found === "damaged" ? strings().linkDamaged : strings().linkTooNew, "link");
  return typeof found !== "string";
}

function handleKey(event: KeyboardEvent): void {
  const { key, code, ctrlKey, metaKey, shiftKey, altKey } = event;
  const arePuzzlesShown = !byId("puzzles").hidden;
  const stepper = arePuzzlesShown ? puzzlePanel : workbench;
  if (key === "Escape")
    return void (
      event.defaultPrevented ||
      document.querySelector(":popover-open") ||
      byId(arePuzzlesShown ? "stop-search" : "stop").click()
    );
  if (key === "Enter" && (ctrlKey || metaKey)) byId(arePuzzlesShown ? "solve" : "run").click();
  else if (key === " " && !event.defaultPrevented && document.activeElement?.matches("body, .surface"))
    find(byId(arePuzzlesShown ? "puzzles" : "workbench"), ".toggle", HTMLElement).click();
  else if (key === "F7" && (shiftKey || ctrlKey || metaKey) && !arePuzzlesShown)
    workbench.step(shiftKey ? "previous" : "rewind");
  else if (key === "F7") stepper.step("back");
  else if (key === "F8") stepper.step(shiftKey ? "out" : "step");
  else if (key === "F10") stepper.step("over");
  else if (code === "KeyF" && shiftKey && altKey) byId("format").click();
  else return;
  event.preventDefault();
}

async function start(): Promise<void> {
  const welcome = welcomeScript();
  // A standalone page shows its embedded script, unless its viewer has since written one in this tab.
  if (embeddedScript && !openScript.rememberedId()) document.body.classList.add("standalone");
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isReload = navigation?.type === "reload";
  if (!(await followLink(isReload))) {
    if (embeddedScript) {
      if (!openScript.openStored(openScript.rememberedId())) openScript.openShared(embeddedScript, isReload);
    } else if (!openScript.reopen(welcome) && !openScript.openStored(preferences.script)) openScript.open(welcome);
  }
  puzzlePanel.reset();
  const font = new FontFace(LABEL_FONT, await analysisWorker.call("font"));
  document.fonts.add(await font.load());
  for (const { pictureView } of [workbench, puzzlePanel]) pictureView.repaint();
}

byId("script-tab").onclick = () => showPuzzles(false);
byId("puzzle-tab").onclick = () => showPuzzles(true);
byId("show-code").onclick = () => document.body.classList.remove("standalone");
for (const dialect of ["logo", "turtle"] as const) {
  byId(`new-${dialect}`).onclick = () => {
    const script = { name: strings().untitled, dialect, text: "" };
    openScript.open({ ...script, name: openScript.store.freeName(script) });
    workbench.editor.focus();
  };
}
byId("language").onclick = () => {
  const isWelcomeShown = !openScript.id && openScript.script.text === welcomeScript().text && !workbench.hasTyping;
  setPreferences({ language: preferences.language === "zh" ? "en" : "zh" });
  applyPreferences();
  workbench.translate();
  puzzlePanel.translate();
  if (isWelcomeShown && !document.body.classList.contains("standalone")) openScript.replaceDraft(welcomeScript());
  sidebar.refresh();
};
byId("theme").onclick = () => {
  const isDark = preferences.theme ? preferences.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  setPreferences({ theme: isDark ? "light" : "dark" });
  applyPreferences();
};
addEventListener("keydown", handleKey);
addEventListener("hashchange", () => reportFailure(followLink()));
connectImport(openScript);
connectSharing(openScript, workbench);
applyPreferences();
reportFailure(start());
