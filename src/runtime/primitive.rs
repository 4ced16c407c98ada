//! The record that describes one built-in. Parser, compiler, help and the reference all read it.

use super::properties::PropertyLists;
use super::{Fallible, Inputs, Runtime};
use crate::message::RunMessage;
use crate::syntax::{Arity, CallStyle, Description, Form, Quality, Role, Signature};
use crate::value::{Symbol, Symbols, Value};

/// The bytes of a word that a built-in may read for one step.
const BYTES_A_STEP: usize = 64;

pub type Function = fn(&mut Runtime, Inputs<'_>) -> Fallible;

/// What an operation outputs for one or two inputs, where that takes little work and changes nothing. A single input
/// is given twice. With `None`, the VM turns to the operation's [`Function`], which also words any error.
pub type Pure = fn(&Value, &Value, LetterCase<'_>) -> Option<Value>;

/// What a built-in does with the inputs in some slots, where that takes little work. With `None` it has done nothing, and
/// the VM turns to its [`Function`]. Code that is traced or debugged never calls it.
pub type Direct = fn(Operands<'_>) -> Option<Value>;

/// What a [`Direct`] case works on.
pub struct Operands<'a> {
    pub slots: &'a mut [Value],
    /// The slots of the inputs.
    pub from: &'a [Symbol],
    pub symbols: &'a Symbols,
    pub properties: &'a mut PropertyLists,
    /// The slot of `caseignoredp`.
    pub case: Symbol,
}

/// The value of `caseignoredp`.
#[derive(Clone, Copy)]
pub struct LetterCase<'a>(pub &'a Value);

impl LetterCase<'_> {
    #[inline]
    pub fn is_ignored(self) -> bool {
        matches!(self.0, Value::True) || self.0.truth() == Some(true)
    }
}

