//! The names that Moodle and Canvas give to a student's files when a teacher downloads a class.

/// A name of theirs, taken apart.
#[derive(Debug, PartialEq)]
pub struct Download<'a> {
    /// The student's name and number.
    pub student: &'a str,
    /// The name that the student gave the file. It is empty for Moodle's folders.
    pub own_name: String,
    /// Other people's names can look like Canvas's, but not like Moodle's.
    pub is_certain: bool,
}

impl<'a> Download<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        Self::of_moodle(name).or_else(|| Self::of_canvas(name))
    }

    /// `Ann Lee_123_assignsubmission_file_`, with the file's own name after it if there are no folders.
    fn of_moodle(name: &'a str) -> Option<Self> {
        let (student, rest) = name.split_once("_assignsubmission_")?;
        let own_name = rest.split_once('_').map_or("", |(_, own_name)| own_name).into();
        Some(Self { student, own_name, is_certain: true })
    }

    /// `leeann_123_4567_star.lg` or `leeann_123_text.html`. Late work has `_LATE` after the name.
    fn of_canvas(name: &'a str) -> Option<Self> {
        let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit()) && !text.is_empty();
        let after_id = |text: &'a str| text.split_once('_').filter(|(id, _)| id.len() >= 3 && is_number(id));
        let (_, rest) =
            name.split_once('_').filter(|(user, _)| user.chars().all(|c| c.is_alphabetic() && !c.is_uppercase()))?;
        let (_, rest) = after_id(rest.strip_prefix("LATE_").unwrap_or(rest))?;
        let own_name = if ["text.html", "link.html"].contains(&rest) { rest } else { after_id(rest)?.1 };
        // A file that is handed in again becomes `lib-1.lg`, though `load` still asks for `lib.lg`.
        let first_name = own_name.rsplit_once('.').and_then(|(stem, extension)| {
            stem.rsplit_once('-').filter(|(_, count)| is_number(count)).map(|(stem, _)| format!("{stem}.{extension}"))
        });
        let student = &name[..name.len() - rest.len() - 1];
        Some(Self { student, own_name: first_name.unwrap_or_else(|| own_name.into()), is_certain: false })
    }
}
