//! Decides which procedures can be [inlined](super::inlining), and compiles each of those once.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::code::Slot;
use super::{Callee, Chunk, Compiler, Instr, Rare, Site};
use crate::analysis::Resolver;
use crate::diagnostic::ErrorNumber;
use crate::runtime::{Procedure, Shortcut};
use crate::syntax::Item;
use crate::value::Symbol;

const MOST_ITEMS: usize = 256;
const MOST_INSTRUCTIONS: usize = 96;
/// This bounds the compiler's own stack, and the registers that copies take.
const DEEPEST: u32 = 40;

/// The code of each procedure that has been considered, if it can be inlined.
pub type Inlinable = FxHashMap<Symbol, Option<Rc<Chunk>>>;

/// The slot that an instruction writes and those that it reads, unless it cannot be inlined.
pub(super) fn operands(instr: &mut Instr) -> Option<(Option<&mut Slot>, Vec<&mut Slot>)> {
    Some(match instr {
        Instr::Add { dst, a, b }
        | Instr::Subtract { dst, a, b }
        | Instr::Multiply { dst, a, b }
        | Instr::MultiplyAdd { dst, a, b }
        | Instr::Divide { dst, a, b }
        | Instr::Remainder { dst, a, b }
        | Instr::Fput { dst, a, b }
        | Instr::Pure { dst, a, b }
        | Instr::Item { dst, a, b } => (Some(dst), vec![a, b]),
        Instr::Move { dst, src: a }
        | Instr::First { dst, a }
        | Instr::ButFirst { dst, a }
        | Instr::ItemAt { dst, thing: a, .. }
        | Instr::Condition { dst, src: a, .. }
        | Instr::Local { name: dst, src: a, .. }
        | Instr::Append { list: dst, item: a } => (Some(dst), vec![a]),
        Instr::Constant { dst, .. } | Instr::Clear { dst } | Instr::Direct { dst } => (Some(dst), vec![]),
        Instr::AreSet { a, b, c }
        | Instr::Element { row: a, column: b, array: c }
        | Instr::SetItem { index: a, array: b, value: c } => (None, vec![a, b, c]),
        Instr::SetItemAt { array: a, value: b, .. } | Instr::IfEqual { a, b, .. } | Instr::IfLess { a, b, .. } => {
            (None, vec![a, b])
        }
        Instr::IfTrue { a, .. } | Instr::IfEmpty { a, .. } | Instr::Return { src: a } => (None, vec![a]),
        Instr::Jump { .. } | Instr::Stop | Instr::Rare(Rare::Fail { .. }) => (None, vec![]),
        _ => return None,
    })
}

pub(super) fn written(mut instr: Instr) -> Option<Slot> {
    operands(&mut instr)?.0.copied()
}

pub(super) fn target(mut instr: Instr) -> Option<usize> {
    instr.target_mut().map(|to| *to as usize)
}

/// A procedure's instructions, without the real calls that follow them.
pub(super) fn body_of(code: &Chunk) -> &[Instr] {
    &code.instrs[..code.inlined.first().map_or(code.instrs.len(), |inlined| inlined.call as usize)]
}

fn is_small(items: &[Item], budget: &mut usize) -> bool {
    *budget = budget.saturating_sub(items.len().max(1));
    *budget > 0 && items.iter().filter_map(Item::group).all(|group| is_small(group.items(), budget))
}

fn can_inline(code: &Chunk) -> bool {
    let (body, mut own) = (body_of(code), code.plain_inputs.as_deref().unwrap_or_default().to_vec());
    let is_fit = |(at, (&instr, site)): (usize, (&Instr, &Site))| match instr {
        // A local's register stands for it from here on, so every way to what follows must come by here, and only once.
        Instr::Local { name, .. } => {
            let crosses = |(from, &instr): (usize, _)| target(instr).is_some_and(|to| (from < at) != (to <= at));
            own.push(name);
            !body.iter().enumerate().any(crosses)
        }
        Instr::Direct { .. } => {
            !matches!(site.primitive.and_then(|it| it.shortcut), Some(Shortcut::Make | Shortcut::NamesVariable))
        }
        mut other => operands(&mut other).is_some(),
    };
    code.plain_inputs.is_some()
        && code.tags.is_empty()
        && body.len() <= MOST_INSTRUCTIONS
        && body.iter().zip(&code.sites).enumerate().all(is_fit)
        && (0..own.len()).all(|at| !own[..at].contains(&own[at]))
}

impl<'a> Compiler<'a> {
    pub fn inlining(self, inlinable: &'a mut Inlinable) -> Self {
        Self { inlinable: Some(inlinable), ..self }
    }

    pub(super) fn inlinable_code(&mut self, name: Symbol) -> Option<Rc<Chunk>> {
        let is_worthwhile = self.may_repeat() && self.is_unobserved() && self.workspace.call_log.is_none();
        let inlinable = self.inlinable.as_deref_mut().filter(|_| is_worthwhile && self.depth < DEEPEST)?;
        if let Some(known) = inlinable.get(&name) {
            return known.clone();
        }
        // A recursive call finds this entry.
        inlinable.insert(name, None);
        let Procedure::Defined(definition) = self.workspace.procedure(name)? else { return None };
        let is_plain = !definition.is_macro && definition.optional.is_empty() && definition.rest.is_none();
        if !is_plain || !is_small(definition.body.items(), &mut { MOST_ITEMS }) {
            return None;
        }
        let mut inner =
            Compiler::new(self.workspace, definition.dialect, self.mode, self.interrupt).inlining(inlinable);
        let callee = Callee { name, span: definition.span };
        inner.depth = self.depth + 4;
        inner.body(&definition, callee);
        let is_whole = inner.code.problems.iter().all(|problem| problem.code != ErrorNumber::Limit);
        let code = inner.finish(callee);
        self.code.work += code.work;
        // Pure built-ins read `caseignoredp` from its slot.
        let case = self.workspace.special.ignore_case;
        let binds_case = definition.required.contains(&case) || code.instrs.iter().any(|&it| written(it) == Some(case));
        let code =
            Some(code).filter(|code| is_whole && !binds_case && self.interrupt.ask().is_ok() && can_inline(code));
        inlinable.insert(name, code.clone());
        code
    }
}
