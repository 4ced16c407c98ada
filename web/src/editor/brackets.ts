// Closes a bracket as it is opened, except in a comment or in text, where `:(` needs no partner.

import { closeBrackets } from "@codemirror/autocomplete";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { highlighting } from "./analysis.ts";

const BRACKETS = ["[", "(", "{"];

/** Whether a bracket that is typed at a place is no code, judging by the last highlighted token before it. */
function isProse(state: EditorState, at: number, bracket: string): boolean {
  let [kind, start] = ["", at];
  state.field(highlighting).between(state.doc.lineAt(at).from, at, (from, _, { spec }) => {
    if (from < at) [kind, start] = [(spec as { class: string }).class, from];
  });
  if (kind !== "code-text") return kind === "code-comment";
  // The highlighting may lag behind the typing, so the token's end is found in the text.
  const typed = state.sliceDoc(start, at);
  const isBetweenBars = typed.split("|").length % 2 === 0;
  // Elsewhere a square bracket opens a list, even in the middle of a word.
  return isBetweenBars || (bracket !== "[" && /^("[^\s[\]]*|[^"[\]]*)$/.test(typed));
}

export const brackets: Extension = [
  EditorView.inputHandler.of((view, from, _, text, insert) => {
    if (!BRACKETS.includes(text) || !isProse(view.state, from, text)) return false;
    view.dispatch(insert());
    return true;
  }),
  closeBrackets(),
  EditorState.languageData.of(() => [{ closeBrackets: { brackets: BRACKETS } }]),
];
