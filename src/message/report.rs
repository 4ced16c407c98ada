//! The limit on nesting, and the calls that a diagnostic lists.

use super::entry::messages;

messages! {
    pub enum ReportMessage {
        "nested-too-deep" => NestedTooDeep { limit: u32 },
        "move-inner-part" => MoveInnerPart,
        "called-at" => CalledAt { procedure: String, times: usize, location: String },
        "called-by-computed-code" => CalledByComputedCode { procedure: String, times: usize },
        "loaded-at" => LoadedAt { times: usize, location: String },
        "loaded-by-computed-code" => LoadedByComputedCode { times: usize },
        "calls-left-out" => CallsLeftOut { count: usize },
    }
}
