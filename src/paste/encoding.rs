//! From the bytes of a file, as people save them, to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::message::PasteMessage;
use crate::syntax::Dialect;

/// The text of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded {
    /// The text, without a byte order mark.
    pub text: String,
    /// The name of the encoding, if it had to be guessed. The user should be told.
    pub guessed: Option<&'static str>,
    encoding: &'static Encoding,
    has_mark: bool,
}

impl Decoded {
    /// Another text as this one was saved: in its encoding, and with its byte order mark.
    /// `None` if the encoding lacks a character.
    pub fn encode(&self, text: &str) -> Option<Vec<u8>> {
        self.encode_part(&format!("{}{text}", if self.has_mark { "\u{FEFF}" } else { "" }))
    }

    pub(crate) fn encoding_name(&self) -> &'static str {
        self.encoding.name()
    }

    /// The same for text that does not start the file, and so has no mark.
    pub(crate) fn encode_part(&self, text: &str) -> Option<Vec<u8>> {
        // The Encoding Standard only reads UTF-16.
        if self.encoding == UTF_16LE || self.encoding == UTF_16BE {
            return Some(
                text.encode_utf16()
                    .flat_map(if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes })
                    .collect(),
            );
        }
        let (bytes, _, lacks_some) = self.encoding.encode(text);
        (!lacks_some).then(|| bytes.into())
    }
}

/// Reads `bytes` by their byte order mark, else by the encoding named `label`, else as UTF-8, else
/// by a guess.
///
/// # Errors
///
/// Says in plain words why the bytes are not text in that encoding.
pub fn decode(bytes: &[u8], label: Option<&str>) -> Result<Decoded, String> {
    decode_in_locale(bytes, label, None)
}

/// Like [`decode`], with the user's locale, such as `zh-CN` or `zh_CN.GBK`, to guide the guess. A few letters in
/// an old encoding cannot be told apart without it.
///
/// # Errors
///
/// As for [`decode`].
pub fn decode_in_locale(bytes: &[u8], label: Option<&str>, locale: Option<&str>) -> Result<Decoded, String> {
    decode_text(bytes, label, locale).map_err(|reason| reason.to_string())
}

/// [`decode_in_locale`], with its error not yet worded.
pub fn decode_text(bytes: &[u8], label: Option<&str>, locale: Option<&str>) -> Result<Decoded, PasteMessage> {
    if let Some(reason) = foreign_format(bytes) {
        return Err(reason);
    }
    let (encoding, mark, is_guess) = match (Encoding::for_bom(bytes), label.map(named).transpose()?) {
        (Some((encoding, mark)), _) => (encoding, mark, false),
        (None, Some(encoding)) => (encoding, 0, false),
        (None, None) => match unmarked_utf16(bytes) {
            Some(encoding) => (encoding, 0, true),
            None if str::from_utf8(bytes).is_ok() => (UTF_8, 0, false),
            None => (guess(bytes, true, locale), 0, true),
        },
    };
    let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]) else {
        return Err(PasteMessage::InvalidText { encoding: encoding.name() });
    };
    let text = text.trim_end_matches('\0');
    // Workspaces of format 1 hold a word's NUL as it is.
    if text.contains('\0') && Dialect::of_workspace(text).is_none() {
        return Err(PasteMessage::BinaryFile);
    }
    Ok(Decoded { text: text.to_owned(), guessed: is_guess.then(|| encoding.name()), encoding, has_mark: mark > 0 })
}

/// Decodes a script's input as it arrives. The first bytes that are not ASCII settle the encoding:
/// by their byte order mark, else as UTF-8, else by the label, else by a guess.
#[derive(Debug)]
pub struct InputDecoder {
    named: Option<&'static Encoding>,
    locale: Option<String>,
    decoder: Option<Decoder>,
}

impl InputDecoder {
    /// `label` and `locale` are as for [`decode_in_locale`]. An unknown label is ignored.
    pub fn new(label: Option<&str>, locale: Option<&str>) -> Self {
        Self { named: label.and_then(|label| named(label).ok()), locale: locale.map(Into::into), decoder: None }
    }

