//! Every place where a program names one of its procedures or variables.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::obstacles::{self, Obstacle};
use super::passed::Passed;
use super::purpose::Purpose;
use super::{Document, ancestors, parts, range};
use crate::analysis::{Node, NodeKind};
use crate::syntax::{Dialect, Quality};
use crate::value::fold_case;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Namespace {
    Procedures,
    Variables,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Uses,
    /// It defines the procedure, or sets the variable.
    Defines,
    /// It makes a new variable that lasts no longer than this part of its file runs.
    Binds(usize, usize),
}

#[derive(Clone)]
pub(super) struct Mention {
    pub file: usize,
    /// Without a colon, a quote or a setter's `set`.
    pub range: Range<usize>,
    pub namespace: Namespace,
    /// In small letters.
    pub name: String,
    pub role: Role,
    /// Where the variable that it binds exists for certain.
    pub covers: Range<usize>,
    /// For a variable that is called like a procedure, what stands before its name: nothing, or `set`.
    pub call_prefix: Option<&'static str>,
    /// Whether it stands in a literal that is handed on, and so takes effect somewhere else.
    pub is_passed: bool,
    /// Whether it concerns every variable of its name, as `global` does.
    pub is_for_all: bool,
}

/// The mentions of a program in the order of its files, and what may name things besides them.
pub(super) struct Names {
    pub mentions: Vec<Mention>,
    pub obstacles: Vec<Obstacle>,
    by_name: FxHashMap<String, Vec<usize>>,
}

impl Names {
    pub fn named(&self, namespace: Namespace, name: &str) -> impl Iterator<Item = &Mention> {
        let all = self.by_name.get(name).into_iter().flatten().map(|&index| &self.mentions[index]);
        all.filter(move |mention| mention.namespace == namespace)
    }
}

/// A variable as far as the text tells them apart: its name, and the procedure around it if that has it as an input.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Variable {
    pub name: String,
    /// The procedure's file and start. Without one, it may be any variable of the name.
    owner: Option<(usize, usize)>,
}

impl Variable {
    pub fn anywhere(name: &str) -> Self {
        Self { name: fold_case(name).into_owned(), owner: None }
    }
}

