//! From the bytes of a file, as people save them, to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE};

/// The text of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded {
    /// The text, without a byte order mark.
    pub text: String,
    /// The name of the encoding, if it had to be guessed. The user should be told.
    pub guessed: Option<&'static str>,
}

/// Reads `bytes` by their byte order mark, else by the encoding named `label`, else as UTF-8, else
/// by a guess.
///
/// # Errors
///
/// Says in plain words why the bytes are not text in that encoding.
pub fn decode(bytes: &[u8], label: Option<&str>) -> Result<Decoded, String> {
    if let Some(kind) = foreign_format(bytes) {
        return Err(format!("it is {kind}, not plain text; save the program as plain text (UTF-8)"));
    }
    let named = label.map(|label| {
        let known =
            Encoding::for_label(label.replace('_', "-").as_bytes()).or_else(|| Encoding::for_label(label.as_bytes()));
        known.ok_or_else(|| {
            format!("`{label}` is no encoding that I know; try utf-8, utf-16, windows-1252, gbk or shift_jis")
        })
    });
    let (encoding, body, is_guess) = match (Encoding::for_bom(bytes), named.transpose()?) {
        (Some((encoding, mark)), _) => (encoding, &bytes[mark..], false),
        (None, Some(encoding)) => (encoding, bytes, false),
        (None, None) => match unmarked_utf16(bytes) {
            Some(encoding) => (encoding, bytes, true),
            None if str::from_utf8(bytes).is_ok() => (UTF_8, bytes, false),
            None => (guess(bytes), bytes, true),
        },
    };
    match encoding.decode_without_bom_handling_and_without_replacement(body) {
        Some(text) if text.trim_end_matches('\0').contains('\0') => Err("it holds binary data, not plain text".into()),
        Some(text) => {
            Ok(Decoded { text: text.trim_end_matches('\0').to_owned(), guessed: is_guess.then(|| encoding.name()) })
        }
        None => {
            Err(format!("it is not valid {}; save it as UTF-8, or name its encoding with --encoding", encoding.name()))
        }
    }
}

fn foreign_format(bytes: &[u8]) -> Option<&'static str> {
    let formats: [(&[u8], &str); 7] = [
        (b"{\\rtf", "a rich text (RTF) document"),
        (b"PK\x03\x04", "a zip archive or an office document"),
        (b"\xD0\xCF\x11\xE0", "an office document"),
        (b"%PDF-", "a PDF document"),
        (b"\x89PNG", "a picture"),
        (b"\xFF\xFE\0\0", "UTF-32"),
        (b"\0\0\xFE\xFF", "UTF-32"),
    ];
    formats.iter().find(|(magic, _)| bytes.starts_with(magic)).map(|&(_, kind)| kind)
}

/// Programs are mostly ASCII, so in UTF-16 every other byte is mostly zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(4096)];
    let mostly_zero = |from| sample.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count() * 4 > sample.len();
    match (mostly_zero(0), mostly_zero(1)) {
        (true, false) => Some(UTF_16BE),
        (false, true) => Some(UTF_16LE),
        _ => None,
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(None, Utf8Detection::Deny);
    // The detector needs more than a short comment. Accented letters seldom come in even runs,
    // while common Chinese characters always do, and start with a byte from B0 to D7.
    let mut runs = bytes.split(u8::is_ascii).filter(|run| !run.is_empty()).peekable();
    let chinese = |run: &[u8]| {
        run.len().is_multiple_of(2)
            && run.chunks(2).all(|pair| matches!(pair, [0xA1..=0xA3 | 0xB0..=0xD7, 0xA1..=0xFE]))
    };
    let is_short = bytes.iter().filter(|byte| !byte.is_ascii()).count() < 40;
    if is_short && runs.all(chinese) { GBK } else { guess }
}
