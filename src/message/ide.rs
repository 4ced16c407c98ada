//! Why a name is not changed, or a script not formatted.

use super::Message;
use super::declare::messages;

messages! {
    pub enum IdeMessage {
        "nothing-to-rename" => NothingToRename,
        "not-a-name" => NotAName { name: String },
        "name-is-taken" => NameIsTaken { name: String },
        "name-reads-otherwise" => NameReadsOtherwise { name: String },
        "name-is-special" => NameIsSpecial { name: String },
        "name-in-data" => NameInData { name: String, line: usize },
        "name-is-computed" => NameIsComputed { call: String, line: usize },
        "name-is-shown" => NameIsShown { call: String, name: String, line: usize },
        "procedure-is-computed" => ProcedureIsComputed { call: String, line: usize },
        "loaded-file-unknown" => LoadedFileUnknown { line: usize },
        "rename-in-workspace" => RenameInWorkspace,
        "in-other-script" => InOtherScript { file: String, problem: Message },
        "broken-shape" => BrokenShape { line: usize, problem: Message },
        "cannot-prove-same" => CannotProveSame,
    }
}