/// An operation that needs nothing but its inputs, and so is its own [`Pure`] case.
macro_rules! pure {
    ($names:literal, $inputs:literal, $function:expr) => {{
        const FUNCTION: fn($crate::runtime::Inputs<'_>) -> $crate::runtime::Fallible = $function;
        $crate::runtime::operation($names, $inputs, |_, inputs| FUNCTION(inputs)).pure(|a, b, _| {
            use $crate::runtime::{Inputs, arity_of};
            match (a.float(), b.float()) {
                _ if a.is_long_word() || b.is_long_word() => None,
                _ if const { arity_of($inputs).usual == 1 } => FUNCTION(Inputs(std::slice::from_ref(a))).ok(),
                (Some(a), Some(b)) => FUNCTION(Inputs(&*std::mem::ManuallyDrop::new([a.into(), b.into()]))).ok(),
                _ => FUNCTION(Inputs(&[a.clone(), b.clone()])).ok(),
            }
        })
    }};
}
pub(crate) use pure;

pub struct Primitive {
    /// Its names with spaces between, the main one first.
    names: &'static str,
    /// Its inputs' names: `[optional]` ones need parentheses, as do more of them after `...`.
    pub inputs: &'static str,
    pub signature: Signature,
    pub role: Role,
    pub action: Action,
    pub shortcut: Option<Shortcut>,
    /// The case that the VM's fast path can call on borrowed inputs, if the call has the usual number of them.
    pub pure: Option<Pure>,
    pub direct: Option<Direct>,
    pub qualities: &'static [Quality],
    /// Whether it counts its own work on long words. If not, a call is charged for reading each of them whole.
    pays_for_words: bool,
    pub summary: &'static str,
    pub example: &'static str,
    /// What the example prints.
    pub printed: &'static str,
}

#[derive(Clone, Copy)]
pub enum Action {
    Call(Function),
    /// It takes code, so the compiler inlines it.
    Form(Form),
    /// It belongs to other Logos, and this says why it is left out.
    Unsupported(&'static RunMessage),
}

/// A built-in whose common case has an instruction of its own. Its function handles the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shortcut {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Int,
    Round,
    Equal(bool),
    Less(bool),
    Greater(bool),
    Empty,
    /// It outputs only `true` or `false`.
    Predicate,
    First,
    ButFirst,
    Fput,
    Lput,
    List,
    Item,
    MdItem,
    SetItem,
    Make,
    /// Like `make`, it finds a variable by a name that may be computed.
    NamesVariable,
    Local,
    LocalMake,
    RepCount,
    Slot,
    Truth(bool),
}

/// The steps that reading a value takes, if it is a word long enough to matter.
#[inline(always)]
fn long_word(value: &Value) -> usize {
    match value {
        Value::Word(word) if !word.is_short() => word.len() / BYTES_A_STEP,
        _ => 0,
    }
}

/// Calls a built-in, and then charges for reading its long words as far as the built-in itself did not.
#[cold]
fn call_on_long_words(function: Function, runtime: &mut Runtime, inputs: &[Value]) -> Fallible {
    let before = runtime.meter.steps_taken();
    let result = function(runtime, Inputs(inputs));
    let paid = usize::try_from(runtime.meter.steps_taken() - before).unwrap_or(usize::MAX);
    runtime.spend(inputs.iter().map(long_word).sum::<usize>().saturating_sub(paid)).and(result)
}

pub const fn arity_of(inputs: &str) -> Arity {
    let (bytes, mut at) = (inputs.as_bytes(), 0);
    let mut arity = Arity::exactly(0);
    while at < bytes.len() {
        if at == 0 || bytes[at - 1] == b' ' {
            match bytes[at] {
                b'.' => arity.most = usize::MAX,
                b'[' => arity.most += 1,
                _ => arity = Arity::exactly(arity.usual + 1),
            }
        }
        at += 1;
    }
    arity
}

const fn primitive(names: &'static str, inputs: &'static str, role: Role, action: Action) -> Primitive {
    let style = if matches!((role, action), (Role::Operation, Action::Call(_))) {
        CallStyle::Operation
    } else {
        CallStyle::Other
    };
    let signature = Signature { arity: arity_of(inputs), style };
    // The built-ins without a name are the compiler's own, which never read the words that they pass on.
    let pays_for_words = names.is_empty();
    Primitive {
        names,
        inputs,
        signature,
        role,
        action,
        pays_for_words,
        shortcut: None,
        pure: None,
        direct: None,
        qualities: &[],
        summary: "",
        example: "",
        printed: "",
    }
}

pub const fn command(names: &'static str, inputs: &'static str, function: Function) -> Primitive {
    primitive(names, inputs, Role::Command, Action::Call(function))
}

pub const fn operation(names: &'static str, inputs: &'static str, function: Function) -> Primitive {
    primitive(names, inputs, Role::Operation, Action::Call(function))
}

pub const fn form(names: &'static str, inputs: &'static str, role: Role, form: Form) -> Primitive {
    primitive(names, inputs, role, Action::Form(form))
}

pub const fn unsupported(names: &'static str, reason: &'static RunMessage) -> Primitive {
    primitive(names, "...", Role::Either, Action::Unsupported(reason))
}

impl Primitive {
    pub const fn renamed(&self, names: &'static str) -> Self {
        Self { names, ..*self }
    }

    pub const fn doc(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }

    pub const fn example(self, example: &'static str, printed: &'static str) -> Self {
        Self { example, printed, ..self }
    }

    pub const fn shortcut(self, shortcut: Shortcut) -> Self {
        Self { shortcut: Some(shortcut), ..self }
    }

    pub const fn pure(self, pure: Pure) -> Self {
        Self { pure: Some(pure), ..self }
    }

    pub const fn direct(self, direct: Direct) -> Self {
        Self { direct: Some(direct), ..self }
    }

    pub const fn pays_for_words(self) -> Self {
        Self { pays_for_words: true, ..self }
    }

    /// Whether a call with this input must go through [`call`](Self::call).
    #[inline(always)]
    pub fn is_charged_for(&self, input: &Value) -> bool {
        input.is_long_word() && !self.pays_for_words
    }

    /// Calls `function`, which must be this built-in's [`Action::Call`], and charges for the long words among `inputs`.
    #[inline(always)]
    pub fn call(&self, function: Function, runtime: &mut Runtime, inputs: &[Value]) -> Fallible {
        if inputs.iter().any(|input| self.is_charged_for(input)) {
            return call_on_long_words(function, runtime, inputs);
        }
        function(runtime, Inputs(inputs))
    }

    /// In parentheses it may take as few inputs as this.
    pub const fn at_least(mut self, count: usize) -> Self {
        self.signature.arity.least = count;
        self
    }

    pub const fn style(mut self, style: CallStyle) -> Self {
        self.signature.style = style;
        self
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split(' ')
    }

    pub const fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub const fn with(self, qualities: &'static [Quality]) -> Self {
        Self { qualities, ..self }
    }

    /// Whether it outputs true or false, as its name with a question mark says.
    pub fn is_predicate(&self) -> bool {
        self.names().any(|name| name.len() > 1 && name.ends_with('?'))
    }

    pub fn takes_name(&self) -> bool {
        self.qualities.contains(&Quality::TakesName)
    }

    /// Why a built-in of other Logos is left out, if it is.
    pub fn why_unsupported(&self) -> Option<&'static RunMessage> {
        if let Action::Unsupported(reason) = self.action { Some(reason) } else { None }
    }

    pub fn description(&self) -> Description {
        let form = match (self.action, self.qualities) {
            (Action::Form(form), _) => Some(form),
            (_, &[Quality::KeepsCodeFrom(first)]) => Some(Form::Handlers(first)),
            _ => None,
        };
        let Self { inputs, signature, role, qualities, .. } = *self;
        Description { name: self.name(), inputs, signature, role, form, qualities, unsupported: self.why_unsupported() }
    }

    pub fn name(&self) -> &'static str {
        self.names().next().unwrap_or_default()
    }
}
