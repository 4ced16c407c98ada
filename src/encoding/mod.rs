//! From the bytes of a file, as people save them, to text, and back.
//!
//! UTF-8 and UTF-16 are always read. Every other encoding needs the feature `encodings`, whose tables are large.

#[cfg_attr(not(feature = "encodings"), path = "without_legacy.rs")]
mod legacy;
mod unicode;

#[cfg(feature = "encodings")]
pub use legacy::InputDecoder;

use crate::message::{EncodingMessage, Message};
use crate::syntax::Dialect;
use legacy::Legacy;
use unicode::Unicode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    Unicode(Unicode),
    Legacy(Legacy),
}

impl Encoding {
    fn named(label: &str) -> Result<Self, Message> {
        Unicode::named(label).map_or_else(|| Legacy::named(label).map(Self::Legacy), |known| Ok(Self::Unicode(known)))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Unicode(unicode) => unicode.name(),
            Self::Legacy(legacy) => legacy.name(),
        }
    }
}

/// The text of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded {
    /// The text, without a byte order mark.
    pub text: String,
    /// The name of the encoding, if it had to be guessed. The user should be told.
    pub guessed: Option<&'static str>,
    encoding: Encoding,
    has_mark: bool,
}

impl Decoded {
    /// Another text as this one was saved: in its encoding, and with its byte order mark.
    /// `None` if the encoding lacks a character.
    pub fn encode(&self, text: &str) -> Option<Vec<u8>> {
        self.encode_part(&format!("{}{text}", if self.has_mark { "\u{FEFF}" } else { "" }))
    }

    /// Like [`encode`](Self::encode), for text that does not start the file and so has no byte order mark.
    pub(crate) fn encode_part(&self, text: &str) -> Option<Vec<u8>> {
        match self.encoding {
            Encoding::Unicode(unicode) => Some(unicode.encode(text)),
            Encoding::Legacy(legacy) => legacy.encode(text),
        }
    }

    pub(crate) fn encoding_name(&self) -> &'static str {
        self.encoding.name()
    }
}

/// Reads `bytes` by their byte order mark, else in the encoding named `label`, else as UTF-8, else by a guess.
///
/// The user's `locale`, such as `zh-CN` or `zh_CN.GBK`, guides the guess: a few letters in an old encoding cannot be
/// told apart without it. Any encoding but UTF-8 and UTF-16 needs the feature `encodings`.
///
/// # Errors
///
/// Why the bytes are not text, and how to save them so that they are.
pub fn decode(bytes: &[u8], label: Option<&str>, locale: Option<&str>) -> Result<Decoded, Message> {
    if let Some(reason) = other_format(bytes) {
        return Err(reason.into());
    }
    let of_locale = locale.and_then(|locale| Unicode::named(locale.split_once('.')?.1));
    let utf16_of_locale = of_locale.filter(|&unicode| unicode != Unicode::Utf8).map(Encoding::Unicode);
    let named = label.map(Encoding::named).transpose()?.or(utf16_of_locale);
    let is_utf8 = str::from_utf8(bytes).is_ok();
    let (encoding, rest, is_guess) = match (Unicode::strip_mark(bytes), named) {
        (Some((unicode, rest)), _) => (Encoding::Unicode(unicode), rest, false),
        // The name of UTF-16 is often given for one file among ordinary ones. Any blank or line end in it has a NUL.
        (None, Some(Encoding::Unicode(_))) if is_utf8 && !bytes.contains(&0) => {
            (Encoding::Unicode(Unicode::Utf8), bytes, false)
        }
        (None, Some(named)) => (named, bytes, false),
        (None, None) => {
            unicode::refuse_unmarked_utf16(bytes)?;
            match is_utf8 {
                true => (Encoding::Unicode(Unicode::Utf8), bytes, false),
                false => (Encoding::Legacy(Legacy::guess(bytes, locale)?), bytes, true),
            }
        }
    };
    let text = match encoding {
        Encoding::Unicode(unicode) => unicode.decode(rest),
        Encoding::Legacy(legacy) => legacy.decode(rest),
    };
    let mut text = text.ok_or(EncodingMessage::InvalidText { encoding: encoding.name() })?;
    text.truncate(text.trim_end_matches('\0').len());
    // Workspaces of format 1 hold a word's NUL as it is.
    if text.contains('\0') && Dialect::of_workspace(&text).is_none() {
        return Err(EncodingMessage::BinaryFile.into());
    }
    Ok(Decoded { text, guessed: is_guess.then(|| encoding.name()), encoding, has_mark: rest.len() < bytes.len() })
}