/// The mentions with their nodes, for following values through the program.
pub(super) struct Index<'a> {
    pub document: &'a Document,
    pub found: Vec<(Mention, Node<'a>)>,
    by_name: FxHashMap<String, Vec<usize>>,
    definitions: FxHashMap<String, Vec<(usize, Node<'a>)>>,
    by_variable: OnceCell<FxHashMap<Variable, Vec<usize>>>,
    /// All definitions, in order.
    procedures: Vec<(usize, Node<'a>)>,
}

impl<'a> Index<'a> {
    fn of(document: &'a Document) -> Self {
        let (mut found, mut procedures, mut definitions) = (Vec::new(), Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for (file, tree) in document.files.iter().map(|file| &file.tree).enumerate() {
            let is_tag = |node: &Node<'_>| matches!(node.kind(), NodeKind::Call { builtin: Some("tag"), .. });
            let tags: Vec<_> = tree.walk().filter(is_tag).map(|tag| range(tag).start).collect();
            found.extend(tree.walk().filter_map(|node| Some((document.mention_at(file, node, &tags)?, node))));
            for node in tree.top_level() {
                if let NodeKind::Definition { name } = node.kind() {
                    definitions.entry(fold_case(name).into_owned()).or_default().push((file, node));
                    procedures.push((file, node));
                }
            }
        }
        let is_variable = |(mention, _): &&(Mention, _)| mention.namespace == Namespace::Variables;
        let variables: FxHashSet<_> = found.iter().filter(is_variable).map(|(known, _)| known.name.clone()).collect();
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for (index, (mention, node)) in found.iter_mut().enumerate() {
            let file = &document.files[mention.file];
            // In the logo dialect, a name that is no procedure reads a variable, or sets it after `set`.
            if file.syntax.dialect == Dialect::Logo
                && matches!(node.kind(), NodeKind::Call { .. })
                && !definitions.contains_key(&mention.name)
            {
                let spelled_set = file.text[mention.range.clone()].get(..3).filter(|set| fold_case(set) == "set");
                let set = spelled_set.and(mention.name.get(3..)).filter(|&name| variables.contains(name));
                if variables.contains(&mention.name) {
                    (mention.namespace, mention.call_prefix) = (Namespace::Variables, Some(""));
                } else if let Some(name) = set {
                    (mention.name, mention.role) = (name.into(), Role::Defines);
                    (mention.namespace, mention.call_prefix) = (Namespace::Variables, Some("set"));
                    mention.range.start += 3;
                }
            }
            by_name.entry(mention.name.clone()).or_default().push(index);
        }
        Self { document, found, by_name, definitions, by_variable: OnceCell::new(), procedures }
    }

    pub fn named(&self, namespace: Namespace, name: &str) -> impl Iterator<Item = (&Mention, Node<'a>)> + use<'_, 'a> {
        let all = self.by_name.get(&*fold_case(name)).into_iter().flatten().map(|&index| &self.found[index]);
        all.filter(move |(mention, _)| mention.namespace == namespace).map(|(mention, node)| (mention, *node))
    }

    /// The variable that a name means in code that is run where it stands.
    pub fn variable(&self, file: usize, node: Node<'_>, name: &str) -> Variable {
        let (variable, at) = (Variable::anywhere(name), (file, range(node).start));
        let started = self.procedures.partition_point(|&(file, procedure)| (file, range(procedure).start) <= at);
        let has_input = |procedure| {
            let mut inputs = parts(procedure).take_while(|&input| is_required(input));
            inputs.any(|input| matches!(input.kind(), NodeKind::Input { name } if fold_case(name) == variable.name))
        };
        let owner = self.procedures[..started]
            .last()
            .filter(|&&(own, procedure)| own == file && at.1 < range(procedure).end && has_input(procedure));
        Variable { owner: owner.map(|&(_, procedure)| (file, range(procedure).start)), ..variable }
    }

    /// The mentions that may mean a variable: all of its name but those of another procedure's own input.
    pub fn mentions_of(&self, variable: &Variable) -> Vec<(&Mention, Node<'a>)> {
        if variable.owner.is_none() {
            return self.named(Namespace::Variables, &variable.name).collect();
        }
        let by_variable = self.by_variable.get_or_init(|| {
            let mut by_variable = FxHashMap::<_, Vec<_>>::default();
            for (index, (Mention { file, name, namespace, is_passed, .. }, node)) in self.found.iter().enumerate() {
                if *namespace == Namespace::Variables {
                    let own = if *is_passed { Variable::anywhere(name) } else { self.variable(*file, *node, name) };
                    by_variable.entry(own).or_default().push(index);
                }
            }
            by_variable
        });
        let both = [by_variable.get(variable), by_variable.get(&Variable::anywhere(&variable.name))];
        both.into_iter().flatten().flatten().map(|&index| (&self.found[index].0, self.found[index].1)).collect()
    }

    /// The program's definitions of a name, each with its file.
    pub fn definitions(&self, name: &str) -> impl Iterator<Item = (usize, Node<'a>)> + use<'_, 'a> {
        self.definitions.get(&*fold_case(name)).into_iter().flatten().copied()
    }
}

impl Document {
    pub(super) fn mentions(&self) -> &[Mention] {
        &self.names().mentions
    }

    pub(super) fn names(&self) -> &Names {
        self.names.get_or_init(|| {
            let plain = Index::of(self);
            let passed = Passed::find(&plain);
            let marked = passed.marked(self);
            let mut index = marked.as_ref().map_or(plain, Index::of);
            index.found.iter_mut().for_each(|(mention, _)| passed.detach(mention));
            let mut obstacles = obstacles::find(&index, &passed);
            obstacles.iter_mut().for_each(|found| found.offset = passed.unmarked(found.file, found.offset));
            let unmarked = |(mut mention, _): (Mention, _)| {
                let place = |offset| passed.unmarked(mention.file, offset);
                mention.range = place(mention.range.start)..place(mention.range.end);
                mention.covers = place(mention.covers.start)..place(mention.covers.end);
                if let Role::Binds(start, end) = mention.role {
                    mention.role = Role::Binds(place(start), place(end));
                }
                mention
            };
            Names { mentions: index.found.into_iter().map(unmarked).collect(), obstacles, by_name: index.by_name }
        })
    }

    fn mention_at(&self, file: usize, node: Node<'_>, tags: &[usize]) -> Option<Mention> {
        use Namespace::{Procedures, Variables};
        let mut is_for_all = false;
        let (name, place, namespace, (role, covers)) = match node.kind() {
            NodeKind::Definition { name } => (&**name, node.name_span()?.range(), Procedures, (Role::Defines, 0..0)),
            NodeKind::Call { name, builtin: None } => {
                (&**name, node.name_span()?.range(), Procedures, (Role::Uses, 0..0))
            }
            NodeKind::Variable { name } => (&**name, bare_name(node), Variables, (Role::Uses, 0..0)),
            NodeKind::Input { name } => (&**name, bare_name(node), Variables, input_binding(node)?),
            NodeKind::Word(word) => {
                let list = node.parent().filter(|parent| *parent.kind() == NodeKind::List);
                let outermost = ancestors(node).take_while(|outer| *outer.kind() == NodeKind::List).last();
                let input = outermost.unwrap_or(node);
                let is_flat = list.is_none_or(|list| range(list) == range(input));
                let (primitive, call, index) = self.consumer(input)?;
                match Purpose::of(primitive, index, parts(call).count())? {
                    Purpose::Options => {
                        let (name, text) = (word.strip_prefix(':')?, node.text());
                        let marks = text.len() - text.strip_prefix('"').unwrap_or(text).strip_prefix(':')?.len();
                        (name, range(node).start + marks..range(node).end, Variables, (Role::Uses, 0..0))
                    }
                    Purpose::Variable if is_flat => {
                        is_for_all = matches!(primitive.name(), "global" | "buryname" | "unburyname");
                        let binding = match primitive.name() {
                            "local" | "localmake" => local_binding(call, tags),
                            "global" | "foreach" => (Role::Defines, 0..0),
                            _ if primitive.qualities.contains(&Quality::Sets(index)) => (Role::Defines, 0..0),
                            _ => (Role::Uses, 0..0),
                        };
                        (&**word, bare_name(node), Variables, binding)
                    }
                    Purpose::Procedure if is_flat => {
                        let defines = index == 0 && primitive.qualities.contains(&Quality::Defines);
                        (&**word, bare_name(node), Procedures, (if defines { Role::Defines } else { Role::Uses }, 0..0))
                    }
                    Purpose::Block | Purpose::Template if list.is_none() => {
                        (&**word, bare_name(node), Procedures, (Role::Uses, 0..0))
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        let is_bare = matches!(node.kind(), NodeKind::Variable { .. }) && place.start == range(node).start;
        let (name, call_prefix) = (fold_case(name).into_owned(), is_bare.then_some(""));
        (!name.is_empty() && self.files[file].text.get(place.clone()).is_some()).then_some(Mention {
            file,
            range: place,
            namespace,
            name,
            role,
            covers,
            call_prefix,
            is_passed: false,
            is_for_all,
        })
    }
}

/// A `local` may last until its procedure ends. It surely covers the rest of its block, up to a `tag`.
fn local_binding(call: Node<'_>, tags: &[usize]) -> (Role, Range<usize>) {
    let Some(definition) = ancestors(call).find(|outer| matches!(outer.kind(), NodeKind::Definition { .. })) else {
        return (Role::Defines, 0..0);
    };
    let statement = ancestors(call).find(|outer| *outer.kind() != NodeKind::Parentheses);
    let block = statement.filter(|statement| *statement.kind() == NodeKind::Statement).and_then(Node::parent);
    let next_tag = tags.get(tags.partition_point(|&tag| tag < range(call).end)).unwrap_or(&usize::MAX);
    let covers = block.map_or(0..0, |block| range(call).end..range(block).end.min(*next_tag));
    (Role::Binds(range(definition).start, range(definition).end), covers)
}

/// Whether a node is an input that every call gives.
pub(super) fn is_required(input: Node<'_>) -> bool {
    matches!(input.kind(), NodeKind::Input { .. }) && !input.text().starts_with(['[', '【'])
}

/// A template's or a loop's inputs stand in a list of their own. A loop's bounds are outside its variable's reach.
fn input_binding(input: Node<'_>) -> Option<(Role, Range<usize>)> {
    let scope = ancestors(input).find(|outer| *outer.kind() != NodeKind::List)?;
    let covers = match scope.kind() {
        NodeKind::Call { .. } => parts(scope).last().filter(|body| *body.kind() == NodeKind::Block).map_or(0..0, range),
        _ => range(input).end..range(scope).end,
    };
    Some((Role::Binds(range(scope).start, range(scope).end), covers))
}

/// Where the name of a variable, an input or a quoted word stands, without its marks. An optional input is in a list.
fn bare_name(node: Node<'_>) -> Range<usize> {
    let (text, Range { start, end }) = (node.text(), range(node));
    let inside = text.strip_prefix(['[', '【']).map(str::trim_start);
    let name = inside.unwrap_or(text);
    let closing = if name.starts_with('“') && name.ends_with('”') { '”'.len_utf8() } else { 0 };
    let name = name.strip_prefix([':', '：', '"', '\'', '“']).unwrap_or(name);
    let start = start + text.len() - name.len();
    inside
        .and_then(|_| name.find(|c: char| c.is_whitespace() || "[]】".contains(c)))
        .map_or(start..end - closing, |length| start..start + length)
}
