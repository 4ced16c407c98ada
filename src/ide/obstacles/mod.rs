//! Finds the obstacles to renaming and formatting: whatever may refer to a procedure or a variable without being a
//! mention of it. That is data that is run, a name that is computed, and a built-in that shows the program's own text.
//!
//! This is a backward, flow-insensitive data-flow analysis:
//!
//! 1. `sinks` finds each input that a built-in runs or takes for a name.
//! 2. `flow` follows the value of that input back to the literals that it may be made of.
//! 3. `words` turns the words of those literals into obstacles.
//!
//! Where a value cannot be followed, the analysis assumes that it may be any name.

mod flow;
mod sinks;
mod words;

use rustc_hash::FxHashSet;

use super::index::{MentionIndex, Variable};
use super::mentions::{Access, Namespace};
use super::passed::PassedLiterals;
use super::purpose::{Purpose, RUN_BY_LOGO};
use super::{Document, range};
use crate::analysis::{Node, NodeKind};
use crate::diagnostic::Diagnostic;
use crate::value::fold_case;

/// The built-ins that change a list or an array in place.
const MUTATORS: &str = ".setfirst .setbf .setitem";
/// The built-ins that show or list all the names in a namespace, or in both.
const SHOW_ALL: [(&str, Option<Namespace>); 3] = [
    ("contents poall pops pots save buried traced stepped error", None),
    ("procedures", Some(Namespace::Procedures)),
    ("names globals pons", Some(Namespace::Variables)),
];

#[derive(Clone, PartialEq, Eq)]
pub(super) enum ObstacleKind {
    /// A word of data may be run, or taken for a name.
    Data,
    /// This call takes a name or code that is not known.
    Computed(String),
    /// This call shows names.
    Shown(String),
    /// This call changes which procedures there are, so it is not known how their calls are read.
    Defines(String),
    /// A `load` whose file was not read.
    Unread,
}

/// A place that may refer to a name, or to any name with some prefix, without being a mention of it.
pub(super) struct Obstacle {
    pub file: usize,
    pub offset: usize,
    pub kind: ObstacleKind,
    /// Whether the obstacle may refer to a procedure or to a variable. `None` means either.
    namespace: Option<Namespace>,
    /// The name in lower case.
    name: String,
    /// Whether the obstacle may refer to any name that starts with `name`.
    is_prefix: bool,
    /// Whether the obstacle can read the variable but not set it.
    only_reads: bool,
}

impl Obstacle {
    pub fn may_name(&self, namespace: Namespace, name: &str) -> bool {
        self.namespace.is_none_or(|own| own == namespace)
            && if self.is_prefix { name.starts_with(&self.name) } else { name == self.name }
    }

    /// Whether the obstacle is a `load` whose file was not read, or a `load` in data that is run.
    pub fn is_unknown_load(&self, document: &Document) -> bool {
        let is_load = || document.builtin(&self.name).is_some_and(|builtin| builtin.name() == "load");
        self.kind == ObstacleKind::Unread || self.kind == ObstacleKind::Data && self.namespace.is_none() && is_load()
    }

    /// Whether the obstacle may run any code at all.
    pub fn is_unknown_code(&self) -> bool {
        matches!(self.kind, ObstacleKind::Computed(_)) && self.namespace.is_none() && self.name.is_empty()
    }
}

/// A call that runs an input or takes it for a name.
#[derive(Clone, Copy)]
struct Sink<'a> {
    file: usize,
    call: Node<'a>,
    purpose: Purpose,
    /// Whether the call shows what the input names.
    shows: bool,
}

/// An expression whose value reaches a sink: its file, its node, a depth and the sink. At depth 0 the whole value
/// reaches the sink, at 1 only its items do, at 2 their items, and so on.
type Flow<'a> = (usize, Node<'a>, u8, Sink<'a>);

