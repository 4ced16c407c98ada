//! Watching a run's calls: for a trace, and for the timeline, which asks whether code only reads.

use super::{FrameKind, Machine};
use crate::builtins::{changes_state, position};
use crate::compile::Site;
use crate::host::{Event, Host};
use crate::message::{Language, Message, ReportMessage};
use crate::runtime::{Cause, Fallible, Function, Primitive, Role};
use crate::syntax::Quality;
use crate::value::{Notation, Symbol, Value};

/// A value as it would be typed.
fn as_input(value: &Value) -> String {
    let notation = if value.is_empty() { Notation::SHOW } else { Notation::READABLE };
    format!("{}{}", value.quote(), value.abridged(notation, 2000))
}

/// Follows the commands that change more than variables, arrays and the printed text.
#[derive(Default)]
pub struct CommandWatch {
    /// Whether such a command has been reached.
    pub has_acted: bool,
    /// Whether it ends the code in place of running.
    pub refuses: bool,
    /// Those that have run, as they would be typed, if they are wanted.
    pub log: Option<Vec<String>>,
}

impl CommandWatch {
    pub(super) fn act(&mut self) -> Fallible<()> {
        self.has_acted = true;
        if self.refuses { Err(Cause::Interrupted.into()) } else { Ok(()) }
    }
}

impl Machine {
    /// Whether the VM must see each call of a built-in that changes something.
    #[inline(always)]
    pub(super) fn watches_builtins(&self) -> bool {
        self.runtime.mode.is_tracing || self.commands.is_some()
    }

    #[cold]
    pub(super) fn call_watched(
        &mut self,
        primitive: &Primitive,
        function: Function,
        site: &Site,
        inputs: &[Value],
    ) -> Fallible {
        let is_action = self.commands.is_some() && changes_state(primitive);
        let had_acted = self.commands.as_ref().is_some_and(|watch| watch.has_acted);
        self.commands.iter_mut().filter(|_| is_action).try_for_each(CommandWatch::act)?;
        let (pose, revision) = (self.runtime.world.turtle.pose, self.runtime.world.drawing().revision());
        let result = primitive.call(function, &mut self.runtime, inputs);
        // A command that does not like an input has done nothing.
        let is_refused = result.as_ref().is_err_and(|fault| matches!(*fault.0, Cause::Disliked { .. }));
        if is_refused && (pose, revision) == (self.runtime.world.turtle.pose, self.runtime.world.drawing().revision()) {
            self.commands.iter_mut().for_each(|watch| watch.has_acted = had_acted);
        }
        self.attribute_marks(site.span);
        if is_action && result.is_ok() && self.commands.as_ref().is_some_and(|watch| watch.log.is_some()) {
            let line = self.typed_call(primitive, inputs);
            self.commands.iter_mut().flat_map(|watch| &mut watch.log).for_each(|log| log.push(line.clone()));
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

    /// A call that does the same when it is typed, as far as its numbers can be written.
    fn typed_call(&self, primitive: &Primitive, inputs: &[Value]) -> String {
        let input = |value: &Value| match value.float() {
            // Rust writes every digit, and the parentheses keep a minus from being read as a subtraction.
            Some(number) if number < 0.0 => format!("({number})"),
            Some(number) => number.to_string(),
            None => as_input(value),
        };
        let call: Vec<_> = [primitive.name().to_owned()].into_iter().chain(inputs.iter().map(input)).collect();
        if inputs.len() == primitive.signature.arity.usual { call.join(" ") } else { format!("({})", call.join(" ")) }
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
