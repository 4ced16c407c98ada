//! Files, as far as the host grants them.

use std::io::ErrorKind;

use super::DONE;
use super::printout::{saved_source, workspace_source};
use super::surface::format_of;
use crate::diagnostic::Code;
use crate::render::Format;
use crate::runtime::{
    Fault, Form, Inputs, OpenFile, Outcome, Primitive, Role, Runtime, command, file_fault, form, operation,
};
use crate::value::Value;

const MOST_OPEN: usize = 256;

pub const FILES: &[Primitive] = &[
    form("load", "file", Role::Command, Form::Load)
        .doc("Runs another script in this workspace.")
        .example("make \"x 7 save \"work.turtle erall load \"work.turtle print :x", "7"),
    command("save", "file", |rt, i| workspace_source(rt, None).and_then(|text| save(rt, i, 0, &text)))
        .doc("Writes the procedures, variables and property lists that are not buried, as a script.")
        .example("save \"work.turtle show filep \"work.turtle", "true"),
    command("savel", "contents file", |rt, i| {
        super::workspace::chosen(rt, i)
            .and_then(|chosen| saved_source(rt, chosen))
            .and_then(|text| save(rt, i, 1, &text))
    })
    .doc("Like `save`, for just the things in a contents list.")
    .example("make \"x 1 make \"y 2 savel [[] [y]] \"y.turtle erall load \"y.turtle show names", "[[] [y]]"),
    command("openread", "file", |rt, i| open(rt, i, Mode::Read))
        .doc("Opens a file for `setread`.")
        .example("openread \"notes.txt setread \"notes.txt print readword", "one"),
    command("openwrite", "file", |rt, i| open(rt, i, Mode::Write))
        .doc("Opens a file for `setwrite`, and empties it.")
        .example("openwrite \"new.txt show allopen", "[new.txt]"),
    command("openappend", "file", |rt, i| open(rt, i, Mode::Append))
        .doc("Opens a file for `setwrite`, to add to its end.")
        .example("openappend \"notes.txt setwrite \"notes.txt make \"at writepos setwrite [] print :at", "8"),
    command("openupdate", "file", |rt, i| open(rt, i, Mode::Append))
        .doc("Opens a file for both reading and writing, at its end.")
        .example("openupdate \"notes.txt setread \"notes.txt show eofp", "true"),
    command("close", "file", |rt, i| {
        open_name(rt, i).and_then(|name| close(rt, |file| Some(&file.name) == name.as_ref()))
    })
    .doc("Closes a file, and writes it out. Files left open are written when the run ends.")
    .example("openread \"notes.txt close \"notes.txt show allopen", "[]"),
    command("closeall", "", |rt, _| close(rt, |_| true))
        .doc("Closes every open file.")
        .example("openread \"notes.txt closeall show allopen", "[]"),
    operation("allopen", "", |rt, _| Ok(rt.streams.files.iter().rev().map(|file| &*file.name).collect()))
        .doc("The names of the open files.")
        .example("openread \"notes.txt show allopen", "[notes.txt]"),
    command("setread", "file", |rt, i| {
        rt.streams.reader = open_name(rt, i)?;
        DONE
    })
    .doc("Reads from an open file from now on; `[]` is the usual input.")
    .example("openread \"notes.txt setread \"notes.txt show readlist", "[one]"),
    command("setwrite", "file", |rt, i| {
        let name = open_name(rt, i)?;
        if rt.streams.file(name.as_deref()).is_some_and(|file| !file.is_writable) {
            return Err(i.unusable(0, "it was opened only for reading"));
        }
        rt.streams.writer = name;
        DONE
    })
    .doc("Prints into an open file from now on; `[]` is the usual output.")
    .example("openwrite \"new.txt setwrite \"new.txt print \"hidden setwrite [] print \"shown", "shown"),
    operation("reader", "", |rt, _| Ok(rt.streams.reader.as_deref().map_or(Value::EMPTY_LIST, Value::from)))
        .doc("The file being read, or `[]`.")
        .example("show reader", "[]"),
    operation("writer", "", |rt, _| Ok(rt.streams.writer.as_deref().map_or(Value::EMPTY_LIST, Value::from)))
        .doc("The file being printed into, or `[]`.")
        .example("show writer", "[]"),
    operation("readpos", "", |rt, _| Ok(in_use(rt.streams.reading())?.position.into()))
        .doc("How many bytes into its file the reading is.")
        .example("openread \"notes.txt setread \"notes.txt ignore readword print readpos", "4"),
    operation("writepos", "", |rt, _| Ok(in_use(rt.streams.writing())?.position.into()))
        .doc("How many bytes into its file the printing is.")
        .example("openwrite \"new.txt setwrite \"new.txt type \"abc make \"at writepos setwrite [] print :at", "3"),
    command("setreadpos", "position", |rt, i| seek(rt.streams.reading(), i))
        .doc("Goes on reading from that byte.")
        .example("openread \"notes.txt setread \"notes.txt setreadpos 4 print readword", "two"),
    command("setwritepos", "position", |rt, i| seek(rt.streams.writing(), i))
        .doc("Goes on printing from that byte, over what is there.")
        .example(
            "openupdate \"notes.txt setwrite \"notes.txt setwritepos 0 type \"O setwrite [] setread \
             \"notes.txt setreadpos 0 print readword",
            "One",
        ),
    operation("filep file?", "file", |rt, i| {
        let path = path(rt, i)?;
        rt.spend(1000)?;
        Ok((rt.host.read_file(&path).is_ok() || rt.host.read_script(&path).is_ok()).into())
    })
    .doc("Whether there is a file of that name that the script may read.")
    .example("show filep \"missing.txt", "false"),
    command("erasefile erf", "file", |rt, i| {
        let path = path(rt, i)?;
        match rt.host.remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(file_fault("erase", &path, &error)),
            _ => DONE,
        }
    })
    .doc("Deletes a file.")
    .example("erasefile \"notes.txt show filep \"notes.txt", "false"),
    command("dribble", "file", |rt, i| {
        open(rt, i, Mode::Write)?;
        rt.streams.dribble = Some(i.text(0)?.into());
        DONE
    })
    .doc("Copies all that is printed into a file as well.")
    .example("dribble \"log.txt print \"hi nodribble openread \"log.txt setread \"log.txt print readword", "hi\nhi"),
    command("nodribble", "", |rt, _| {
        let name = rt.streams.dribble.take();
        close(rt, |file| Some(&file.name) == name.as_ref())
    })
    .doc("Ends `dribble`.")
    .example("dribble \"log.txt nodribble show allopen", "[]"),
    command("setprefix", "folder", |rt, i| {
        rt.streams.prefix =
            if i[0].is_empty() { String::new() } else { format!("{}/", i.text(0)?.trim_end_matches('/')) };
        DONE
    })
    .doc("Puts a folder before later file names; `[]` for none.")
    .example("setprefix \"data show prefix", "data"),
    operation("prefix", "", |rt, _| Ok(rt.streams.prefix.strip_suffix('/').map_or(Value::EMPTY_LIST, Value::from)))
        .doc("The folder that `setprefix` set, or `[]`.")
        .example("show prefix", "[]"),
];

