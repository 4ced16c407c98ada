//! Comments that are probably opcodes, or arithmetic, written with the wrong mark.

use crate::diagnostic::Problem;
use crate::interrupt::Interrupt;
use crate::message::PasteMessage;
use crate::source::Source;
use crate::syntax::{Dialect, Lexeme, is_numbers, lex, narrowed};

/// Finds comments that follow a number and hold only numbers: `2; 5,4; 3` or `7 // 2`.
pub fn mistaken_comments(source: &Source, interrupt: &Interrupt) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut last_word = None;
    for (lexeme, range) in lex(&source.text, Dialect::Turtle).take_while(|_| interrupt.tick()) {
        let word = std::mem::replace(&mut last_word, (lexeme == Lexeme::Word).then(|| range.clone()));
        let (Lexeme::Comment, Some(word)) = (lexeme, word) else {
            continue;
        };
        let comment = &source.text[range.clone()];
        let inside = comment.trim_start_matches([';', '；', '#', '/']);
        if !is_numbers(&narrowed(&source.text[word.clone()])) || !is_numbers(&narrowed(inside)) {
            continue;
        }
        let span = source.span.part(range.start, range.end);
        let mark = &comment[..comment.len() - inside.len()];
        let message = PasteMessage::NumbersInComment { mark: mark.into() };
        let problem = match mark {
            ";" | "；" if word.end == range.start => Problem::syntax(span, message),
            _ => Problem::warning(span, message),
        };
        problems.push(problem.hint(match mark {
            "//" => PasteMessage::HowToDivide,
            _ => PasteMessage::SeparateOpcodes,
        }));
    }
    problems
}
