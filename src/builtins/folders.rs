//! FMSLogo's built-ins for folders. The current folder is the `prefix` that is put before file names.

use super::DONE;
use crate::host::FileSystem;
use crate::message::FileAction;
use crate::runtime::{Fallible, Inputs, Primitive, Runtime, command, file_fault, operation};
use crate::syntax::Quality;

pub const FOLDERS: &[Primitive] = &[
    operation("files", "", |rt, _| Ok(entries(rt, false)?.into_iter().collect()))
        .doc("The names of the files in the current folder.")
        .example("openwrite \"demo.txt closeall show memberp \"demo.txt files", "true"),
    operation("directories", "", |rt, _| Ok(entries(rt, true)?.into_iter().collect()))
        .doc("The names of the folders in it.")
        .example("mkdir \"art popdir show directories", "[art]"),
    command("dir", "", |rt, _| {
        for (kind, is_folder) in [("File", false), ("Directory", true)] {
            entries(rt, is_folder)?.iter().try_for_each(|name| rt.print(&format!("{kind} {name}\n")))?;
        }
        DONE
    })
    .doc("Prints both.")
    .example("mkdir \"art openwrite \"demo.txt closeall dir", "File demo.txt"),
    command("chdir", "folder", enter)
        .with(&[Quality::ChangesFiles])
        .doc("Goes into a folder, by adding it to the `prefix`.")
        .example("mkdir \"art popdir chdir \"art show prefix", "art"),
    command("popdir", "", |rt, _| {
        let prefix = &mut rt.streams.prefix;
        prefix.truncate(prefix.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1));
        DONE
    })
    .with(&[Quality::ChangesFiles])
    .doc("Goes up one folder.")
    .example("setprefix \"art/old popdir show prefix", "art"),
    command("mkdir", "folder", |rt, i| {
        let path = path(rt, i)?;
        rt.host.make_folder(&path).map_err(|error| file_fault(FileAction::Write, &path, &error))?;
        enter(rt, i)
    })
    .with(&[Quality::ChangesFiles])
    .doc("Makes a folder, and goes into it.")
    .example("mkdir \"art show prefix", "art"),
    command("rmdir", "folder", |rt, i| {
        let path = path(rt, i)?;
        rt.host.remove_folder(&path).map_err(|error| file_fault(FileAction::Erase, &path, &error)).and(DONE)
    })
    .doc("Removes an empty folder.")
    .example("mkdir \"art popdir rmdir \"art show directories", "[]"),
];

fn path(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible<String> {
    runtime.spend(1000)?;
    Ok(format!("{}{}", runtime.streams.prefix, inputs.name(0)?.trim_end_matches('/')))
}

fn enter(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let path = path(runtime, inputs)?;
    runtime.host.list_folder(&path).map_err(|error| file_fault(FileAction::Open, &path, &error))?;
    runtime.streams.prefix = path + "/";
    DONE
}

fn entries(runtime: &mut Runtime, wants_folders: bool) -> Fallible<Vec<String>> {
    let folder = format!("{}.", runtime.streams.prefix);
    let mut names = runtime.host.list_folder(&folder).map_err(|error| file_fault(FileAction::Open, &folder, &error))?;
    runtime.spend(1000 + 10 * names.len())?;
    names.retain(|name| name.ends_with('/') == wants_folders);
    names.sort();
    Ok(names.into_iter().map(|name| name.trim_end_matches('/').into()).collect())
}
