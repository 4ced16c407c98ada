//! Mistakes in the shape of a script: its brackets, expressions, opcodes and definitions.

use super::declare::messages;

messages! {
    pub enum SyntaxMessage {
        "mixed-brackets" => MixedBrackets,
        "unclosed-bracket" => UnclosedBracket { open: &'static str },
        "bracket-in-comment" => BracketInComment { close: &'static str },
        "close-before-end" => CloseBeforeEnd { close: &'static str },
        "close-before-program-ends" => CloseBeforeProgramEnds { close: &'static str },
        "stray-bracket" => StrayBracket { close: String },
        "remove-bracket" => RemoveBracket,
        "mismatched-bracket" => MismatchedBracket { close: String, open: String, line: usize, column: usize },
        "unclosed-bar" => UnclosedBar,
        "how-bars-work" => HowBarsWork,

        "missing-expression" => MissingExpression,
        "missing-expression-after" => MissingExpressionAfter,
        "stray-parenthesis" => StrayParenthesis,
        "remove-parenthesis" => RemoveParenthesis,
        "unclosed-parenthesis" => UnclosedParenthesis,
        "close-parenthesis" => CloseParenthesis,
        "empty-parentheses" => EmptyParentheses,
        "too-much-in-parentheses" => TooMuchInParentheses,
        "one-value-in-parentheses" => OneValueInParentheses,
        "missing-operand" => MissingOperand { operator: &'static str },
        "equals-compares" => EqualsCompares,
        "comment-with-semicolon" => CommentWithSemicolon,
        "power-not-stars" => PowerNotStars,
        "misplaced-comma" => MisplacedComma,
        "spaces-not-commas" => SpacesNotCommas,

        "unknown-opcode" => UnknownOpcode { number: String },
        "known-opcodes" => KnownOpcodes,
        "missing-distance" => MissingDistance,
        "distance-example" => DistanceExample,

        "bad-procedure-name" => BadProcedureName,
        "definition-example" => DefinitionExample,
        "minus-in-name" => MinusInName,
        "join-name" => JoinName { joined: String },
        "missing-end" => MissingEnd { name: String },
        "add-end" => AddEnd,
        "bad-procedure-text" => BadProcedureText,
        "procedure-text-example" => ProcedureTextExample,
        "input-after-count" => InputAfterCount,
        "bad-input-count" => BadInputCount,
        "unnamed-input" => UnnamedInput,
        "punctuation-in-title" => PunctuationInTitle,
        "rest-input-not-last" => RestInputNotLast,
        "required-after-optional" => RequiredAfterOptional,
        "title-example" => TitleExample,
        "stray-end" => StrayEnd,
        "misplaced-definition" => MisplacedDefinition,
        "shape-of-definition" => ShapeOfDefinition,
    }
}
