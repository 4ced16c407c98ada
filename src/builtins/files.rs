//! The built-ins for files, which reach only what the host grants.

use std::io::ErrorKind;

use super::DONE;
use super::names::symbol;
use super::saving::{save, save_chosen};
use crate::diagnostic::{ErrorNumber, Problem};
use crate::encoding::{Decoded, decode, is_name_of_utf8};
use crate::host::{Event, FileSystem, Host};
use crate::message::{FileAction, FileMessage, Needs, Unusable};
use crate::runtime::{
    Backing, Fallible, Fault, Form, Inputs, OpenFile, Primitive, Role, Runtime, command, file_fault, form, operation,
};
use crate::source::Span;
use crate::syntax::Quality;
use crate::value::Value;

const MOST_OPEN: usize = 256;

pub const FILES: &[Primitive] = &[
    form("load", "file", Role::Command, Form::Load)
        .with(&[Quality::Defines])
        .doc("Runs another script in this workspace.")
        .example("make \"x 7 save \"work.turtle erall load \"work.turtle print :x", "7"),
    command("save", "file", save)
        .with(&[Quality::ChangesFiles])
        .doc("Writes the procedures, variables and property lists that are not buried, as a script. At the REPL it adds the buried ones and the drawing.")
        .example("save \"work.turtle show filep \"work.turtle", "true"),
    command("savel", "contents file", save_chosen)
        .with(&[Quality::ChangesFiles])
        .doc("Like `save`, for just the things in a contents list.")
        .example("make \"x 1 make \"y 2 savel [[] [y]] \"y.turtle erall load \"y.turtle show names", "[[] [y]]"),
    command("openread", "file", |rt, i| open(rt, i, OpenMode::Read).and(DONE))
        .doc("Opens a file for `setread`.")
        .example("openwrite \"demo.txt setwrite \"demo.txt print \"one print \"two close \"demo.txt\nopenread \"demo.txt setread \"demo.txt print readword", "one"),
    command("openwrite", "file", |rt, i| open(rt, i, OpenMode::Replace).and(DONE))
        .with(&[Quality::ChangesFiles, Quality::Declares])
        .doc("Opens a file for `setwrite`, to replace it when it is closed. `[name size]` collects the text in that variable instead.")
        .example("openwrite \"new.txt show allopen", "[new.txt]"),
    command("openappend", "file", |rt, i| open(rt, i, OpenMode::Append).and(DONE))
        .with(&[Quality::ChangesFiles])
        .doc("Opens a file for `setwrite`, to add to its end.")
        .example("openwrite \"demo.txt setwrite \"demo.txt print \"one print \"two close \"demo.txt\nopenappend \"demo.txt setwrite \"demo.txt make \"at writepos setwrite [] print :at", "8"),
    command("openupdate", "file", |rt, i| open(rt, i, OpenMode::Append).and(DONE))
        .with(&[Quality::ChangesFiles])
        .doc("Opens a file for both reading and writing, at its end.")
        .example("openwrite \"demo.txt setwrite \"demo.txt print \"one print \"two close \"demo.txt\nopenupdate \"demo.txt setread \"demo.txt show eofp", "true"),
    command("close", "file", |rt, i| {
        opened(rt, i).and_then(|identity| close(rt, |file| Some(&file.identity) == identity.as_ref()))
    })
    .doc("Closes a file, and writes it out. Files left open are written when the run ends.")
    .example("openwrite \"demo.txt close \"demo.txt show allopen", "[]"),
    command("closeall", "", |rt, _| close_all(rt))
        .doc("Closes every open file.")
        .example("openwrite \"demo.txt closeall show allopen", "[]"),
    operation("allopen", "", |rt, _| Ok(rt.streams.files.iter().rev().map(|file| file.name.clone()).collect()))
        .doc("The names of the open files.")
        .example("openwrite \"demo.txt show allopen", "[demo.txt]"),
    command("setread", "file", |rt, i| {
        rt.streams.reader = opened(rt, i)?;
        DONE
    })
    .doc("Reads from an open file from now on; `[]` is the usual input.")
    .example("openwrite \"demo.txt setwrite \"demo.txt print \"one print \"two close \"demo.txt\nopenread \"demo.txt setread \"demo.txt show readlist", "[one]"),
    command("setwrite", "file", |rt, i| {
        let identity = opened(rt, i)?;
        let file = identity.as_ref().and_then(|identity| rt.streams.file(identity));
        if file.is_some_and(|file| matches!(file.backing, Backing::ReadOnly)) {
            return Err(i.unusable(0, Unusable::ReadOnlyFile));
        }
        (rt.streams.writer, rt.streams.is_users_writer) = (identity, rt.streams.is_at_stop);
        DONE
    })
    .doc("Prints into an open file from now on; `[]` is the usual output.")
    .example("openwrite \"new.txt setwrite \"new.txt print \"hidden setwrite [] print \"shown", "shown"),
    operation("reader", "", |rt, _| Ok(rt.streams.reading().map_or(Value::EMPTY_LIST, |file| file.name.clone())))
        .doc("The file being read, or `[]`.")
        .example("show reader", "[]"),
    operation("writer", "", |rt, _| Ok(rt.streams.writing().map_or(Value::EMPTY_LIST, |file| file.name.clone())))
        .doc("The file being printed into, or `[]`.")
        .example("show writer", "[]"),
    operation("readpos", "", |rt, _| Ok(in_use(rt.streams.reading())?.position.into()))
        .doc("How many bytes into its file the reading is.")
        .example("openwrite \"demo.txt setwrite \"demo.txt print \"one print \"two close \"demo.txt\nopenread \"demo.txt setread \"demo.txt ignore readword print readpos", "4"),
    operation("writepos", "", |rt, _| Ok(in_use(rt.streams.writing())?.position.into()))
        .doc("How many bytes into its file the printing is.")
        .example("openwrite \"new.txt setwrite \"new.txt type \"abc make \"at writepos setwrite [] print :at", "3"),
    command("setreadpos", "position", |rt, i| seek(rt.streams.reading(), i))
        .doc("Goes on reading from that byte.")
        .example("openwrite \"demo.txt setwrite \"demo.txt print \"one print \"two close \"demo.txt\nopenread \"demo.txt setread \"demo.txt setreadpos 4 print readword", "two"),
    command("setwritepos", "position", |rt, i| seek(rt.streams.writing(), i))
        .doc("Goes on printing from that byte, over what is there.")
        .example(
            "openwrite \"demo.txt setwrite \"demo.txt print \"one close \"demo.txt\nopenupdate \"demo.txt setwrite \"demo.txt setwritepos 0 type \"O setwrite [] setread \
             \"demo.txt setreadpos 0 print readword",
            "One",
        ),
    operation("filep file?", "file", |rt, i| {
        let path = path(rt, i)?;
        let contents = rt.host.read_file(&path).or_else(|_| rt.host.read_script(&path));
        rt.spend(1000 + contents.as_ref().map_or(0, Vec::len) / 64)?;
        Ok(contents.is_ok().into())
    })
    .doc("Whether there is a file of that name that the script may read.")
    .example("show filep \"missing.txt", "false"),
    command("erasefile erf", "file", |rt, i| {
        let path = path(rt, i)?;
        let identity = rt.host.identify_file(&path);
        rt.spend(1000)?;
        match rt.host.remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(file_fault(FileAction::Erase, &path, &error)),
            // If it is open, closing it must not bring it back. If only a link went, the file is still there.
            _ if rt.host.identify_file(&path) == identity => {
                rt.streams.file(&identity).into_iter().for_each(|file| (file.is_changed, file.is_emptied, file.stored) = (false, false, None));
                DONE
            }
            _ => DONE,
        }
    })
    .doc("Deletes a file.")
    .example("openwrite \"demo.txt closeall erasefile \"demo.txt show filep \"demo.txt", "false"),
    command("dribble", "file", |rt, i| {
        rt.streams.dribble = Some(open(rt, i, OpenMode::Log)?);
        rt.streams.is_users_dribble = rt.streams.is_at_stop;
        DONE
    })
    .doc("Copies all that is printed into a file as well.")
    .example("dribble \"log.txt print \"hi nodribble openread \"log.txt setread \"log.txt print readword", "hi\nhi"),
    command("nodribble", "", |rt, _| {
        let identity = rt.streams.dribble.take();
        close(rt, |file| Some(&file.identity) == identity.as_ref())
    })
    .doc("Ends `dribble`.")
    .example("dribble \"log.txt nodribble show allopen", "[]"),
    command("setprefix", "folder", |rt, i| {
        rt.streams.prefix =
            if i[0].is_empty() { String::new() } else { format!("{}/", i.name(0)?.trim_end_matches('/')) };
        DONE
    })
    .with(&[Quality::ChangesFiles])
    .doc("Puts a folder before later file names; `[]` for none.")
    .example("setprefix \"data show prefix", "data"),
    operation("prefix", "", |rt, _| Ok(rt.streams.prefix.strip_suffix('/').map_or(Value::EMPTY_LIST, Value::from)))
        .doc("The folder that `setprefix` set, or `[]`.")
        .example("show prefix", "[]"),
];

