//! Why the bytes of a file are not text.

use super::declare::messages;

messages! {
    pub enum EncodingMessage {
        "rich-text-file" => RichTextFile,
        "zip-file" => ZipFile,
        "office-file" => OfficeFile,
        "pdf-file" => PdfFile,
        "picture-file" => PictureFile,
        "utf32-file" => Utf32File,
        "binary-file" => BinaryFile,
        "invalid-text" => InvalidText { encoding: &'static str },
        "unknown-encoding" => UnknownEncoding { label: String },
        "unmarked-utf16" => UnmarkedUtf16 { encoding: &'static str },
        "encodings-feature-missing" => EncodingsFeatureMissing,
    }
}