#[derive(PartialEq)]
enum Mode {
    Read,
    Write,
    Append,
}

fn path(runtime: &Runtime, inputs: Inputs<'_>) -> Outcome<String> {
    Ok(format!("{}{}", runtime.streams.prefix, inputs.text(0)?))
}

fn save(runtime: &mut Runtime, inputs: Inputs<'_>, index: usize, text: &str) -> Outcome {
    let name = inputs.text(index)?;
    if format_of(&name).is_some_and(|format| format != Format::Text) {
        return Err(inputs.unusable(index, "this saves procedures and variables; `savepict` saves the picture"));
    }
    runtime.write_file(&name, text.as_bytes()).map_err(|fault| fault.blame(index))?;
    DONE
}

fn open(runtime: &mut Runtime, inputs: Inputs<'_>, mode: Mode) -> Outcome {
    let (name, path) = (inputs.text(0)?.into_owned(), path(runtime, inputs)?);
    if runtime.streams.file(Some(&name)).is_some() {
        return Err(Fault::new(Code::File, format!("File {name} already open")).blame(0));
    }
    if runtime.streams.files.len() == MOST_OPEN {
        return Err(Fault::new(Code::File, format!("more than {MOST_OPEN} files are open")));
    }
    runtime.spend(1000)?;
    let bytes = match (mode != Mode::Write).then(|| runtime.host.read_file(&path)) {
        Some(Ok(bytes)) => {
            bytes.strip_prefix(b"\xEF\xBB\xBF").filter(|_| mode == Mode::Read).map(<[u8]>::to_vec).unwrap_or(bytes)
        }
        Some(Err(error)) if mode == Mode::Read || error.kind() != ErrorKind::NotFound => {
            return Err(file_fault("open", &name, &error));
        }
        _ => runtime.write_file(&name, &[]).map(|()| Vec::new())?,
    };
    runtime.reserve(bytes.len())?;
    let position = if mode == Mode::Append { bytes.len() } else { 0 };
    runtime.streams.files.push(OpenFile {
        name,
        path,
        bytes,
        position,
        is_writable: mode != Mode::Read,
        is_changed: false,
    });
    DONE
}

/// The name of an open file, or `None` for `[]`.
fn open_name(runtime: &mut Runtime, inputs: Inputs<'_>) -> Outcome<Option<String>> {
    if inputs[0].is_empty() {
        return Ok(None);
    }
    let name = inputs.text(0)?.into_owned();
    match runtime.streams.file(Some(&name)) {
        Some(_) => Ok(Some(name)),
        None => Err(Fault::new(Code::File, format!("File {name} not open"))
            .hint("open it first, with `openread` or `openwrite`")
            .blame(0)),
    }
}

fn close(runtime: &mut Runtime, is_chosen: impl Fn(&OpenFile) -> bool) -> Outcome {
    let written = runtime.flush_files();
    let streams = &mut runtime.streams;
    streams.files.retain(|file| !is_chosen(file));
    for stream in [&mut streams.reader, &mut streams.writer, &mut streams.dribble] {
        stream.take_if(|name| streams.files.iter().all(|file| file.name != *name));
    }
    written.and(DONE)
}

fn in_use(file: Option<&mut OpenFile>) -> Outcome<&mut OpenFile> {
    file.ok_or_else(|| Fault::new(Code::File, "no file is in use").hint("choose one with `setread` or `setwrite`"))
}

fn seek(file: Option<&mut OpenFile>, inputs: Inputs<'_>) -> Outcome {
    let file = in_use(file)?;
    file.position = inputs.count_in(0, 0..=file.bytes.len())?;
    DONE
}
