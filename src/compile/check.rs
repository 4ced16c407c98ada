//! Finding a script's mistakes without running it, by compiling all of it and keeping no code.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{BATCH, Compiler, Dest, ShouldStop, Want, advice};
use crate::diagnostic::{ErrorNumber, Problem};
use crate::runtime::{Role, Workspace};
use crate::source::Span;
use crate::syntax::{Call, Definition, Dialect, Expr, ExprKind, Part, Script, Statement, Token, TokenKind};
use crate::value::{Symbol, Value};

/// After this many mistakes, more would help nobody.
const MOST_PROBLEMS: usize = 100;

#[derive(Default)]
pub struct Check {
    pub problems: Vec<Problem>,
    /// The script's procedures, as they will be at the point being checked.
    pub definitions: FxHashMap<Symbol, Rc<Definition>>,
    pub variables: FxHashSet<Symbol>,
    /// Calls that fit no procedure. They are mistakes unless procedures change as the script runs.
    doubts: Vec<Problem>,
    unknown: Vec<(Symbol, Span, Option<Symbol>)>,
    changes_procedures: bool,
    /// The statement before had an unknown name, so the values that follow may be its inputs.
    is_lost: bool,
    follows_open_call: bool,
    /// Whether the current statement has an unknown name, which may be why its inputs are off.
    is_guessing: bool,
    in_block: bool,
}

/// The mistakes and warnings in a script, in order. `want` is what becomes of its values.
pub fn check(script: &Script, workspace: &mut Workspace, want: Want, should_stop: ShouldStop<'_>) -> Vec<Problem> {
    let mut check = Check::default();
    for definition in script.definitions() {
        let earlier = workspace.defined(definition.name).map(|earlier| earlier.signature().arity);
        let first = check.definitions.entry(definition.name).or_insert_with(|| Rc::clone(definition));
        check.changes_procedures |= earlier.is_some_and(|arity| arity != definition.arity()) && script.parts.len() > 1
            || first.arity() != definition.arity();
        check.variables.extend(definition.inputs());
    }
    for (index, part) in script.parts.iter().enumerate() {
        match part {
            Part::Saved(lines) => {
                check.variables.extend(&lines.variables);
                check.changes_procedures |= lines.defines_procedures;
            }
            Part::Definition(definition) => {
                check.definitions.insert(definition.name, Rc::clone(definition));
                let (problems, doubts, unknown) = (check.problems.len(), check.doubts.len(), check.unknown.len());
                Compiler {
                    check: Some(&mut check),
                    ..Compiler::new(workspace, definition.dialect, false, should_stop)
                }
                .procedure(definition);
                // A saved procedure that has a mistake must not keep the others from coming back.
                if script.is_workspace {
                    check.problems[problems..].iter_mut().for_each(|problem| problem.code = ErrorNumber::Warning);
                }
                // At the REPL a procedure may call one that is yet to be typed, and so may a saved one.
                if want == Want::Shown || script.is_workspace {
                    check.doubts.truncate(doubts);
                    check.unknown.truncate(unknown);
                }
            }
            Part::Instructions(tokens) => {
                let want = if want == Want::Either && index + 1 < script.parts.len() { Want::Nothing } else { want };
                let mut rest = &tokens[..];
                while !rest.is_empty() && check.problems.len() < MOST_PROBLEMS && !should_stop(0) {
                    let mut compiler = Compiler {
                        check: Some(&mut check),
                        runs_next: true,
                        ..Compiler::new(workspace, script.dialect, false, should_stop)
                    };
                    let statements = compiler.parse(rest, want == Want::Either, BATCH);
                    let result = compiler.register();
                    for statement in &statements {
                        let is_kept = want == Want::Shown || want == Want::Either && statement.tokens.end == rest.len();
                        compiler.check_statement(
                            statement,
                            rest,
                            if is_kept { Dest::Into(result, want) } else { Dest::Discard },
                        );
                    }
                    rest = &rest[statements.last().map_or(rest.len(), |last| last.tokens.end)..];
                }
            }
        }
    }
    workspace.give_slots();
    check.conclude(script, workspace)
}

impl Check {
    fn conclude(mut self, script: &Script, workspace: &Workspace) -> Vec<Problem> {
        if !self.changes_procedures {
            let procedures: Vec<_> = script.definitions().map(|definition| definition.name).collect();
            let is_variable = |name| self.variables.contains(&name);
            let is_getter = |name| script.dialect == Dialect::Logo && is_variable(name);
            for &(name, span, consumer) in self.unknown.iter().filter(|(name, ..)| !is_getter(*name)) {
                let hint = advice::procedure_hint(workspace, name, consumer, is_variable(name), &procedures);
                self.doubts.push(advice::unknown_procedure(workspace, name, span).hint(hint));
            }
            self.problems.append(&mut self.doubts);
        }
        self.problems.sort_by_key(|problem| problem.span.start);
        self.problems.dedup_by_key(|problem| problem.span.start);
        self.problems.truncate(MOST_PROBLEMS);
        self.problems
    }

    fn doubt(&mut self, problem: Problem) {
        if !self.is_guessing && self.doubts.len() < MOST_PROBLEMS {
            self.doubts.push(problem);
        }
    }
}

