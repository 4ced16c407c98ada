//! The hints for an unknown procedure or an unset variable, which guess at what was meant.

use super::{Callable, Environment, Resolver, ScriptResolver};
use crate::diagnostic::{Problem, closest};
use crate::drawing::NamedColor;
use crate::message::{CheckMessage, Message, SchoolMessage, SyntaxMessage};
use crate::syntax::{CommandLanguage, Quality, names, narrowed};
use crate::value::{Symbol, Symbols, parse_number};

/// Words from other languages and other turtles, and how Logo says it.
static FOREIGN: [(&[&str], CheckMessage); 13] = [
    (&["else", "elif", "elseif", "then", "否则", "那么"], CheckMessage::UseIfelse),
    (&["def", "function", "learn", "procedure"], CheckMessage::UseTo),
    (&["return"], CheckMessage::UseOutput),
    (&["turnright"], CheckMessage::UseLogoName { name: "right" }),
    (&["turnleft"], CheckMessage::UseLogoName { name: "left" }),
    (&["turn", "rotate", "转", "转弯", "旋转"], CheckMessage::TurnRightOrLeft),
    (&["move", "walk"], CheckMessage::ForwardOrComment),
    (&["cls"], CheckMessage::UseLogoName { name: "clearscreen" }),
    (&["exit", "quit"], CheckMessage::UseLogoName { name: "bye" }),
    (&["var", "let", "set"], CheckMessage::UseMake),
    (&["!"], CheckMessage::UseNot),
    (&["undo"], CheckMessage::OnlyAtRepl),
    (&["**"], CheckMessage::UsePower),
];

/// The name closest to `typed` among those that `is_candidate` accepts. A lower `rank` wins a tie.
pub(super) fn similar<'a, R: Ord>(
    typed: &str,
    symbols: &'a Symbols,
    is_candidate: impl Fn(Symbol) -> bool,
    rank: impl Fn(Symbol) -> R,
) -> Option<&'a str> {
    let is_near = |&name: &Symbol| is_candidate(name) && closest(typed, [symbols.name(name)]).is_some();
    let mut near: Vec<_> = symbols.visible().filter(is_near).collect();
    near.sort_by_cached_key(|&name| rank(name));
    closest(typed, near.into_iter().map(|name| symbols.name(name)))
}

/// Adds a hint to the error for a variable without a value. `written` is the text at the span of the error.
pub fn explain_unset_variable(problem: Problem, environment: &dyn Environment, name: &str, written: &str) -> Problem {
    let symbols = environment.symbols();
    let is_listed = |other| environment.has_value(other) && !environment.is_buried(other);
    let span = problem.span;
    match similar(name, symbols, is_listed, |other| symbols.name(other).to_lowercase()) {
        _ if name.contains(['^', '%']) && problem.hints.is_empty() => problem.hint(SchoolMessage::SignsNeedSpaces),
        _ if name.starts_with('?') => problem.hint(CheckMessage::SlotOutsideTemplate { name: name.into() }),
        Some(similar) if written.strip_prefix(':').is_some_and(|written| written.eq_ignore_ascii_case(name)) => {
            problem.hint(CheckMessage::SimilarVariable { similar: similar.into() }).fix(span, format!(":{similar}"))
        }
        Some(similar) => problem.hint(CheckMessage::SimilarVariable { similar: similar.into() }),
        None => problem.hint(CheckMessage::SetVariableFirst { name: name.into() }),
    }
}

