//! The grammar of opcode listings: arrays from C, Java or Python, and columns from a spreadsheet.
//!
//! A listing runs to the end of its text, and Logo may stand above it. Its declaration is dropped
//! unread, so only words that cannot be Logo count as one.

use std::ops::Range;

use chumsky::error::Cheap;
use chumsky::prelude::*;
use rustc_hash::FxHashSet;

use super::opcodes::halts;
use super::piece::{Listing, Piece};
use crate::interrupt::Interrupt;
use crate::syntax::{Dialect, Lexeme, is_blank, lex};

/// What a name means in Logo.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Known {
    Nothing,
    /// A built-in that outputs, and so cannot start a statement.
    Operation,
    /// A built-in that never outputs, with the most inputs that it takes without parentheses.
    PlainCommand(usize),
    /// Any other procedure.
    Command,
}

/// One word of a declaration, such as `static`, `int[]` or `std::vector<int>`.
#[derive(Clone, Copy)]
struct Term<'a> {
    name: &'a str,
    /// Whether it has `::`, `<…>` or `*`, none of which can follow a Logo command.
    is_generic: bool,
    is_array: bool,
}

#[derive(Clone)]
struct Declaration<'a> {
    terms: Vec<Term<'a>>,
    has_equals: bool,
}

type Extra = extra::Err<Cheap>;
type Parsed<'a> = (Option<Declaration<'a>>, Vec<(Piece, Range<usize>)>);

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "auto", "byte", "char", "const", "constexpr", "double", "export", "final", "float", "int", "let", "local", "long", "mut",
    "private", "protected", "public", "readonly", "short", "signed", "static", "unsigned", "val", "var",
];

fn gap<'a>() -> impl Parser<'a, &'a str, (), Extra> + Copy {
    any().filter(|&c| c != '\n' && is_blank(c)).repeated()
}

fn term<'a>() -> impl Parser<'a, &'a str, Term<'a>, Extra> + Clone {
    let name = text::unicode::ident();
    let within = |marks: &'static str| any().filter(move |&c: &char| c.is_alphanumeric() || marks.contains(c));
    // Unrolled, so that no text can make it recurse.
    let arguments = (0..4).fold(empty().filter(|()| false).boxed(), |inner, _| {
        within("_:, []*?").ignored().or(inner).repeated().delimited_by(just('<'), just('>')).boxed()
    });
    let generic = choice((just("::").then(name).ignored(), arguments, gap().then(one_of("*&")).ignored()));
    let dimension = gap().then(within("_, ").repeated().delimited_by(just('['), just(']')));
    let owner = just("self.").or(just("this.")).or_not();
    group((owner.ignore_then(name), generic.repeated().count(), dimension.repeated().count()))
        .map(|(name, generics, dimensions)| Term { name, is_generic: generics > 0, is_array: dimensions > 0 })
}

fn declaration<'a>() -> impl Parser<'a, &'a str, Declaration<'a>, Extra> + Clone {
    let terms = term().then_ignore(gap()).repeated().at_least(1).at_most(8).collect();
    let annotation = just(": ").then(none_of("=\n").repeated().at_most(200));
    let end = just(':').or_not().then(just('=')).to(true).or(just('{').rewind().to(false));
    terms.then_ignore(annotation.or_not()).then(end).map(|(terms, has_equals)| Declaration { terms, has_equals })
}

fn piece<'a>() -> impl Parser<'a, &'a str, (Piece, Range<usize>), Extra> + Clone {
    let digits = text::digits(10);
    // `3-1` and `9x` are not numbers of a listing.
    let more = any().filter(|&c: &char| c.is_alphanumeric() || c == '-' || c == '.');
    let number = group((just('-').or_not(), digits, just('.').then(digits).or_not(), more.not()));
    let name = text::unicode::ident();
    let new = just("new").then(gap()).then(term().ignored().or(just("[]").or(just("()")).ignored()));
    let method = group((name, just('.'), name, just('(').rewind())).ignored();
    let kotlin = name.filter(|name: &&str| name.ends_with("Of")).then(just('(').rewind()).ignored();
    let go =
        just('[').then(one_of("0123456789.").repeated()).then(just(']')).repeated().at_least(1).then(name).ignored();
    let function = choice((method, kotlin, just("std::").then(term()).ignored(), name.then(just('!')).ignored()));
    let block_comment = any().and_is(just("*/").not()).repeated().delimited_by(just("/*"), just("*/"));
    let line_comment = choice((just(";"), just("#"), just("//"))).then(none_of('\n').repeated());
    choice((
        number.to(Piece::Number),
        go.then(just('{').rewind()).to(Piece::Constructor),
        one_of("[{(").to(Piece::Open),
        one_of("]})").then(just(';').or_not()).to(Piece::Close),
        one_of(",，、").to(Piece::Comma),
        just('\n').to(Piece::LineEnd),
        one_of("\"'“”‘’").ignored().or(block_comment).to(Piece::Filler),
        line_comment.to(Piece::LineComment),
        choice((just("None"), just("null"), just("NULL"))).to(Piece::Padding),
        choice((new.ignored(), function, just('&').ignored())).to(Piece::Constructor),
    ))
    .map_with(|piece, extra| (piece, SimpleSpan::into_range(extra.span())))
    .padded_by(gap())
    .boxed()
}

