//! The debugger's commands that set, list and clear breakpoints.

use turtle_logo::ide::Document;
use turtle_logo::{Breakpoint, Builtin};

use super::Debugger;
use super::command::bare;
use crate::report;
use crate::words::words;

/// Splits `PLACE if CONDITION`.
fn with_condition(text: &str) -> Result<(&str, Option<&str>), String> {
    let mut words = text.split_whitespace().map(|word| (word, word.as_ptr() as usize - text.as_ptr() as usize));
    let Some((word, at)) = words.by_ref().skip(1).find(|(word, _)| word.eq_ignore_ascii_case("if") || *word == "如果")
    else {
        return Ok((text, None));
    };
    let condition = Some(text[at + word.len()..].trim()).filter(|condition| !condition.is_empty());
    Ok((text[..at].trim(), Some(condition.ok_or_else(|| words!("write-condition"))?)))
}

impl Debugger<'_> {
    pub(super) fn set_breakpoint(&mut self, text: &str) -> Result<(), String> {
        let (place, condition) = with_condition(text)?;
        let breakpoint = self.place(place)?;
        if let Breakpoint::Procedure(procedure) = &breakpoint
            && !self.session.workspace().has_procedure(procedure)
        {
            if Builtin::all().flat_map(Builtin::names).any(|name| name.eq_ignore_ascii_case(procedure)) {
                return Err(words!("break-in-builtin", procedure));
            }
            report::note(&words!("no-procedure-yet", procedure));
        }
        self.add(breakpoint, condition);
        Ok(())
    }

    pub(super) fn watch(&mut self, text: &str) -> Result<(), String> {
        let (name, condition) = with_condition(text)?;
        if name.contains(char::is_whitespace) || bare(name).is_empty() {
            return Err(words!("command-needs-variable", name = "watch"));
        }
        self.add(Breakpoint::Variable(bare(name).to_lowercase()), condition);
        Ok(())
    }

    /// Adds a breakpoint, in place of any at the same place.
    fn add(&mut self, place: Breakpoint, condition: Option<&str>) {
        let all = self.session.breakpoints_mut();
        all.retain(|other| *other.place() != place);
        let breakpoint =
            condition.into_iter().fold(place, |place, condition| Breakpoint::If(place.into(), condition.into()));
        report::say(&described(&breakpoint));
        all.push(breakpoint);
    }

    pub(super) fn list_breakpoints(&mut self) {
        match &self.session.breakpoints_mut()[..] {
            [] => report::say(&words!("no-breakpoints")),
            all => all.iter().for_each(|each| report::say(&described(each))),
        }
    }

    /// Clears the breakpoint at a place or the watch on a variable, or else all.
    pub(super) fn clear(&mut self, place: Option<&str>) -> Result<(), String> {
        let Some(place) = place else {
            self.session.breakpoints_mut().clear();
            report::say(&words!("breakpoints-cleared"));
            return Ok(());
        };
        let watch = Breakpoint::Variable(bare(place).to_lowercase());
        let own = if place.starts_with([':', '：']) { None } else { self.place(with_condition(place)?.0).ok() };
        let all = self.session.breakpoints_mut();
        let index =
            own.into_iter().chain([watch]).find_map(|wanted| all.iter().position(|each| *each.place() == wanted));
        let cleared = all.remove(index.ok_or_else(|| words!("no-breakpoint-there", place))?);
        report::say(&words!("breakpoint-cleared", breakpoint = described(&cleared)));
        Ok(())
    }

    /// `LINE` of the file that the run is in, `FILE:LINE`, or a procedure's name.
    fn place(&self, place: &str) -> Result<Breakpoint, String> {
        let (name, text) = self.script;
        let here = || self.session.calls().find_map(|call| call.location).map_or(name.into(), |location| location.file);
        let (file, line) = place.rsplit_once(':').map_or_else(|| (here(), place), |(file, line)| (file.into(), line));
        let Ok(line) = line.parse::<usize>() else {
            let is_name = !place.contains(|sign: char| sign.is_whitespace() || sign == ':');
            return is_name
                .then(|| Breakpoint::Procedure(bare(place).to_lowercase()))
                .ok_or_else(|| words!("write-break"));
        };
        if file != name {
            return Ok(Breakpoint::Line(file, line));
        }
        let found = Document::new(self.session, name, text).tree().stop_line(line);
        let found = found.filter(|_| line <= text.lines().count());
        found.map(|line| Breakpoint::Line(file, line)).ok_or_else(|| words!("no-statement-from", name, line))
    }
}

fn described(breakpoint: &Breakpoint) -> String {
    match breakpoint {
        Breakpoint::Line(file, line) => words!("breakpoint-at-line", file, line),
        Breakpoint::Procedure(name) => words!("breakpoint-in-procedure", name),
        Breakpoint::Variable(name) => words!("breakpoint-on-variable", name),
        Breakpoint::If(inner, condition) => {
            words!("breakpoint-with-condition", breakpoint = described(inner), condition)
        }
        other => format!("{other:?}"),
    }
}
