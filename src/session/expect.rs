//! Comparing a floor or a text with what a test expects.

use similar::TextDiff;

use crate::diagnostic::printable;
use crate::drawing::Floor;

/// The lines that differ, marked `-` where expected and `+` where found, or `None` if none does.
/// Blanks at the ends of lines and of the text do not count.
pub fn difference(expected: &str, actual: &str) -> Option<String> {
    let trimmed =
        |text: &str| text.trim_end().lines().map(|line| line.trim_end().to_owned() + "\n").collect::<String>();
    let (expected, actual) = (trimmed(expected), trimmed(actual));
    (expected != actual).then(|| {
        let diff = TextDiff::from_lines(&expected, &actual);
        printable(&diff.unified_diff().context_radius(20).header("expected", "actual").to_string())
    })
}

impl Floor {
    /// Checks the floor against a picture of its top left part. All else must be blank.
    ///
    /// If the picture starts with a line end, that and the indentation of its closing line are
    /// dropped, so that it can be indented with the test.
    ///
    /// # Panics
    ///
    /// With the difference, if there is one.
    #[track_caller]
    pub fn assert_picture(&self, picture: &str) {
        let picture = match picture.strip_prefix('\n').and_then(|lines| lines.rsplit_once('\n')) {
            Some((lines, margin)) if margin.trim().is_empty() => {
                lines.lines().map(|line| line.strip_prefix(margin).unwrap_or(line)).collect::<Vec<_>>().join("\n")
            }
            _ => picture.strip_prefix('\n').unwrap_or(picture).to_owned(),
        };
        if let Some(difference) = difference(&picture, &self.to_string()) {
            panic!("the floor is not as expected:\n{difference}");
        }
    }
}