/// Adds a hint to the error for an unknown procedure. `consumer` is the call that wanted a value from it, and
/// `is_variable` says whether the script declares a variable of that name.
pub fn explain_unknown_procedure(
    problem: Problem,
    resolver: ScriptResolver<'_>,
    name: Symbol,
    consumer: Option<Symbol>,
    is_variable: bool,
) -> Problem {
    let (environment, symbols, span) = (resolver.environment, resolver.environment.symbols(), problem.span);
    let typed = symbols.name(name);
    let typed = &typed[..typed.floor_char_boundary(200)];
    let is_assignment = consumer.is_some_and(|consumer| symbols.name(consumer) == "=");
    let consumer = match consumer.and_then(|consumer| resolver.procedure(consumer)) {
        Some(Callable::Builtin(builtin)) => Some(builtin),
        Some(Callable::Defined(_) | Callable::Native(_)) | None => None,
    };
    let takes_name = consumer.is_some_and(|builtin| builtin.has(Quality::TakesName));
    let is_variable = is_variable || environment.has_value(name);
    let is_callable = |name: Symbol| match resolver.procedure(name) {
        Some(Callable::Builtin(builtin)) => builtin.unsupported.is_none(),
        other => other.is_some(),
    };
    let joined = || {
        let (command, input) = typed.split_at(typed.find(|c| matches!(c, '0'..='9' | '０'..='９' | ':' | '"'))?);
        let is_input = parse_number(&narrowed(input)).is_some() || input.starts_with([':', '"']);
        (is_input && is_callable(symbols.find(command)?)).then(|| format!("{command} {input}"))
    };
    let foreign = FOREIGN.iter().find(|(words, _)| words.iter().any(|word| word.eq_ignore_ascii_case(typed)));
    // The user's own names win ties, and then the commoner built-ins, which the table has first.
    let rank = |name: Symbol| (environment.standard_builtin(name).is_some(), name.0);

    if is_variable && takes_name {
        problem.hint(CheckMessage::VariableNameOrValue { typed: typed.into() })
    } else if is_assignment && typed.starts_with(char::is_alphabetic) {
        problem.hint(CheckMessage::AssignWithMake { typed: typed.into() })
    } else if is_variable {
        problem.hint(CheckMessage::AddColon { typed: typed.into() }).fix(span, format!(":{typed}"))
    } else if environment.chosen_builtin(name).is_none() && environment.standard_builtin(name).is_some() {
        problem.hint(SchoolMessage::NotInUcblogo { name: typed.into() })
    } else if let Some(spaced) = joined() {
        problem.hint(CheckMessage::SpaceBeforeInput { spaced: spaced.clone() }).fix(span, spaced)
    } else if let Some(hint) = odd_character(typed) {
        problem.hint(hint)
    } else if let Some((_, hint)) = foreign {
        problem.hint(hint.clone())
    } else if consumer.is_some_and(|builtin| builtin.inputs.starts_with("color")) && is_color(typed) {
        problem.hint(CheckMessage::QuoteColor { typed: typed.into() }).fix(span, format!("\"{typed}"))
    } else if takes_name {
        problem.hint(CheckMessage::QuoteName { typed: typed.into() }).fix(span, format!("\"{typed}"))
    } else if let Some(similar) = similar(typed, symbols, is_callable, rank) {
        problem.hint(CheckMessage::SimilarProcedure { similar: similar.into() }).fix(span, similar)
    } else if consumer.is_some() {
        problem.hint(CheckMessage::QuoteWord { typed: typed.into() })
    } else {
        problem.hint(CheckMessage::DefineOrComment { typed: typed.into() })
    }
}

fn is_color(name: &str) -> bool {
    NamedColor::named(names::english(name, CommandLanguage::Chinese).unwrap_or(name)).is_some()
}

/// The hint for a name with a character that a word processor, an input method or another language has put there.
fn odd_character(typed: &str) -> Option<Message> {
    let first = typed.chars().next()?;
    if matches!(first, '“' | '”' | '„' | '‘' | '’' | '«' | '\'' | '＂') {
        let word = typed.trim_matches(|c: char| !c.is_alphanumeric());
        return Some(CheckMessage::UseStraightQuote { word: word.into() }.into());
    }
    if typed.ends_with(['"', '”']) {
        return Some(CheckMessage::NoClosingQuote.into());
    }
    if first == '#' && matches!(typed.len(), 4 | 7) && typed[1..].chars().all(|c| c.is_ascii_hexdigit()) {
        return Some(CheckMessage::QuoteColor { typed: typed.into() }.into());
    }
    if typed.starts_with("/*") || first == '#' {
        return Some(CheckMessage::CommentToLineEnd.into());
    }
    let code_point = |c: char| format!("{:04X}", u32::from(c));
    let plain = |c: char| match c {
        '−' | '–' | '—' | '‐' | '‑' => Some('-'),
        '×' => Some('*'),
        '÷' => Some('/'),
        '【' | '「' | '『' | '〔' => Some('['),
        '】' | '」' | '』' | '〕' => Some(']'),
        '《' | '〈' => Some('<'),
        '》' | '〉' => Some('>'),
        '。' => Some('.'),
        // Full-width digits work in code, so they need no hint.
        '０'..='９' => None,
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(c as u32 - 0xFEE0),
        _ => None,
    };
    if let Some((odd, plain)) = typed.chars().find_map(|c| Some((c, plain(c)?))) {
        return Some(
            CheckMessage::LookAlikeCharacter { odd: odd.into(), code: code_point(odd), plain: plain.into() }.into(),
        );
    }
    let is_invisible =
        |c: &char| c.is_control() || matches!(c, '\u{AD}' | '\u{200C}'..='\u{200F}' | '\u{202A}'..='\u{202E}');
    if let Some(hidden) = typed.chars().find(is_invisible) {
        return Some(CheckMessage::InvisibleCharacter { code: code_point(hidden) }.into());
    }
    (first.is_ascii_digit() && parse_number(typed).is_none()).then(|| match typed.parse::<f64>() {
        Ok(_) => CheckMessage::WrittenNumberTooBig.into(),
        Err(_) if typed.contains(',') => SyntaxMessage::SpacesNotCommas.into(),
        Err(_) if typed.split_once(['x', 'X']).is_some_and(|(_, columns)| parse_number(columns).is_some()) => {
            CheckMessage::BoardSizeIsList.into()
        }
        Err(_) => CheckMessage::ShapeOfNumber.into(),
    })
}
