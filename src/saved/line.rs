//! Direct lines: recognising and executing them.

use std::convert::Infallible;

use super::format3::{FORMAT_3, restore};
use crate::diagnostic::ErrorNumber;
use crate::message::FileMessage;
use crate::runtime::{Action, Fallible, Fault, Inputs, Procedure, Runtime, School};
use crate::source::Span;
use crate::syntax::{Dialect, Lexeme, SavedLines, array_origin, lex, quoted_word, word_value};
use crate::value::{Array, List, ListBuilder, Value, parse_number};

/// The built-ins that start a direct line, exactly as they are spelled there, with their inputs.
const FORMAT_1: &[(&str, usize)] = &[("Make", 2), ("Pprop", 3), ("copydef", 2)];
#[rustfmt::skip]
const FORMAT_2: &[(&str, usize)] = &[
    ("Setxy", 2), ("Penup", 0), ("Pendown", 0), ("Dot", 1), ("Setpencolor", 1), ("Define", 2), (".Defmacro", 2),
    (".Setitem", 3), (".Setfirst", 2), (".Setbf", 2), ("Ern", 1), ("Bury", 1), ("Resetdrawing", 0), ("Setfloor", 2),
    ("Setcanvas", 0), ("(Setcanvas", 2), ("Setbackground", 1), ("Setpalette", 2), ("Setstroke", 1), ("Wrap", 0),
    ("Window", 0), ("Fence", 0), ("Setscrunch", 2), ("Setturtle", 1), ("Setheading", 1), ("Hideturtle", 0),
    ("Penpaint", 0), ("Penerase", 0), ("Penreverse", 0), ("Setpensize", 1), ("Setpenchar", 1), ("Setfloodcolor", 1),
    ("Arc", 2), ("Ellipse", 2), ("Fill", 0), ("Fillshape", 2), ("Label", 1), ("Setlabelheight", 1),
    ("Setlabelangle", 1), ("Drawtour", 1), ("Drawqueens", 1), ("Arc2", 2), ("(Drawtour", 2), ("(Drawqueens", 2),
    ("Drawboard", 1), ("Putpiece", 2), ("Paintsquare", 2), ("Labelsquare", 2), ("Linksquares", 2), ("Setboard", 1),
    ("Setboardstyle", 1), ("Labelboard", 1), ("Setshape", 1), ("Setactivearea", 1),
];
/// The operations that build a value, always in parentheses.
const BUILDERS: &[&str] = &["list", "sentence", "word", "char", "first", "array", "listtoarray"];

/// For a word that starts a direct line, the first format that has it and the number of its inputs.
fn find_head(word: &str) -> Option<(u32, usize)> {
    (1..)
        .zip([FORMAT_1, FORMAT_2, FORMAT_3])
        .find_map(|(format, heads)| heads.iter().find(|(head, _)| *head == word).map(|&(_, inputs)| (format, inputs)))
}

/// A token of a direct line.
enum LineToken<'a> {
    Call(&'a str),
    EndCall,
    OpenList,
    OpenArray,
    /// A `]` or a `}`, with the origin that an array would have.
    Close(i64),
    /// A word inside brackets.
    Listed(&'a str),
    Quoted(&'a str),
    Number(f64),
    Variable(&'a str),
}

/// A word without the `)`s that end it, and how many those are.
fn without_closers(word: &str) -> Option<(&str, usize)> {
    let (mut characters, mut barred) = (word.char_indices(), false);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '|' => barred = !barred,
            '(' | ')' if !barred => {
                return word[at..].bytes().all(|byte| byte == b')').then(|| (&word[..at], word.len() - at));
            }
            _ => {}
        }
    }
    Some((word, 0))
}

fn operand(word: &str) -> Option<LineToken<'_>> {
    let is_plain = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || c == '.');
    (word.strip_prefix('"').map(LineToken::Quoted))
        .or_else(|| parse_number(word).map(LineToken::Number))
        .or_else(|| word.strip_prefix(':').filter(is_plain).map(LineToken::Variable))
}

