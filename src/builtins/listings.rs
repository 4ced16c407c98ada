//! The built-ins that print the workspace as source text, and `help`.

use super::names::{Selected, definition, select_all, select_named, select_of_kind};
use super::variables::{assignment, literal, properties, property_setting};
use super::{Builtin, DONE};
use crate::analysis::Resolver;
use crate::diagnostic::ErrorNumber;
use crate::message::RunMessage;
use crate::runtime::{Fallible, Fault, Inputs, Kind, Primitive, Procedure, Runtime, command, operation};
use crate::saved::{procedure_source, title};
use crate::syntax::{CallStyle, Quality};
use crate::value::{Symbol, Value};

pub const LISTINGS: &[Primitive] = &[
    command("printout po", "contents", |rt, i| print_out(rt, |rt| select_named(rt, i)))
        .doc("Prints the definition of a procedure, a list of them, or all in a contents list.")
        .example("to f print 1 end\npo \"f", "to f print 1 end"),
    command("poall", "", |rt, _| print_out(rt, |rt| select_all(rt, &Kind::ALL)))
        .doc("Prints all that is not buried.")
        .example("make \"x 1 poall", "Make \"x 1"),
    command("pops", "", |rt, _| print_out(rt, |rt| select_all(rt, &[Kind::Procedure])))
        .doc("Prints the procedures.")
        .example("define \"f [[] [print 1]] pops", "to f\nprint 1\nend"),
    command("pons", "", |rt, _| print_out(rt, |rt| select_all(rt, &[Kind::Variable])))
        .doc("Prints the variables.")
        .example("make \"x \"a pons", "Make \"x \"a"),
    command("popls", "", |rt, _| print_out(rt, |rt| select_all(rt, &[Kind::PropertyList])))
        .doc("Prints the property lists.")
        .example("pprop \"cat \"legs 4 popls", "Pprop \"cat \"legs 4"),
    command("pon", "names", |rt, i| print_out(rt, |rt| select_of_kind(rt, i, Kind::Variable)))
        .with(&[Quality::TakesName])
        .doc("Prints these variables.")
        .example("make \"x [1 2] pon \"x", "Make \"x [1 2]"),
    command("popl", "names", |rt, i| print_out(rt, |rt| select_of_kind(rt, i, Kind::PropertyList)))
        .with(&[Quality::TakesName])
        .doc("Prints these property lists.")
        .example("pprop \"cat \"legs 4 popl \"cat", "Pprop \"cat \"legs 4"),
    command("pot", "contents", |rt, i| print_titles(rt, |rt| select_named(rt, i)))
        .doc("Prints only the titles of these procedures.")
        .example("to f :x end\npot \"f", "to f :x"),
    command("pots", "", |rt, _| print_titles(rt, |rt| select_all(rt, &[Kind::Procedure])))
        .doc("Prints the titles of all procedures.")
        .example("to f :x end\npots", "to f :x"),
    operation("def", "name", |rt, i| {
        let definition = definition(rt, i)?;
        let source = procedure_source(rt, &definition)?;
        rt.reserve(source.len()).map(|()| source.into())
    })
    .with(&[Quality::TakesName])
    .doc("A procedure's whole definition, as one word.")
    .example("to two output 2 end\nprint def \"two", "to two output 2 end"),
    operation("fulltext", "name", |rt, i| {
        let definition = definition(rt, i)?;
        Ok(procedure_source(rt, &definition)?.lines().collect())
    })
    .with(&[Quality::TakesName])
    .doc("A procedure as it was typed, each line a word.")
    .example("to f\n  print 1\nend\nprint item 2 fulltext \"f", "  print 1"),
    command("help", "[name]", help)
        .style(CallStyle::OptionalInput)
        .doc("Explains a built-in, or lists those of a topic such as `moving`, or all of them.")
        .example("help \"pi", "pi\n\nThe number π.\n\n  ? print pi\n  3.14159265358979"),
];

