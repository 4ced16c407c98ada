//! Reasons that arise in English, since a script or JSON may receive them, and are translated when a person does.

use std::fmt::Display;
use std::io::{self, ErrorKind};

use turtle_logo::Language;

use crate::words::{self, words};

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

impl Refusal {
    const ALL: [Self; 8] = [
        Self::OutsideFolder,
        Self::NoFolderGranted,
        Self::NotOrdinaryFile,
        Self::BiggerThanMemory,
        Self::ReadOnly,
        Self::InputAsOutput,
        Self::ScriptAsOutput,
        Self::NotConfirmed,
    ];

    fn in_language(self, language: Language) -> String {
        match self {
            Self::OutsideFolder => words!(language => "outside-folder"),
            Self::NoFolderGranted => words!(language => "no-folder-granted"),
            Self::NotOrdinaryFile => words!(language => "not-ordinary-file"),
            Self::BiggerThanMemory => words!(language => "bigger-than-memory"),
            Self::ReadOnly => words!(language => "read-only"),
            Self::InputAsOutput => words!(language => "input-as-output"),
            Self::ScriptAsOutput => words!(language => "script-as-output"),
            Self::NotConfirmed => words!(language => "not-confirmed"),
        }
    }
}

impl From<Refusal> for io::Error {
    fn from(refusal: Refusal) -> Self {
        let kind = match refusal {
            Refusal::BiggerThanMemory => ErrorKind::FileTooLarge,
            _ => ErrorKind::PermissionDenied,
        };
        Self::new(kind, refusal.in_language(Language::English))
    }
}

/// A refusal, a system error or a sentence of the library's, in the user's language. Other text stays as it is.
pub fn translated(reason: impl Display) -> String {
    let (english, language) = (reason.to_string(), words::language());
    if !words::is_translated() {
        return english;
    }
    let refusal = Refusal::ALL.into_iter().find(|refusal| refusal.in_language(Language::English) == english);
    let known = refusal.map(|refusal| refusal.in_language(language)).or_else(|| system_error(&english));
    known.unwrap_or_else(|| language.translate(&english))
}

/// Only the text of an `io::Error` passes through a session, but that ends with the system's number for it.
fn system_error(text: &str) -> Option<String> {
    let number = text.rsplit_once("(os error ")?.1.split_once(')')?.0.parse().ok()?;
    Some(match io::Error::from_raw_os_error(number).kind() {
        ErrorKind::NotFound => words!("system-not-found"),
        ErrorKind::PermissionDenied => words!("system-permission-denied"),
        ErrorKind::IsADirectory => words!("system-is-folder"),
        ErrorKind::NotADirectory => words!("system-not-folder"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => words!("system-storage-full"),
        ErrorKind::ReadOnlyFilesystem => words!("system-read-only"),
        ErrorKind::FileTooLarge => words!("system-file-too-large"),
        ErrorKind::InvalidFilename => words!("system-bad-name"),
        _ => return None,
    })
}
