//! The editor's breakpoints. They may come before the launch, and they outlast a restart.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use turtle_logo::ide::Document;
use turtle_logo::{Breakpoint, Builtin, Session};

use super::client::Client;
use super::program::{Program, read_script, real_path};
use super::protocol::{self as dap, Event, NamedBreakpoint, SetBreakpointsArguments};
use crate::args::ReadingArgs;
use crate::run::bare;
use crate::words::words;

struct LineBreakpoint {
    id: usize,
    /// The line that the user has chosen, from 1.
    chosen: usize,
    condition: Option<String>,
    /// The line at which a run can stop for it, or the reason why there is none.
    line: Result<usize, String>,
}

impl LineBreakpoint {
    fn shown(&self, client: &Client) -> dap::Breakpoint {
        let line = self.line.as_ref().ok().map(|&line| client.position(line, 1).0);
        dap::Breakpoint { id: self.id, verified: line.is_some(), line, message: self.line.clone().err() }
    }
}

#[derive(Default)]
pub struct Breakpoints {
    /// By the real paths of their files.
    lines: BTreeMap<PathBuf, Vec<LineBreakpoint>>,
    procedures: Vec<Breakpoint>,
    variables: Vec<Breakpoint>,
    last_id: usize,
}

fn with_condition(place: Breakpoint, condition: Option<&str>) -> Breakpoint {
    match condition.filter(|condition| !condition.trim().is_empty()) {
        Some(condition) => Breakpoint::If(place.into(), condition.into()),
        None => place,
    }
}

/// Gives the function that moves a line of a file to one at which a run can stop. The launched script counts as it was
/// read, and any other file as it is on the disk.
fn stop_lines(real: &Path, program: Option<&Program>) -> impl Fn(usize) -> Result<usize, String> + use<> {
    let no_flags = ReadingArgs { logo: false, like: None, encoding: None };
    let parse = |session: &Session, text: &str| (Document::new(session, "", text), end_of(text).0);
    let parsed = match program {
        Some(program) if real_path(&program.script.name) == real => Ok(parse(&program.session, &program.script.text)),
        Some(program) => read_script(real, &program.reading).map(|script| parse(&program.session, &script.text)),
        None => read_script(real, &no_flags).map(|script| parse(&Session::with_dialect(script.dialect), &script.text)),
    };
    let name = real.file_name().unwrap_or_default().to_string_lossy().into_owned();
    move |line| {
        let (document, last_line) = parsed.as_ref().map_err(String::clone)?;
        document
            .tree()
            .stop_line(line)
            .filter(|_| line <= *last_line)
            .ok_or_else(|| words!("no-statement-from", name, line))
    }
}

/// The line and the UTF-16 column, from 1, just after a text's last visible character.
pub fn end_of(text: &str) -> (usize, usize) {
    let text = text.trim_end().replace("\r\n", "\n");
    let mut lines = text.split(['\r', '\n']);
    (lines.clone().count(), lines.next_back().unwrap_or_default().encode_utf16().count() + 1)
}

impl Breakpoints {
    fn new_id(&mut self) -> usize {
        self.last_id += 1;
        self.last_id
    }

    pub fn set_lines(
        &mut self,
        arguments: SetBreakpointsArguments,
        program: Option<&Program>,
        client: &Client,
    ) -> dap::Breakpoints {
        let real = real_path(arguments.source.path);
        let stop_line = stop_lines(&real, program);
        let all = arguments.breakpoints.into_iter().map(|wanted| {
            let chosen = client.line_from_one(wanted.line);
            LineBreakpoint { id: self.new_id(), chosen, condition: wanted.condition, line: stop_line(chosen) }
        });
        let all: Vec<_> = all.collect();
        let breakpoints = all.iter().map(|each| each.shown(client)).collect();
        self.lines.insert(real, all);
        dap::Breakpoints { breakpoints }
    }

    /// A launch may bring another text or dialect, so the lines are found again, and the editor is told of any change.
    pub fn move_lines(&mut self, program: &Program, client: &Client) {
        for (real, all) in self.lines.iter_mut().filter(|(_, all)| !all.is_empty()) {
            let stop_line = stop_lines(real, Some(program));
            for each in all {
                if std::mem::replace(&mut each.line, stop_line(each.chosen)) != each.line {
                    client.send(Event::Breakpoint { reason: "changed", breakpoint: each.shown(client) });
                }
            }
        }
    }

    /// A procedure that does not exist yet may be defined later, so only a built-in's name is refused.
    pub fn set_procedures(&mut self, all: &[NamedBreakpoint], mut program: Option<&mut Program>) -> dap::Breakpoints {
        self.procedures = named(all, Breakpoint::Procedure);
        self.shown(all, |procedure| {
            let is_own = program.as_mut().is_some_and(|program| program.session.workspace().has_procedure(procedure));
            let is_builtin = Builtin::all().flat_map(Builtin::names).any(|name| name.eq_ignore_ascii_case(procedure));
            (is_builtin && !is_own).then(|| words!("break-in-builtin", procedure))
        })
    }

    pub fn set_variables(&mut self, all: &[NamedBreakpoint]) -> dap::Breakpoints {
        self.variables = named(all, Breakpoint::Variable);
        self.shown(all, |_| None)
    }

    fn shown(&mut self, all: &[NamedBreakpoint], mut refusal: impl FnMut(&str) -> Option<String>) -> dap::Breakpoints {
        let shown = all.iter().map(|each| {
            let message = refusal(bare(&each.name));
            dap::Breakpoint { id: self.new_id(), verified: message.is_none(), line: None, message }
        });
        dap::Breakpoints { breakpoints: shown.collect() }
    }

    /// Gives them all to the program's session. A line's breakpoint is there once for each name of its file.
    pub fn apply(&self, program: &mut Program) {
        let mut all = [&self.procedures[..], &self.variables].concat();
        for (real, lines) in &self.lines {
            for name in program.names_of(real) {
                all.extend(lines.iter().filter_map(|each| {
                    let place = Breakpoint::Line(name.clone(), *each.line.as_ref().ok()?);
                    Some(with_condition(place, each.condition.as_deref()))
                }));
            }
        }
        *program.session.breakpoints_mut() = all;
    }
}

fn named(all: &[NamedBreakpoint], place: fn(String) -> Breakpoint) -> Vec<Breakpoint> {
    all.iter().map(|each| with_condition(place(bare(&each.name).into()), each.condition.as_deref())).collect()
}
