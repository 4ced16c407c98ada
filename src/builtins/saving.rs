//! Writes the workspace to a file, for `save` and `savel`.

use super::DONE;
use super::listings::check_printable;
use super::names::{select_all, select_named};
use super::surface::format_of;
use crate::diagnostic::ErrorNumber;
use crate::encoding::decode;
use crate::host::FileSystem;
use crate::message::{FileMessage, Unusable};
use crate::render::Format;
use crate::runtime::{Fallible, Fault, Inputs, Kind, Procedure, Runtime};
use crate::saved::{self, Extent};

/// A script that recreates the workspace. It includes buried things only for `Extent::Session`.
pub fn workspace_source(runtime: &mut Runtime, extent: Extent) -> Fallible<String> {
    let workspace = &runtime.workspace;
    let aliases = workspace.sorted(|name| matches!(workspace.defined(name), Some(Procedure::Builtin(_))));
    let mut things: Vec<_> = aliases.into_iter().map(|name| (Kind::Procedure, name)).collect();
    if extent == Extent::Session {
        for kind in Kind::ALL {
            let names = workspace.sorted(|name| workspace.exists(kind, name) && !workspace.is_predefined(kind, name));
            things.extend(names.into_iter().map(|name| (kind, name)));
        }
    } else {
        things.extend(select_all(runtime, &Kind::ALL)?);
    }
    saved::write(runtime, &things, extent)
}

pub(super) fn save(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let extent = if runtime.is_entry { Extent::Session } else { Extent::Nothing };
    write(runtime, inputs, 0, |runtime| workspace_source(runtime, extent))
}

pub(super) fn save_chosen(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let things = select_named(runtime, inputs)?;
    things.iter().try_for_each(|&(kind, name)| check_printable(runtime, kind, name))?;
    write(runtime, inputs, 1, |runtime| saved::write(runtime, &things, Extent::Nothing))
}

fn write(
    runtime: &mut Runtime,
    inputs: Inputs<'_>,
    index: usize,
    source: impl FnOnce(&mut Runtime) -> Fallible<String>,
) -> Fallible {
    let name = inputs.name(index)?;
    if format_of(&name).is_some_and(|format| format != Format::Text) {
        return Err(inputs.unusable(index, Unusable::SaveIsNotForPictures));
    }
    let path = format!("{}{name}", runtime.streams.prefix);
    if runtime.is_entry && holds_other_work(runtime, &path) && !runtime.host.may_replace(&path) {
        return Err(Fault::new(ErrorNumber::File, FileMessage::NotReplaced { name: name.into() })
            .hint(FileMessage::SaveElsewhere)
            .blame(index));
    }
    let text = source(runtime)?;
    runtime
        .write_file(&name, |host, path| host.write_file(path, text.as_bytes()))
        .map_err(|fault| fault.blame(index))?;
    DONE
}

/// Whether replacing the file would lose text that `save` did not write.
fn holds_other_work(runtime: &mut Runtime, path: &str) -> bool {
    match runtime.host.read_file(path) {
        Ok(bytes) => {
            !bytes.trim_ascii().is_empty()
                && !decode(&bytes, None, None).is_ok_and(|decoded| saved::is_as_saved(&decoded.text))
        }
        Err(error) => error.kind() == std::io::ErrorKind::FileTooLarge,
    }
}
