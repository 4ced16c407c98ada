//! The workspace as source text, for reading and for saving.

use super::variables::properties;
use super::workspace::{KINDS, Selection, chosen, definition, every, of_kind};
use super::{Builtin, DONE};
use crate::diagnostic::Code;
use crate::runtime::{Fault, Inputs, Kind, Outcome, Primitive, Procedure, Runtime, command, operation};
use crate::syntax::{Definition, Usage};
use crate::value::{Notation, Symbol, Value};

pub const PRINTOUT: &[Primitive] = &[
    command("printout po", "contents", |rt, i| print_out(rt, |rt| chosen(rt, i)))
        .doc("Prints the definition of a procedure, a list of them, or all in a contents list.")
        .example("to f print 1 end\npo \"f", "to f print 1 end"),
    command("poall", "", |rt, _| print_out(rt, |rt| every(rt, &KINDS)))
        .doc("Prints all that is not buried.")
        .example("make \"x 1 poall", "Make \"x 1"),
    command("pops", "", |rt, _| print_out(rt, |rt| every(rt, &[Kind::Procedure])))
        .doc("Prints the procedures.")
        .example("define \"f [[] [print 1]] pops", "to f\nprint 1\nend"),
    command("pons", "", |rt, _| print_out(rt, |rt| every(rt, &[Kind::Variable])))
        .doc("Prints the variables.")
        .example("make \"x \"a pons", "Make \"x \"a"),
    command("popls", "", |rt, _| print_out(rt, |rt| every(rt, &[Kind::PropertyList])))
        .doc("Prints the property lists.")
        .example("pprop \"cat \"legs 4 popls", "Pprop \"cat \"legs 4"),
    command("pon", "names", |rt, i| print_out(rt, |rt| of_kind(rt, i, Kind::Variable)))
        .doc("Prints these variables.")
        .example("make \"x [1 2] pon \"x", "Make \"x [1 2]"),
    command("popl", "names", |rt, i| print_out(rt, |rt| of_kind(rt, i, Kind::PropertyList)))
        .doc("Prints these property lists.")
        .example("pprop \"cat \"legs 4 popl \"cat", "Pprop \"cat \"legs 4"),
    command("pot", "contents", |rt, i| print_titles(rt, |rt| chosen(rt, i)))
        .doc("Prints only the titles of these procedures.")
        .example("to f :x end\npot \"f", "to f :x"),
    command("pots", "", |rt, _| print_titles(rt, |rt| every(rt, &[Kind::Procedure])))
        .doc("Prints the titles of all procedures.")
        .example("to f :x end\npots", "to f :x"),
    operation("fulltext", "name", |rt, i| {
        let definition = definition(rt, i)?;
        Ok(procedure_source(rt, &definition)?.lines().collect())
    })
    .doc("A procedure as it was typed, each line a word.")
    .example("to f\n  print 1\nend\nprint item 2 fulltext \"f", "  print 1"),
    command("help", "[name]", help)
        .usage(Usage::OptionalInput)
        .doc("Explains a built-in, or lists them all.")
        .example("help \"pi", "pi\n\nThe number π.\n\n  ? print pi\n  3.14159265358979"),
];

fn help(runtime: &mut Runtime, inputs: Inputs<'_>) -> Outcome {
    let text = match inputs.first().and_then(Value::text) {
        None => Builtin::overview(),
        Some(name) => {
            match runtime.workspace.symbols.find(&name).and_then(|name| runtime.workspace.definition(name)).cloned() {
                Some(definition) => procedure_source(runtime, &definition)? + "\n",
                None => Builtin::find(&name)
                    .map_err(|reason| Fault::new(Code::UnknownProcedure, reason).blame(0))?
                    .to_string(),
            }
        }
    };
    runtime.print(&text)?;
    DONE
}

fn typed(runtime: &mut Runtime, value: &Value, notation: Notation) -> Outcome<String> {
    Ok(value.quote().to_owned() + &runtime.text_of(value, notation)?)
}

pub(super) fn assignment(runtime: &mut Runtime, name: Symbol, value: &Value, notation: Notation) -> Outcome<String> {
    let name = runtime.workspace.listed_name(name).into();
    Ok(format!("Make {} {}\n", typed(runtime, &name, notation)?, typed(runtime, value, notation)?))
}

/// The `pprop` that has these inputs.
pub(super) fn property_setting(runtime: &mut Runtime, inputs: &[Value], notation: Notation) -> Outcome<String> {
    let words: Outcome<Vec<_>> = inputs.iter().map(|input| typed(runtime, input, notation)).collect();
    Ok(format!("Pprop {}\n", words?.join(" ")))
}

const LINE: Notation = Notation { brackets: false, exact: true, ..Notation::READABLE };

