//! A procedure's title and body, from `to … end` or from `define`.

use std::rc::Rc;

use super::{Arity, Dialect, Group, Item};
use crate::diagnostic::Problem;
use crate::message::SyntaxMessage;
use crate::source::Span;
use crate::value::{List, Symbol, Symbols, Value};

#[derive(Clone)]
pub struct Definition {
    pub name: Symbol,
    pub is_macro: bool,
    pub dialect: Dialect,
    pub required: Vec<Symbol>,
    /// The optional inputs, each with the code for its default.
    pub optional: Vec<(Symbol, Vec<Item>)>,
    pub rest: Option<Symbol>,
    /// How many inputs a call without parentheses takes.
    pub usual_count: usize,
    pub body: Rc<Group>,
    /// The text from `to` to `end`. It is unknown for a procedure that `define` made.
    pub span: Span,
    pub name_span: Span,
    /// The span of each of [`inputs`](Self::inputs).
    pub input_spans: Vec<Span>,
}

impl Definition {
    pub fn new(name: Symbol, dialect: Dialect) -> Self {
        Self {
            name,
            is_macro: false,
            dialect,
            required: Vec::new(),
            optional: Vec::new(),
            rest: None,
            usual_count: 0,
            body: Group::written(Vec::new()),
            span: Span::default(),
            name_span: Span::default(),
            input_spans: Vec::new(),
        }
    }

    /// Reads `[[inputs] [line] [line] …]`.
    pub fn from_text(name: Symbol, text: &[Item], dialect: Dialect, symbols: &mut Symbols) -> Result<Self, Problem> {
        let lines: Option<Vec<_>> = text.iter().map(Item::group).collect();
        let Some((inputs, lines)) = lines.as_deref().and_then(<[_]>::split_first) else {
            let problem = Problem::syntax(Span::default(), SyntaxMessage::BadProcedureText);
            return Err(problem.hint(SyntaxMessage::ProcedureTextExample));
        };
        let mut definition = Self::new(name, dialect);
        definition.read_inputs(inputs.items(), symbols)?;
        let body = lines.iter().flat_map(|line| {
            let items = line.items().iter().enumerate();
            items.map(|(index, item)| Item { starts_line: index == 0, ..item.clone() })
        });
        definition.body = Group::written(body.collect());
        Ok(definition)
    }

    pub(super) fn read_inputs(&mut self, inputs: &[Item], symbols: &mut Symbols) -> Result<(), Problem> {
        let mut usual_count = None;
        for input in inputs {
            let wrong = |message: SyntaxMessage| Problem::syntax(input.span, message).hint(SyntaxMessage::TitleExample);
            if usual_count.is_some() {
                return Err(wrong(SyntaxMessage::InputAfterCount));
            }
            if let Some(count) = input.value().number() {
                let arity = self.arity();
                if count.fract() != 0.0 || count < arity.least as f64 || count > arity.most.min(1000) as f64 {
                    return Err(wrong(SyntaxMessage::BadInputCount));
                }
                usual_count = Some(count as usize);
                continue;
            }
            let (name, default) = match input.group().map(|group| group.items()) {
                Some([name, default @ ..]) => (name, Some(default)),
                _ => (input, None),
            };
            let name = name.value();
            let name = name.text().ok_or_else(|| wrong(SyntaxMessage::UnnamedInput))?;
            let name = name.strip_prefix([':', '：', '"']).unwrap_or(&name);
            if name.is_empty() || name.starts_with('(') || name.ends_with([',', ')']) {
                return Err(wrong(SyntaxMessage::PunctuationInTitle));
            }
            let name = symbols.intern(name);
            self.input_spans.push(input.span);
            match default {
                _ if self.rest.is_some() => return Err(wrong(SyntaxMessage::RestInputNotLast)),
                None if self.optional.is_empty() => self.required.push(name),
                None => return Err(wrong(SyntaxMessage::RequiredAfterOptional)),
                Some([]) => self.rest = Some(name),
                Some(default) => self.optional.push((name, default.to_vec())),
            }
        }
        self.usual_count = usual_count.unwrap_or(self.required.len());
        Ok(())
    }

    pub fn arity(&self) -> Arity {
        let least = self.required.len();
        let most = if self.rest.is_some() { usize::MAX } else { least + self.optional.len() };
        Arity { least, usual: self.usual_count, most }
    }

    pub fn inputs(&self) -> impl Iterator<Item = Symbol> {
        let optional = self.optional.iter().map(|&(name, _)| name);
        self.required.iter().copied().chain(optional).chain(self.rest)
    }

    /// The title's inputs as data, each name after `prefix`.
    pub fn input_list(&self, prefix: &str, symbols: &Symbols) -> List {
        let name = |&symbol: &Symbol| Value::from(format!("{prefix}{}", symbols.name(symbol)));
        let optional = self
            .optional
            .iter()
            .map(|(input, default)| List::cons(name(input), default.iter().map(Item::value).collect()).into());
        let rest = self.rest.iter().map(|rest| Value::from_iter([name(rest)]));
        let count = (self.usual_count != self.required.len()).then(|| self.usual_count.into());
        self.required.iter().map(name).chain(optional).chain(rest).chain(count).collect()
    }

    /// The procedure as the list that `define` takes.
    pub fn text(&self, symbols: &Symbols) -> Value {
        [self.input_list("", symbols)].into_iter().chain(self.lines()).collect()
    }

    pub fn lines(&self) -> impl Iterator<Item = List> {
        let lines = self.body.items().chunk_by(|_, next| !next.starts_line);
        lines.map(|line| line.iter().map(Item::value).collect())
    }
}
