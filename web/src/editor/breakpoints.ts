// Breakpoints, which a click in the margin or F9 sets and which move with their lines.
// The context menu or Shift+F9 asks for a condition.

import { type EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { type EditorView, gutter, GutterMarker, keymap, lineNumbers } from "@codemirror/view";
import { strings } from "../i18n/index.ts";

class Dot extends GutterMarker {
  /** An empty condition always holds. */
  constructor(readonly condition: string) {
    super();
    this.elementClass = condition ? "breakpoint conditional" : "breakpoint";
  }
}

/** Sets the condition of the breakpoint at a line's start, or without one removes the breakpoint. */
const changed = StateEffect.define<{ at: number; condition?: string }>();

const dots = StateField.define<RangeSet<Dot>>({
  create: () => RangeSet.empty,
  update(old, { changes, effects, newDoc, docChanged }) {
    const wanted = effects.filter((effect) => effect.is(changed)).map(({ value }) => value);
    if (!docChanged && wanted.length === 0) return old;
    const all = new Map([...conditions(old)].map(([at, text]) => [newDoc.lineAt(changes.mapPos(at)).from, text]));
    for (const { at, condition } of wanted)
      if (condition === undefined) all.delete(at);
      else all.set(at, condition);
    return RangeSet.of(
      [...all].map(([at, condition]) => new Dot(condition).range(at)),
      true,
    );
  },
});

function conditions(set: RangeSet<Dot>): Map<number, string> {
  const found = new Map<number, string>();
  for (const cursor = set.iter(); cursor.value; cursor.next()) found.set(cursor.from, cursor.value.condition);
  return found;
}

/** The condition of each breakpoint, by the offset at which its line starts. */
export function breakpointsOf(state: EditorState): Map<number, string> {
  return conditions(state.field(dots));
}

function toggle(view: EditorView, { from }: { from: number }, event?: Event): boolean {
  if (event instanceof MouseEvent && event.button !== 0) return false;
  const at = view.state.doc.lineAt(from).from;
  view.dispatch({ effects: changed.of({ at, condition: breakpointsOf(view.state).has(at) ? undefined : "" }) });
  return true;
}

function askForCondition(view: EditorView, { from }: { from: number }): boolean {
  const at = view.state.doc.lineAt(from).from;
  const condition = prompt(strings().askCondition, breakpointsOf(view.state).get(at))?.trim();
  if (condition !== undefined) view.dispatch({ effects: changed.of({ at, condition }) });
  return true;
}

const domEventHandlers = { mousedown: toggle, contextmenu: askForCondition };

export const breakpoints = [
  dots,
  gutter({
    class: "breakpoints",
    renderEmptyElements: true,
    markers: (view) => view.state.field(dots),
    domEventHandlers,
  }),
  lineNumbers({ domEventHandlers }),
  keymap.of([
    {
      key: "F9",
      run: (view) => toggle(view, view.state.selection.main),
      shift: (view) => askForCondition(view, view.state.selection.main),
    },
  ]),
];
