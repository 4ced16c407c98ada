//! Tracing a run's calls, and recording which call drew each mark.

use super::{FrameKind, Machine};
use crate::builtins::position;
use crate::compile::Site;
use crate::host::{Event, Host};
use crate::message::{Language, Message, ReportMessage};
use crate::runtime::{Fallible, Function, Primitive, Role};
use crate::source::Span;
use crate::syntax::Quality;
use crate::value::{Notation, Symbol, Value};

/// A value as it would be typed.
fn as_input(value: &Value) -> String {
    let notation = if value.is_empty() { Notation::SHOW } else { Notation::READABLE };
    format!("{}{}", value.quote(), value.abridged(notation, 2000))
}

impl Machine {
    /// Makes the call at `span` the origin of the marks that it has just made, if any.
    #[inline(always)]
    pub(super) fn attribute_marks(&mut self, span: Span) {
        if self.runtime.world.has_unattributed_marks() {
            let span = if span.is_known() { span } else { self.locate(span) };
            self.runtime.world.attribute_marks(span);
        }
    }

    #[cold]
    pub(super) fn call_watched(
        &mut self,
        primitive: &Primitive,
        function: Function,
        site: &Site,
        inputs: &[Value],
    ) -> Fallible {
        let (pose, marks) = (self.runtime.world.turtle.pose, self.runtime.world.drawing().scene().len());
        let result = primitive.call(function, &mut self.runtime, inputs);
        self.attribute_marks(site.span);
        if self.runtime.mode.is_debugging && self.runtime.world.drawing().scene().len() > marks {
            let callers = self.calling_statements();
            self.runtime.world.origins.add_debugged(marks, callers, self.debugger.step);
        }
        if self.runtime.mode.is_tracing && primitive.role == Role::Command && !primitive.name().is_empty() {
            let (mut line, world) = (self.call_text(site.name, inputs), &self.runtime.world);
            if primitive.qualities.contains(&Quality::Moves) || pose != world.turtle.pose {
                let (place, heading) =
                    (position(world.coordinates(world.turtle.pose.position)), Value::from(world.turtle.pose.heading));
                line = self.trace_line(ReportMessage::TracedMove {
                    call: line,
                    place: place.brief(),
                    heading: heading.brief(),
                });
            }
            self.trace(&line, site)?;
        }
        result
    }

    pub(super) fn trace_call(&mut self, name: Symbol, inputs: &[Value], site: &Site) -> Fallible<()> {
        self.trace(&format!("( {} )", self.call_text(name, inputs)), site)
    }

    pub(super) fn trace_return(&mut self, name: Symbol, result: &Value, site: &Site) -> Fallible<()> {
        let name = self.runtime.workspace.name(name).to_owned();
        let message = match result.is_nothing() {
            true => ReportMessage::TracedStop { name },
            false => ReportMessage::TracedOutput { name, value: as_input(result) },
        };
        self.trace(&self.trace_line(message), site)
    }

    /// A trace that goes to the output is part of what the script prints, and so is never translated.
    fn trace_line(&self, message: ReportMessage) -> String {
        let language = if self.runtime.mode.is_tracing { self.runtime.language } else { Language::ENGLISH };
        Message::from(message).in_language(language)
    }

    fn call_text(&self, name: Symbol, inputs: &[Value]) -> String {
        let words = [self.runtime.workspace.name(name).to_owned()].into_iter().chain(inputs.iter().map(as_input));
        words.collect::<Vec<_>>().join(" ")
    }

    /// The trace of a whole run goes to the host, and that of chosen procedures to the output.
    fn trace(&mut self, line: &str, site: &Site) -> Fallible<()> {
        let indent = " ".repeat(self.frames.iter().take(60).filter(|frame| frame.kind == FrameKind::Procedure).count());
        if !self.runtime.mode.is_tracing {
            return self.runtime.print(&format!("{indent}{line}\n"));
        }
        let place = self.runtime.sources.locate(self.locate(site.span)).map(|location| location.to_string());
        self.runtime.host.notice(Event::Remark(&format!("{}: {indent}{line}", place.unwrap_or_default())));
        Ok(())
    }
}
