//! Text as people save and paste it: encodings, listings of opcodes, and what is not Logo.

use super::declare::messages;

messages! {
    pub enum PasteMessage {
        "rich-text-file" => RichTextFile,
        "zip-file" => ZipFile,
        "office-file" => OfficeFile,
        "pdf-file" => PdfFile,
        "picture-file" => PictureFile,
        "utf32-file" => Utf32File,
        "binary-file" => BinaryFile,
        "invalid-text" => InvalidText { encoding: &'static str },
        "unknown-encoding" => UnknownEncoding { label: String },
        "numbers-in-comment" => NumbersInComment { mark: String },
        "how-to-divide" => HowToDivide,
        "separate-opcodes" => SeparateOpcodes,
        "kturtle-file" => KturtleFile,
        "kturtle-in-logo" => KturtleInLogo,
        "color-codes" => ColorCodes,
        "copy-plain-text" => CopyPlainText,
        "pair-without-distance" => PairWithoutDistance,
        "write-pair" => WritePair,
        "text-after-nine" => TextAfterNine,
        "remove-nine" => RemoveNine,
    }
}
