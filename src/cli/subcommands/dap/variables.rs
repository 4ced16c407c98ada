//! Shows a stopped run's scopes, and the items of their lists and arrays.

use turtle_logo::Value;

use super::protocol::{
    Children, DataBreakpointInfo, DataBreakpointInfoArguments, PresentationHint, Scope, Scopes, Variable, Variables,
    VariablesArguments,
};
use super::run::Run;
use crate::run::bare;
use crate::words::words;

/// The most bytes of a value's text.
const LONGEST_VALUE: usize = 1000;
/// The most variables in one response, for a client that does not ask for a long list in pages.
const MOST_VARIABLES: usize = 10_000;

type Binding = (String, Option<Value>);

/// What a `variablesReference` stands for.
#[derive(Clone)]
pub enum Container {
    /// The variables of the call with this index. Those of the top level are the globals.
    Call(usize),
    Turtle,
    LastOutput,
    Items(Value),
}

/// A value as it would be typed. A long one ends in dots.
pub fn shown(value: Option<&Value>) -> String {
    let Some(value) = value else { return words!("dap-no-value") };
    let is_quoted = value.as_word().is_some() && value.as_number().is_none() && value.as_bool().is_none();
    format!("{}{value:.LONGEST_VALUE$?}", if is_quoted { "\"" } else { "" })
}

/// A call lists `repcount` and the slots of templates among its variables, but a script cannot set or watch them.
fn is_variable(name: &str) -> bool {
    !name.is_empty() && name != "repcount" && !name.starts_with('?')
}

impl Run {
    fn reference(&mut self, container: Container) -> usize {
        self.containers.push(container);
        self.containers.len()
    }

    fn container(&self, reference: usize) -> Result<Container, String> {
        let container = reference.checked_sub(1).and_then(|index| self.containers.get(index));
        container.cloned().ok_or_else(|| words!("dap-no-such-variable"))
    }

    /// The index of the call that has a variable of a container, if it is one that can be set and watched.
    pub fn owner(&self, reference: usize, name: &str) -> Result<usize, String> {
        match self.container(reference)? {
            Container::Call(index) if is_variable(name) => Ok(index),
            _ => Err(words!("dap-not-variable")),
        }
    }

    pub fn children(&mut self, value: Option<&Value>) -> Children {
        let indexed_variables = value.and_then(Value::as_list).map_or(0, |items| items.len());
        let items = value.filter(|_| indexed_variables > 0).cloned().map(Container::Items);
        Children { variables_reference: items.map_or(0, |items| self.reference(items)), indexed_variables }
    }

    /// The variables of a call. At the end of the run there is none, and they are the globals.
    pub fn bindings(&mut self, call: usize) -> Vec<Binding> {
        let session = &mut self.program.session;
        let own = session.calls().nth(call).map(|call| call.variables);
        own.unwrap_or_else(|| session.workspace().values())
    }

    pub fn scopes(&mut self, frame_id: usize) -> Result<Scopes, String> {
        let (call, top_level) = (self.call_index(frame_id)?, self.call_index(1)?);
        let has_output = call == 0 && self.program.session.timeline().last_output().is_some();
        let all = [
            (call != top_level).then(|| (words!("dap-locals"), Container::Call(call))),
            has_output.then(|| (words!("dap-last-output"), Container::LastOutput)),
            Some((words!("dap-globals"), Container::Call(top_level))),
            Some((words!("dap-turtle"), Container::Turtle)),
        ];
        let scope =
            |(name, container)| Scope { name, variables_reference: self.reference(container), expensive: false };
        Ok(Scopes { scopes: all.into_iter().flatten().map(scope).collect() })
    }

    pub fn variables(&mut self, arguments: VariablesArguments) -> Result<Variables, String> {
        let VariablesArguments { variables_reference, filter, start, count } = arguments;
        let container = self.container(variables_reference)?;
        let other_kind = if matches!(container, Container::Items(_)) { "named" } else { "indexed" };
        let all: Box<dyn Iterator<Item = Binding>> = match &container {
            _ if filter.as_deref() == Some(other_kind) => Box::new(std::iter::empty()),
            Container::Call(call) => Box::new(self.bindings(*call).into_iter().skip(start)),
            Container::Turtle => Box::new(self.turtle().into_iter().skip(start)),
            Container::LastOutput => {
                let output = self.program.session.timeline().last_output();
                Box::new(output.map(|(procedure, value)| (procedure, Some(value))).into_iter().skip(start))
            }
            Container::Items(value) => {
                let items = (i128::from(value.origin())..).zip(value.as_list().unwrap_or_default()).skip(start);
                Box::new(items.map(|(index, item)| (index.to_string(), Some(item))))
            }
        };
        let page = all.take(if count == 0 { MOST_VARIABLES } else { count.min(MOST_VARIABLES) });
        let variables = page.map(|(name, value)| {
            let can_change = matches!(container, Container::Call(_)) && is_variable(&name);
            self.variable(name, value.as_ref(), can_change)
        });
        Ok(Variables { variables: variables.collect() })
    }

    pub fn variable(&mut self, name: String, value: Option<&Value>, can_change: bool) -> Variable {
        Variable {
            value: shown(value),
            children: self.children(value),
            evaluate_name: can_change.then(|| format!(":{name}")),
            presentation_hint: PresentationHint { attributes: if can_change { &[] } else { &["readOnly"] } },
            name,
        }
    }

    /// The turtle's state, under the names of the built-ins that output it.
    fn turtle(&self) -> [Binding; 4] {
        let turtle = self.program.session.turtle();
        let rounded = |number: f64| Value::from((number * 1000.0).round() / 1000.0);
        let all = [
            ("xcor", rounded(turtle.position.x)),
            ("ycor", rounded(turtle.position.y)),
            ("heading", rounded(turtle.heading)),
            ("pendownp", turtle.is_pen_down.into()),
        ];
        all.map(|(name, value)| (name.into(), Some(value)))
    }

    pub fn data_breakpoint_info(&self, arguments: &DataBreakpointInfoArguments) -> DataBreakpointInfo {
        let name = bare(&arguments.name);
        let can_watch = match arguments.variables_reference.filter(|&reference| reference > 0) {
            Some(reference) => self.owner(reference, name).is_ok(),
            None => is_variable(name) && !name.contains(char::is_whitespace),
        };
        let description = if can_watch { format!(":{name}") } else { words!("dap-not-variable") };
        let data_id = can_watch.then(|| name.into());
        DataBreakpointInfo { data_id, description, access_types: ["write"], can_persist: true }
    }
}
