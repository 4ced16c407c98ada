//! What the debugger shows: a stop, the calls and their variables. It all goes to standard error.

use std::io::{self, IsTerminal, Write};

use turtle_logo::render::{self, Style};
use turtle_logo::{ActiveCall, Earlier, Report, Session, Value, printable};

use super::command::DebugCommand;
use crate::report;
use crate::system::{interrupt, terminal};
use crate::words::words;

/// The rows that a stop's text and the prompt need under the drawing.
const TEXT_ROWS: usize = 7;
const CALLS_SHOWN: usize = 20;
const LONGEST_VALUE: usize = 200;

pub fn drawing(session: &Session) {
    if !io::stderr().is_terminal() || terminal::is_dumb() || session.drawing().is_blank() {
        return;
    }
    let style = if terminal::allows_color(&io::stderr()) { Style::Colored } else { Style::Boxed };
    let ((columns, rows), mut picture) = (terminal::window(), Vec::new());
    let window = (columns, rows.saturating_sub(TEXT_ROWS).max(4));
    if render::preview(session.drawing(), style, window, &mut picture, &interrupt::at_ctrl_c_or(None)).is_ok() {
        let _ = io::stderr().write_all(&picture);
    }
}

/// The marked statement, under a line that says where it is. `reason` chooses a variant of the entry `stop`.
pub fn statement(session: &Session, reason: &str) {
    let Some(call) = session.calls().next() else { return };
    let stop = words!("stop", reason, place = place(&call));
    report::say(&match Report::of(session).step {
        0 => stop,
        step => words!("stop-with-step", stop, step),
    });
    let Some(span) = call.location.map(|location| location.span) else { return };
    // A long line is shown from a little before the statement.
    let skipped = if span.start.column > 60 { span.start.column - 20 } else { 0 };
    let line: Vec<char> = printable(&call.line)
        .replace('\t', " ")
        .chars()
        .skip(skipped)
        .take(terminal::window().0.saturating_sub(10))
        .collect();
    let end = if span.end.line == span.start.line { span.end.column - 1 - skipped } else { line.len() };
    let width =
        |part: Option<&[char]>| unicode_width::UnicodeWidthStr::width(&*String::from_iter(part.unwrap_or_default()));
    let start = span.start.column - 1 - skipped;
    let (indent, marked) = (width(line.get(..start)), width(line.get(start..end.min(line.len()))));
    let number = span.start.line.to_string();
    report::say(&format!("{number} | {}", String::from_iter(&line)));
    report::say(&format!("{} | {}{}", " ".repeat(number.len()), " ".repeat(indent), "^".repeat(marked.max(1))));
}

pub fn turtle(session: &Session) {
    let (pose, number) = (session.turtle(), |number: f64| Value::from((number * 1000.0).round() / 1000.0));
    let (x, y, heading) = (number(pose.position.x), number(pose.position.y), number(pose.heading));
    report::say(&words!("turtle-state", x, y, heading, is_pen_down = session.turtle().is_pen_down));
}

fn place(call: &ActiveCall) -> String {
    match (&call.location, &call.procedure) {
        (Some(location), Some(name)) => words!("place-in-procedure", location, name),
        (Some(location), None) => words!("place", location),
        (None, Some(name)) => words!("computed-place-in-procedure", name),
        (None, None) => words!("computed-place"),
    }
}

/// A value as it would be typed. A long one is cut between two items, and ends in dots.
fn shortened(value: &Value) -> String {
    let text = format!("{value:?}");
    if text.len() <= LONGEST_VALUE {
        return text;
    }
    let start = &text[..text.floor_char_boundary(LONGEST_VALUE)];
    format!("{} ...", start.rsplit_once(' ').map_or(start, |(items, _)| items))
}

fn binding((name, value): &(String, Option<Value>)) -> String {
    let colon = if name == "repcount" || name.starts_with('?') { "" } else { ":" };
    let Some(value) = value else { return words!("variable-without-value", name = format!("{colon}{name}")) };
    format!("{colon}{name} = {}", shortened(value))
}

pub fn whole_value(session: &Session, name: &str) {
    let without = || words!("variable-without-value", name = format!(":{name}"));
    report::say(&session.get(name).map_or_else(without, |value| format!(":{name} = {value:?}")));
}

pub fn change(session: &Session, name: &str) {
    report::say(&words!("variable-changed", variable = binding(&(name.into(), session.get(name)))));
}

/// What the call that has just returned has output.
pub fn output(session: &mut Session) {
    if let Some((name, value)) = session.timeline().last_output() {
        report::say(&words!("procedure-output", name, value = shortened(&value)));
    }
}

/// Says that the search which `command` started has found nothing.
pub fn not_found(command: Option<&DebugCommand>) {
    report::note(&match command {
        Some(DebugCommand::GoBack(Earlier::Change { variable, .. })) => words!("no-earlier-change", name = variable),
        Some(DebugCommand::GoBack(Earlier::Breakpoint)) => words!("no-earlier-breakpoint"),
        _ => words!("first-step"),
    });
}

/// The innermost calls, up to `most` of them.
pub fn calls(session: &Session, most: Option<usize>) {
    let mut calls = session.calls();
    for call in calls.by_ref().take(most.unwrap_or(CALLS_SHOWN)) {
        let inputs: Vec<_> = call.variables.iter().filter(|_| call.procedure.is_some()).map(binding).collect();
        let (place, variables) = (place(&call), inputs.join(", "));
        report::say(&if inputs.is_empty() { place } else { words!("call-with-variables", place, variables) });
    }
    if calls.len() > 0 {
        report::say(&words!("more-left-out", more = calls.len()));
    }
}

/// Every variable that the stopped call can see, under the call that it belongs to.
pub fn variables(session: &mut Session) {
    let (mut seen, mut is_cut) = (std::collections::HashSet::new(), false);
    let mut calls: Vec<_> = session.calls().map(|call| (call.procedure, call.variables)).collect();
    if calls.is_empty() {
        calls.push((None, session.workspace().values()));
    }
    for (depth, (procedure, variables)) in calls.iter().enumerate() {
        let visible: Vec<_> = variables.iter().filter(|(name, _)| seen.insert(name)).collect();
        match (procedure, depth) {
            _ if visible.is_empty() => continue,
            (Some(name), 0) => report::say(&words!("variables-of-call", name)),
            (Some(name), _) => report::say(&words!("variables-of-caller", name)),
            (None, _) => report::say(&words!("variables-of-top-level")),
        }
        for line in visible.into_iter().map(binding) {
            is_cut |= line.ends_with(" ...");
            report::say(&format!("  {line}"));
        }
    }
    if seen.is_empty() {
        report::say(&words!("no-variables"));
    } else if is_cut {
        report::say(&words!("values-cut"));
    }
}
