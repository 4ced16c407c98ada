//! Why an input cannot be used, and what to write in its place.

use super::Message;
use super::declare::messages;

messages! {
    pub enum Unusable {
        "division-by-zero" => DivisionByZero,
        "negative-power-of-zero" => NegativePowerOfZero,
        "fractional-power" => FractionalPower,
        "lost-digits" => LostDigits,
        "reversed-range" => ReversedRange,
        "name-too-long" => NameTooLong,
        "label-too-long" => LabelTooLong,
        "read-only-file" => ReadOnlyFile,
        "save-is-not-for-pictures" => SaveIsNotForPictures,
        "similar-color" => SimilarColor { typed: String, similar: String },
        "similar-option" => SimilarOption { typed: String, similar: String },
        "no-items" => NoItems { sequence: String },
        "item-range" => ItemRange { sequence: String, first: i64, last: i64 },
        "commas-in-list" => CommasInList { needs: Message },
        "variable-in-list" => VariableInList { needs: Message },
        "call-in-list" => CallInList { needs: Message },
        "goto-without-tag" => GotoWithoutTag,
    }
}
