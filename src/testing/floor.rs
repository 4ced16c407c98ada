//! Comparing the floor with a picture of it in a test's source.

use crate::diagnostic::printable;
use crate::drawing::Floor;

/// All rows, with `-` before the expected and `+` before the actual one where they differ, or `None` if none does.
/// Blanks at the ends of rows and of the picture do not count.
fn row_difference(expected: &str, actual: &str) -> Option<String> {
    let [expected, actual] = [expected, actual].map(|text| Vec::from_iter(text.trim_end().lines().map(str::trim_end)));
    let shown = |index: usize| {
        let row = |sign: char, rows: &[&str]| rows.get(index).map_or(String::new(), |row| format!("{sign}{row}\n"));
        if expected.get(index) == actual.get(index) {
            row(' ', &actual)
        } else {
            row('-', &expected) + &row('+', &actual)
        }
    };
    let rows = || (0..expected.len().max(actual.len())).map(shown).collect::<String>();
    (expected != actual).then(|| printable(&format!("--- expected\n+++ actual\n{}", rows())))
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
            candidates.iter().map(|candidate| row_difference(candidate, &actual)).collect::<Option<Vec<_>>>()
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
