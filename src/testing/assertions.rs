//! Comparing a floor, a drawing or a text with what a test expects.

use std::fs;
use std::path::Path;

use diffy::DiffOptions;

use super::snapshot;
use crate::compare::{Allowed, compare};
use crate::diagnostic::printable;
use crate::drawing::{Drawing, Floor};

/// The lines that differ, marked `-` where expected and `+` where found, or `None` if none does.
/// Blanks at the ends of lines and of the text do not count.
pub fn difference(expected: &str, actual: &str) -> Option<String> {
    let trimmed =
        |text: &str| text.trim_end().lines().map(|line| line.trim_end().to_owned() + "\n").collect::<String>();
    let (expected, actual) = (trimmed(expected), trimmed(actual));
    (expected != actual).then(|| {
        let mut options = DiffOptions::new();
        options.set_context_len(20).set_original_filename("expected").set_modified_filename("actual");
        printable(&options.create_patch(&expected, &actual).to_string())
    })
}

/// The lines without the blanks and tabs that all of them start with, and how many those are.
fn dedented<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> (String, usize) {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = lines.clone().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    (lines.map(|line| line.get(margin..).unwrap_or("")).collect::<Vec<_>>().join("\n"), margin)
}

/// The two ways to remove the indentation from a picture in a test's source. The floor may match either.
fn candidates(picture: &str) -> Vec<String> {
    let picture = picture.replace("\r\n", "\n");
    let Some(lines) = picture.trim_start_matches([' ', '\t']).strip_prefix('\n') else {
        // It starts on the line of its quote, so the other lines may be indented to line up.
        let (first, rest) = picture.split_once('\n').unwrap_or((&picture, ""));
        return vec![picture.clone(), format!("{first}\n{}", dedented(rest.lines()).0)];
    };
    let closing = lines.rsplit_once('\n').map(|(_, last)| last).filter(|last| last.trim().is_empty()).unwrap_or("");
    let by_closing =
        lines.lines().map(|line| line.strip_prefix(closing).unwrap_or(line)).collect::<Vec<_>>().join("\n");
    vec![by_closing, dedented(lines.lines()).0]
}

impl Floor {
    /// Checks the floor against a picture of its top left part. All else must be blank.
    ///
    /// The picture may start on a line of its own and be indented with the test. Its left edge is then
    /// that of its closing quote's line, or else that of its leftmost mark.
    ///
    /// # Panics
    ///
    /// With the difference, if there is one; and if this is the floor of a [`Run`](crate::Run) that drew on the canvas.
    #[track_caller]
    pub fn assert_picture(&self, picture: &str) {
        assert!(
            !self.is_abandoned,
            "the script drew on the canvas, not on the floor: check its `drawing` with `assert_same` or `assert_snapshot`"
        );
        let (candidates, actual) = (candidates(picture), self.to_string());
        let Some(differences) =
            candidates.iter().map(|candidate| difference(candidate, &actual)).collect::<Option<Vec<_>>>()
        else {
            return;
        };
        let flush = |text: &str| {
            text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect::<Vec<_>>()
        };
        let advice = match flush(picture) == flush(&actual) {
            true => format!(
                "only the indentation differs: the floor's leftmost mark is in column {}, and the picture's left edge is that of its closing quote's line\n",
                dedented(actual.lines()).1
            ),
            false => String::new(),
        };
        let shortest = differences.into_iter().min_by_key(String::len).unwrap_or_default();
        panic!("the floor is not as expected:\n{shortest}{advice}");
    }
}

impl Drawing {
    /// Checks that it has the [same ink](crate::compare) as another, but for what is allowed to differ.
    ///
    /// # Panics
    ///
    /// With what differs, if anything else does.
    #[track_caller]
    pub fn assert_same(&self, expected: &Self, allowed: Allowed) {
        let comparison = compare(expected, self, allowed);
        assert!(comparison.is_same(), "the drawing is not as expected: {comparison} (score {})", comparison.score());
    }

    /// Checks it against a snapshot, which is an SVG file. With `TURTLE_UPDATE=1` in the environment, it writes that.
    ///
    /// # Panics
    ///
    /// If there is no snapshot, or it differs. Then `NAME.diff.svg` beside it shows how.
    #[track_caller]
    pub fn assert_snapshot(&self, path: impl AsRef<Path>) {
        let (path, name) = (path.as_ref(), path.as_ref().display());
        let problem = match snapshot::read(path) {
            Ok(Some(expected)) => {
                match snapshot::check(&expected, self, path, &mut |path, bytes| fs::write(path, bytes)) {
                    Ok(None) => return,
                    Ok(Some(difference)) => difference.to_string(),
                    Err(error) => format!("the drawing is not as in {name}, and I can't write the difference: {error}"),
                }
            }
            Ok(None) => format!("there is no snapshot {name}"),
            Err(unreadable) => unreadable.to_string(),
        };
        assert!(
            super::is_updating(),
            "{problem}\nif the drawing is right, record it by running the test with TURTLE_UPDATE=1"
        );
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        if let Err(error) = folder.and_then(|()| fs::write(path, snapshot::text_of(self)?)) {
            panic!("can't write {name}: {error}");
        }
        _ = fs::remove_file(snapshot::difference_path(path));
    }
}
