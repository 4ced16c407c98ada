//! The wording of the commonest mistakes, and guesses at what was meant.

use super::Callee;
use crate::diagnostic::{ErrorNumber, Problem, closest};
use crate::runtime::{Action, Kind, Primitive, Procedure, Undefined, Workspace};
use crate::source::Span;
use crate::syntax::{Call, ExprKind, Operator};
use crate::value::{Notation, Symbol, Value, parse_number};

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

/// Whether `name` is a built-in that can add or change procedures as a script runs.
pub fn changes_procedures(workspace: &Workspace, name: Symbol) -> bool {
    workspace
        .builtin(name)
        .is_some_and(|primitive| matches!(primitive.name(), "define" | "copydef" | "load" | ".defmacro"))
}

pub fn unknown_procedure(workspace: &Workspace, name: Symbol, span: Span) -> Problem {
    let name = workspace.name(name);
    let shown = Value::from(&name[..name.floor_char_boundary(100)]).brief();
    Problem::new(ErrorNumber::UnknownProcedure, span, format!("I don't know how to {shown}"))
}

/// The hint for a name that meant nothing when the run reached it.
pub fn hint_for_undefined(workspace: &Workspace, name: &Undefined) -> String {
    let name = match name {
        Undefined::Procedure(name, consumer) => return procedure_hint(workspace, *name, *consumer, false, &[]),
        Undefined::Variable(name) => name,
    };
    let is_near = |other: Symbol| workspace.name(other).len().abs_diff(name.len()) <= 12;
    let is_listed =
        |other| workspace.exists(Kind::Variable, other) && !workspace.buried.contains(&(Kind::Variable, other));
    let candidates = workspace
        .sorted(|other| is_near(other) && is_listed(other) && closest(name, [workspace.name(other)]).is_some());
    match closest(name, candidates.iter().map(|&other| workspace.name(other))) {
        _ if name.starts_with('?') => format!("{name} stands for an input of a template, as in `map [? * 2] [1 2 3]`"),
        Some(similar) => format!("did you mean `:{similar}`?"),
        None => format!("give it one first, as in `make \"{name} 10`"),
    }
}