fn title(runtime: &mut Runtime, definition: &Definition) -> Outcome<String> {
    let typed = runtime.sources.slice(definition.span).split_once('\n').map(|(line, _)| line);
    let is_alone = definition.body.first().is_none_or(|first| first.starts_line);
    if let Some(line) = typed.filter(|line| is_alone && !line.trim_end().ends_with('~')) {
        return Ok(line.to_owned());
    }
    let keyword = if definition.is_macro { ".macro" } else { "to" };
    let words = [keyword.into(), runtime.workspace.name(definition.name).into()].into_iter();
    runtime.text_of(&words.chain(definition.input_list(":", &runtime.workspace.symbols).iter()).collect(), LINE)
}

fn procedure_source(runtime: &mut Runtime, definition: &Definition) -> Outcome<String> {
    if definition.span.is_known() {
        return Ok(runtime.sources.slice(definition.span).to_owned());
    }
    let mut text = title(runtime, definition)? + "\n";
    for line in definition.lines() {
        runtime.write_value(&mut text, &line.into(), LINE)?;
        text.push('\n');
    }
    Ok(text + "end")
}

/// With `Notation::exact` the text is for loading again, so properties come oldest first.
fn source(runtime: &mut Runtime, selection: Vec<(Kind, Symbol)>, notation: Notation) -> Outcome<String> {
    let mut text = String::new();
    for (kind, name) in selection {
        let spelled = runtime.workspace.listed_name(name);
        match (kind, runtime.workspace.procedure(name)) {
            (Kind::Procedure, Some(Procedure::Defined(definition))) => {
                text += &(procedure_source(runtime, &definition)? + "\n\n")
            }
            (Kind::Procedure, Some(Procedure::Builtin(original))) if runtime.workspace.defined(name).is_some() => {
                text += &format!("copydef {} \"{}\n", typed(runtime, &spelled.into(), notation)?, original.name());
            }
            (Kind::Procedure, Some(_)) => {
                return Err(Fault::new(Code::BadInput, format!("{spelled} is a primitive"))
                    .hint(format!("`help \"{spelled}` explains it")));
            }
            (Kind::Procedure, None) => {
                return Err(Fault::new(Code::UnknownProcedure, format!("I don't know how to {spelled}")));
            }
            (Kind::Variable, _) => {
                let value = runtime.workspace.variables.get(name).cloned().ok_or_else(|| runtime.no_value(&spelled))?;
                text += &assignment(runtime, name, &value, notation)?;
            }
            (Kind::PropertyList, _) => {
                let (mut pairs, name) = (properties(runtime, name)?, Value::from(spelled));
                if notation.exact {
                    pairs.reverse();
                }
                for [property, value] in pairs {
                    text += &property_setting(runtime, &[name.clone(), property, value], notation)?;
                    runtime.check_memory(text.len())?;
                }
            }
        }
        runtime.watch(text.len())?;
    }
    Ok(text)
}

fn print_out(runtime: &mut Runtime, select: impl FnOnce(&mut Runtime) -> Selection) -> Outcome {
    let text = select(runtime).and_then(|selection| source(runtime, selection, Notation::READABLE))?;
    runtime.print(&text)?;
    DONE
}

fn print_titles(runtime: &mut Runtime, select: impl FnOnce(&mut Runtime) -> Selection) -> Outcome {
    for (kind, name) in select(runtime)? {
        match runtime.workspace.definition(name).filter(|_| kind == Kind::Procedure).cloned() {
            Some(definition) => title(runtime, &definition).and_then(|title| runtime.print(&(title + "\n")))?,
            None => drop(print_out(runtime, |_| Ok(vec![(kind, name)]))?),
        }
    }
    DONE
}

pub(super) fn saved_source(runtime: &mut Runtime, selection: Vec<(Kind, Symbol)>) -> Outcome<String> {
    let own = runtime.dialect;
    // Procedures that were loaded from the other dialect must be read in it again.
    let (foreign, native): (Vec<_>, Vec<_>) = selection.into_iter().partition(|&(kind, name)| {
        kind == Kind::Procedure && runtime.workspace.definition(name).is_some_and(|procedure| procedure.dialect != own)
    });
    let exact = Notation { exact: true, ..Notation::READABLE };
    let mut text = format!("{}\n\n{}", own.heading(), source(runtime, native, exact)?);
    if !foreign.is_empty() {
        text = format!("{}\n\n{}\n\n{}", text.trim_end(), own.other().heading(), source(runtime, foreign, exact)?);
    }
    Ok(text)
}

/// A script that makes one procedure, or else all that is not buried.
pub fn workspace_source(runtime: &mut Runtime, procedure: Option<&str>) -> Outcome<String> {
    if let Some(name) = procedure.map(|name| runtime.workspace.intern(name)) {
        return source(runtime, vec![(Kind::Procedure, name)], Notation::READABLE);
    }
    let workspace = &runtime.workspace;
    let aliases = workspace.sorted(|name| matches!(workspace.defined(name), Some(Procedure::Builtin(_))));
    let selection = aliases.into_iter().map(|name| (Kind::Procedure, name)).chain(every(runtime, &KINDS)?).collect();
    saved_source(runtime, selection)
}
