// The editor's highlighting, diagnostics, completion and hover help, which all come from the engine's analysis.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import type { Annotations, Problem, Setup, TextRange } from "../../build/engine.js";
import { element, withCodeSpans } from "../dom.ts";
import { helpElement } from "../help.ts";
import { strings } from "../i18n/index.ts";
import { reportFailure } from "../notices.ts";
import { analysisWorker } from "../worker-client.ts";

/** Diagnostics wait until typing has paused, since half a word is no mistake yet. */
const DIAGNOSTICS_DELAY_MS = 500;

/** Asks for a new analysis of the same text, after the dialect or the language has changed. */
export const reanalyse = StateEffect.define();
const setAnnotations = StateEffect.define<Annotations>();

export const highlighting = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { changes, effects }) {
    const annotations = effects.find((effect) => effect.is(setAnnotations))?.value;
    const mark = ([[from, to], kind]: [TextRange, string]) =>
      Decoration.mark({ class: `code-${kind.toLowerCase()}` }).range(from, to);
    return annotations ? Decoration.set(annotations.highlights.map(mark)) : old.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const blocks = StateField.define<TextRange[]>({
  create: () => [],
  update: (old, { effects }) => effects.find((effect) => effect.is(setAnnotations))?.value.blocks ?? old,
});

function diagnostic({ isError, message, hints, range, fix, file, line }: Problem): Diagnostic {
  const [from, to] = range ?? [0, 0];
  const location = range || !file ? "" : `${file}:${line ?? 1} `;
  // The mistake may have moved since, and the fix with it.
  const actions = [fix]
    .filter((edit) => edit !== undefined)
    .map(({ range: [start, end], text }) => ({
      name: strings().fix(text),
      apply: (view: EditorView, now: number) =>
        view.dispatch({ changes: { from: start + now - from, to: end + now - from, insert: text } }),
    }));
  const renderMessage = () =>
    element(
      "span",
      {},
      location,
      ...withCodeSpans(message),
      ...hints.map((hint) => element("span", { className: "hint" }, ...withCodeSpans(hint))),
    );
  return { from, to, severity: isError ? "error" : "warning", message, renderMessage, actions };
}

/** Has each version of the text analysed, one at a time, and drops the results for outdated ones. */
class Analyser {
  private isPending = false;
  private version = 0;
  private timer = 0;

  constructor(
    private readonly view: EditorView,
    private readonly setup: () => Setup,
  ) {
    queueMicrotask(() => reportFailure(this.analyse()));
  }

  update({ docChanged, transactions }: ViewUpdate): void {
    if (!docChanged && !transactions.some(({ effects }) => effects.some((effect) => effect.is(reanalyse)))) return;
    this.version++;
    clearTimeout(this.timer);
    if (!this.isPending) reportFailure(this.analyse());
  }

  destroy(): void {
    clearTimeout(this.timer);
    this.version = NaN;
  }

  private async analyse(): Promise<void> {
    const { view, version } = this;
    this.isPending = true;
    const annotations = await analysisWorker.call("annotations", this.setup()).finally(() => (this.isPending = false));
    if (version !== this.version) return Number.isNaN(this.version) ? undefined : this.analyse();
    view.dispatch({ effects: setAnnotations.of(annotations) });
    this.timer = window.setTimeout(
      () => view.dispatch(setDiagnostics(view.state, annotations.problems.map(diagnostic))),
      DIAGNOSTICS_DELAY_MS,
    );
  }
}

export function analysis(setup: () => Setup): Extension {
  async function complete({ pos, explicit, state }: CompletionContext): Promise<CompletionResult | null> {
    if (!explicit && /^[\s[\]()]?$/.test(state.sliceDoc(pos - 1, pos))) return null;
    const { range, items } = await analysisWorker.call("complete", setup(), pos);
    if (!explicit && range[0] === pos && !/[:"：]/.test(state.sliceDoc(pos - 1, pos))) return null;
    const options = items.map(({ name, inputs, summary }) => ({
      label: name,
      detail: inputs,
      info: summary ? () => element("span", {}, ...withCodeSpans(summary)) : undefined,
    }));
    return { from: range[0], options, filter: false };
  }
  const help = hoverTooltip(
    async (_, at) => {
      const found = await analysisWorker.call("hover", setup(), at);
      if (!found) return null;
      return { pos: found.range[0], end: found.range[1], create: () => ({ dom: helpElement(found.help) }) };
    },
    { hoverTime: 600, hideOnChange: true },
  );
  // Enter starts a new line unless a name has been chosen, since most Logo names are the start of another.
  const completion = autocompletion({ override: [complete], selectOnOpen: false, icons: false });
  return [highlighting, blocks, ViewPlugin.define((view) => new Analyser(view, setup)), completion, help];
}
