// The code editor.
// It maps ranges between the text that was run and the text as it is now, so both can be used while the user edits.

import {
  acceptCompletion,
  closeBracketsKeymap,
  completionStatus,
  moveCompletionSelection,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, insertNewlineKeepIndent } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { ChangeSet, Compartment, EditorState, type Extension, Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, placeholder, tooltips, type ViewUpdate } from "@codemirror/view";
import type { Breakpoint, Problem, Setup, TextRange } from "../../build/engine.js";
import { strings } from "../i18n/index.ts";
import { analysis, blocks, reanalyse } from "./analysis.ts";
import { brackets } from "./brackets.ts";
import { breakpoints, breakpointsOf } from "./breakpoints.ts";
import { changesOnlyNumbers, draggableNumbers } from "./numbers.ts";
import { progress, setProgress } from "./progress.ts";

export interface EditorListener {
  setup(): Setup;
  edit(text: string): void;
  /** Called when the user has dragged a number, or undone that. `isEdited` says that more has changed since the run. */
  preview(isEdited: boolean): void;
  /** Called when the user points at a range of the text that was run, or at none. */
  hover(range: TextRange | undefined): void;
}

function complete(view: EditorView): boolean {
  if (completionStatus(view.state) !== "active") return false;
  if (selectedCompletionIndex(view.state) === null) moveCompletionSelection(true)(view);
  return acceptCompletion(view) || true;
}

export class Editor {
  private readonly view: EditorView;
  private readonly translations = new Compartment();
  /** The text that was last run, and the edits since. */
  private runText = Text.empty;
  private edits = ChangeSet.empty(0).desc;
  /** Whether any of the edits is more than the change of a number. */
  private hasOtherEdits = false;
  private hoveredLine = 0;

