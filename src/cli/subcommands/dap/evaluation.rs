//! Evaluates code at a stop. A hover only looks a variable up, a watch may only read, and typed code may do anything.

use std::time::Instant;

use turtle_logo::{Goal, Session, Value};

use super::protocol::{
    Category, EvaluateArguments, Evaluation, Event, SetVariableArguments, StopReason, THREAD_ID, Variable,
};
use super::run::Run;
use super::stack::explained;
use super::variables::shown;
use crate::run::bare;
use crate::words::words;

fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

impl Run {
    pub fn evaluate(&mut self, arguments: &EvaluateArguments) -> Result<Evaluation, String> {
        if arguments.is_typed() && self.is_running() {
            self.supply_input(&arguments.expression);
            return Ok(Evaluation::default());
        }
        self.require_stop()?;
        let (code, call) = (arguments.expression.trim(), arguments.frame_id.map_or(Ok(0), |id| self.call_index(id))?);
        let value = if arguments.context.as_deref() == Some("hover") {
            Some(self.look_up(bare(code), call).ok_or_else(|| words!("dap-no-such-variable"))?)
        } else if let Some(value) = code.strip_prefix([':', '：']).and_then(|name| self.look_up(name, call)) {
            Some(value)
        } else if arguments.is_typed() && code == "/undo" {
            self.undo().map(|()| None)?
        } else if call > 0 {
            return Err(words!("dap-only-innermost"));
        } else if arguments.is_typed() {
            self.run_entry(code)?
        } else {
            Some(self.inspect(code)?)
        };
        let result = value.as_ref().map_or(String::new(), |value| shown(Some(value)));
        Ok(Evaluation { result, children: self.children(value.as_ref()) })
    }

    pub fn set_variable(&mut self, arguments: SetVariableArguments) -> Result<Variable, String> {
        let SetVariableArguments { variables_reference, name, value } = arguments;
        let owner = self.owner(variables_reference, &name)?;
        let has_name = |variables: &[(String, _)]| variables.iter().any(|(other, _)| is_same_name(other, &name));
        if !has_name(&self.bindings(owner)) {
            return Err(words!("dap-no-such-variable"));
        }
        if self.program.session.calls().take(owner).any(|call| has_name(&call.variables)) {
            return Err(words!("dap-hidden-variable", name));
        }
        let value = self.inspect(&value)?;
        self.change(|session| session.set(&name, value.clone()));
        Ok(self.variable(name, Some(&value), true))
    }

    /// The value of a variable as a call sees it, which by dynamic scope may be that of any caller.
    fn look_up(&self, name: &str, call: usize) -> Option<Value> {
        let session = &self.program.session;
        // The session knows at once what the innermost call sees, except for that call's `repcount` and `?`.
        let calls = session.calls().skip(call).take(if call == 0 { 1 } else { usize::MAX });
        let own = calls.flat_map(|call| call.variables).find(|(other, _)| is_same_name(other, name));
        own.map_or_else(|| session.get(name).filter(|_| call == 0), |(_, value)| value)
    }

    fn inspect(&mut self, expression: &str) -> Result<Value, String> {
        let value = self.program.session.timeline().inspect(expression).map_err(|error| explained(&error))?;
        value.ok_or_else(|| words!("dap-only-reads"))
    }

    fn run_entry(&mut self, code: &str) -> Result<Option<Value>, String> {
        self.program.host().entry_start = Some(Instant::now());
        let result = self.change(|session| session.evaluate(code));
        self.program.host().entry_start = None;
        if self.program.session.unfinished_run().is_some_and(|run| run.should_resume()) {
            self.go(Goal::End)?;
            self.client.send(Event::Continued { thread_id: THREAD_ID });
        }
        result.map_err(|error| explained(&error))
    }

    /// Does what may change the run, and tells the user if that has started a new future.
    fn change<T>(&mut self, act: impl FnOnce(&mut Session) -> T) -> T {
        let session = &mut self.program.session;
        let (branches, result) = (session.timeline().branches(), act(session));
        if session.timeline().branches() > branches {
            self.client.say(Category::Console, &words!("dap-new-future"));
        }
        self.pictures.update_now();
        result
    }

    fn undo(&mut self) -> Result<(), String> {
        if !self.program.session.timeline().undo() {
            return Err(words!("no-future-to-undo"));
        }
        self.set_out(StopReason::Step);
        self.client.send(Event::Continued { thread_id: THREAD_ID });
        Ok(())
    }
}
