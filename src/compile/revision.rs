//! A copy of running code whose statements are compiled afresh when they are next reached.

use std::ops::Range;
use std::rc::Rc;

use super::{Callee, Chunk, Compiler, Dest, Instr};
use crate::syntax::Token;
use crate::value::{Charge, Symbol};

/// A statement with the rest of its line, since a call that takes other inputs moves the statements after it.
#[derive(Clone)]
pub struct CompiledStatement {
    block: Rc<[Token]>,
    tokens: Range<u32>,
    instrs: Range<u32>,
    dest: Dest,
    /// The compiler's state at its start.
    name: Symbol,
    consumer: Symbol,
    registers: u32,
    catches: u32,
}

impl Compiler<'_> {
    /// Records the statements of a line that has just been compiled, and that ends at the token `end` of its block and
    /// at the instruction `last`.
    /// `starts` has the first token and the first instruction of each.
    pub(super) fn record_line(
        &mut self,
        starts: &mut Vec<(u32, u32)>,
        block: &Rc<[Token]>,
        (end, last): (usize, u32),
        callee: Callee,
        dest: Dest,
    ) {
        let Self { registers, catches, consumer, .. } = *self;
        let name = callee.name;
        self.code.statements.extend(starts.drain(..).map(|(token, instr)| {
            let (block, tokens, instrs) = (Rc::clone(block), token..end as u32, instr..last);
            CompiledStatement { block, tokens, instrs, dest, name, consumer, registers, catches }
        }));
    }

    /// Each statement's first instruction becomes a jump to code that puts it off. All else keeps its address and its
    /// site, so a statement that is under way goes on as it began.
    pub fn revised(mut self, old: &Chunk) -> Rc<Chunk> {
        self.code = Chunk { statements: Vec::new(), ..old.clone() };
        // An outer statement comes after those inside it, and so wins where both start at one instruction.
        for statement in &old.statements {
            let Range { start, end } = statement.instrs;
            (self.registers, self.catches, self.consumer) =
                (statement.registers, statement.catches, statement.consumer);
            let tokens = &statement.block[statement.tokens.start as usize..statement.tokens.end as usize];
            let callee = Callee { name: statement.name, span: tokens[0].span };
            self.code.instrs[start as usize] = Instr::Jump { to: self.here() };
            self.put_off(tokens, callee, statement.dest);
            self.emit(Instr::Jump { to: end }, callee);
        }
        self.code.charge = Charge::new(self.code.bytes());
        self.workspace.give_slots();
        Rc::new(self.code)
    }
}
