//! What a built-in needs, said of an input of the wrong kind.

use super::entry::messages;

messages! {
    #[derive(Copy)]
    pub enum Needs {
        "needs-number" => Number,
        "needs-whole-number" => WholeNumber,
        "needs-count" => Count,
        "needs-positive-number" => PositiveNumber,
        "needs-non-negative-number" => NonNegativeNumber,
        "needs-sine-or-cosine" => SineOrCosine,
        "needs-angle-with-tangent" => AngleWithTangent,
        "needs-number-format" => NumberFormat,
        "needs-truth" => Truth,
        "needs-word" => Word,
        "needs-word-to-join" => WordToJoin,
        "needs-character" => Character,
        "needs-character-code" => CharacterCode,
        "needs-visible-character" => VisibleCharacter,
        "needs-list" => List,
        "needs-filled-list" => FilledList,
        "needs-list-or-word" => ListOrWord,
        "needs-filled-list-or-word" => FilledListOrWord,
        "needs-list-to-extend" => ListToExtend,
        "needs-array" => Array,
        "needs-indexes" => Indexes,
        "needs-sizes" => Sizes,
        "needs-smaller-origin" => SmallerOrigin,
        "needs-value-without-array" => ValueWithoutArray,
        "needs-name" => Name,
        "needs-names" => Names,
        "needs-procedure" => Procedure,
        "needs-defined-procedure" => DefinedProcedure,
        "needs-list-variable" => ListVariable,
        "needs-filled-list-variable" => FilledListVariable,
        "needs-file-or-buffer" => FileOrBuffer,
        "needs-point" => Point,
        "needs-points" => Points,
        "needs-pen-width" => PenWidth,
        "needs-pen-state" => PenState,
        "needs-color" => Color,
        "needs-squares" => Squares,
        "needs-columns" => Columns,
        "needs-count-in-range" => CountInRange { low: usize, high: usize },
    }
}
