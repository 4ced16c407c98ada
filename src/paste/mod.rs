//! Text as people paste it: arrays of opcodes from other programming languages, and the signs that it is not Logo at all.

mod comments;
mod listing;
mod opcodes;

use std::rc::Rc;

pub use listing::{NameMeaning, find_listing};
use opcodes::Listing;

use crate::diagnostic::Problem;
use crate::interrupt::Interrupt;
use crate::message::PasteMessage;
use crate::source::Source;
use crate::syntax::{Dialect, Script, Syntax};
use crate::value::Symbols;

/// Reads a text into a script, with the punctuation of its `listing` blanked out.
pub fn read(
    source: &Rc<Source>,
    listing: Option<Listing>,
    syntax: Syntax,
    symbols: &mut Symbols,
    interrupt: &Interrupt,
) -> Script {
    let (source, mut problems) = match &listing {
        Some(listing) => opcodes::extract(source, listing),
        None => (Rc::clone(source), Vec::new()),
    };
    if syntax.dialect == Dialect::Turtle {
        problems.extend(comments::mistaken_comments(&source, interrupt));
    }
    if source.text.starts_with("kturtle-script-v") {
        let problem = Problem::syntax(source.span, PasteMessage::KturtleFile).hint(PasteMessage::KturtleInLogo);
        return Script::refused(syntax.dialect, problem);
    }
    let mut script = Script::read(&source, syntax, symbols, interrupt);
    script.problems.extend(problems);
    script.has_listing = listing.is_some();
    // Each colour code opens a bracket, and the mistakes that follow from that would hide the cause.
    if script.problems.iter().any(Problem::is_error)
        && let Some(at) = source.text.find("\x1b[")
    {
        let problem = Problem::syntax(source.span.part(at, at + 2), PasteMessage::ColorCodes);
        return Script::refused(syntax.dialect, problem.hint(PasteMessage::CopyPlainText));
    }
    script
}
