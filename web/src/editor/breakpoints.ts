// Breakpoints, which a click in the margin or F9 sets and which move with their lines.

import { type EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { type EditorView, gutter, GutterMarker, keymap, lineNumbers } from "@codemirror/view";

const toggled = StateEffect.define<number>();
const dot = new (class extends GutterMarker {
  override elementClass = "breakpoint";
})();

const dots = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(old, { changes, effects, newDoc, docChanged }) {
    const toggles = effects.filter((effect) => effect.is(toggled)).map(({ value }) => value);
    if (!docChanged && toggles.length === 0) return old;
    const starts = new Set(offsets(old).map((at) => newDoc.lineAt(changes.mapPos(at)).from));
    for (const at of toggles) if (!starts.delete(at)) starts.add(at);
    return RangeSet.of(
      [...starts].map((at) => dot.range(at)),
      true,
    );
  },
});

function offsets(set: RangeSet<GutterMarker>): number[] {
  const found = [];
  for (const cursor = set.iter(); cursor.value; cursor.next()) found.push(cursor.from);
  return found;
}

function toggle(view: EditorView, { from }: { from: number }): boolean {
  view.dispatch({ effects: toggled.of(view.state.doc.lineAt(from).from) });
  return true;
}

/** The offsets at which the lines with breakpoints start. */
export function breakpointsOf(state: EditorState): number[] {
  return offsets(state.field(dots));
}

export const breakpoints = [
  dots,
  gutter({
    class: "breakpoints",
    renderEmptyElements: true,
    markers: (view) => view.state.field(dots),
    domEventHandlers: { mousedown: toggle },
  }),
  lineNumbers({ domEventHandlers: { mousedown: toggle } }),
  keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main) }]),
];
