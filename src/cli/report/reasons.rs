//! Why something failed: the command's own refusals of files, and any reason in the user's language.
//!
//! A refusal travels as a `Message` inside an `io::Error`, since a script reads it in English and a person in
//! their own language.

use std::io::{self, ErrorKind};

use turtle_logo::Message;

use crate::words::{self, message};

/// Why the command does not use a file.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    OutsideFolder,
    NoFolderGranted,
    NotOrdinaryFile,
    BiggerThanMemory,
    ReadOnly,
    InputAsOutput,
    ScriptAsOutput,
    NotConfirmed,
}

impl From<Refusal> for io::Error {
    fn from(refusal: Refusal) -> Self {
        let reason = match refusal {
            Refusal::OutsideFolder => message!("outside-folder"),
            Refusal::NoFolderGranted => message!("no-folder-granted"),
            Refusal::NotOrdinaryFile => message!("not-ordinary-file"),
            Refusal::BiggerThanMemory => return Self::new(ErrorKind::FileTooLarge, message!("bigger-than-memory")),
            Refusal::ReadOnly => message!("read-only"),
            Refusal::InputAsOutput => message!("input-as-output"),
            Refusal::ScriptAsOutput => message!("script-as-output"),
            Refusal::NotConfirmed => message!("not-confirmed"),
        };
        Self::new(ErrorKind::PermissionDenied, reason)
    }
}

/// A message or an error, in the user's language.
pub fn translated(reason: impl Into<Message>) -> String {
    reason.into().in_language(words::language())
}
