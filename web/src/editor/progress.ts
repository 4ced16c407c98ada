// Marks a run's progress in the code: the current statement, the calls that wait for it, and the error.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { TextRange } from "../../build/engine.js";
import { element, withCodeSpans } from "../dom.ts";

export interface RunPosition {
  /** From the innermost out. */
  statements: TextRange[];
  failure?: { range: TextRange; message: string };
}

export const setProgress = StateEffect.define<RunPosition>();

class ErrorWidget extends WidgetType {
  constructor(private readonly message: string) {
    super();
  }

  override eq(other: ErrorWidget): boolean {
    return other.message === this.message;
  }

  toDOM(): HTMLElement {
    return element("div", { className: "error-message" }, ...withCodeSpans(this.message));
  }
}

export const progress = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, docChanged, newDoc }) {
    const position = effects.find((effect) => effect.is(setProgress))?.value;
    if (!position) return docChanged ? Decoration.none : old;
    const { statements, failure } = position;
    // A statement of several lines is marked on its first, as the rest get their own turn.
    const mark = ([from, to]: TextRange, name: string) => {
      const end = Math.min(to, newDoc.lineAt(from).to);
      return end > from ? [Decoration.mark({ class: name }).range(from, end)] : [];
    };
    const marks = statements.flatMap((range, depth) =>
      depth > 0 ? mark(range, "waiting") : failure ? [] : mark(range, "running"),
    );
    if (statements[0] && !failure)
      marks.push(Decoration.line({ class: "running-line" }).range(newDoc.lineAt(statements[0][0]).from));
    if (failure) {
      const widget = Decoration.widget({ widget: new ErrorWidget(failure.message), block: true, side: 1 });
      marks.push(...mark(failure.range, "failed"), widget.range(newDoc.lineAt(failure.range[0]).to));
    }
    return Decoration.set(marks, true);
  },
  provide: (field) => EditorView.outerDecorations.from(field, (all) => all),
});
