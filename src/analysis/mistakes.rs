//! The mistakes that both a check and a run can meet.

use super::Callable;
use crate::diagnostic::{ErrorNumber, Problem};
use crate::source::Span;
use crate::syntax::{Call, Description, ExprKind, Operator, Quality};
use crate::value::{Notation, Symbol, Symbols, Value};

pub fn unknown_procedure(symbols: &Symbols, name: Symbol, span: Span) -> Problem {
    let name = symbols.name(name);
    let shown = Value::from(&name[..name.floor_char_boundary(100)]).brief();
    Problem::new(ErrorNumber::UnknownProcedure, span, format!("I don't know how to {shown}"))
}

pub fn unsupported(name: &str, span: Span, reason: &'static str) -> Problem {
    Problem::new(ErrorNumber::UnknownProcedure, span, format!("{name} is not supported here")).hint(reason)
}

pub fn wrong_count(symbols: &Symbols, name: Symbol, span: Span, callable: Option<Callable>, given: usize) -> Problem {
    let name = symbols.name(name);
    let is_too_many = callable.as_ref().map_or(given > 0, |callable| given > callable.signature().arity.most);
    let problem = if is_too_many {
        Problem::new(ErrorNumber::TooManyInputs, span, format!("too many inputs to {name}"))
    } else {
        Problem::new(ErrorNumber::TooFewInputs, span, format!("not enough inputs to {name}"))
    };
    match callable {
        Some(Callable::Builtin(builtin)) => {
            let problem = problem.hint(match builtin.inputs {
                "" => format!("{name} takes no inputs"),
                inputs => format!("it is used as `{name} {}`", inputs.trim_end_matches(" ...").to_uppercase()),
            });
            let empty_line = || "to print the floor use `printfloor`, and for an empty line `print []`".into();
            problem.maybe_hint(builtin.has(Quality::PrintsLine).then(empty_line))
        }
        Some(Callable::Defined(definition)) => {
            let inputs = Value::from(definition.input_list(":", symbols));
            let title = format!("to {name} {}", inputs.abridged(Notation::PRINT, 60));
            problem.hint(format!("its title is `{}`", title.trim_end()))
        }
        Some(Callable::Native(inputs)) => problem.hint(format!("it takes {inputs}")),
        None => problem,
    }
}

pub fn wrong_template_count(span: Span, named: usize, given: usize) -> Problem {
    let problem = if given < named {
        Problem::new(ErrorNumber::TooFewInputs, span, "not enough inputs to the template")
    } else {
        Problem::new(ErrorNumber::TooManyInputs, span, "too many inputs to the template")
    };
    problem.hint(format!("it names {named}, and is given {given}"))
}

/// Without `value`, the mistake was found before the value could be known.
pub fn unused_value(value: Option<&Value>, span: Span) -> Problem {
    let problem = match value {
        Some(value) => {
            Problem::new(ErrorNumber::UnusedValue, span, format!("You don't say what to do with {}", value.brief()))
        }
        None => Problem::new(ErrorNumber::UnusedValue, span, "You don't say what to do with this value"),
    };
    problem.hint(match value {
        Some(Value::Word(word)) if word.text().is_empty() || word.text().ends_with('"') => {
            "a quote starts one word, and needs none to end it; for several words use [brackets]"
        }
        Some(Value::Array(_)) => "instructions go in [square brackets]; curly ones make an array",
        Some(Value::Number(number)) if number.get() < 0.0 => "to subtract, put a space on both sides of `-`",
        _ => "to see it, put `print` before it; or does the call before it have one input too many?",
    })
}

pub fn no_output(name: &str, consumer: &str, span: Span) -> Problem {
    Problem::new(ErrorNumber::NoOutput, span, format!("{name} didn't output to {consumer}"))
}

/// Something that may have had a value has turned out to have none.
pub fn missing_value(name: &str, consumer: &str, span: Span) -> Problem {
    no_output(name, consumer, span).hint(format!("{consumer} needs a value here"))
}

/// Habits from elsewhere that happen to parse as a call of a built-in.
pub fn foreign_habit(builtin: &Description, call: &Call, is_statement: bool) -> Option<Problem> {
    let problem = |message: &str, hint: &str| Some(Problem::syntax(call.name_span, message).hint(hint));
    match call.inputs.first().map(|input| &input.kind) {
        None if is_statement && builtin.has(Quality::LooksLikeComment) => {
            problem("`#` starts no comment here", "start it with `;`").map(|problem| problem.fix(call.name_span, ";"))
        }
        None if is_statement && builtin.has(Quality::LooksLikePrompt) => {
            problem("this `?` does nothing", "if it is a prompt that was copied, remove it")
                .map(|problem| problem.fix(call.name_span, ""))
        }
        Some(ExprKind::Chain(name, links))
            if builtin.has(Quality::Sets(0))
                && matches!(name.kind, ExprKind::Literal(_))
                && links[0].0 == Operator::Equal =>
        {
            problem("a variable is set without `=`", "write `make \"name VALUE`")
                .map(|problem| problem.fix(links[0].1, ""))
        }
        _ => None,
    }
}

pub fn outside_procedure(name: &str, span: Span) -> Problem {
    Problem::new(ErrorNumber::OutsideProcedure, span, format!("Can only use {name} inside a procedure"))
        .hint("`halt` ends the whole program")
}

/// `to`, `.macro` or `end`, anywhere but around a definition.
pub fn misplaced_keyword(is_end: bool, span: Span) -> Problem {
    let problem = if is_end {
        Problem::syntax(span, "this `end` has no `to` before it")
    } else {
        Problem::syntax(span, "a definition must start its own line, outside all brackets and procedures")
    };
    problem.hint("a definition is `to NAME`, then its lines, then `end`")
}

pub fn misplaced_tag(span: Span) -> Problem {
    Problem::syntax(span, "tag needs a quoted word, and may not stand inside a loop")
}

fn disliked(name: &str, value: &Value, span: Span) -> Problem {
    Problem::new(ErrorNumber::BadInput, span, format!("{name} doesn't like {} as input", value.brief()))
}

pub fn needs_list(name: &str, value: &Value, span: Span) -> Problem {
    disliked(name, value, span).hint("it needs a list")
}

pub fn needs_instructions(name: &str, value: &Value, span: Span) -> Problem {
    disliked(name, value, span).hint("it needs a list of instructions in square brackets")
}

pub fn needs_template(name: &str, value: &Value, span: Span) -> Problem {
    disliked(name, value, span).hint("it needs a template, such as [? * 2] or the name of a procedure")
}

pub fn too_many_registers(most: u32, span: Span) -> Problem {
    Problem::new(ErrorNumber::Limit, span, format!("this needs more than {most} inputs at once"))
        .hint("put them in a list")
}