/// `consumer` is the call that wanted a value here. `procedures` are about to be defined.
pub fn procedure_hint(
    workspace: &Workspace,
    name: Symbol,
    consumer: Option<Symbol>,
    is_variable: bool,
    procedures: &[Symbol],
) -> String {
    let typed = workspace.name(name);
    let typed = &typed[..typed.floor_char_boundary(200)];
    let is_assignment = consumer.is_some_and(|consumer| workspace.name(consumer) == "=");
    let consumer = consumer.and_then(|consumer| workspace.builtin(consumer));
    let takes_name = consumer.is_some_and(Primitive::takes_name);
    let is_callable = |name: Symbol| match workspace.procedure(name) {
        Some(Procedure::Builtin(primitive)) => !matches!(primitive.action, Action::Unsupported(_)),
        other => other.is_some() || procedures.contains(&name),
    };
    let is_variable = is_variable || workspace.variables.get(name).is_some();
    let similar = || {
        let mut known = workspace.sorted(is_callable);
        // The user's own names win ties, and then the commoner built-ins, which the table has first.
        known.sort_by_key(|&name| (workspace.builtin(name).is_some(), name.0));
        closest(typed, known.iter().map(|&name| workspace.name(name))).map(|name| format!("did you mean `{name}`?"))
    };
    let joined = || {
        let (command, input) = typed.split_at(typed.find(|c: char| c.is_ascii_digit() || c == ':' || c == '"')?);
        let is_input = parse_number(input).is_some() || input.starts_with([':', '"']);
        (is_input && is_callable(workspace.symbols.find(command)?))
            .then(|| format!("put a space before the input: `{command} {input}`"))
    };
    let foreign = || {
        FOREIGN
            .iter()
            .find(|(words, _)| words.iter().any(|word| word.eq_ignore_ascii_case(typed)))
            .map(|(_, hint)| (*hint).to_owned())
    };
    match typed {
        _ if is_variable && takes_name => {
            format!("to name the variable write `\"{typed}`, and for its value `:{typed}`")
        }
        _ if is_assignment && typed.starts_with(char::is_alphabetic) => {
            format!("to set a variable write `make \"{typed} VALUE`, and for its value `:{typed}`")
        }
        _ if is_variable => format!("for the value of the variable, write `:{typed}`"),
        _ => (odd_character(typed).or_else(joined).or_else(foreign))
            .or_else(|| takes_name.then(|| format!("to use it as a name, put a quote before it: `\"{typed}`")))
            .or_else(similar)
            .unwrap_or_else(|| match consumer {
                Some(_) => format!(
                    "for the word itself write `\"{typed}`, and for several words use [brackets]; a comment starts \
             with `;`"
                ),
                None => format!(
                    "teach me with `to {typed}`, or if this is a remark, put `;` before it to make it a comment"
                ),
            }),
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

pub fn wrong_count(workspace: &Workspace, callee: Callee, procedure: Option<&Procedure>, given: usize) -> Problem {
    let name = workspace.name(callee.name);
    let is_too_many = procedure.map_or(given > 0, |procedure| given > procedure.signature().arity.most);
    let (code, amount) =
        if is_too_many { (ErrorNumber::TooManyInputs, "too many") } else { (ErrorNumber::TooFewInputs, "not enough") };
    let problem = Problem::new(code, callee.span, format!("{amount} inputs to {name}"));
    match procedure {
        Some(Procedure::Builtin(primitive)) => {
            let problem = problem.hint(match primitive.inputs {
                "" => format!("{name} takes no inputs"),
                inputs => format!("it is used as `{name} {}`", inputs.trim_end_matches(" ...").to_uppercase()),
            });
            problem.maybe_hint(
                (primitive.name() == "print")
                    .then(|| "to print the floor use `printfloor`, and for an empty line `print []`".into()),
            )
        }
        Some(Procedure::Defined(definition)) => {
            let inputs = Value::from(definition.input_list(":", &workspace.symbols));
            let title = format!("to {name} {}", inputs.abridged(Notation::PRINT, 60));
            problem.hint(format!("its title is `{}`", title.trim_end()))
        }
        Some(Procedure::Native(native)) => problem.hint(format!("it takes {}", native.inputs)),
        None => problem,
    }
}

/// Without `value`, the mistake was found before the value could be known.
pub fn unused_value(value: Option<&Value>, span: Span) -> Problem {
    let what = value.map_or_else(|| "this value".into(), Value::brief);
    let problem = Problem::new(ErrorNumber::UnusedValue, span, format!("You don't say what to do with {what}"));
    problem.hint(match value {
        Some(Value::Word(word)) if word.text().is_empty() || word.text().ends_with('"') => {
            "a quote starts one word, and needs none to end it; for several words use [brackets]"
        }
        Some(Value::Array(_)) => "instructions go in [square brackets]; curly ones make an array",
        Some(Value::Number(number)) if number.get() < 0.0 => "to subtract, put a space on both sides of `-`",
        _ => "to see it, put `print` before it; or does the call before it have one input too many?",
    })
}

/// Habits from elsewhere that happen to parse as a call of a built-in.
pub fn foreign_habit(primitive: &Primitive, call: &Call, is_statement: bool) -> Option<Problem> {
    let problem = |message: &str, hint: &str| Some(Problem::syntax(call.name_span, message).hint(hint));
    match (primitive.name(), call.inputs.first().map(|input| &input.kind)) {
        ("?index", None) if is_statement => problem("`#` starts no comment here", "start it with `;`"),
        ("?", None) if is_statement => problem("this `?` does nothing", "if it is a prompt that was copied, remove it"),
        ("make" | "localmake", Some(ExprKind::Chain(name, links)))
            if matches!(name.kind, ExprKind::Literal(_)) && links[0].0 == Operator::Equal =>
        {
            problem("a variable is set without `=`", "write `make \"name VALUE`")
        }
        _ => None,
    }
}

pub fn outside_procedure(name: &str, span: Span) -> Problem {
    Problem::new(ErrorNumber::OutsideProcedure, span, format!("Can only use {name} inside a procedure"))
        .hint("`halt` ends the whole program")
}
