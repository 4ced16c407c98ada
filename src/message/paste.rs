//! Text as people paste it: listings of opcodes, and what is not Logo.

use super::declare::messages;

messages! {
    pub enum PasteMessage {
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
