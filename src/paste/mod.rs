//! Text as people paste it: arrays of opcodes from other programming languages, and the signs that it is not Logo at all.

mod comments;
mod listing;
mod opcodes;
mod token;

use std::rc::Rc;

pub use listing::NameMeaning;

use crate::diagnostic::Problem;
use crate::interrupt::Interrupt;
use crate::message::PasteMessage;
use crate::source::Source;
use crate::syntax::{Dialect, Script, Syntax};
use crate::value::Symbols;

/// A text with the punctuation of a pasted array blanked out, ready to be read as Logo.
pub struct Pasted {
    source: Rc<Source>,
    syntax: Syntax,
    is_entry: bool,
    has_listing: bool,
    problems: Vec<Problem>,
}

impl Pasted {
    /// `known` tells which names are procedures. In an entry of a REPL, `[…]` is always a list.
    pub fn new(
        source: &Rc<Source>,
        syntax: Syntax,
        is_entry: bool,
        known: &dyn Fn(&str) -> NameMeaning,
        interrupt: &Interrupt,
    ) -> Self {
        let mut pasted = Self { source: Rc::clone(source), syntax, is_entry, has_listing: false, problems: Vec::new() };
        if syntax.dialect == Dialect::Turtle {
            if let Some(listing) = listing::find(&source.text, is_entry, known, interrupt) {
                (pasted.source, pasted.problems) = opcodes::extract(source, &listing);
                pasted.has_listing = true;
            }
            pasted.problems.extend(comments::mistaken_comments(&pasted.source, interrupt));
        }
        pasted
    }

    pub fn read(self, symbols: &mut Symbols, interrupt: &Interrupt) -> Script {
        let source = &self.source;
        if source.text.starts_with("kturtle-script-v") {
            let problem = Problem::syntax(source.span, PasteMessage::KturtleFile).hint(PasteMessage::KturtleInLogo);
            return Script::refused(self.syntax.dialect, problem);
        }
        let mut script = Script::read(source, self.syntax, symbols, interrupt);
        script.problems.extend(self.problems);
        script.has_listing = self.has_listing;
        // Each colour code opens a bracket, and the mistakes that follow from that would hide the cause.
        if let Some(at) = script.problems.iter().any(Problem::is_error).then(|| source.text.find("\x1b[")).flatten() {
            let problem = Problem::syntax(source.span.part(at, at + 2), PasteMessage::ColorCodes)
                .hint(PasteMessage::CopyPlainText);
            return Script::refused(self.syntax.dialect, problem);
        }
        if self.syntax.dialect == Dialect::Logo && !self.is_entry {
            script.add_startup(symbols);
        }
        script
    }
}