fn listing<'a>(goes_on: &'a dyn Fn() -> bool) -> impl Parser<'a, &'a str, Parsed<'a>, Extra> + Clone {
    let remarks = piece().filter(|(piece, _)| matches!(piece, Piece::LineEnd | Piece::LineComment | Piece::Filler));
    let declared = remarks.repeated().ignore_then(gap()).ignore_then(declaration());
    declared.or_not().then(piece().filter(move |_| goes_on()).repeated().collect())
}

impl Declaration<'_> {
    /// Whether it can only be another language's. `has_commas` and `is_braced` describe the array.
    fn is_foreign(&self, has_commas: bool, is_braced: bool, known: &dyn Fn(&str) -> Known) -> bool {
        let is_marked = self.terms.iter().any(|term| term.is_generic || term.is_array);
        let (first, last) = (self.terms[0], self.terms[self.terms.len() - 1]);
        if !self.has_equals && !is_marked {
            return false;
        }
        if self.terms.len() == 1 {
            return has_commas || known(first.name) == Known::Nothing;
        }
        let is_lua = first.name == "local" && known(last.name) == Known::Nothing;
        let starts_logo =
            matches!(known(first.name), Known::Command | Known::PlainCommand(_)) && !first.is_generic && !is_lua;
        let has_type = self.terms[..self.terms.len() - 1].iter().all(|term| KEYWORDS.contains(&term.name));
        !starts_logo && (has_type || is_marked || is_braced && has_commas)
    }
}

/// Where an array may start.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Top,
    LineStart,
    /// The start of a line, under a command that plainly has all its inputs.
    StatementStart,
    MidLine,
}

/// Whether what was parsed at the start of `text` is a listing rather than Logo.
fn is_listing(text: &str, parsed: &Parsed<'_>, place: Place, is_entry: bool, known: &dyn Fn(&str) -> Known) -> bool {
    let (declaration, pieces) = parsed;
    let has = |wanted| pieces.iter().any(|(piece, _)| *piece == wanted);
    let opening = pieces.iter().find(|(piece, _)| matches!(piece, Piece::Open | Piece::Number));
    let opening = opening.map(|(piece, range)| (*piece, &text[range.clone()]));
    let is_braced = opening == Some((Piece::Open, "{"));
    let has_list = || pieces.iter().any(|(piece, range)| *piece == Piece::Open && &text[range.clone()] != "{");
    if !has(Piece::Number) || is_entry && has_list() {
        return false;
    }
    match (declaration, place) {
        (None, Place::Top) => !has(Piece::Constructor) || text.trim_start().starts_with("new"),
        // Under a command, `[` may open the list that the command needs.
        (None, Place::LineStart) => is_braced && !has(Piece::Constructor),
        (None, Place::StatementStart) => {
            let is_tuple = opening == Some((Piece::Open, "("));
            let has_bracket = pieces.iter().any(|(piece, range)| *piece == Piece::Open && &text[range.clone()] == "[");
            (is_braced || (is_tuple || has_bracket) && has(Piece::Comma) && !is_entry) && !has(Piece::Constructor)
        }
        (None, Place::MidLine) => false,
        (Some(declaration), _) => {
            let has_type = declaration.terms.iter().any(|term| term.is_generic || term.is_array);
            let is_evident = declaration.terms.len() > 1 && has_type && has(Piece::Comma);
            let is_bracketed = opening.is_some_and(|(piece, _)| piece == Piece::Open);
            (is_bracketed || has(Piece::Comma) && place == Place::Top)
                && (place != Place::MidLine || is_evident)
                && declaration.is_foreign(has(Piece::Comma), is_braced, known)
        }
    }
}

fn is_balanced(pieces: &[(Piece, Range<usize>)]) -> bool {
    let depth = pieces.iter().try_fold(0_usize, |depth, (piece, _)| match piece {
        Piece::Open => Some(depth + 1),
        Piece::Close => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}

/// The procedures that `text` defines.
fn defined<'a>(text: &'a str, interrupt: &Interrupt) -> Vec<&'a str> {
    let (mut procedures, mut previous) = (Vec::new(), "");
    for (lexeme, range) in lex(text, Dialect::Turtle).take_while(|_| interrupt.tick()) {
        if lexeme == Lexeme::Word && previous.eq_ignore_ascii_case("to") {
            procedures.push(&text[range.clone()]);
        }
        previous = &text[range];
    }
    procedures
}

