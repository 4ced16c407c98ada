//! The names that could stand where one is being typed.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Document;
use super::calls::CallTarget;
use super::mentions::{Access, Namespace};
use super::purpose::Purpose;
use crate::analysis::{Node, NodeKind, Resolver};
use crate::builtins::Builtin;
use crate::drawing::NamedColor;
use crate::runtime::Kind;
use crate::syntax::{CommandLanguage, Lexeme, names, narrowed};

/// The built-ins that a beginner types most, the commonest first.
#[rustfmt::skip]
const COMMON: &[&str] = &[
    "forward", "repeat", "right", "left", "back", "penup", "pendown", "print", "make", "to", "end", "if", "ifelse",
    "clearscreen", "setpencolor", "setpensize", "stop", "output", "home", "random", "circle", "arc", "setxy", "setheading",
    "setbackground", "hideturtle", "showturtle", "show", "label", "fill", "for", "foreach", "while", "wait", "repcount",
    "first", "butfirst", "last", "item", "count", "list", "sentence", "word", "local", "readword",
];

/// What could replace a part of the text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// What has been typed of the name, without its colon or quote.
    pub range: Range<usize>,
    /// The likeliest kinds first, with the commonest built-ins ahead of the others, and otherwise in alphabetical order.
    pub items: Vec<Completion>,
}

/// One name that could be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The name as it would be typed.
    pub name: String,
    /// What the name stands for.
    pub kind: CompletionKind,
    /// A procedure's inputs.
    pub inputs: String,
    /// A built-in's summary, or the comment above a procedure.
    pub summary: String,
}

/// What a [`Completion`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum CompletionKind {
    /// An input or a local variable around the place.
    Local,
    /// Any other variable.
    Variable,
    /// A colour.
    Color,
    /// One of the program's own procedures.
    Procedure,
    /// A built-in.
    Builtin,
}

impl Document {
    /// The names that start with what stands before a place. There are none in a comment, or in text that is printed.
    pub fn completions(&self, offset: usize) -> Completions {
        use CompletionKind::{Color, Local, Procedure, Variable};
        let script = self.script();
        let before = &script.text[..script.text.floor_char_boundary(offset)];
        let is_boundary =
            |c: char| c.is_whitespace() || "【】[]{}()+-*/=<>,:\"".contains(&*narrowed(c.encode_utf8(&mut [0; 4])));
        let range = before.trim_end_matches(|c| !is_boundary(c)).len()..before.len();
        let (typed, mark) = (before[range.clone()].to_lowercase(), before[..range.start].chars().next_back());
        let mut comments = script.lexemes().into_iter().filter(|(lexeme, _)| *lexeme == Lexeme::Comment);
        let in_comment = comments.any(|(_, comment)| comment.start < offset && offset <= comment.end);
        let innermost = script.path_to(offset).filter(|node| !matches!(node.kind(), NodeKind::Mistake { .. })).last();
        let is_data = |node: &Node<'_>| matches!(node.kind(), NodeKind::Word(_) | NodeKind::List);
        let outermost_data = std::iter::successors(innermost, |node| node.parent()).take_while(is_data).last();
        let consumer = outermost_data.and_then(|node| self.consumer(node));
        let is_printed = consumer.is_some_and(|(primitive, ..)| {
            primitive.inputs.starts_with("thing") && primitive.role == crate::syntax::Role::Command
        });
        let is_title = innermost.is_some_and(|node| {
            matches!(node.kind(), NodeKind::Input { .. })
                || matches!(node.kind(), NodeKind::Definition { .. })
                    && node.name_span().is_some_and(|name| offset <= name.end.offset)
        });
        if in_comment || is_printed || is_title || typed.starts_with(char::is_numeric) {
            return Completions { range, items: Vec::new() };
        }
        let input = consumer.and_then(|(primitive, _, index)| primitive.inputs.split(' ').nth(index));
        let is_template = outermost_data.and_then(|node| self.purpose(node)) == Some(Purpose::Template);
        let wanted: &[_] = match mark {
            Some(':' | '：') => &[Variable],
            Some('"') if matches!(input, Some("color" | "ink" | "paper")) => &[Color],
            Some('"') if is_template => &[Procedure, CompletionKind::Builtin],
            Some('"') if consumer.is_some_and(|(primitive, ..)| primitive.name() != "help") => &[Variable, Procedure],
            Some('"') => &[Variable, Procedure, CompletionKind::Builtin],
            _ => &[Procedure, CompletionKind::Builtin],
        };

        let mut found = BTreeMap::<String, Completion>::new();
        let mut offer = |name: &str, kind: CompletionKind, describe: &dyn Fn() -> (String, String)| {
            let key = name.to_lowercase();
            if wanted.contains(&kind.max(Variable))
                && key.starts_with(&typed)
                && found.get(&key).is_none_or(|known| kind < known.kind)
            {
                let (inputs, summary) = describe();
                found.insert(key, Completion { name: name.into(), kind, inputs, summary });
            }
        };
        let variables = self.mentions().iter().filter(|mention| mention.namespace == Namespace::Variables);
        for mention in variables.filter(|mention| mention.access != Access::Uses) {
            let is_around = matches!(mention.access, Access::Binds(start, end) if (start..=end + 1).contains(&offset));
            let kind = if mention.file == 0 && is_around { Local } else { Variable };
            if mention.file > 0 || mention.range.start != range.start {
                offer(&self.files[mention.file].text[mention.range.clone()], kind, &Default::default);
            }
        }
        self.workspace().listed_names(Kind::Variable).iter().for_each(|name| offer(name, Variable, &Default::default));
        NamedColor::names().for_each(|name| offer(name, Color, &Default::default));
        for (file, node, name) in self.definitions() {
            let file = &self.files[file];
            let spelled = node.name_span().and_then(|span| file.text.get(span.range())).unwrap_or(name);
            offer(spelled, Procedure, &|| (super::hover::inputs(node).join(" "), file.comment_above(node)));
        }
        for name in self.workspace().listed_names(Kind::Procedure) {
            offer(&name, Procedure, &|| (self.workspace().inputs_of(&name).unwrap_or_default(), String::new()));
        }
        let workspace = self.workspace();
        for name in workspace.symbols.visible() {
            let Some(CallTarget::Builtin(primitive)) = self.procedure(name) else { continue };
            let Some(builtin) = Builtin::supported(primitive) else { continue };
            offer(&workspace.name(name).to_lowercase(), CompletionKind::Builtin, &|| {
                (builtin.inputs_in(self.language()), builtin.summary(self.language()))
            });
        }
        let mut items: Vec<_> = found.into_values().collect();
        items.sort_by_cached_key(|item| {
            let english = names::english(&item.name, workspace.vocabulary.language)
                .or_else(|| names::english(&item.name, CommandLanguage::Chinese))
                .unwrap_or(&item.name);
            let rank = COMMON.iter().position(|&name| item.kind == CompletionKind::Builtin && name == english);
            // A name that is typed in full comes first, so that taking the first never changes `for` to `forward`.
            let is_partial = item.name.to_lowercase() != typed;
            (item.kind, is_partial, !item.name.starts_with(char::is_alphabetic), rank.unwrap_or(COMMON.len()))
        });
        Completions { range, items }
    }
}
