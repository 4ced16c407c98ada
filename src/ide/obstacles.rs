//! What may name a procedure or a variable without being a mention of it: data that is run, a name that is computed, and
//! a built-in that shows the program's own text.
//!
//! Each input that is run or taken for a name is followed back to the literals that its value is made of. The order of
//! events is ignored. Where the trail is lost, any name may be meant.

use rustc_hash::FxHashSet;

use super::names::{Index, Namespace, Role, Variable, is_required};
use super::passed::Passed;
use super::purpose::{Purpose, RUN_BY_LOGO, SHOW_ALL, SHOW_CHOSEN, SHOW_PROCEDURES, SHOW_VARIABLES, is_among};
use super::{ancestors, parts, range};
use crate::analysis::{Node, NodeKind};
use crate::diagnostic::Diagnostic;
use crate::runtime::{Action, Primitive};
use crate::syntax::{self, Form, Quality, narrowed};
use crate::value::fold_case;

/// Besides the predicates, these output only numbers and truth values.
const NAMELESS: &str = "and or not xor true false random count repcount ?index sum difference product quotient remainder \
    modulo minus abs int round sqrt power sin cos min max iseq rseq pos xcor ycor heading freemoves boardsquares \
    knighttour knightwalk queenssolution";
/// These output some items of their inputs, or a word of some of their letters.
const SELECTORS: &str = "first last item pick";
const FILTERS: &str = "butfirst butlast reverse remove remdup";
/// These give a template the items of their other inputs.
const ITERATORS: &str = "foreach map map.se filter find";
const PRINTERS: &str = "print show type label labelboard";
const ERASERS: &str = "erase erps erall";
const MUTATORS: &str = ".setfirst .setbf .setitem";
/// The trail is given up at an item of an item of an item of an item.
const DEEPEST: u8 = 3;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Cause {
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

pub(super) struct Obstacle {
    pub file: usize,
    pub offset: usize,
    pub cause: Cause,
    /// `None` for both.
    namespace: Option<Namespace>,
    /// In small letters.
    name: String,
    /// Whether it may be any name that starts so.
    is_prefix: bool,
    /// Whether it can only read the variable.
    only_reads: bool,
}

impl Obstacle {
    pub fn may_name(&self, namespace: Namespace, name: &str) -> bool {
        self.namespace.is_none_or(|own| own == namespace)
            && if self.is_prefix { name.starts_with(&self.name) } else { name == self.name }
    }

    /// Whether it is a `load` whose file was not read, or one in data that is run.
    pub fn is_unknown_load(&self) -> bool {
        self.cause == Cause::Unread || self.cause == Cause::Data && self.namespace.is_none() && self.name == "load"
    }

    /// Whether it may be any code at all.
    pub fn is_unknown_code(&self) -> bool {
        matches!(self.cause, Cause::Computed(_)) && self.namespace.is_none() && self.name.is_empty()
    }
}

/// A call that runs an input or takes it for a name.
#[derive(Clone, Copy)]
struct Site<'a> {
    file: usize,
    call: Node<'a>,
    purpose: Purpose,
    /// Whether it shows what the input names.
    shows: bool,
}

/// A value that reaches a site. With a `depth` of 1 only its items do, with 2 their items, and so on.
type Trail<'a> = (usize, Node<'a>, u8, Site<'a>);