/// How many inputs the last command lacks after `word`, if that is plain without parsing.
fn lacking_after(word: &str, lacking: Option<usize>, known: &dyn Fn(&str) -> Known) -> Option<usize> {
    let is_variable = word.strip_prefix(':').is_some_and(|name| name.chars().all(char::is_alphanumeric));
    let is_number = word.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte));
    if is_variable || is_number || word.starts_with('"') {
        return lacking.map(|count| count.saturating_sub(1));
    }
    match known(word) {
        Known::PlainCommand(inputs) => Some(inputs),
        _ => word.eq_ignore_ascii_case("end").then_some(0),
    }
}

/// The places outside all brackets where an array may start.
fn survey(text: &str, known: &dyn Fn(&str) -> Known, interrupt: &Interrupt) -> Vec<(usize, Place)> {
    let (mut places, mut depth, mut place, mut lacking) = (Vec::new(), 0_usize, Place::LineStart, None);
    for (lexeme, range) in lex(text, Dialect::Turtle).take_while(|_| interrupt.tick()) {
        let word = &text[range.clone()];
        let is_type = || KEYWORDS.contains(&word) || word.contains('<') || text[range.end..].starts_with("[]");
        let may_start = match lexeme {
            Lexeme::Word | Lexeme::OpenArray => place != Place::MidLine || is_type(),
            _ => lexeme == Lexeme::OpenList && place == Place::StatementStart,
        };
        if may_start && depth == 0 {
            places.push((range.start, place));
        }
        match lexeme {
            Lexeme::Word if depth == 0 => lacking = lacking_after(word, lacking, known),
            Lexeme::OpenList | Lexeme::OpenArray => {
                lacking = lacking.map(|count| count.saturating_sub(usize::from(depth == 0)));
                depth += 1;
            }
            Lexeme::CloseList | Lexeme::CloseArray => depth = depth.saturating_sub(1),
            _ => {}
        }
        place = match lexeme {
            Lexeme::LineEnd if lacking == Some(0) => Place::StatementStart,
            Lexeme::LineEnd => Place::LineStart,
            _ => Place::MidLine,
        };
    }
    places
}

/// The listing that `text` is or ends with.
pub fn find(text: &str, is_entry: bool, known: &dyn Fn(&str) -> Known, interrupt: &Interrupt) -> Option<Listing> {
    let may_start_below = text.contains(['=', '{']) || text.contains(['[', '(']) && text.contains([',', '，', '、']);
    let procedures = if may_start_below { defined(text, interrupt) } else { Vec::new() };
    let procedures: FxHashSet<_> = procedures.into_iter().map(str::to_lowercase).collect();
    let known = &|name: &str| {
        if procedures.contains(&name.to_lowercase()) { Known::Command } else { known(name) }
    };
    let goes_on = &|| interrupt.tick();
    let grammar = listing(goes_on);
    let (parsed, rest) = grammar.clone().then(any().repeated().to_slice()).parse(text).into_output()?;
    if is_listing(text, &parsed, Place::Top, is_entry, known) {
        let mut pieces = parsed.1;
        if rest.trim().is_empty() && is_balanced(&pieces) {
            return Some(Listing { start: 0, pieces, is_cut_short: false });
        }
        // In `9 * 9` the 9 is no opcode.
        if rest.starts_with(['+', '-', '*', '/', '=', '<', '>']) {
            pieces.pop();
        }
        if halts(text, &pieces) {
            return Some(Listing { start: 0, pieces, is_cut_short: true });
        }
    }
    // An attempt that reads a run of numbers and then fails rules out every start within that run.
    let mut ruled_out = 0;
    let places = if may_start_below { survey(text, known, interrupt) } else { Vec::new() };
    places.into_iter().take_while(|_| interrupt.tick()).find_map(|(start, place)| {
        let tail = Some(&text[start..]).filter(|_| start >= ruled_out)?;
        match grammar.parse(tail).into_result() {
            Ok(parsed) if is_listing(tail, &parsed, place, is_entry, known) && is_balanced(&parsed.1) => {
                return Some(Listing { start, pieces: parsed.1, is_cut_short: false });
            }
            Ok((None, _)) => ruled_out = text.len(),
            Ok(_) => {}
            Err(errors) => {
                let reached = errors.first().map_or(0, |error| error.span().start);
                ruled_out = start + tail[..reached].rfind('\n').unwrap_or(0);
            }
        }
        None
    })
}
