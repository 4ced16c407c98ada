//! The limit on nesting, the words around a diagnostic, and the lines of a trace.

use super::declare::messages;

messages! {
    pub enum ReportMessage {
        "nested-too-deep" => NestedTooDeep { limit: u32 },
        "move-inner-part" => MoveInnerPart,
        "called-at" => CalledAt { procedure: String, times: usize, location: String },
        "called-by-computed-code" => CalledByComputedCode { procedure: String, times: usize },
        "loaded-at" => LoadedAt { times: usize, location: String },
        "loaded-by-computed-code" => LoadedByComputedCode { times: usize },
        "calls-left-out" => CallsLeftOut { count: usize },
        "error-label" => ErrorLabel,
        "warning-label" => WarningLabel,
        "help-label" => HelpLabel,
        "note-label" => NoteLabel,
        "traced-move" => TracedMove { call: String, place: String, heading: String },
        "traced-stop" => TracedStop { name: String },
        "traced-output" => TracedOutput { name: String, value: String },
    }
}