struct Search<'a, 'b> {
    index: &'b Index<'a>,
    passed: &'b Passed,
    pending: Vec<Trail<'a>>,
    seen_nodes: FxHashSet<(usize, usize, usize, u8, Purpose, bool)>,
    seen_names: FxHashSet<(Namespace, Variable, u8, Purpose, bool)>,
    /// The variables that a trail has passed, and the procedures whose inputs it has.
    followed: Vec<(Namespace, String, Site<'a>)>,
    /// The names in data that is run, each with whether it has a colon.
    code: Vec<(String, bool, Site<'a>)>,
    /// Whether that data has a built-in that runs its own inputs, so that the values in it are code too.
    runs_values: bool,
    /// The purposes for which any list of the program's data may be given.
    takes_any_list: FxHashSet<Purpose>,
    found: Vec<Obstacle>,
}

pub(super) fn find(index: &Index<'_>, passed: &Passed) -> Vec<Obstacle> {
    let (pending, seen_nodes, seen_names, followed, code, takes_any_list, found) = Default::default();
    let mut search = Search {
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
    index.document.nodes().for_each(|(file, node)| search.start_at(file, node));
    for (mention, call) in &index.found {
        let site = Site { file: mention.file, call: *call, purpose: Purpose::Block, shows: false };
        match (mention.namespace, mention.role) {
            (Namespace::Variables, Role::Defines | Role::Binds(..)) if RUN_BY_LOGO.contains(&&*mention.name) => {
                search.variable(Variable::anywhere(&mention.name), 0, site)
            }
            (Namespace::Procedures, Role::Defines) if is_macro(*call) => search.outputs(&mention.name, 0, site),
            _ => {}
        }
    }
    search.add_redefinitions();
    // After a mistake, a list that was meant as code may stand in the tree as data.
    if index.document.diagnostics.iter().any(Diagnostic::is_error) {
        search.takes_any_list.insert(Purpose::Condition);
    }
    search.follow_all();
    search.doubt_trails();
    search.add_lists();
    search.doubt_passing();
    search.found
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

fn is_nameless(primitive: &Primitive) -> bool {
    is_among(NAMELESS, primitive) || primitive.names().any(|name| name.ends_with('?') && name.len() > 1)
}

/// Whether a built-in shows, takes or makes names, so that in data that is run it may reach any of them.
fn reaches_names(primitive: &Primitive) -> bool {
    let mut purposes = (0..4).filter_map(|position| Purpose::of(primitive, position, 4));
    [SHOW_ALL, SHOW_PROCEDURES, SHOW_VARIABLES].iter().any(|names| is_among(names, primitive))
        || purposes.any(|purpose| matches!(purpose, Purpose::Variable | Purpose::Procedure))
        || primitive.qualities.contains(&Quality::Defines)
}

/// The names that a word may fall into when it is run, each with whether it has a colon.
pub(super) fn names_in(word: &str) -> impl Iterator<Item = (String, bool)> {
    let is_sign = |c: char| c.is_whitespace() || "()[]{}+-*/=<>,".contains(c);
    // These part names only in some places, or in some Logos.
    let may_part =
        move |c: char| narrowed(c.encode_utf8(&mut [0; 4])).contains(|c| is_sign(c) || "%^&|@:;\"'“”【】".contains(c));
    let pieces = [word].into_iter().chain(word.split(is_sign).filter(move |piece| piece.len() < word.len()));
    pieces.flat_map(move |piece| {
        let name = piece.trim_start_matches([':', '：', '"']);
        let finer = name.split(may_part).filter(move |part| part.len() < name.len()).map(|part| (part, false));
        let all = [(name, piece.starts_with([':', '：']))].into_iter().chain(finer);
        all.filter(|(name, _)| !name.is_empty()).map(|(name, has_colon)| (fold_case(name).into_owned(), has_colon))
    })
}

impl<'a> Search<'a, '_> {
    fn add(&mut self, file: usize, node: Node<'_>, cause: Cause, namespace: Option<Namespace>, name: &str) {
        let (offset, name) = (range(node).start, fold_case(name).into_owned());
        let only_reads = matches!(cause, Cause::Shown(_));
        self.found.push(Obstacle { file, offset, cause, namespace, is_prefix: name.is_empty(), name, only_reads });
    }

    /// Notes what a call shows or makes, and sets out along each input that is not plain to see.
    fn start_at(&mut self, file: usize, call: Node<'a>) {
        let document = self.index.document;
        let Some(primitive) = document.called_builtin(call) else { return };
        let everything = [
            (SHOW_ALL, None),
            (SHOW_PROCEDURES, Some(Namespace::Procedures)),
            (SHOW_VARIABLES, Some(Namespace::Variables)),
        ];
        for (_, namespace) in everything.into_iter().filter(|(names, _)| is_among(names, primitive)) {
            self.add(file, call, Cause::Shown(name_of(call)), namespace, "");
        }
        if matches!(primitive.action, Action::Form(Form::Load)) {
            let is_named = parts(call).next().is_some_and(|name| matches!(name.kind(), NodeKind::Word(_)));
            if !is_named || document.files.len() == 1 {
                self.add(file, call, Cause::Unread, None, "");
            }
        } else if primitive.qualities.contains(&Quality::Defines) {
            self.add(file, call, Cause::Defines(name_of(call)), None, "");
        }
        let count = parts(call).count();
        for (position, input) in parts(call).enumerate() {
            let Some(purpose) = Purpose::of(primitive, position, count) else { continue };
            let site = Site { file, call, purpose, shows: is_among(SHOW_CHOSEN, primitive) };
            let is_flat = || parts(input).all(|item| matches!(item.kind(), NodeKind::Word(_) | NodeKind::Number(_)));
            let is_parsed = || parts(input).any(|item| matches!(item.kind(), NodeKind::Block | NodeKind::Input { .. }));
            let is_plain = match (input.kind(), purpose) {
                // A branch without brackets has its block inside its one statement.
                (NodeKind::Statement | NodeKind::Block, _) | (NodeKind::Word(_) | NodeKind::List, Purpose::Options) => {
                    true
                }
                (NodeKind::Word(name), Purpose::Procedure) if primitive.name() == "copydef" => {
                    self.code_word(file, input, name, Site { purpose: Purpose::Template, ..site });
                    true
                }
                (NodeKind::Word(_) | NodeKind::List, Purpose::Variable | Purpose::Procedure) => {
                    !site.shows && is_flat()
                }
                (NodeKind::Word(name), Purpose::Block | Purpose::Template) => {
                    self.index.definitions(name).next().is_some()
                }
                (NodeKind::List, _) if primitive.name() == "`" => {
                    self.unquoted_words(file, input, site);
                    true
                }
                (NodeKind::List, _) => is_parsed(),
                _ => false,
            };
            self.pending.extend((!is_plain).then_some((file, input, 0, site)));
        }
    }

    /// The tree reads all calls of a name alike, though the name may come to take other inputs as the program runs.
    fn add_redefinitions(&mut self) {
        let (index, document) = (self.index, self.index.document);
        let eraser =
            document.nodes().find(|&(_, node)| document.called_builtin(node).is_some_and(|p| is_among(ERASERS, p)));
        let inputs = |definition| parts(definition).filter(|&input| is_required(input)).count();
        for (.., name) in document.definitions() {
            let mut all = index.definitions(name).take(100);
            let first = all.next().map(|(_, first)| inputs(first));
            if let Some((file, other)) = all.find(|&(_, other)| Some(inputs(other)) != first) {
                return self.add(file, other, Cause::Defines(format!("to {name}")), None, "");
            }
            if let Some((file, call)) = eraser.filter(|_| document.builtin(name).is_some()) {
                return self.add(file, call, Cause::Defines(name_of(call)), None, "");
            }
        }
    }

    /// The tree has a word after a backquoted list's comma as data, though it is run.
    fn unquoted_words(&mut self, file: usize, list: Node<'a>, site: Site<'a>) {
        let text = &self.index.document.files[file].text;
        for node in list.walk() {
            if let NodeKind::Word(word) = node.kind()
                && (node.text().contains(',') || text[..range(node).start].trim_end().ends_with([',', '@']))
            {
                self.code_word(file, node, word, site);
            }
        }
    }

    fn follow_all(&mut self) {
        let mut done = 0;
        loop {
            if let Some(trail) = self.pending.pop() {
                self.follow(trail);
            } else if let Some((name, has_colon, site)) = self.code.get(done).filter(|_| self.runs_values).cloned() {
                done += 1;
                match self.builtin(&name).filter(|_| !has_colon) {
                    Some(primitive) if primitive.role != syntax::Role::Operation || is_nameless(primitive) => {}
                    Some(_) => self.give_up(site),
                    None if has_colon => self.variable(Variable::anywhere(&name), 0, site),
                    None => self.call(Variable::anywhere(&name), 0, site),
                }
            } else {
                return;
            }
        }
    }

    fn builtin(&self, name: &str) -> Option<&'static Primitive> {
        self.index.document.builtin(name).filter(|_| self.index.definitions(name).next().is_none())
    }

    fn give_up(&mut self, site: Site<'a>) {
        if matches!(site.purpose, Purpose::Condition | Purpose::Options) {
            self.takes_any_list.insert(site.purpose);
        } else {
            self.add_computed(site, "");
        }
    }

    /// The site may get any name that starts with `prefix`.
    fn add_computed(&mut self, Site { file, call, purpose, shows }: Site<'a>, prefix: &str) {
        let cause = if shows { Cause::Shown(name_of(call)) } else { Cause::Computed(name_of(call)) };
        let namespaces = match purpose {
            Purpose::Variable => &[Some(Namespace::Variables)][..],
            Purpose::Procedure => &[Some(Namespace::Procedures), Some(Namespace::Variables)],
            _ => &[None],
        };
        for &namespace in namespaces {
            self.add(file, call, cause.clone(), namespace, prefix);
            self.found.last_mut().into_iter().for_each(|added| added.is_prefix = true);
        }
    }

    fn follow(&mut self, (file, node, depth, site): Trail<'a>) {
        let inner = |depth| parts(node).map(move |part| (file, part, depth, site));
        if matches!(node.kind(), NodeKind::Parentheses | NodeKind::Statement | NodeKind::Block) {
            return self.pending.extend(inner(depth).last());
        }
        if !self.seen_nodes.insert((file, range(node).start, range(node).end, depth, site.purpose, site.shows)) {
            return;
        }
        let (index, is_passed) = (self.index, self.passed.holds(file, range(node).start));
        let here = |name| if is_passed { Variable::anywhere(name) } else { index.variable(file, node, name) };
        match node.kind() {
            _ if depth > DEEPEST => self.give_up(site),
            NodeKind::Number(_) | NodeKind::Operator(_) | NodeKind::Negation => {}
            NodeKind::List if depth > 0 => self.pending.extend(inner(depth - 1)),
            NodeKind::List => node.walk().for_each(|item| self.word(file, item, site)),
            NodeKind::Word(_) if site.purpose == Purpose::Condition => {}
            NodeKind::Word(_) if depth == 0 => self.word(file, node, site),
            NodeKind::Variable { name } => self.variable(here(name), depth, site),
            NodeKind::Call { name, builtin: None } => self.call(here(name), depth, site),
            NodeKind::Call { .. } if self.passed.is_mark(file, node) && depth == 0 => {}
            NodeKind::Call { .. } => match self.index.document.called_builtin(node) {
                Some(primitive) => self.result(primitive, (file, node, depth, site)),
                None => self.give_up(site),
            },
            _ => self.give_up(site),
        }
    }

    /// Follows a bare name that is no built-in.
    fn call(&mut self, bare: Variable, depth: u8, site: Site<'a>) {
        match self.index.definitions(&bare.name).next() {
            Some((_, definition)) if is_macro(definition) => self.give_up(site),
            Some(_) => self.outputs(&bare.name, depth, site),
            None => self.variable(bare, depth, site),
        }
    }

    /// Follows the output of a built-in back to its inputs.
    fn result(&mut self, primitive: &Primitive, (file, call, depth, site): Trail<'a>) {
        let inputs = |depth, site| parts(call).map(move |part| (file, part, depth, site));
        // The words of a list that is built for a condition are code.
        let is_run = depth == 0 && site.purpose == Purpose::Condition;
        let of_items = Site { purpose: if is_run { Purpose::Block } else { site.purpose }, ..site };
        let is_name = depth == 0 && matches!(site.purpose, Purpose::Variable | Purpose::Procedure) && !site.shows;
        match (primitive.name(), parts(call).next().map(Node::kind)) {
            _ if is_nameless(primitive) => {}
            _ if is_among(SELECTORS, primitive) => self.pending.extend(inputs(depth + 1, site).last()),
            _ if is_among(FILTERS, primitive) => self.pending.extend(inputs(depth.max(1), of_items)),
            ("list", _) => self.pending.extend(inputs(depth.saturating_sub(1), of_items)),
            ("sentence", _) => self.pending.extend(inputs(depth, of_items)),
            ("fput" | "lput", _) => {
                self.pending.extend(inputs(depth.saturating_sub(1), of_items).next());
                self.pending.extend(inputs(depth.max(1), of_items).nth(1));
            }
            ("if" | "ifelse", _) if parts(call).skip(1).all(|branch| *branch.kind() == NodeKind::Block) => {
                self.pending.extend(inputs(depth, site).skip(1))
            }
            ("word", Some(NodeKind::Word(prefix))) if is_name => self.add_computed(site, prefix),
            ("?", None) if !self.passed.holds(file, range(call).start) => {
                let document = self.index.document;
                let is_template = |outer: &Node<'_>| document.purpose(*outer) == Some(Purpose::Template);
                let template = ancestors(call).find(is_template).filter(|found| *found.kind() == NodeKind::Block);
                let has_slots = |template: &Node<'_>| parts(*template).all(|part| *part.kind() == NodeKind::Statement);
                self.iterated(file, template.filter(has_slots), depth, site)
            }
            _ => self.give_up(site),
        }
    }

    /// Follows a template's input back to the data that the template is applied to.
    fn iterated(&mut self, file: usize, template: Option<Node<'a>>, depth: u8, site: Site<'a>) {
        match template.and_then(|template| self.index.document.consumer(template)) {
            Some((primitive, call, own)) if is_among(ITERATORS, primitive) => {
                let data = parts(call).enumerate().filter(|&(position, _)| position != own);
                self.pending.extend(data.map(|(_, data)| (file, data, depth + 1, site)))
            }
            _ => self.give_up(site),
        }
    }

    /// Follows a variable back to each value that it is given.
    fn variable(&mut self, variable: Variable, depth: u8, site: Site<'a>) {
        let index = self.index;
        if !self.seen_names.insert((Namespace::Variables, variable.clone(), depth, site.purpose, site.shows)) {
            return;
        }
        for (mention, node) in index.mentions_of(&variable) {
            let scope = ancestors(node).find(|outer| *outer.kind() != NodeKind::List);
            let taker = scope.and_then(|call| index.document.called_builtin(call)).map(Primitive::name);
            let input = |position| scope.and_then(|call| parts(call).nth(position));
            let (value, depth) = match (node.kind(), taker) {
                (NodeKind::Word(_), _) if mention.is_passed && taker == Some("thing") => (None, depth),
                (NodeKind::Word(_), Some("local" | "global" | "namep" | "thing" | "ern")) => continue,
                (NodeKind::Word(_), Some("make" | "localmake")) => (input(1), depth),
                (NodeKind::Word(_), Some("name")) => (input(0), depth),
                (NodeKind::Word(_), Some("push" | "queue")) => (input(1), depth.saturating_sub(1)),
                (NodeKind::Word(word), _) if word.starts_with(':') => continue,
                (NodeKind::Word(_), _) => (None, depth),
                (NodeKind::Input { .. }, Some("for" | "dotimes")) => continue,
                (NodeKind::Input { .. }, _) => {
                    self.input(mention.file, node, scope, depth, site);
                    continue;
                }
                _ if mention.role == Role::Uses => continue,
                _ => (parts(node).next(), depth),
            };
            match value {
                Some(value) => self.pending.push((mention.file, value, depth, site)),
                None => self.give_up(site),
            }
        }
        self.followed.push((Namespace::Variables, variable.name, site));
    }

    /// Follows an input of a procedure or a template back to what the calls give.
    fn input(&mut self, file: usize, input: Node<'a>, scope: Option<Node<'a>>, depth: u8, site: Site<'a>) {
        if !is_required(input) {
            return self.give_up(site);
        }
        let Some((definition, NodeKind::Definition { name })) = scope.map(|scope| (scope, scope.kind())) else {
            return self.iterated(file, scope, depth, site);
        };
        let position = parts(definition).position(|part| range(part) == range(input)).unwrap_or_default();
        for (mention, call) in self.index.named(Namespace::Procedures, name) {
            match (call.kind(), parts(call).nth(position)) {
                (NodeKind::Definition { .. }, _) => {}
                (NodeKind::Call { .. }, Some(value)) => self.pending.push((mention.file, value, depth, site)),
                _ => self.iterated(mention.file, Some(call), depth, site),
            }
        }
        self.followed.push((Namespace::Procedures, fold_case(name).into_owned(), site));
    }

    /// Follows a call of one of the program's procedures back to what that outputs.
    fn outputs(&mut self, name: &str, depth: u8, site: Site<'a>) {
        let (document, name) = (self.index.document, fold_case(name).into_owned());
        if !self.seen_names.insert((Namespace::Procedures, Variable::anywhere(&name), depth, site.purpose, site.shows))
        {
            return;
        }
        for (file, definition) in self.index.definitions(&name) {
            for node in definition.walk() {
                let is_run = matches!(document.purpose(node), Some(Purpose::Block | Purpose::Template));
                match node.kind() {
                    NodeKind::Call { builtin: Some("output" | ".maybeoutput"), .. } => {
                        self.pending.extend(parts(node).map(|value| (file, value, depth, site)))
                    }
                    // Code from elsewhere may output for the procedure that runs it.
                    NodeKind::Variable { .. } | NodeKind::Call { .. } | NodeKind::Parentheses if is_run => {
                        self.give_up(site)
                    }
                    NodeKind::Call { name, builtin: None }
                        if self.index.definitions(name).any(|(_, called)| is_macro(called)) =>
                    {
                        self.give_up(site)
                    }
                    _ => {}
                }
            }
        }
    }

    /// A word of data has reached a site.
    fn word(&mut self, file: usize, node: Node<'a>, site: Site<'a>) {
        let NodeKind::Word(word) = node.kind() else { return };
        match site.purpose {
            Purpose::Variable | Purpose::Procedure if site.shows => {
                let (index, cause) = (self.index, Cause::Shown(name_of(site.call)));
                self.add(site.file, site.call, cause.clone(), None, word);
                for (file, definition) in index.definitions(word) {
                    let place = |offset| index.found.partition_point(|(m, _)| (m.file, m.range.start) < (file, offset));
                    let inside = index.found.get(place(range(definition).start)..place(range(definition).end));
                    for (mention, _) in inside.unwrap_or_default() {
                        self.add(site.file, site.call, cause.clone(), Some(mention.namespace), &mention.name);
                    }
                }
            }
            Purpose::Variable => self.add(file, node, Cause::Data, Some(Namespace::Variables), word),
            Purpose::Procedure => self.add(file, node, Cause::Data, None, word),
            Purpose::Options => word.strip_prefix(':').into_iter().for_each(|name| self.add_read(file, node, name)),
            _ => self.code_word(file, node, word, site),
        }
    }

    fn add_read(&mut self, file: usize, node: Node<'_>, name: &str) {
        if !name.is_empty() {
            self.add(file, node, Cause::Data, Some(Namespace::Variables), name);
            self.found.last_mut().into_iter().for_each(|added| added.only_reads = true);
        }
    }

    fn add_names_in(&mut self, file: usize, node: Node<'_>, word: &str) {
        for (name, has_colon) in names_in(word) {
            if has_colon {
                self.add_read(file, node, &name);
            } else {
                self.add(file, node, Cause::Data, None, &name);
                let set = name.strip_prefix("set").filter(|set| !set.is_empty() && self.builtin(&name).is_none());
                set.into_iter().for_each(|name| self.add(file, node, Cause::Data, Some(Namespace::Variables), name));
            }
        }
    }

    fn code_word(&mut self, file: usize, node: Node<'a>, word: &str, site: Site<'a>) {
        self.add_names_in(file, node, word);
        let is_applied = site.purpose == Purpose::Template;
        let site = Site { purpose: Purpose::Block, shows: false, ..site };
        for (name, has_colon) in names_in(word) {
            if let Some(primitive) = self.builtin(&name).filter(|_| !has_colon) {
                let purposes = || (0..4).filter_map(|position| Purpose::of(primitive, position, 4));
                let is_given_code = is_applied && fold_case(word) == name && purposes().next().is_some();
                if is_given_code || reaches_names(primitive) {
                    self.give_up(site);
                }
                self.runs_values |= purposes().next().is_some();
            }
            self.code.push((name, has_colon, site));
        }
    }

    /// A trail does not hold if the obstacles themselves may set a variable on it, or call a procedure on it.
    fn doubt_trails(&mut self) {
        let document = self.index.document;
        let mutates =
            document.nodes().filter_map(|(_, node)| document.called_builtin(node)).any(|p| is_among(MUTATORS, p));
        loop {
            let (prefixes, words): (Vec<_>, Vec<_>) =
                self.found.iter().filter(|found| !found.only_reads).partition(|found| found.is_prefix);
            let words: FxHashSet<_> = words.into_iter().map(|found| &*found.name).collect();
            let is_doubted = |(namespace, name, _): &mut (Namespace, String, Site)| {
                let may_change =
                    |found: &&Obstacle| matches!(found.cause, Cause::Computed(_)) && found.may_name(*namespace, name);
                mutates || words.contains(&**name) || prefixes.iter().any(may_change)
            };
            let doubted: Vec<_> = self.followed.extract_if(.., is_doubted).collect();
            if doubted.is_empty() {
                break;
            }
            doubted.into_iter().for_each(|(.., site)| self.give_up(site));
        }
    }

    /// Whatever else reads a passed literal sees it as data, so then the names in the passed literals must stay.
    fn doubt_passing(&mut self) {
        let passed = || self.index.found.iter().filter(|(mention, _)| mention.is_passed);
        let is_read = |name: &String| {
            passed().any(|(mention, _)| mention.namespace == Namespace::Variables && mention.name == *name)
                || self.found.iter().any(|found| found.may_name(Namespace::Variables, name))
        };
        if self.passed.carriers.iter().any(is_read) {
            for (mention, node) in self.index.found.iter().filter(|(mention, _)| mention.is_passed) {
                self.add(mention.file, *node, Cause::Data, Some(mention.namespace), &mention.name);
            }
        }
    }

    /// A condition or an option list whose trail was lost may be any list of data that is not just printed.
    fn add_lists(&mut self) {
        let document = self.index.document;
        let as_code = self.takes_any_list.contains(&Purpose::Condition);
        let is_list = |node: Node<'_>| matches!(node.kind(), NodeKind::List | NodeKind::Array);
        for (file, list) in document.nodes().filter(|&(_, node)| is_list(node) && !node.parent().is_some_and(is_list)) {
            let is_printed = || document.consumer(list).is_some_and(|(taker, ..)| is_among(PRINTERS, taker));
            if self.takes_any_list.is_empty() || is_printed() || document.purpose(list).is_some() {
                continue;
            }
            for node in list.walk() {
                let words = match node.kind() {
                    NodeKind::Word(word) if as_code || word.starts_with(':') => &**word,
                    NodeKind::Array if as_code || node.text().contains(':') => node.text(),
                    _ => continue,
                };
                self.add_names_in(file, node, words);
                for (name, _) in names_in(words).filter(|&(_, has_colon)| as_code && !has_colon) {
                    if self.builtin(&name).is_some_and(reaches_names) {
                        self.add(file, node, Cause::Computed(name), None, "");
                    }
                }
            }
        }
    }
}
