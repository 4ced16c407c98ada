//! Decodes and compares the names of handed-in files, whichever system wrote them.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::printable;
use crate::encoding;
use crate::grading::GradingOptions;

/// Decodes the names of one folder or zip. One name is too short to show its encoding, so it is guessed from them all.
/// `in_code_page` gives a name as the code page of Western zips has it.
pub fn decode(
    names: &[&[u8]],
    options: &GradingOptions,
    in_code_page: impl Fn(usize) -> Option<String>,
) -> Vec<String> {
    let legacy: Vec<_> = names.iter().copied().filter(|name| str::from_utf8(name).is_err()).collect();
    let (sample, label) = (legacy.join(&b'\n'), options.encoding.as_deref());
    let locale = options.locale.clone().unwrap_or_default();
    let has_own_script = ["zh", "ja", "ko"].iter().any(|language| locale.starts_with(language));
    let is_western = label.is_none() && has_lone_accents(&sample);
    let guess = || match !has_own_script && is_common_chinese(&sample) {
        true => Some("gbk"),
        false => encoding::decode(&sample, None, Some(&locale)).ok()?.guessed,
    };
    let label = label.or_else(guess).filter(|_| !legacy.is_empty());
    let text = |(index, &name): (usize, &&[u8])| {
        let by_label = || Some(encoding::decode(name, Some(label?), None).ok()?.text);
        let text = match str::from_utf8(name) {
            Ok(text) => is_accidental_utf8(text).then(by_label).flatten().unwrap_or_else(|| text.into()),
            Err(_) => (is_western.then(|| in_code_page(index)).flatten())
                .or_else(by_label)
                .unwrap_or_else(|| name.escape_ascii().to_string().replace("\\x", "%")),
        };
        // macOS stores an accent apart from its letter.
        text.nfc().collect()
    };
    names.iter().enumerate().map(text).collect()
}

/// Whether most bytes beyond ASCII stand alone, as accented letters do.
fn has_lone_accents(bytes: &[u8]) -> bool {
    let runs = || bytes.split(u8::is_ascii).map(<[u8]>::len);
    3 * runs().filter(|&length| length == 1).count() > runs().sum()
}

/// Whether nearly all bytes beyond ASCII pair up as characters of GB 2312, which the detector may take for Korean.
fn is_common_chinese(bytes: &[u8]) -> bool {
    let pairs = || bytes.split(u8::is_ascii).flat_map(|run| run.chunks(2));
    let common = pairs().filter(|pair| matches!(pair, [0xA1..=0xA3 | 0xB0..=0xF7, 0xA1..=0xFE])).count();
    4 * common >= 3 * pairs().count() && encoding::decode(bytes, Some("gbk"), None).is_ok()
}

/// Some names in GBK, such as 郑伟, are also valid UTF-8, for letters between Latin and the scripts of Asia.
fn is_accidental_utf8(text: &str) -> bool {
    text.chars().max().is_some_and(|highest| ('\u{370}'..'\u{800}').contains(&highest))
}

/// A name's extension, in lower case and without its dot.
pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

/// A name up to its first dot, in lower case.
pub fn stem(name: &str) -> String {
    name.split('.').next().unwrap_or_default().to_lowercase()
}

/// Whether a name says only that this is a draft, a note or a picture, as `old`, `v2.lg` and `my notes.txt` do.
pub fn is_draft_or_note(name: &str) -> bool {
    const WORDS: &str = "my v version old older draft drafts backup backups bak copy try attempt \
        readme note notes report essay doc docs pic pics picture pictures img image images shot screenshot screenshots \
        旧 旧版 旧版本 草稿 备份 副本 说明 笔记 报告 实验报告 文档 图片 截图";
    let stem = stem(name);
    let mut words = stem.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).peekable();
    // A longer number may be a student's.
    let has_long_number = stem.split(|c: char| !c.is_ascii_digit()).any(|number| number.len() > 2);
    // `my` alone, like `notes.ann.docx`, may be a student's name.
    let has_more_parts = name.matches('.').count() > 1;
    let is_listed = |word| WORDS.split(' ').any(|listed| listed == word);
    stem != "my" && !has_more_parts && !has_long_number && words.peek().is_some() && words.all(is_listed)
}

/// The form in which two spellings of one name are equal, as they are on a student's own computer.
pub fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// Numbers each name that would look like an earlier one.
pub fn make_distinct<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut seen = HashSet::new();
    for name in names {
        let plain = name.clone();
        for number in 2.. {
            if seen.insert(printable(name)) {
                break;
            }
            *name = format!("{plain} ({number})");
        }
    }
}
