//! Lists and sets a workspace's procedures, variables and properties one by one, so that undoing a `reset` can choose
//! between two versions of each.

use std::collections::BTreeMap;

use turtle_logo::ide::Document;
use turtle_logo::{Error, Node, NodeKind, RunOptions, Session, Value};

use crate::run::console::workspace_hash;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DefinedName {
    Procedure(String),
    Variable(String),
    Property(String, String),
}

impl DefinedName {
    pub fn in_lower_case(&self) -> Self {
        match self {
            Self::Procedure(name) => Self::Procedure(name.to_lowercase()),
            Self::Variable(name) => Self::Variable(name.to_lowercase()),
            Self::Property(list, key) => Self::Property(list.to_lowercase(), key.to_lowercase()),
        }
    }
}

/// The names, in lower case, that an entry defines with `to`, or with `make` or `pprop` and quoted words.
pub fn written_in(entry: &Document) -> Vec<DefinedName> {
    let defined = |node: Node<'_>| {
        let word = |index| {
            if let NodeKind::Word(word) = node.children().nth(index)?.kind() { Some(word.clone()) } else { None }
        };
        match node.kind() {
            NodeKind::Definition { name, .. } => Some(DefinedName::Procedure(name.clone())),
            NodeKind::Call { builtin: Some("make"), .. } => word(0).map(DefinedName::Variable),
            NodeKind::Call { builtin: Some("pprop"), .. } => Some(DefinedName::Property(word(0)?, word(1)?)),
            _ => None,
        }
    };
    entry.tree().walk().filter_map(defined).map(|name| name.in_lower_case()).collect()
}

/// All that is defined, buried or not. A procedure's value is its source.
pub fn all(session: &mut Session) -> BTreeMap<DefinedName, Value> {
    let items = |value: Option<&Value>| value.and_then(Value::as_list).unwrap_or_default();
    let mut all = BTreeMap::new();
    for lister in ["contents", "buried"] {
        let contents = items(session.call(lister, &[]).ok().flatten().as_ref());
        let names = |kind: usize| items(contents.get(kind)).into_iter().filter_map(|name| name.as_word());
        for name in names(0) {
            let source = session.workspace().source(Some(&name)).ok();
            all.extend(source.map(|source| (DefinedName::Procedure(name), source.as_str().into())));
        }
        all.extend(names(1).filter_map(|name| session.get(&name).map(|value| (DefinedName::Variable(name), value))));
        for list in names(2) {
            for pair in items(session.call("plist", &[list.as_str().into()]).ok().flatten().as_ref()).chunks_exact(2) {
                all.insert(DefinedName::Property(list.clone(), pair[0].to_string()), pair[1].clone());
            }
        }
    }
    all
}

/// Tells one version of a definition from another.
pub fn version(name: &DefinedName, value: &Value) -> u64 {
    workspace_hash(format!("{name:?} {value}").as_bytes())
}

/// Runs code of the REPL's own as an entry, which leaves the user's files open.
pub fn run_entry(session: &mut Session, name: &str, code: &str) -> Result<(), Error> {
    session.start(name, code, RunOptions { is_entry: true, ..RunOptions::default() })?.finish()
}

pub fn define(session: &mut Session, name: &DefinedName, value: Value) -> Result<(), Error> {
    match name {
        DefinedName::Procedure(_) => run_entry(session, "<undo>", &value.as_word().unwrap_or_default())?,
        DefinedName::Variable(name) => session.set(name, value),
        DefinedName::Property(list, key) => {
            _ = session.call("pprop", &[list.as_str().into(), key.as_str().into(), value])?
        }
    }
    Ok(())
}