  constructor(
    parent: HTMLElement,
    private readonly listener: EditorListener,
  ) {
    this.view = new EditorView({ parent });
    this.view.dom.onmousemove = ({ clientY }) => {
      const [height, { view }] = [clientY - this.view.documentTop, this];
      const block = view.lineBlockAtHeight(height);
      this.hover(height <= block.bottom ? block.from : undefined);
    };
    this.view.dom.onmouseleave = () => this.hover(undefined);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get isEdited(): boolean {
    return !this.edits.empty;
  }

  /** Starts on another script, with no history and no breakpoints. */
  open(text: string): void {
    const extensions = [
      history(),
      highlightSpecialChars(),
      bracketMatching(),
      brackets,
      EditorState.languageData.of(() => [{ commentTokens: { line: ";" } }]),
      EditorView.lineWrapping,
      tooltips({ position: "fixed" }),
      keymap.of([
        { key: "Tab", run: complete },
        { key: "Enter", run: insertNewlineKeepIndent },
        { key: "Mod-Enter", run: () => true },
      ]),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      analysis(() => this.listener.setup()),
      breakpoints,
      progress,
      draggableNumbers(() => this.listener.preview(this.hasOtherEdits)),
      this.translations.of(this.translatedExtensions()),
      EditorView.updateListener.of((update) => this.onUpdate(update)),
      // The page opens a dropped file as a script of its own.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.beginRun();
  }

  /** Sets the text by an ordinary edit, which can be undone and touches only what differs. */
  replace(text: string): void {
    const old = this.text;
    let [from, suffix] = [0, 0];
    while (from < Math.min(old.length, text.length) && old[from] === text[from]) from++;
    while (from + suffix < Math.min(old.length, text.length) && old.at(-1 - suffix) === text.at(-1 - suffix)) suffix++;
    if (old !== text)
      this.view.dispatch({
        changes: { from, to: old.length - suffix, insert: text.slice(from, text.length - suffix) },
      });
  }

  reanalyse(): void {
    this.view.dispatch({ effects: [reanalyse.of(null), this.translations.reconfigure(this.translatedExtensions())] });
  }

  beginRun(): void {
    [this.runText, this.edits] = [this.view.state.doc, ChangeSet.empty(this.view.state.doc.length).desc];
    this.hasOtherEdits = false;
  }

  /** The breakpoints, on the lines of the text that was run. */
  breakpoints(): Breakpoint[] {
    const lineOf = (at: number) => this.runText.lineAt(this.edits.invertedDesc.mapPos(at)).number;
    return [...breakpointsOf(this.view.state)].map(([at, condition]) => ({ line: lineOf(at), condition }));
  }

  lineOf(at: number): number {
    return this.view.state.doc.lineAt(this.toCurrent([at, at])[0]).number;
  }

  showProgress(statements: TextRange[], failure: Problem | undefined, shouldScroll: boolean): void {
    const position = {
      statements: statements.map((range) => this.toCurrent(range)),
      failure: failure?.range ? { range: this.toCurrent(failure.range), message: failure.message } : undefined,
    };
    this.view.dispatch({ effects: setProgress.of(position) });
    const focus = position.failure?.range ?? position.statements[0];
    if (focus && shouldScroll) this.scrollTo(focus[0]);
  }

  select(range: TextRange): void {
    const [anchor, head] = this.toCurrent(range);
    this.view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
    this.focus();
  }

  focus(): void {
    this.view.focus();
  }

  /** Only the code scrolls. On a phone, the page must stay on the picture. */
  private scrollTo(at: number): void {
    const [{ top, bottom }, scroller] = [this.view.lineBlockAt(at), this.view.scrollDOM];
    if (top < scroller.scrollTop || bottom + 40 > scroller.scrollTop + scroller.clientHeight)
      scroller.scrollTop = top - scroller.clientHeight / 3;
  }

  private toCurrent([from, to]: TextRange): TextRange {
    const map = (at: number, side: number) => this.edits.mapPos(Math.min(at, this.runText.length), side);
    return [map(from, 1), Math.max(map(from, 1), map(to, -1))];
  }

  private translatedExtensions(): Extension {
    const attributes = { "aria-label": strings().code, spellcheck: "false", autocapitalize: "off", tabindex: "0" };
    return [
      EditorView.contentAttributes.of(attributes),
      placeholder(this.listener.setup().dialect === "turtle" ? strings().floorPlaceholder : strings().codePlaceholder),
      EditorState.phrases.of(strings().editor),
    ];
  }

  private onUpdate(update: ViewUpdate): void {
    if (update.docChanged) {
      this.edits = this.edits.composeDesc(update.changes.desc);
      this.hasOtherEdits ||= !changesOnlyNumbers(update);
      this.listener.edit(this.text);
      const isUndone = update.transactions.some((change) => change.isUserEvent("undo") || change.isUserEvent("redo"));
      // An editor cannot be changed while it tells of an update.
      if (isUndone && !this.hasOtherEdits) queueMicrotask(() => this.listener.preview(false));
    }
    // Without a mouse, the cursor is what points at a line.
    const hasMoved = update.transactions.some((change) => change.isUserEvent("select"));
    if (update.docChanged || (update.focusChanged && !this.view.hasFocus)) this.hover(undefined);
    else if (hasMoved) this.hover(update.state.selection.main.head);
  }

  /** A line that opens a procedure or a block stands for all of it. */
  private hover(at: number | undefined): void {
    const { state } = this.view;
    const line = at === undefined ? undefined : state.doc.lineAt(at);
    if ((line?.number ?? 0) === this.hoveredLine) return;
    this.hoveredLine = line?.number ?? 0;
    if (!line) return this.listener.hover(undefined);
    const ends = state
      .field(blocks)
      .filter(([from]) => from >= line.from && from <= line.to)
      .map(([, to]) => to);
    const toRunText = (offset: number) => this.edits.invertedDesc.mapPos(Math.min(offset, state.doc.length));
    this.listener.hover([toRunText(line.from), toRunText(Math.max(line.to, ...ends))]);
  }
}