/// Visits the tokens of the direct line that `text` starts with, and gives its length, or
/// `None` as soon as it turns out to be something else.
fn walk<'a, E>(
    text: &'a str,
    dialect: Dialect,
    format: u32,
    mut visit: impl FnMut(LineToken<'a>) -> Result<(), E>,
) -> Result<Option<usize>, E> {
    let mut lexemes = lex(text, dialect);
    let head = lexemes.next().map_or("", |(_, range)| &text[range]);
    let Some((_, wanted)) = find_head(head).filter(|&(first, _)| first <= format.max(1)) else { return Ok(None) };
    let mut needs_closer = head.starts_with('(');
    visit(LineToken::Call(head.trim_start_matches('(')))?;

    // The lexeme that closes each open bracket. `Word` stands for a `)`.
    let (mut open, mut inputs, mut length) = (Vec::new(), 0, text.len());
    for (lexeme, range) in lexemes {
        let (word, is_in_brackets) = (&text[range.clone()], open.last().is_some_and(|&closer| closer != Lexeme::Word));
        let is_input = open.is_empty();
        match lexeme {
            Lexeme::LineEnd if open.is_empty() => {
                length = range.end;
                break;
            }
            Lexeme::LineEnd => continue,
            Lexeme::Comment if !word.ends_with('~') => continue,
            Lexeme::OpenList | Lexeme::OpenArray => {
                let is_list = lexeme == Lexeme::OpenList;
                open.push(if is_list { Lexeme::CloseList } else { Lexeme::CloseArray });
                visit(if is_list { LineToken::OpenList } else { LineToken::OpenArray })?;
            }
            Lexeme::CloseList | Lexeme::CloseArray if open.pop() == Some(lexeme) => {
                visit(LineToken::Close(array_origin(word)))?
            }
            Lexeme::Word if is_in_brackets => visit(LineToken::Listed(word))?,
            Lexeme::Word => {
                let callee = word.strip_prefix('(');
                let Some((word, closers)) = without_closers(callee.unwrap_or(word)) else { return Ok(None) };
                match (callee, operand(word)) {
                    (Some(_), _) if format >= 2 && BUILDERS.contains(&word) => {
                        open.push(Lexeme::Word);
                        visit(LineToken::Call(word))?;
                    }
                    (None, Some(operand)) => visit(operand)?,
                    (None, None) if word.is_empty() && !is_input => {}
                    _ => return Ok(None),
                }
                for _ in 0..closers {
                    match open.pop() {
                        Some(Lexeme::Word) => visit(LineToken::EndCall)?,
                        None if std::mem::take(&mut needs_closer) => {}
                        _ => return Ok(None),
                    }
                }
            }
            Lexeme::CloseList | Lexeme::CloseArray | Lexeme::Comment | Lexeme::Continuation | Lexeme::OpenBar => {
                return Ok(None);
            }
        }
        inputs += usize::from(is_input);
    }
    if !open.is_empty() || needs_closer || inputs != wanted {
        return Ok(None);
    }
    visit(LineToken::EndCall).map(|()| Some(length))
}

/// What the reader needs to know of a direct line before it is executed.
pub struct DirectLine<'a> {
    pub length: usize,
    pub builtin: &'a str,
    /// Its first input as it is written, if that is a quoted word.
    pub name: Option<&'a str>,
}

pub fn recognize(text: &str, dialect: Dialect, format: u32) -> Option<DirectLine<'_>> {
    let (mut builtin, mut name, mut count) = ("", None, 0);
    let Ok(length) = walk(text, dialect, format, |token| {
        match (count, token) {
            (0, LineToken::Call(head)) => builtin = head,
            (1, LineToken::Quoted(first)) => name = Some(first),
            _ => {}
        }
        count += 1;
        Ok::<_, Infallible>(())
    });
    Some(DirectLine { length: length?, builtin, name })
}

/// A list, array or call whose end has not been reached.
enum Partial<'a> {
    List(ListBuilder),
    Array(Vec<Value>),
    Call(&'a str, Vec<Value>),
}

