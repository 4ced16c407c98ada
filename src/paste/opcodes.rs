//! The tokens of a listing, and the opcodes that they stand for.
//!
//! A listing is rewritten with blanks in place of its punctuation, byte for byte, so that the
//! ordinary parser reads it and errors still point into the original.

use std::ops::Range;
use std::rc::Rc;

use crate::diagnostic::Problem;
use crate::message::PasteMessage;
use crate::source::Source;
use ListingToken::{Close, Comma, Constructor, Filler, LineComment, LineEnd, Number, Open, Padding};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListingToken {
    Number,
    Open,
    Close,
    Comma,
    LineEnd,
    LineComment,
    /// `None` or `null`.
    Padding,
    /// `new int[]`, or the `np.array` or `vec!` before a bracket.
    Constructor,
    /// A quote or a block comment.
    Filler,
}

/// An array of opcodes, as another programming language or a spreadsheet writes it.
pub struct Listing {
    /// The byte of the script at which the listing starts. The tokens' ranges count from there.
    pub start: usize,
    pub tokens: Vec<(ListingToken, Range<usize>)>,
    /// Whether text that is no listing follows. That is allowed only after opcode 9, which ends the program.
    pub is_cut_short: bool,
}

impl Listing {
    /// Whether the listing, which was found in `text`, has opcode 5.
    pub fn has_move(&self, text: &str) -> bool {
        roles(&text[self.start..], &self.tokens).any(|(role, _)| role == OpcodeRole::Move)
    }
}

/// What a token of a listing means in the opcode program.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OpcodeRole {
    /// An opcode other than 5 and 9. In an array of pairs a 0 may pad it.
    Opcode,
    /// Opcode 5, which moves and takes a distance.
    Move,
    Distance,
    /// Opcode 9, which ends the program.
    Halt,
    /// A line end or a line comment.
    Layout,
    /// The end of an inner pair of brackets.
    PairEnd,
    Punctuation,
}

fn roles<'a>(
    text: &'a str,
    tokens: &'a [(ListingToken, Range<usize>)],
) -> impl Iterator<Item = (OpcodeRole, Range<usize>)> {
    let (mut last, mut depth) = (OpcodeRole::Layout, 0_usize);
    tokens.iter().map(move |(token, range)| {
        let role = match (token, &text[range.clone()], last) {
            (Number, _, OpcodeRole::Move) => OpcodeRole::Distance,
            (Number, "0", OpcodeRole::Opcode | OpcodeRole::Halt) => OpcodeRole::Punctuation,
            (Number, "5", _) => OpcodeRole::Move,
            (Number, "9", _) => OpcodeRole::Halt,
            (Number, ..) => OpcodeRole::Opcode,
            // Padding in any other place is kept like a distance, so that the parser reports it as an unknown name.
            (Padding, _, OpcodeRole::Opcode | OpcodeRole::Halt) => OpcodeRole::Punctuation,
            (Padding, ..) => OpcodeRole::Distance,
            (LineEnd | LineComment, ..) => OpcodeRole::Layout,
            (Close, ..) if depth > 1 => OpcodeRole::PairEnd,
            (Open | Close | Comma | Constructor | Filler, ..) => OpcodeRole::Punctuation,
        };
        depth = (depth + usize::from(*token == Open)).saturating_sub(usize::from(*token == Close));
        // Padding stands on the line and in the brackets of its opcode, but a distance need not.
        if *token == Number || matches!(token, LineEnd | Close) && last != OpcodeRole::Move {
            last = role;
        }
        (role, range.clone())
    })
}

/// Whether the listing has opcode 9.
pub fn halts(text: &str, tokens: &[(ListingToken, Range<usize>)]) -> bool {
    roles(text, tokens).any(|(role, _)| role == OpcodeRole::Halt)
}

/// The source with all of the listing blanked out but its opcodes and line comments, and the warnings about it.
pub fn extract(source: &Source, listing: &Listing) -> (Rc<Source>, Vec<Problem>) {
    let (above, text) = source.text.split_at(listing.start);
    let span = |range: &Range<usize>| source.span.part(listing.start + range.start, listing.start + range.end);
    let (mut kept, mut problems) = (above.to_owned(), Vec::new());
    let (mut unfinished_move, mut halt, mut is_cut_short) = (None, None, listing.is_cut_short);
    for (role, range) in roles(text, &listing.tokens) {
        match role {
            OpcodeRole::Punctuation => continue,
            OpcodeRole::PairEnd => {
                let message = PasteMessage::PairWithoutDistance;
                let warning =
                    unfinished_move.take().map(|span| Problem::warning(span, message).hint(PasteMessage::WritePair));
                problems.extend(warning.filter(|_| problems.is_empty()));
                continue;
            }
            OpcodeRole::Layout => {}
            _ if halt.is_some() => {
                is_cut_short = true;
                break;
            }
            OpcodeRole::Move => unfinished_move = Some(span(&range)),
            OpcodeRole::Halt => halt = Some(span(&range)),
            OpcodeRole::Opcode | OpcodeRole::Distance => unfinished_move = None,
        }
        kept.extend(std::iter::repeat_n(' ', listing.start + range.start - kept.len()));
        kept += &text[range].replacen('#', ";", 1);
    }
    if let Some(halt) = halt.filter(|_| is_cut_short) {
        let warning = Problem::warning(halt, PasteMessage::TextAfterNine);
        problems.push(warning.hint(PasteMessage::RemoveNine));
    }
    (source.rewritten(kept), problems)
}
