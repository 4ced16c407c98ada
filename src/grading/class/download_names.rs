//! Takes apart the names that Moodle and Canvas give to a student's files.

/// The names that a student may have given a file, the likeliest first.
pub fn own_names(name: &str) -> impl Iterator<Item = String> {
    let download = Download::parse(name);
    let own = download.as_ref().map_or(name, |download| download.own_name);
    [own.to_owned()].into_iter().chain(download.and_then(|download| download.upload.and(without_count(own))))
}

/// The name without the count that Canvas adds to a second upload.
pub fn without_count(name: &str) -> Option<String> {
    let (stem, extension) = name.rsplit_once('.')?;
    let (stem, _) = stem.rsplit_once('-').filter(|(_, count)| is_number(count) && count.len() <= 2)?;
    Some(format!("{stem}.{extension}"))
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit()) && !text.is_empty()
}

/// A name of Moodle's or Canvas's, taken apart.
pub struct Download<'a> {
    /// The student's name and number.
    pub student: &'a str,
    /// The name that the student gave the file. It is empty for Moodle's folders.
    pub own_name: &'a str,
    /// Canvas's number for the file, which is higher for a later one. Moodle has none.
    pub upload: Option<u64>,
}

impl<'a> Download<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        Self::of_moodle(name).or_else(|| Self::of_canvas(name))
    }

    /// `Ann Lee_123_assignsubmission_file_`, with the file's own name after it if there are no folders.
    fn of_moodle(name: &'a str) -> Option<Self> {
        let (student, rest) = name.split_once("_assignsubmission_")?;
        let own_name = rest.split_once('_').map_or("", |(_, own_name)| own_name);
        Some(Self { student, own_name, upload: None })
    }

    /// `leeann_123_4567_star.lg` or `leeann_123_text.html`. Late work has `_LATE` after the name.
    fn of_canvas(name: &'a str) -> Option<Self> {
        let after_id = |text: &'a str| text.split_once('_').filter(|(id, _)| id.len() >= 3 && is_number(id));
        let (_, rest) = name
            .split_once('_')
            .filter(|(user, _)| user.chars().all(|c| c == '-' || c.is_alphabetic() && !c.is_uppercase()))?;
        let (_, rest) = after_id(rest.strip_prefix("LATE_").unwrap_or(rest))?;
        let (upload, own_name) = if ["text.html", "link.html"].contains(&rest) { ("0", rest) } else { after_id(rest)? };
        let student = &name[..name.len() - rest.len() - 1];
        Some(Self { student, own_name, upload: Some(upload.parse().ok()?) })
    }
}
