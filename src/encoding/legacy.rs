//! The encodings from before Unicode, such as GBK and windows-1252: their names, the guess among them, and the decoder
//! of a stream that may be in any of them. Only this file uses `encoding_rs` and `chardetng`.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};

use super::unicode::{Unicode, refuse_unmarked_utf16, without_code_page};
use crate::message::{EncodingMessage, Message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Legacy(&'static Encoding);

impl Legacy {
    pub fn named(label: &str) -> Result<Self, Message> {
        find(label).map(Self).ok_or_else(|| EncodingMessage::UnknownEncoding { label: label.into() }.into())
    }

    /// It fails only in a build without the feature.
    pub fn guess(bytes: &[u8], locale: Option<&str>) -> Result<Self, Message> {
        Ok(Self(detect(bytes, true, locale)))
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// `None` if the bytes are not valid.
    pub fn decode(self, bytes: &[u8]) -> Option<String> {
        self.0.decode_without_bom_handling_and_without_replacement(bytes).map(Into::into)
    }

    /// `None` if the encoding lacks a character.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let (bytes, _, lacks_some) = self.0.encode(text);
        (!lacks_some).then(|| bytes.into())
    }
}

/// Decodes a script's input as it arrives. It needs the feature `encodings`.
///
/// The first bytes that are not plain ASCII settle the encoding: by their byte order mark, else as UTF-8, else by the
/// label, else by a guess.
#[derive(Debug)]
pub struct InputDecoder {
    named: Option<&'static Encoding>,
    locale: Option<String>,
    guessed: Option<&'static Encoding>,
    decoder: Option<Decoder>,
}

impl InputDecoder {
    /// `label` and `locale` are as for [`decode`](crate::decode). An unknown label is ignored.
    pub fn new(label: Option<&str>, locale: Option<&str>) -> Self {
        Self { named: label.and_then(find), locale: locale.map(Into::into), guessed: None, decoder: None }
    }

    /// The text of the next bytes. A character may be cut between two calls.
    ///
    /// # Errors
    ///
    /// The input looks like UTF-16, but has neither a byte order mark nor a label.
    pub fn push(&mut self, bytes: &[u8]) -> Result<String, Message> {
        if self.decoder.is_none() {
            self.decoder = self.settle(bytes)?.map(Encoding::new_decoder_with_bom_removal);
        }
        let mut text = String::with_capacity(3 * bytes.len() + 16);
        match &mut self.decoder {
            Some(decoder) => _ = decoder.decode_to_string(bytes, &mut text, false),
            None => text.extend(bytes.iter().copied().map(char::from)),
        }
        Ok(text)
    }

    /// The name of the encoding, once it has had to be guessed. The user should be told.
    pub fn guessed(&self) -> Option<&'static str> {
        self.guessed.map(Encoding::name)
    }

    /// The encoding, if these bytes decide it.
    fn settle(&mut self, bytes: &[u8]) -> Result<Option<&'static Encoding>, Message> {
        if let Some((marked, _)) = Encoding::for_bom(bytes) {
            return Ok(Some(marked));
        }
        if bytes.contains(&0) && self.named.is_some_and(|named| !named.is_ascii_compatible()) {
            return Ok(self.named);
        } else if let Err(refusal) = refuse_unmarked_utf16(bytes) {
            return self.named.map(Some).ok_or(refusal);
        }
        // Without a length, the error is only that the last character is cut short.
        let is_utf8 = str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none());
        Ok(match self.named {
            _ if bytes.is_ascii() => None,
            _ if is_utf8 => Some(UTF_8),
            Some(named) => Some(named),
            None => Some(*self.guessed.insert(detect(bytes, false, self.locale.as_deref()))),
        })
    }
}

fn find(label: &str) -> Option<&'static Encoding> {
    // The Encoding Standard knows a few labels, such as iso-2022-kr, only in order to refuse them.
    let standard = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    standard(&label.replace('_', "-")).or_else(|| standard(label)).or_else(|| standard(standard_label(label)?))
}

/// The Encoding Standard's label for a name that Windows, Python, Java or a locale uses.
fn standard_label(name: &str) -> Option<&'static str> {
    Some(match without_code_page(&name.to_ascii_lowercase().replace(['-', '_'], "")) {
        "936" | "euccn" => "gbk",
        "54936" => "gb18030",
        "950" => "big5",
        "932" => "shift_jis",
        "eucjp" => "euc-jp",
        "949" | "euckr" => "euc-kr",
        "874" => "windows-874",
        "latin1" => "latin1",
        _ => Unicode::named(name)?.name(),
    })
}

/// The encoding that the locale names, if the bytes are valid in it, and else the detector's choice.
/// `is_whole` says that no more bytes follow.
fn detect(bytes: &[u8], is_whole: bool, locale: Option<&str>) -> &'static Encoding {
    let locale = locale.unwrap_or_default().split('@').next().unwrap_or_default();
    let (locale, codeset) = locale.split_once('.').unwrap_or((locale, ""));
    if let Some(encoding) = find(codeset).filter(|&encoding| Legacy(encoding).decode(bytes).is_some()) {
        return encoding;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector reads some 4 MB a second, and a quarter of a megabyte is ample evidence.
    let sample = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0) + (256 << 10);
    detector.feed(&bytes[..bytes.len().min(sample)], is_whole && bytes.len() <= sample);
    detector.guess(domain(locale).as_deref().map(str::as_bytes), Utf8Detection::Deny)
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