impl Compiler<'_> {
    pub(super) fn check_statements(&mut self, statements: &[Statement], tokens: &[Token], dest: Dest) {
        let Some(check) = &mut self.check else { return };
        let outer = (check.is_lost, check.is_guessing, check.in_block);
        (check.is_lost, check.follows_open_call, check.in_block) = (false, false, true);
        for (index, statement) in statements.iter().enumerate() {
            self.check_statement(statement, tokens, if index + 1 == statements.len() { dest } else { Dest::Discard });
        }
        if let Some(check) = &mut self.check {
            (check.is_lost, check.is_guessing, check.in_block) = outer;
        }
    }

    fn check_statement(&mut self, statement: &Statement, tokens: &[Token], dest: Dest) {
        let first = &tokens[statement.tokens.start];
        let is_command = match &statement.expr.kind {
            ExprKind::Call(call) | ExprKind::WrongCount(call) => {
                self.primitive_of(call).is_none_or(|primitive| primitive.role != Role::Operation)
            }
            // Of several unknown words in a row, such as a title, the first is enough.
            ExprKind::Unknown(_) => {
                statement.tokens.start == 0 || !matches!(tokens[statement.tokens.start - 1].kind, TokenKind::Name(_))
            }
            _ => false,
        };
        let starts_afresh = is_command || first.starts_line && !matches!(first.kind, TokenKind::List(_));
        let defines = |token: &Token| match token.kind {
            TokenKind::Name(name) => advice::changes_procedures(self.workspace, name),
            _ => false,
        };
        let changes_procedures = tokens[statement.tokens.clone()].iter().any(defines);
        let follows_board_side = match &tokens[..statement.tokens.start] {
            [.., Token { kind: TokenKind::Name(name), .. }, Token { kind: TokenKind::Number(_), .. }] => {
                self.workspace.builtin(*name).is_some_and(|primitive| primitive.name().starts_with("knight"))
            }
            _ => false,
        };
        let Some(check) = &mut self.check else { return };
        check.changes_procedures |= changes_procedures;
        if check.is_lost && !starts_afresh {
            return;
        }
        let hint = match (follows_board_side, check.follows_open_call) {
            (true, _) => Some("two sides go in a list, as in `knight [5 6]`; for an opcode, start a new line"),
            (_, true) => Some("to give a call more inputs, put it in parentheses: (sum 1 2 3)"),
            _ => None,
        };
        if let Some(hint) = hint
            && !first.starts_line
            && matches!(statement.expr.kind, ExprKind::Opcode(..))
        {
            let warning =
                Problem::warning(first.span, "this number is an opcode, not one more input to the call before it");
            check.problems.push(warning.hint(hint));
        }
        check.is_guessing = statement.has_unknown;
        let errors = check.problems.len() + check.doubts.len();
        self.expr(&statement.expr, dest);
        if let Some(check) = &mut self.check {
            let is_opcode = matches!(first.kind, TokenKind::Number(_));
            check.is_lost = statement.has_unknown || check.problems.len() + check.doubts.len() > errors && !is_opcode;
            check.follows_open_call = statement.is_open_ended;
        }
    }

    pub(super) fn check_unknown(&mut self, call: &Call, dest: Dest) {
        if let Some(check) = self.check.as_mut().filter(|check| check.unknown.len() < MOST_PROBLEMS) {
            check.unknown.push((call.name, call.name_span, (dest.want() == Want::Value).then_some(self.consumer)));
        }
    }

    pub(super) fn check_miscounted(&mut self, call: &Call, problem: &Problem) {
        let Some(check) = &mut self.check else { return };
        // If an input is itself wrong, that is the mistake to report.
        let is_sound = |input: &Expr| !matches!(input.kind, ExprKind::WrongCount(_) | ExprKind::Mistake(_));
        if call.inputs.iter().all(is_sound) {
            check.doubt(problem.clone());
        }
    }

    pub(super) fn check_unused(&mut self, value: Option<&Value>, span: Span) {
        if let Some(check) = &mut self.check {
            check.doubt(advice::unused_value(value, span));
        }
    }

    pub(super) fn check_no_output(&mut self, call: &Call) {
        let (name, consumer) = (self.workspace.name(call.name), self.workspace.name(self.consumer));
        // These never come back, so they may end a block whose value is wanted.
        let never_returns = ["throw", "stop", "output", "op", "halt", "bye", "goto", "assert"]
            .iter()
            .any(|exit| exit.eq_ignore_ascii_case(name));
        if let Some(check) = self.check.as_mut().filter(|_| !never_returns) {
            let problem =
                Problem::new(ErrorNumber::NoOutput, call.name_span, format!("{name} didn't output to {consumer}"));
            check.doubt(
                problem.hint(format!(
                    "{name} is a command and has no value; is an input to {consumer} missing before it?"
                )),
            );
        }
    }

    pub(super) fn check_inside_procedure(&mut self, call: &Call) {
        if let Some(check) = self.check.as_mut().filter(|check| !check.in_block && self.code.definition.is_none()) {
            check.problems.push(advice::outside_procedure(self.workspace.name(call.name), call.name_span));
        }
    }
}