pub fn is_name_of_utf8(label: &str) -> bool {
    Unicode::named(label) == Some(Unicode::Utf8)
}

/// Knows by their first bytes the kinds of file that people mistake for plain text.
fn other_format(bytes: &[u8]) -> Option<EncodingMessage> {
    let formats: [(&[u8], EncodingMessage); 7] = [
        (b"{\\rtf", EncodingMessage::RichTextFile),
        (b"PK\x03\x04", EncodingMessage::ZipFile),
        (b"\xD0\xCF\x11\xE0", EncodingMessage::OfficeFile),
        (b"%PDF-", EncodingMessage::PdfFile),
        (b"\x89PNG", EncodingMessage::PictureFile),
        (b"\xFF\xFE\0\0", EncodingMessage::Utf32File),
        (b"\0\0\xFE\xFF", EncodingMessage::Utf32File),
    ];
    formats.into_iter().find(|(magic, _)| bytes.starts_with(magic)).map(|(_, reason)| reason)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "print [海龟 🐢]\n";

    #[test]
    fn marked_unicode_is_read_and_written_back() {
        for unicode in [Unicode::Utf8, Unicode::Utf16Le, Unicode::Utf16Be] {
            let bytes = unicode.encode(&format!("\u{FEFF}{TEXT}"));
            let decoded = decode(&bytes, None, None).unwrap();
            assert_eq!((&*decoded.text, decoded.guessed, decoded.encode(TEXT)), (TEXT, None, Some(bytes)));
        }
    }

    #[test]
    fn utf16_without_a_mark_is_read_only_by_its_name() {
        for unicode in [Unicode::Utf16Le, Unicode::Utf16Be] {
            let (bytes, name) = (unicode.encode(TEXT), unicode.name());
            let refusal = decode(&bytes, None, None).unwrap_err();
            assert!(refusal.to_string().contains(&format!("{name} without a byte order mark; save it as UTF-8")));
            assert!(refusal.in_language(crate::Language::of_locale("zh")).contains("字节顺序标记"));
            assert_eq!(decode(&bytes, Some(name), None).unwrap().text, TEXT);
            let locale = format!("C.{name}");
            for text in [TEXT, "海龟", "Иванов 5\n", "7"] {
                let decoded = decode(&unicode.encode(text), None, Some(&locale)).unwrap();
                assert_eq!((&*decoded.text, decoded.encode(text)), (text, Some(unicode.encode(text))));
            }
        }
    }

    #[test]
    fn binary_data_is_not_taken_for_utf16() {
        for bytes in [&b"\0"[..], b"ab\0", b"forward 10\n\0", b"\x01\0\x02\0\x03\0\x04\0"] {
            assert_eq!(unicode::refuse_unmarked_utf16(bytes), Ok(()));
        }
    }

    #[test]
    fn broken_utf16_is_refused() {
        for bytes in [&b"\xFF\xFEa\0b"[..], b"\xFF\xFE\x3D\xD8a\0"] {
            assert_eq!(decode(bytes, None, None).unwrap_err().code(), "invalid-text");
        }
    }

    #[test]
    fn an_old_encoding_needs_the_feature() {
        let wanted = if cfg!(feature = "encodings") { Ok("海龟".into()) } else { Err("encodings-feature-missing") };
        for label in [Some("gbk"), None] {
            let decoded = decode(b"\xBA\xA3\xB9\xEA", label, Some("zh_CN.GBK"));
            assert_eq!(decoded.map(|decoded| decoded.text).map_err(|reason| reason.code()), wanted);
        }
    }
}
