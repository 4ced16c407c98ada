//! From bytes to syntax trees. `grammar.md` is the specification.
//!
//! Logo is read in two stages, because a list is data until something runs it. The *reader* cuts
//! text into words and lists. When a list is run, its words are cut again into *tokens*, which the
//! *parser* groups into calls by the number of inputs that each procedure takes.

mod ast;
mod builtin;
mod continuation;
mod cut;
mod definition;
mod item;
mod lexer;
pub mod names;
mod parser;
mod reader;
mod rules;
mod script;
mod settings;
mod token;
mod wide;
mod wide_names;

pub use ast::{Arity, Call, Expr, ExprKind, Operator, Signature, Statement, Usage, opcode_twin};
pub use builtin::{BlockResult, Description, Form, InputKind, Quality, Role};
pub use continuation::OpenBrackets;
pub use definition::Definition;
pub use item::{Group, Item, quoted_word, word_value};
pub use lexer::{Lexeme, is_blank, is_numbers, lex, unescape};
pub use parser::{Context, parse};
pub use reader::{array_origin, read_data, read_word};
pub use rules::{Opener, Rules, Syntax};
pub use script::{Part, SavedLines, Script, is_unfinished};
pub use settings::{Like, Settings};
pub use token::{Token, TokenKind, run_parse, tokenize};
pub use wide::narrowed;

/// The two flavours of the language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// Starts on the floor, has opcodes, and refuses a script with mistakes before it runs.
    #[default]
    Turtle,
    /// Starts on the canvas, and follows UCBLogo.
    Logo,
}

impl Dialect {
    /// The first line of a saved workspace. Procedures of the other dialect follow its heading.
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Turtle => "; A workspace in the turtle dialect.",
            Self::Logo => "; A workspace in the logo dialect.",
        }
    }

    pub(crate) fn other(self) -> Self {
        if self == Self::Turtle { Self::Logo } else { Self::Turtle }
    }

    /// The dialect that the first line of a saved workspace names, whatever the file is called.
    pub fn of_workspace(text: &str) -> Option<Self> {
        [Self::Turtle, Self::Logo].into_iter().find(|dialect| text.starts_with(dialect.heading()))
    }

    /// `Logo` for a name that ends in `.lg`, `.logo` or `.lgo` in any letter case.
    pub fn of_file(name: impl AsRef<std::path::Path>) -> Self {
        Self::of_extension(name).unwrap_or_default()
    }

    /// The same, but `None` unless the name ends in one of those or in `.turtle`.
    pub fn of_extension(name: impl AsRef<std::path::Path>) -> Option<Self> {
        match name.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "lg" | "logo" | "lgo" => Some(Self::Logo),
            "turtle" => Some(Self::Turtle),
            _ => None,
        }
    }
}
