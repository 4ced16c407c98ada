//! The opcodes in a listing.
//!
//! A listing is rewritten with blanks in place of its punctuation, byte for byte, so that the
//! ordinary parser reads it and errors still point into the original.

use std::ops::Range;
use std::rc::Rc;

use super::piece::{Listing, Piece};
use crate::diagnostic::Problem;
use crate::message::PasteMessage;
use crate::source::Source;

/// What a piece is to the turtle.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// An opcode other than 5 and 9. In an array of pairs a 0 may pad it.
    Opcode,
    Five,
    Distance,
    Nine,
    /// A line end or a line comment.
    Layout,
    /// The end of an inner pair of brackets.
    PairEnd,
    Punctuation,
}

fn roles<'a>(text: &'a str, pieces: &'a [(Piece, Range<usize>)]) -> impl Iterator<Item = (Role, Range<usize>)> {
    let (mut last, mut depth) = (Role::Layout, 0_usize);
    pieces.iter().map(move |(piece, range)| {
        let role = match (piece, &text[range.clone()], last) {
            (Piece::Number, _, Role::Five) => Role::Distance,
            (Piece::Number, "0", Role::Opcode | Role::Nine) => Role::Punctuation,
            (Piece::Number, "5", _) => Role::Five,
            (Piece::Number, "9", _) => Role::Nine,
            (Piece::Number, ..) => Role::Opcode,
            // Anywhere else it stays, to be reported as a name.
            (Piece::Padding, _, Role::Opcode | Role::Nine) => Role::Punctuation,
            (Piece::Padding, ..) => Role::Distance,
            (Piece::LineEnd | Piece::LineComment, ..) => Role::Layout,
            (Piece::Close, ..) if depth > 1 => Role::PairEnd,
            (Piece::Open | Piece::Close | Piece::Comma | Piece::Constructor | Piece::Filler, ..) => Role::Punctuation,
        };
        depth = (depth + usize::from(*piece == Piece::Open)).saturating_sub(usize::from(*piece == Piece::Close));
        // Padding stands on the line and in the brackets of its opcode, but a distance need not.
        if *piece == Piece::Number || matches!(piece, Piece::LineEnd | Piece::Close) && last != Role::Five {
            last = role;
        }
        (role, range.clone())
    })
}

pub fn halts(text: &str, pieces: &[(Piece, Range<usize>)]) -> bool {
    roles(text, pieces).any(|(role, _)| role == Role::Nine)
}

/// The source with only the listing's opcodes and line comments left of it, and the warnings.
pub fn extract(source: &Source, listing: &Listing) -> (Rc<Source>, Vec<Problem>) {
    let (above, text) = source.text.split_at(listing.start);
    let span = |range: &Range<usize>| source.span.part(listing.start + range.start, listing.start + range.end);
    let (mut kept, mut problems) = (above.to_owned(), Vec::new());
    let (mut open_five, mut nine, mut is_cut_short) = (None, None, listing.is_cut_short);
    for (role, range) in roles(text, &listing.pieces) {
        match role {
            Role::Punctuation => continue,
            Role::PairEnd => {
                let message = PasteMessage::PairWithoutDistance;
                let warning =
                    open_five.take().map(|five| Problem::warning(five, message).hint(PasteMessage::WritePair));
                problems.extend(warning.filter(|_| problems.is_empty()));
                continue;
            }
            Role::Layout => {}
            _ if nine.is_some() => {
                is_cut_short = true;
                break;
            }
            Role::Five => open_five = Some(span(&range)),
            Role::Nine => nine = Some(span(&range)),
            Role::Opcode | Role::Distance => open_five = None,
        }
        kept.extend(std::iter::repeat_n(' ', listing.start + range.start - kept.len()));
        kept += &text[range].replacen('#', ";", 1);
    }
    if let Some(nine) = nine.filter(|_| is_cut_short) {
        let warning = Problem::warning(nine, PasteMessage::TextAfterNine);
        problems.push(warning.hint(PasteMessage::RemoveNine));
    }
    (source.rewritten(kept), problems)
}