#[derive(Clone, Copy, PartialEq)]
enum OpenMode {
    Read,
    Replace,
    Append,
    /// Like `Replace`, but a REPL writes the file after each entry.
    Log,
}

fn path(runtime: &Runtime, inputs: Inputs<'_>) -> Fallible<String> {
    Ok(format!("{}{}", runtime.streams.prefix, inputs.name(0)?))
}

/// A key that is the same for all names of one file, or of one `[name size]` buffer.
fn identity(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible<String> {
    if inputs[0].list().is_some() {
        // No path holds a NUL.
        return Ok(format!("\0{}", inputs[0].brief()));
    }
    let path = path(runtime, inputs)?;
    runtime.spend(100)?;
    Ok(runtime.host.identify_file(&path))
}

/// Opens a file or a buffer, and gives its identity.
fn open(runtime: &mut Runtime, inputs: Inputs<'_>, mode: OpenMode) -> Fallible<String> {
    let (name, identity) = (inputs[0].clone(), identity(runtime, inputs)?);
    if runtime.streams.file(&identity).is_some() {
        return Err(Fault::new(ErrorNumber::File, FileMessage::FileAlreadyOpen { name: name.brief() }).blame(0));
    }
    if runtime.streams.files.len() == MOST_OPEN {
        return Err(Fault::new(ErrorNumber::File, FileMessage::TooManyFiles { limit: MOST_OPEN }));
    }
    runtime.spend(1000)?;
    let (backing, bytes) = match name.list() {
        Some(buffer) if mode == OpenMode::Replace => {
            let parts: Vec<_> = buffer.iter().take(3).collect();
            let size =
                (parts.len() == 2).then(|| Inputs(&parts).count(1).ok()).flatten().filter(|_| parts[0].is_word());
            let size = size.ok_or_else(|| inputs.wrong(0, Needs::FileOrBuffer))?;
            (Backing::Variable(symbol(runtime, Inputs(&parts), 0)?, size), Vec::new())
        }
        _ => open_with_host(runtime, inputs, mode)?,
    };
    let (bytes, encoding) = as_utf8(runtime, &name.brief(), bytes)?;
    runtime.reserve(bytes.len())?;
    let position = if mode == OpenMode::Append { bytes.len() } else { 0 };
    let is_emptied = matches!(mode, OpenMode::Replace | OpenMode::Log);
    let stored = (!is_emptied).then_some(bytes.len());
    if !is_emptied {
        runtime.host.notice(Event::Opened(&identity));
    }
    let file = OpenFile {
        name,
        identity: identity.clone(),
        backing,
        bytes,
        encoding,
        stored,
        position,
        is_changed: false,
        is_emptied,
    };
    runtime.streams.files.push(file);
    Ok(identity)
}

fn open_with_host(runtime: &mut Runtime, inputs: Inputs<'_>, mode: OpenMode) -> Fallible<(Backing, Vec<u8>)> {
    let (name, path) = (inputs.name(0)?, path(runtime, inputs)?);
    let bytes = match matches!(mode, OpenMode::Read | OpenMode::Append).then(|| runtime.host.read_file(&path)) {
        Some(Ok(bytes)) if mode == OpenMode::Read => return Ok((Backing::ReadOnly, bytes)),
        Some(Ok(bytes)) => bytes,
        Some(Err(error)) if mode == OpenMode::Read || error.kind() != ErrorKind::NotFound => {
            return Err(file_fault(FileAction::Open, &name, &error));
        }
        _ => runtime
            .host
            .prepare_file(&path)
            .map(|()| Vec::new())
            .map_err(|error| file_fault(FileAction::Write, &name, &error))?,
    };
    Ok((Backing::File { path, replaces: mode == OpenMode::Replace }, bytes))
}

/// Decodes a file's text as a script's is decoded, and gives the encoding to write it back in. Binary data is kept.
fn as_utf8(runtime: &mut Runtime, name: &str, bytes: Vec<u8>) -> Fallible<(Vec<u8>, Option<Decoded>)> {
    if !bytes.starts_with(b"\xEF\xBB\xBF") && !bytes.contains(&0) && str::from_utf8(&bytes).is_ok() {
        return Ok((bytes, None));
    }
    runtime.reserve(3 * bytes.len())?;
    let locale = runtime.host.platform().locale;
    // A few bytes of data may look like UTF-16. A locale that names only UTF-8 says that they are not.
    let names_utf8 = locale.as_deref().and_then(|locale| locale.strip_prefix("C.")).is_some_and(is_name_of_utf8);
    let mut decoded = match decode(&bytes, None, locale.as_deref()) {
        Ok(decoded) => decoded,
        Err(reason) if reason.code() == "unmarked-utf16" && names_utf8 => return Ok((bytes, None)),
        Err(reason) if matches!(reason.code(), "unmarked-utf16" | "encodings-feature-missing") => {
            return Err(Fault::new(ErrorNumber::File, FileAction::Open.failed(name.into(), reason)).blame(0));
        }
        Err(_) => return Ok((bytes, None)),
    };
    // Decoding drops NULs at the end, which in UTF-8 are data.
    if decoded.encoding_name() == "UTF-8" && bytes.starts_with(decoded.text.as_bytes()) && bytes.ends_with(&[0]) {
        return Ok((bytes, None));
    }
    if let Some(encoding) = decoded.guessed {
        runtime.unplaced_warning =
            Some(Problem::warning(Span::default(), FileMessage::GuessedEncoding { name: name.into(), encoding }));
    }
    Ok((std::mem::take(&mut decoded.text).into_bytes(), Some(decoded)))
}

/// The identity of an open file, or `None` for `[]`. The name that opened it still finds it after `setprefix`.
fn opened(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible<Option<String>> {
    if inputs[0].is_empty() {
        return Ok(None);
    }
    let by_name = runtime.streams.files.iter().find(|file| file.name.is_word() && file.name.text() == inputs[0].text());
    let identity = by_name.map(|file| file.identity.clone()).map_or_else(|| identity(runtime, inputs), Ok)?;
    match runtime.streams.file(&identity) {
        Some(_) => Ok(Some(identity)),
        None => Err(Fault::new(ErrorNumber::File, FileMessage::FileNotOpen { name: inputs[0].brief() })
            .hint(FileMessage::OpenFileFirst)
            .blame(0)),
    }
}

pub fn close_all(runtime: &mut Runtime) -> Fallible {
    close(runtime, |_| true)
}

fn close(runtime: &mut Runtime, is_chosen: impl Fn(&OpenFile) -> bool) -> Fallible {
    let written = runtime.write_back(&is_chosen);
    let streams = &mut runtime.streams;
    for file in streams.files.extract_if(.., |file| is_chosen(file)) {
        if let Backing::Variable(name, size) = file.backing {
            let text: String = String::from_utf8_lossy(&file.bytes).chars().take(size).collect();
            runtime.workspace.variables.set(name, text.into());
        }
    }
    for stream in [&mut streams.reader, &mut streams.writer, &mut streams.dribble] {
        stream.take_if(|identity| streams.files.iter().all(|file| file.identity != *identity));
    }
    written.and(DONE)
}

fn in_use(file: Option<&mut OpenFile>) -> Fallible<&mut OpenFile> {
    file.ok_or_else(|| Fault::new(ErrorNumber::File, FileMessage::NoFileInUse).hint(FileMessage::ChooseFile))
}

fn seek(file: Option<&mut OpenFile>, inputs: Inputs<'_>) -> Fallible {
    let file = in_use(file)?;
    file.position = inputs.count_in(0, 0..=file.bytes.len())?;
    DONE
}