fn help(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    // It searches the whole table of built-ins.
    runtime.spend(2000)?;
    let (language, commands) = (runtime.language, runtime.workspace.vocabulary.language);
    let text = match inputs.first().and_then(Value::text) {
        None => Builtin::overview(language),
        Some(name) => {
            match runtime.workspace.symbols.find(&name).and_then(|name| runtime.workspace.definition(name)).cloned() {
                Some(definition) => procedure_source(runtime, &definition)? + "\n",
                None if let Some(builtin) = standard_meaning(runtime, &name) => builtin.description(language, commands),
                None => Builtin::help(&name[..name.floor_char_boundary(200)], language, commands)
                    .map_err(|reason| Fault::new(ErrorNumber::UnknownProcedure, reason).blame(0))?,
            }
        }
    };
    runtime.print(&text)?;
    DONE
}

/// The standard built-in that a school's or a language's name stands for.
fn standard_meaning(runtime: &Runtime, name: &str) -> Option<Builtin> {
    let (vocabulary, name) = (&runtime.workspace.vocabulary, runtime.workspace.symbols.find(name)?);
    let own =
        vocabulary.builtin(name).filter(|&own| vocabulary.standard(name).is_none_or(|usual| !std::ptr::eq(usual, own)));
    own.and_then(Builtin::supported)
}

/// Fails if the named thing has no source to print, as a built-in or an unset variable has none.
pub(super) fn check_printable(runtime: &Runtime, kind: Kind, name: Symbol) -> Fallible<()> {
    let (workspace, spelled) = (&runtime.workspace, || runtime.workspace.listed_name(name));
    match (kind, workspace.procedure(name)) {
        (Kind::Procedure, Some(Procedure::Defined(_))) | (Kind::PropertyList, _) => Ok(()),
        (Kind::Procedure, Some(Procedure::Builtin(_))) if workspace.defined(name).is_some() => Ok(()),
        (Kind::Procedure, Some(_)) => {
            Err(Fault::new(ErrorNumber::BadInput, RunMessage::IsPrimitive { name: spelled() })
                .hint(RunMessage::SeeHelp { name: spelled() }))
        }
        (Kind::Procedure, None) => {
            Err(Fault::new(ErrorNumber::UnknownProcedure, RunMessage::UnknownProcedure { name: spelled() }))
        }
        (Kind::Variable, _) => workspace.variables.get(name).map(drop).ok_or_else(|| runtime.no_value(&spelled())),
    }
}

fn source(runtime: &mut Runtime, kind: Kind, name: Symbol) -> Fallible<String> {
    check_printable(runtime, kind, name)?;
    let spelled = Value::from(runtime.workspace.listed_name(name));
    match (kind, runtime.workspace.procedure(name)) {
        (Kind::Procedure, Some(Procedure::Defined(definition))) => Ok(procedure_source(runtime, &definition)? + "\n\n"),
        (Kind::Procedure, Some(Procedure::Builtin(original))) => {
            Ok(format!("copydef {} \"{}\n", literal(runtime, &spelled)?, original.name()))
        }
        (Kind::Procedure, Some(Procedure::Native(_)) | None) => Ok(String::new()),
        (Kind::Variable, _) => {
            assignment(runtime, name, &runtime.workspace.variables.get(name).cloned().unwrap_or_default())
        }
        (Kind::PropertyList, _) => {
            properties(runtime, name)?.into_iter().try_fold(String::new(), |text, [property, value]| {
                runtime.check_scratch(text.len())?;
                Ok(text + &property_setting(runtime, &[spelled.clone(), property, value])?)
            })
        }
    }
}

/// The source of one procedure.
pub fn named_source(runtime: &mut Runtime, name: &str) -> Fallible<String> {
    let name = runtime.workspace.intern(name);
    source(runtime, Kind::Procedure, name)
}

fn print_out(runtime: &mut Runtime, select: impl FnOnce(&mut Runtime) -> Selected) -> Fallible {
    let selection = select(runtime)?;
    selection.iter().try_for_each(|&(kind, name)| check_printable(runtime, kind, name))?;
    for (kind, name) in selection {
        source(runtime, kind, name).and_then(|text| runtime.print(&text))?;
        runtime.spend(16)?;
    }
    DONE
}

fn print_titles(runtime: &mut Runtime, select: impl FnOnce(&mut Runtime) -> Selected) -> Fallible {
    for (kind, name) in select(runtime)? {
        match runtime.workspace.definition(name).filter(|_| kind == Kind::Procedure).cloned() {
            Some(definition) => title(runtime, &definition).and_then(|title| runtime.print(&(title + "\n")))?,
            None => drop(print_out(runtime, |_| Ok(vec![(kind, name)]))?),
        }
    }
    DONE
}
