//! UTF-8 and UTF-16, which need no tables.

use crate::message::{EncodingMessage, Message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unicode {
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Unicode {
    /// Knows the Encoding Standard's labels, and those of Windows, Python and Java.
    pub fn named(label: &str) -> Option<Self> {
        Some(match without_code_page(&label.trim().to_ascii_lowercase().replace(['-', '_'], "")) {
            "utf8" | "utf8sig" | "65001" | "unicode11utf8" | "unicode20utf8" | "xunicode20utf8" => Self::Utf8,
            "utf16" | "utf16le" | "1200" | "ucs2" | "iso10646ucs2" => Self::Utf16Le,
            "unicode" | "csunicode" | "unicodefeff" => Self::Utf16Le,
            "utf16be" | "1201" | "unicodefffe" => Self::Utf16Be,
            _ => return None,
        })
    }

    /// The encoding that a byte order mark names, and the bytes after that mark.
    pub fn strip_mark(bytes: &[u8]) -> Option<(Self, &[u8])> {
        match bytes {
            [0xEF, 0xBB, 0xBF, rest @ ..] => Some((Self::Utf8, rest)),
            [0xFF, 0xFE, rest @ ..] => Some((Self::Utf16Le, rest)),
            [0xFE, 0xFF, rest @ ..] => Some((Self::Utf16Be, rest)),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        ["UTF-8", "UTF-16LE", "UTF-16BE"][self as usize]
    }

    /// `None` if the bytes are not valid.
    pub fn decode(self, bytes: &[u8]) -> Option<String> {
        let unit = match self {
            Self::Utf8 => return str::from_utf8(bytes).ok().map(Into::into),
            Self::Utf16Le => u16::from_le_bytes,
            Self::Utf16Be => u16::from_be_bytes,
        };
        let (pairs, []) = bytes.as_chunks() else { return None };
        char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).collect()
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// The number in a Windows code page's name such as `cp936`, and any other name as it is.
pub fn without_code_page(name: &str) -> &str {
    ["cp", "ms", "windows"].into_iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name)
}

/// UTF-16 without its byte order mark would otherwise be refused as binary data, which does not say how to mend it.
/// In UTF-16 a Latin character has a zero on one side. Programs are mostly such characters, and other text has a few:
/// blanks, digits and line ends.
pub fn refuse_unmarked_utf16(bytes: &[u8]) -> Result<(), Message> {
    let is_text = |byte: u8| !char::from(byte).is_control() || byte.is_ascii_whitespace();
    // Text with a NUL at its end. Up to four Chinese characters and a line end may well look the same.
    if let [text @ .., 0] = bytes
        && text.len() >= 10
        && str::from_utf8(text).is_ok_and(|text| text.chars().all(|c| !c.is_control() || c.is_whitespace()))
    {
        return Ok(());
    }
    let (pairs, _) = bytes[..bytes.len().min(4096)].as_chunks::<2>();
    let evidence = |(unicode, zero): (Unicode, usize)| {
        let latin: Vec<_> = pairs.iter().filter(|pair| pair[zero] == 0).map(|pair| pair[1 - zero]).collect();
        let count = latin.iter().filter(|&&byte| is_text(byte)).count();
        let is_likely = 2 * count > pairs.len() || count > 0 && count == latin.len() && unicode.decode(bytes).is_some();
        is_likely.then(|| (latin.contains(&b'\n'), count, unicode.name()))
    };
    match [(Unicode::Utf16Be, 0), (Unicode::Utf16Le, 1)].into_iter().filter_map(evidence).max() {
        Some((.., encoding)) => Err(EncodingMessage::UnmarkedUtf16 { encoding }.into()),
        None => Ok(()),
    }
}
