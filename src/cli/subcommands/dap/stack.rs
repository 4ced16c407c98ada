//! Shows a stopped run's calls, and its error.

use turtle_logo::{ActiveCall, Moment};

use super::breakpoints::end_of;
use super::protocol::{ExceptionInfo, StackFrame, StackTrace, StackTraceArguments};
use super::run::Run;
use crate::report::flag_hints;
use crate::words::{self, words};

/// The most frames in one response. A recursion may be millions deep, and the client asks again for more.
const MOST_FRAMES: usize = 1000;

/// An error's message and its hints, without the quotation of the code.
pub fn explained(error: &turtle_logo::Error) -> String {
    let lines = error.diagnostics().iter().flat_map(|diagnostic| {
        [diagnostic.message().in_language(words::language())].into_iter().chain(flag_hints::hints(diagnostic))
    });
    lines.collect::<Vec<_>>().join("\n")
}

impl Run {
    /// The number of frames. The end of a run has no calls, but an editor shows variables only for a frame.
    fn frame_count(&self) -> usize {
        self.program.session.calls().len().max(1)
    }

    /// The index among the session's calls of a frame. Ids count from 1 at the top level, so that a call keeps its id.
    pub fn call_index(&self, frame_id: usize) -> Result<usize, String> {
        self.frame_count().checked_sub(frame_id).filter(|_| frame_id > 0).ok_or_else(|| words!("dap-no-such-call"))
    }

    pub fn stack_trace(&mut self, StackTraceArguments { start_frame, levels }: StackTraceArguments) -> StackTrace {
        let total_frames = self.frame_count();
        let levels = if levels == 0 { MOST_FRAMES } else { levels.min(MOST_FRAMES) };
        let calls: Vec<_> = self.program.session.calls().skip(start_frame).take(levels).collect();
        let ids = (1..=total_frames.saturating_sub(start_frame)).rev();
        let mut stack_frames: Vec<_> = ids.zip(calls).map(|(id, call)| self.frame(id, call)).collect();
        if stack_frames.is_empty() && start_frame == 0 {
            stack_frames.push(self.end_frame());
        }
        StackTrace { stack_frames, total_frames }
    }

    fn frame(&mut self, id: usize, ActiveCall { procedure, location, .. }: ActiveCall) -> StackFrame {
        let source = location.as_ref().and_then(|location| self.program.source(&location.file));
        let span = location.filter(|_| source.is_some()).map(|location| location.span);
        let ends = span.map(|span| [span.start, span.end].map(|at| self.client.position(at.line, at.utf16_column)));
        let (line, column) = ends.map_or((0, 0), |[start, _]| start);
        let (end_line, end_column) = ends.map(|[_, end]| end).unzip();
        let name = procedure.unwrap_or_else(|| words!("dap-top-level"));
        StackFrame { id, name, source, line, column, end_line, end_column }
    }

    fn end_frame(&mut self) -> StackFrame {
        let (line, column) = end_of(&self.program.script.text);
        let (line, column) = self.client.position(line, column);
        let source = self.program.source(&self.program.script.name.clone());
        StackFrame { id: 1, name: words!("dap-end-of-run"), source, line, column, end_line: None, end_column: None }
    }

    pub fn exception_info(&mut self) -> Result<ExceptionInfo, String> {
        let timeline = self.program.session.timeline();
        let (Moment::Error(error) | Moment::Pause(Some(error))) = timeline.moment() else {
            return Err(words!("dap-no-error"));
        };
        let exception_id = error.diagnostics().first().map_or("", |first| first.code());
        Ok(ExceptionInfo { exception_id, description: explained(error), break_mode: "unhandled" })
    }
}
