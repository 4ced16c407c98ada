//! Comparing a drawing or a text with what a test expects.

use std::fs;
use std::path::Path;

use super::snapshot;
use crate::compare::{Allowed, compare};
use crate::drawing::Drawing;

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
