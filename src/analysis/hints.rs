//! Guesses at what was meant by a name that means nothing.

use super::{Callable, Environment};
use crate::diagnostic::{Problem, closest};
use crate::syntax::Quality;
use crate::value::{Symbol, Symbols, parse_number};

/// Words from other languages and other turtles, and how Logo says it.
const FOREIGN: [(&[&str], &str); 13] = [
    (&["else", "elif", "elseif", "then"], "write `ifelse CONDITION [THIS] [THAT]`"),
    (&["def", "function", "learn", "procedure"], "a procedure is `to NAME :input`, then its lines, then `end`"),
    (&["return"], "`output VALUE` ends a procedure with a value, and `stop` without one"),
    (&["turnright"], "did you mean `right`?"),
    (&["turnleft"], "did you mean `left`?"),
    (&["move", "walk"], "did you mean `forward`? If this is a remark, put `;` before it to make it a comment"),
    (&["clear", "cls"], "did you mean `clearscreen`?"),
    (&["exit", "quit"], "did you mean `bye`?"),
    (&["var", "let", "set"], "`make \"name VALUE` sets a variable"),
    (&["mod", "%"], "write `modulo A B`"),
    (&["!"], "write `A <> B` for not equal, and `not A` for the opposite"),
    (&["undo", "reset"], "it works only at the REPL, alone on its line"),
    (&["^", "**"], "write `power A B`"),
];

/// The name among those that `is_candidate` accepts which `typed` is likeliest a slip for. A lower `rank` wins a tie.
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

/// Gives an error about a variable without a value its hint. `written` is the text at its span.
pub fn explain_unset_variable(problem: Problem, environment: &dyn Environment, name: &str, written: &str) -> Problem {
    let symbols = environment.symbols();
    let is_listed = |other| environment.has_value(other) && !environment.is_buried(other);
    let span = problem.span;
    match similar(name, symbols, is_listed, |other| symbols.name(other).to_lowercase()) {
        _ if name.starts_with('?') => {
            problem.hint(format!("{name} stands for an input of a template, as in `map [? * 2] [1 2 3]`"))
        }
        Some(similar) if written.strip_prefix(':').is_some_and(|written| written.eq_ignore_ascii_case(name)) => {
            problem.hint(format!("did you mean `:{similar}`?")).fix(span, format!(":{similar}"))
        }
        Some(similar) => problem.hint(format!("did you mean `:{similar}`?")),
        None => problem.hint(format!("give it one first, as in `make \"{name} 10`")),
    }
}