/// Executes direct lines, between which only blank lines and comments stand.
pub fn execute(runtime: &mut Runtime, lines: &SavedLines) -> Fallible<()> {
    let mut rest = &lines.text[lines.range.clone()];
    let mut open = Vec::new();
    runtime.meter.make_room_for_workspace();
    while !rest.is_empty() {
        let length = walk(rest, lines.dialect, super::NEWEST_FORMAT, |token| {
            execute_token(runtime, lines.dialect, &mut open, token)
        })?;
        rest = &rest[length.or(rest.find('\n').map(|at| at + 1)).unwrap_or(rest.len())..];
    }
    runtime.meter.make_allowance(runtime.bytes());
    Ok(())
}

fn execute_token<'a>(
    runtime: &mut Runtime,
    dialect: Dialect,
    open: &mut Vec<Partial<'a>>,
    token: LineToken<'a>,
) -> Fallible<()> {
    runtime.check_scratch(size_of_val(&**open))?;
    runtime.spend(1)?;
    let mut begin = |started| {
        open.push(started);
        Ok(())
    };
    let value = match token {
        LineToken::Call(name) => return begin(Partial::Call(name, Vec::new())),
        LineToken::OpenList => return begin(Partial::List(ListBuilder::default())),
        LineToken::OpenArray => return begin(Partial::Array(Vec::new())),
        LineToken::Listed(word) => runtime.reserve(word.len()).map(|()| word_value(word, Span::default()))?,
        LineToken::Quoted(word) => runtime.reserve(word.len()).map(|()| quoted_word(word))?,
        LineToken::Number(number) => number.into(),
        LineToken::Variable(name) => runtime.workspace.variable(name).cloned().ok_or_else(|| runtime.no_value(name))?,
        LineToken::Close(_) | LineToken::EndCall => match (open.pop(), token) {
            (Some(Partial::Array(items)), LineToken::Close(origin)) => Array::new(items, origin).into(),
            (Some(Partial::List(items)), _) => items.finish(List::EMPTY).into(),
            (Some(Partial::Call(name, inputs)), _) => call(runtime, dialect, name, Inputs(&inputs))?,
            _ => Value::Nothing,
        },
    };
    match open.last_mut() {
        Some(Partial::List(items)) => items.push(value),
        Some(Partial::Array(items) | Partial::Call(_, items)) => {
            items.push(value);
            if items.len().is_multiple_of(4096) {
                runtime.check_scratch(size_of_val(&**items))?;
            }
        }
        None => {}
    }
    Ok(())
}

fn call(runtime: &mut Runtime, dialect: Dialect, name: &str, inputs: Inputs<'_>) -> Fallible {
    if let Some(result) = restore(runtime, name, inputs) {
        return result.map(|()| Value::Nothing);
    }
    // The original of a saved copy is the built-in of that name, even if the name has been taken since.
    if name == "copydef"
        && let Some(original) = runtime.workspace.schools_own(&inputs.text(1)?)
    {
        let copy = runtime.workspace.intern(&inputs.name(0)?);
        runtime.workspace.define(copy, Procedure::Builtin(original));
        return Ok(Value::Nothing);
    }
    let primitive = runtime.workspace.standard(name).filter(|primitive| primitive.signature.arity.allows(inputs.len()));
    let Some(Action::Call(function)) = primitive.map(|primitive| primitive.action) else {
        return Err(Fault::new(ErrorNumber::File, FileMessage::BadWorkspaceCall { name: name.into() }));
    };
    // `Define` makes a procedure of the dialect that its line stands in.
    let own = std::mem::replace(&mut runtime.dialect, dialect);
    // The drawing comes back at once, not as an animation, and the turtle only moves in order to draw it.
    let (animating, has_moved) = (std::mem::take(&mut runtime.animating), runtime.world.has_moved);
    // Saved colours, labels and arcs mean the same in every school.
    let school = std::mem::replace(&mut runtime.workspace.vocabulary.school, &School::PLAIN);
    let result = function(runtime, inputs);
    runtime.workspace.vocabulary.school = school;
    (runtime.dialect, runtime.animating) = (own, animating);
    runtime.world.has_moved &= has_moved;
    result
}
