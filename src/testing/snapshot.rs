//! Reading and writing snapshots. A snapshot is an SVG picture that also holds its drawing exactly, as the saved workspace that draws it.
//!
//! Version 2 adds the pictures that were shown and wiped before that one, each in an element of its own.

use std::io;
use std::path::{Path, PathBuf};

use crate::compare::{Allowed, compare};
use crate::drawing::Drawing;
use crate::message::{CompareMessage, Message};
use crate::render::{self, Format};
use crate::runtime::reason_for;
use crate::session::redrawing;

const VERSION: u32 = 2;
const OPENING: &str = "<metadata id=\"turtle-snapshot\" data-version=\"";
const WIPED: &str = "<metadata class=\"turtle-wiped\">";
/// Opens the element that holds the number of wiped pictures that were counted but not kept.
const UNKEPT: &str = "<metadata id=\"turtle-unkept\">";
const CLOSING: &str = "</metadata>\n";
const ESCAPES: [(&str, &str); 3] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")];

/// Replaces a file with these bytes.
pub type WriteFile<'a> = &'a mut dyn FnMut(&Path, &[u8]) -> io::Result<()>;

fn svg(drawing: &Drawing) -> io::Result<String> {
    let mut bytes = Vec::new();
    render::picture(drawing, Format::Svg, None, &mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

fn element(opening: &str, drawing: &Drawing) -> io::Result<String> {
    let commands = redrawing::commands_for(drawing).map_err(io::Error::other)?;
    let commands = ESCAPES.iter().fold(commands, |text, (sign, escape)| text.replace(sign, escape));
    // XML cannot hold these two, and no picture shows them.
    Ok(format!("{opening}\n{}{CLOSING}", commands.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")))
}

pub(super) fn text_of(drawing: &Drawing) -> io::Result<String> {
    let mut text = svg(drawing)?.trim_end_matches("</svg>\n").to_owned();
    text += &element(&format!("{OPENING}{VERSION}\">"), drawing)?;
    let wiped = drawing.all_wiped();
    for picture in &wiped.pictures {
        text += &element(WIPED, &picture.drawing())?;
    }
    if wiped.dropped > 0 {
        text += &format!("{UNKEPT}{}{CLOSING}", wiped.dropped);
    }
    Ok(text + "</svg>\n")
}

/// What stands between each `opening` and its closing tag.
fn contents<'a>(text: &'a str, opening: &'a str) -> impl Iterator<Item = Result<&'a str, CompareMessage>> {
    let inside = |rest: &'a str| rest.split_once(CLOSING.trim_end()).map(|(inside, _)| inside);
    text.split(opening).skip(1).map(move |rest| inside(rest).ok_or(CompareMessage::NotASnapshot))
}

fn drawing_in(text: &str) -> Result<Drawing, CompareMessage> {
    let main = contents(text, OPENING).next().transpose()?.and_then(|inside| inside.split_once("\">"));
    let (version, commands) = main.ok_or(CompareMessage::NotASnapshot)?;
    if !version.parse().is_ok_and(|version| (1..=VERSION).contains(&version)) {
        return Err(CompareMessage::NewerSnapshot { version: version.chars().take(20).collect() });
    }
    let mut drawing = drawn_by(commands)?;
    for commands in contents(text, WIPED) {
        drawing.add_wiped(&drawn_by(commands?)?);
    }
    if let Some(count) = contents(text, UNKEPT).next() {
        drawing.wiped.dropped = count?.parse::<u32>().map_err(|_| CompareMessage::NotASnapshot)? as usize;
    }
    Ok(drawing)
}

fn drawn_by(commands: &str) -> Result<Drawing, CompareMessage> {
    let commands =
        ESCAPES.iter().rev().fold(commands.trim_start().to_owned(), |text, (sign, escape)| text.replace(escape, sign));
    redrawing::drawn_by(&commands, usize::MAX / 2).ok_or(CompareMessage::NotASnapshot)
}

/// The drawing in a snapshot, or `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<Drawing>, Message> {
    let cannot = |reason| CompareMessage::CannotRead { name: path.display().to_string(), reason }.into();
    match std::fs::read(path) {
        Ok(bytes) => drawing_in(&String::from_utf8_lossy(&bytes)).map(Some).map_err(|reason| cannot(reason.into())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(cannot(reason_for(&error))),
    }
}

/// Where the difference from a snapshot goes: `star.diff.svg` for `star.out.svg` or `star.svg`.
pub(super) fn difference_path(snapshot: &Path) -> PathBuf {
    let stem = snapshot.with_extension("");
    let mut name = if stem.extension().is_some_and(|last| last == "out") { stem.with_extension("") } else { stem }
        .into_os_string();
    name.push(".diff.svg");
    name.into()
}

/// Compares a drawing with its snapshot. If they differ, it says how, and writes the picture of the difference.
pub(super) fn check(
    expected: &Drawing,
    actual: &Drawing,
    path: &Path,
    write: WriteFile,
) -> io::Result<Option<Message>> {
    let (comparison, picture) = (compare(expected, actual, Allowed::default()), difference_path(path));
    if comparison.is_same() {
        // An earlier failure may have left a picture of its difference.
        _ = std::fs::remove_file(picture);
        return Ok(None);
    }
    write(&picture, svg(comparison.picture())?.as_bytes())?;
    let (name, picture) = (path.display().to_string(), picture.display().to_string());
    Ok(Some(CompareMessage::SnapshotDiffers { name, account: comparison.explanation, picture }.into()))
}