struct FlowAnalysis<'a, 'b> {
    document: &'a Document,
    index: &'b MentionIndex<'a>,
    passed: &'b PassedLiterals,
    pending: Vec<Flow<'a>>,
    seen_nodes: FxHashSet<(usize, usize, usize, u8, Purpose, bool)>,
    seen_names: FxHashSet<(Namespace, Variable, u8, Purpose, bool)>,
    /// The variables that a flow has gone through, and the procedures whose inputs it has gone through.
    followed: Vec<(Namespace, String, Sink<'a>)>,
    /// The names in data that is run, each with whether it has a colon.
    code: Vec<(String, bool, Sink<'a>)>,
    /// Whether `code` has a built-in that runs its inputs, so that the values of its other names are code too.
    runs_values: bool,
    /// The purposes for which any list of the program's data may be given.
    takes_any_list: FxHashSet<Purpose>,
    found: Vec<Obstacle>,
}

pub(super) fn find(index: &MentionIndex<'_>, passed: &PassedLiterals) -> Vec<Obstacle> {
    let (pending, seen_nodes, seen_names, followed, code, takes_any_list, found) = Default::default();
    let mut analysis = FlowAnalysis {
        document: index.document,
        index,
        passed,
        pending,
        seen_nodes,
        seen_names,
        followed,
        code,
        runs_values: false,
        takes_any_list,
        found,
    };
    index.document.nodes().for_each(|(file, node)| analysis.visit_call(file, node));
    for (mention, call) in &index.found {
        let sink = Sink { file: mention.file, call: *call, purpose: Purpose::Block, shows: false };
        match (mention.namespace, mention.access) {
            (Namespace::Variables, Access::Defines | Access::Binds(..)) if RUN_BY_LOGO.contains(&&*mention.name) => {
                analysis.variable(Variable::anywhere(&mention.name), 0, sink)
            }
            (Namespace::Procedures, Access::Defines) if is_macro(*call) => analysis.outputs(&mention.name, 0, sink),
            _ => {}
        }
    }
    analysis.add_redefinitions();
    // After a mistake, a list that was meant as code may stand in the tree as data.
    if index.document.diagnostics.iter().any(Diagnostic::is_error) {
        analysis.takes_any_list.insert(Purpose::Condition);
    }
    analysis.follow_all();
    analysis.invalidate_flows();
    analysis.add_data_lists();
    analysis.invalidate_passed_literals();
    analysis.found
}

fn is_macro(definition: Node<'_>) -> bool {
    definition.text().get(..6).is_some_and(|opener| opener.eq_ignore_ascii_case(".macro"))
}

fn name_of(call: Node<'_>) -> String {
    match call.kind() {
        NodeKind::Call { name, .. } | NodeKind::Definition { name } => name.clone(),
        _ => call.text().into(),
    }
}

impl<'a> FlowAnalysis<'a, '_> {
    /// Adds an obstacle for one name, or for every name if `name` is empty.
    fn add(&mut self, file: usize, node: Node<'_>, kind: ObstacleKind, namespace: Option<Namespace>, name: &str) {
        let (offset, name) = (range(node).start, fold_case(name).into_owned());
        let only_reads = matches!(kind, ObstacleKind::Shown(_));
        self.found.push(Obstacle { file, offset, kind, namespace, is_prefix: name.is_empty(), name, only_reads });
    }

    /// Records that the value which reaches a sink is not known.
    fn give_up(&mut self, sink: Sink<'a>) {
        if matches!(sink.purpose, Purpose::Condition | Purpose::Options) {
            self.takes_any_list.insert(sink.purpose);
        } else {
            self.add_computed(sink, "");
        }
    }

    /// Records that the sink may get any name that starts with `prefix`.
    fn add_computed(&mut self, Sink { file, call, purpose, shows }: Sink<'a>, prefix: &str) {
        let kind = if shows { ObstacleKind::Shown(name_of(call)) } else { ObstacleKind::Computed(name_of(call)) };
        let namespaces = match purpose {
            Purpose::Variable => &[Some(Namespace::Variables)][..],
            Purpose::Procedure => &[Some(Namespace::Procedures), Some(Namespace::Variables)],
            _ => &[None],
        };
        for &namespace in namespaces {
            self.add(file, call, kind.clone(), namespace, prefix);
            self.found.last_mut().into_iter().for_each(|added| added.is_prefix = true);
        }
    }

    /// Gives up each flow through a variable that an obstacle may set, or through a procedure that one may call. That
    /// adds obstacles, so it repeats until nothing changes.
    fn invalidate_flows(&mut self) {
        let mutates = self.document.first_call_among(MUTATORS).is_some();
        loop {
            let (prefixes, words): (Vec<_>, Vec<_>) =
                self.found.iter().filter(|found| !found.only_reads).partition(|found| found.is_prefix);
            let words: FxHashSet<_> = words.into_iter().map(|found| &*found.name).collect();
            let is_invalid = |(namespace, name, _): &mut (Namespace, String, Sink)| {
                let may_change = |found: &&Obstacle| {
                    matches!(found.kind, ObstacleKind::Computed(_)) && found.may_name(*namespace, name)
                };
                mutates || words.contains(&**name) || prefixes.iter().any(may_change)
            };
            let invalid: Vec<_> = self.followed.extract_if(.., is_invalid).collect();
            if invalid.is_empty() {
                break;
            }
            invalid.into_iter().for_each(|(.., sink)| self.give_up(sink));
        }
    }

    /// If an obstacle or a passed literal may read a variable that carries passed literals, it sees them as data. Then
    /// the names in them become obstacles.
    fn invalidate_passed_literals(&mut self) {
        let passed = || self.index.found.iter().filter(|(mention, _)| mention.is_passed);
        let is_read = |name: &String| {
            passed().any(|(mention, _)| mention.namespace == Namespace::Variables && mention.name == *name)
                || self.found.iter().any(|found| found.may_name(Namespace::Variables, name))
        };
        if self.passed.carriers.iter().any(is_read) {
            for (mention, node) in self.index.found.iter().filter(|(mention, _)| mention.is_passed) {
                self.add(mention.file, *node, ObstacleKind::Data, Some(mention.namespace), &mention.name);
            }
        }
    }
}