/// Gives an error about an unknown procedure its hint. `consumer` is the call that wanted a value there,
/// and `is_own` tells the procedures that are about to be defined.
pub fn explain_unknown_procedure(
    problem: Problem,
    environment: &dyn Environment,
    name: Symbol,
    consumer: Option<Symbol>,
    is_variable: bool,
    is_own: &dyn Fn(Symbol) -> bool,
) -> Problem {
    let (symbols, span) = (environment.symbols(), problem.span);
    let typed = symbols.name(name);
    let typed = &typed[..typed.floor_char_boundary(200)];
    let is_assignment = consumer.is_some_and(|consumer| symbols.name(consumer) == "=");
    let consumer = match consumer.and_then(|consumer| environment.callable(consumer)) {
        Some(Callable::Builtin(builtin)) => Some(builtin),
        Some(Callable::Defined(_) | Callable::Native(_)) | None => None,
    };
    let takes_name = consumer.is_some_and(|builtin| builtin.has(Quality::TakesName));
    let is_variable = is_variable || environment.has_value(name);
    let is_callable = |name: Symbol| match environment.callable(name) {
        Some(Callable::Builtin(builtin)) => builtin.unsupported.is_none(),
        other => other.is_some() || is_own(name),
    };
    let joined = || {
        let (command, input) = typed.split_at(typed.find(|c: char| c.is_ascii_digit() || c == ':' || c == '"')?);
        let is_input = parse_number(input).is_some() || input.starts_with([':', '"']);
        (is_input && is_callable(symbols.find(command)?)).then(|| format!("{command} {input}"))
    };
    let foreign = FOREIGN.iter().find(|(words, _)| words.iter().any(|word| word.eq_ignore_ascii_case(typed)));
    // The user's own names win ties, and then the commoner built-ins, which the table has first.
    let rank = |name: Symbol| (environment.builtin_named(name).is_some(), name.0);

    if is_variable && takes_name {
        problem.hint(format!("to name the variable write `\"{typed}`, and for its value `:{typed}`"))
    } else if is_assignment && typed.starts_with(char::is_alphabetic) {
        problem.hint(format!("to set a variable write `make \"{typed} VALUE`, and for its value `:{typed}`"))
    } else if is_variable {
        problem.hint(format!("for the value of the variable, write `:{typed}`")).fix(span, format!(":{typed}"))
    } else if let Some(hint) = odd_character(typed) {
        problem.hint(hint)
    } else if let Some(spaced) = joined() {
        problem.hint(format!("put a space before the input: `{spaced}`")).fix(span, spaced)
    } else if let Some((_, hint)) = foreign {
        problem.hint(*hint)
    } else if takes_name {
        problem.hint(format!("to use it as a name, put a quote before it: `\"{typed}`")).fix(span, format!("\"{typed}"))
    } else if let Some(similar) = similar(typed, symbols, is_callable, rank) {
        problem.hint(format!("did you mean `{similar}`?")).fix(span, similar)
    } else if consumer.is_some() {
        problem.hint(format!(
            "for the word itself write `\"{typed}`, and for several words use [brackets]; a comment starts with `;`"
        ))
    } else {
        problem
            .hint(format!("teach me with `to {typed}`, or if this is a remark, put `;` before it to make it a comment"))
    }
}

/// Characters that word processors and input methods put in place of the ones typed.
fn odd_character(typed: &str) -> Option<String> {
    let first = typed.chars().next()?;
    if matches!(first, '“' | '”' | '„' | '‘' | '’' | '«' | '\'' | '＂') {
        let word = typed.trim_matches(|c: char| !c.is_alphanumeric());
        return Some(format!("a word starts with one straight double quote, and has none at its end: `\"{word}`"));
    }
    if typed.ends_with(['"', '”']) {
        return Some("a quote starts one word, and needs none to end it; for several words use [brackets]".into());
    }
    if first == '#' && matches!(typed.len(), 4 | 7) && typed[1..].chars().all(|c| c.is_ascii_hexdigit()) {
        return Some(format!("a colour needs a quote before it: `\"{typed}`"));
    }
    if typed.starts_with("/*") || first == '#' {
        return Some("a comment starts with `;` and runs to the end of its line".into());
    }
    let plain = |c: char| match c {
        '−' | '–' | '—' | '‐' | '‑' => Some('-'),
        '×' => Some('*'),
        '÷' => Some('/'),
        '【' => Some('['),
        '】' => Some(']'),
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(c as u32 - 0xFEE0),
        _ => None,
    };
    if let Some((odd, plain)) = typed.chars().find_map(|c| Some((c, plain(c)?))) {
        return Some(format!("`{odd}` (U+{:04X}) only looks like `{plain}`: type the plain one", odd as u32));
    }
    let is_invisible =
        |c: &char| c.is_control() || matches!(c, '\u{AD}' | '\u{200C}'..='\u{200F}' | '\u{202A}'..='\u{202E}');
    if let Some(hidden) = typed.chars().find(is_invisible) {
        return Some(format!("it holds the invisible character U+{:04X}: type the word again", hidden as u32));
    }
    first.is_ascii_digit().then(|| match typed.parse::<f64>() {
        Ok(_) => "this number is too big: the largest is about 1.8e308".into(),
        Err(_) if typed.contains(',') => "separate inputs with spaces, and write decimals with a point: 2.5".into(),
        Err(_) if typed.contains('^') => "write `power A B`".into(),
        Err(_) if typed.split_once(['x', 'X']).is_some_and(|(_, columns)| parse_number(columns).is_some()) => {
            "a board's size is a list, as in `knight [5 6]`; to multiply, write `*`".into()
        }
        Err(_) => "a number has only digits and one point, with a space after it; to multiply, write `*`".into(),
    })
}
