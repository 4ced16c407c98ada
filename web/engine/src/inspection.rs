//! A moment's calls, variables and text, cut to what the page has room for. Every cut is reported.

use turtle_logo::{ActiveCall, Moment, Passage, Session, Timeline, Value};

use crate::host::PageHost;
use crate::protocol::{CallFrame, Extent, Inspection, Line, Pose, Shortened, Transcript, Variable};
use crate::script::PageScript;

/// The characters of a value that are shown until it is opened.
const SHORT_VALUE: usize = 120;
/// A line of the transcript counts as at least this many bytes, since each is an element of the page.
const LINE_BYTES: usize = 150;

/// A value's text. A list is cut between two items, so that no number is shown in part.
fn shortened(value: &Value, is_opened: bool) -> Shortened {
    let text = if is_opened { value.to_string() } else { format!("{value:.*}", SHORT_VALUE + 1) };
    match text.char_indices().nth(SHORT_VALUE).filter(|_| !is_opened) {
        Some((end, _)) => Shortened { text: text[..text[..end].rfind(' ').unwrap_or(end)].into(), is_cut: true },
        None => Shortened { text, is_cut: false },
    }
}

fn frame(
    index: usize,
    call: (Option<ActiveCall>, Vec<(String, Option<Value>)>),
    script: &PageScript,
    extent: &Extent,
) -> CallFrame {
    let (call, variables) = call;
    let variable = |(name, value): (String, Option<Value>)| {
        let is_opened = extent.values.iter().any(|(call, opened)| *call == index && *opened == name);
        Variable { value: value.map(|value| shortened(&value, is_opened)), name }
    };
    CallFrame {
        index,
        range: script.range_of(call.as_ref().and_then(|call| call.location.as_ref())),
        procedure: call.and_then(|call| call.procedure),
        more_variables: variables.len().saturating_sub(extent.variables),
        variables: variables.into_iter().take(extent.variables).map(variable).collect(),
    }
}

pub fn inspect(session: &mut Session, script: &PageScript, extent: &Extent) -> Inspection {
    let split = |(index, mut call): (usize, ActiveCall)| {
        let variables = std::mem::take(&mut call.variables);
        frame(index, (Some(call), variables), script, extent)
    };
    let mut all = session.calls().enumerate();
    let mut calls: Vec<_> = all.by_ref().take(extent.calls).map(split).collect();
    // The top level is always shown, since it has the global variables.
    calls.extend(all.len().checked_sub(1).and_then(|last| all.nth(last)).map(split));
    drop(all);
    if calls.is_empty() {
        calls.push(frame(0, (None, session.workspace().values()), script, extent));
    }
    let (turtle, timeline) = (session.turtle(), session.timeline());
    let failure = match timeline.moment() {
        Moment::Error(error) | Moment::End(Some(error)) | Moment::Pause(Some(error)) => error.diagnostics().first(),
        _ => None,
    };
    let failure = failure.map(|diagnostic| script.problem(diagnostic));
    let output = timeline.last_output().map(|(name, value)| (name, shortened(&value, extent.is_output_opened)));
    let host = PageHost::of(session);
    Inspection {
        calls,
        output,
        failure,
        turtle: Pose(turtle.position.x, turtle.position.y, turtle.heading),
        is_pen_down: turtle.is_pen_down,
        files_written: host.written.iter().cloned().collect(),
        files_read: host.read.iter().cloned().collect(),
    }
}

/// The last `room` bytes or so of the text up to the timeline's moment.
pub fn transcript(timeline: &Timeline<'_>, script: &PageScript, mut room: usize) -> Transcript {
    let (mut passages, mut shown) = (timeline.transcript().rev().peekable(), Vec::new());
    while let Some(passage) = passages.next_if(|_| room > 0) {
        let bytes = if let Passage::Printed(text) = passage { text.len() } else { LINE_BYTES };
        room = room.saturating_sub(bytes);
        shown.push(passage);
    }
    let (is_cut, mut lines) = (passages.peek().is_some(), Vec::new());
    for passage in shown.into_iter().rev() {
        match (passage, lines.last_mut()) {
            (Passage::Printed(more), Some(Line::Printed { text })) => text.push_str(more),
            (Passage::Printed(text), _) => lines.push(Line::Printed { text: text.clone() }),
            (Passage::Entry(text), _) => lines.push(Line::Entry { text: text.clone() }),
            (Passage::Answer(text), _) => lines.push(Line::Input { text: text.clone() }),
            (Passage::Remark(text), _) => lines.push(Line::Remark { text: text.clone() }),
            (Passage::Problem(diagnostic), _) => lines.push(Line::Problem { problem: script.problem(diagnostic) }),
            _ => lines.push(Line::Omission),
        }
    }
    Transcript { lines, is_cut }
}