    /// The text of the next bytes. A character may be cut between two calls.
    pub fn push(&mut self, bytes: &[u8]) -> Decoded {
        let mut guessed = None;
        if self.decoder.is_none() && (!bytes.is_ascii() || unmarked_utf16(bytes).is_some()) {
            let is_utf8 = str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none());
            let encoding = match (Encoding::for_bom(bytes), unmarked_utf16(bytes), self.named) {
                (Some((encoding, _)), ..) => encoding,
                (None, None, _) if is_utf8 => UTF_8,
                (None, _, Some(named)) => named,
                (None, utf16, None) => {
                    *guessed.insert(utf16.unwrap_or_else(|| guess(bytes, false, self.locale.as_deref())))
                }
            };
            self.decoder = Some(encoding.new_decoder_with_bom_removal());
        }
        let mut text = String::with_capacity(3 * bytes.len() + 16);
        match &mut self.decoder {
            Some(decoder) => _ = decoder.decode_to_string(bytes, &mut text, false),
            None => text.extend(bytes.iter().copied().map(char::from)),
        }
        Decoded {
            text,
            guessed: guessed.map(Encoding::name),
            encoding: self.decoder.as_ref().map_or(UTF_8, Decoder::encoding),
            has_mark: false,
        }
    }
}

fn named(label: &str) -> Result<&'static Encoding, PasteMessage> {
    // The Encoding Standard knows a few labels, such as iso-2022-kr, only in order to refuse them.
    let find = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    find(&label.replace('_', "-"))
        .or_else(|| find(label))
        .or_else(|| find(standard_label(&label.to_ascii_lowercase().replace(['-', '_'], ""))?))
        .ok_or_else(|| PasteMessage::UnknownEncoding { label: label.into() })
}

/// The Encoding Standard's label for a name that Windows, Python, Java or a locale uses, given without its hyphens.
fn standard_label(name: &str) -> Option<&'static str> {
    let page = ["cp", "ms", "windows"].into_iter().find_map(|prefix| name.strip_prefix(prefix));
    Some(match page.unwrap_or(name) {
        "936" | "euccn" => "gbk",
        "54936" => "gb18030",
        "950" => "big5",
        "932" => "shift_jis",
        "eucjp" => "euc-jp",
        "949" | "euckr" => "euc-kr",
        "874" => "windows-874",
        "1200" | "utf16" | "utf16le" => "utf-16le",
        "1201" | "utf16be" => "utf-16be",
        "65001" | "utf8sig" => "utf-8",
        "latin1" => "latin1",
        _ => return None,
    })
}

fn foreign_format(bytes: &[u8]) -> Option<PasteMessage> {
    let formats: [(&[u8], PasteMessage); 7] = [
        (b"{\\rtf", PasteMessage::RichTextFile),
        (b"PK\x03\x04", PasteMessage::ZipFile),
        (b"\xD0\xCF\x11\xE0", PasteMessage::OfficeFile),
        (b"%PDF-", PasteMessage::PdfFile),
        (b"\x89PNG", PasteMessage::PictureFile),
        (b"\xFF\xFE\0\0", PasteMessage::Utf32File),
        (b"\0\0\xFE\xFF", PasteMessage::Utf32File),
    ];
    formats.into_iter().find(|(magic, _)| bytes.starts_with(magic)).map(|(_, reason)| reason)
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

/// The detector takes its hint as a country's Internet domain, which is nearly always the locale's region.
fn domain(locale: &str) -> Option<String> {
    let locale = locale.to_ascii_lowercase();
    let (language, rest) = locale.split_once(['-', '_']).unwrap_or((&locale, ""));
    let has = |script| rest.split(['-', '_']).any(|part| part == script);
    let region = rest.split(['-', '_']).find(|part| part.len() == 2 && part.bytes().all(|b| b.is_ascii_alphabetic()));
    let domain = match language {
        "zh" if has("hant") => "tw",
        "zh" if has("hans") || !matches!(region, Some("tw" | "hk" | "mo")) => "cn",
        "ja" => "jp",
        "ko" => "kr",
        _ => region?,
    };
    Some(domain.into())
}

/// The encoding that the locale names, if the bytes are valid in it, and else the detector's choice.
fn guess(bytes: &[u8], is_whole: bool, locale: Option<&str>) -> &'static Encoding {
    let locale = locale.unwrap_or_default().split('@').next().unwrap_or_default();
    let (locale, codeset) = locale.split_once('.').unwrap_or((locale, ""));
    let is_valid =
        |encoding: &&'static Encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes).is_some();
    if let Some(encoding) = named(codeset).ok().filter(is_valid) {
        return encoding;
    }
    let domain = domain(locale);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // It reads some 4 MB a second, and has made up its mind long before this.
    let sample = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0) + (256 << 10);
    detector.feed(&bytes[..bytes.len().min(sample)], is_whole && bytes.len() <= sample);
    detector.guess(domain.as_deref().map(str::as_bytes), Utf8Detection::Deny)
}
