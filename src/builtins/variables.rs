//! The built-ins for variables and property lists.

use super::names::{is_known, names, symbol};
use super::{DONE, direct};
use crate::message::Needs;
use crate::runtime::{Fallible, Inputs, Kind, Primitive, PropertyKey, Runtime, Shortcut, command, operation};
use crate::syntax::{CallStyle, Quality};
use crate::value::{Notation, Symbol, Value, fold_case};

pub const VARIABLES: &[Primitive] = &[
    command("make", "name value", |rt, i| make(rt, i, 0, i[1].clone()))
        .shortcut(Shortcut::Make)
        .direct(direct::make)
        .pays_for_words()
        .with(&[Quality::TakesName, Quality::Sets(0)])
        .doc("Sets the nearest variable of that name, or else a global one. `:name` reads it.")
        .example("make \"side 5 print :side", "5"),
    command("name", "value name", |rt, i| make(rt, i, 1, i[0].clone()))
        .pays_for_words()
        .with(&[Quality::Sets(1)])
        .doc("`make` with its inputs the other way round.")
        .example("name 5 \"side print :side", "5"),
    command("local", "name ...", |rt, i| {
        for name in names(rt, i)? {
            localize(rt, name)?;
        }
        DONE
    })
    .shortcut(Shortcut::Local)
    .with(&[Quality::TakesName, Quality::Declares])
    .doc(
        "Gives the procedure its own variables of these names, which those that it calls also see. Inside \
             `repeat`, `for` or a template, they end with it.",
    )
    .example("to f local \"x make \"x 2 end\nmake \"x 1 f print :x", "1"),
    command("localmake", "name value", |rt, i| {
        let name = symbol(rt, i, 0)?;
        localize(rt, name)?;
        make(rt, i, 0, i[1].clone())
    })
    .shortcut(Shortcut::LocalMake)
    .pays_for_words()
    .with(&[Quality::TakesName, Quality::Sets(0)])
    .doc("`local` and `make` in one.")
    .example("to f localmake \"x 2 print :x end\nf", "2"),
    command("global", "name ...", |rt, i| {
        let names = names(rt, i)?;
        rt.workspace.declared.extend(names);
        DONE
    })
    .with(&[Quality::TakesName, Quality::Declares])
    .doc("Declares global variables, so that in the logo dialect `setNAME` works before they have values.")
    .example("global \"score make \"score 0 print :score", "0"),
    operation("thing", "name", thing)
        .shortcut(Shortcut::NamesVariable)
        .direct(direct::thing)
        .with(&[Quality::TakesName])
        .doc("The value of the variable with that name: `thing \"x` is `:x`.")
        .example("make \"v1 9 print thing word \"v 1", "9"),
    operation("namep name?", "name", |rt, i| {
        Ok(i[0].text().is_some_and(|name| rt.workspace.variable(&name).is_some()).into())
    })
    .with(&[Quality::TakesName, Quality::Declares])
    .doc("Whether a variable of that name has a value.")
    .example("show namep \"nothing", "false"),
    command("push", "name thing", |rt, i| {
        let stack = [i[1].clone(), thing(rt, i)?];
        let stack = super::lists::fput(rt, Inputs(&stack)).map_err(|_| i.wrong(0, Needs::ListVariable))?;
        make(rt, i, 0, stack)
    })
    .pays_for_words()
    .with(&[Quality::TakesName])
    .shortcut(Shortcut::NamesVariable)
    .direct(direct::push)
    .doc("Puts a thing at the front of the list in a variable.")
    .example("make \"s [2] push \"s 1 show :s", "[1 2]"),
    command("queue", "name thing", |rt, i| {
        let queue = [i[1].clone(), thing(rt, i)?];
        if queue[1].list().is_none() && !queue[1].is_word() {
            return Err(i.wrong(0, Needs::ListVariable));
        }
        let queue = super::lists::lput(rt, Inputs(&queue))?;
        make(rt, i, 0, queue)
    })
    .pays_for_words()
    .with(&[Quality::TakesName])
    .shortcut(Shortcut::NamesVariable)
    .direct(direct::queue)
    .doc("Puts a thing at the back of the list in a variable.")
    .example("make \"q [1] queue \"q 2 show :q", "[1 2]"),
    operation("pop dequeue", "name", |rt, i| {
        let held = [thing(rt, i)?];
        let rest = super::lists::butfirst(rt, Inputs(&held)).map_err(|_| i.wrong(0, Needs::FilledListVariable))?;
        make(rt, i, 0, rest)?;
        super::lists::first(rt, Inputs(&held))
    })
    .style(CallStyle::Other)
    .with(&[Quality::TakesName])
    .shortcut(Shortcut::NamesVariable)
    .direct(direct::pop)
    .doc("Takes the first thing off the list in a variable, and outputs it.")
    .example("make \"s [1 2] print pop \"s show :s", "1\n[2]"),
    command("pprop", "name property value", |rt, i| {
        let (name, key) = (symbol(rt, i, 0)?, key(rt, i)?);
        if rt.workspace.is_traced(Kind::PropertyList, name) {
            let line = property_setting(rt, &i)?;
            rt.print(&line)?;
        }
        rt.workspace.properties.set(name, key, &i[1], i[2].clone());
        DONE
    })
    .pays_for_words()
    .with(&[Quality::TakesName])
    .direct(direct::pprop)
    .doc("Sets a property in the property list of that name.")
    .example("pprop \"cat \"legs 4 print gprop \"cat \"legs", "4"),
    operation("gprop", "name property", |rt, i| {
        let name = if i[0].is_word() { rt.workspace.symbols.of(&i[0]) } else { return Err(i.wrong(0, Needs::Word)) };
        let key = key(rt, i)?;
        Ok(name.and_then(|name| rt.workspace.properties.get(name, &key)).cloned().unwrap_or(Value::EMPTY_LIST))
    })
    .with(&[Quality::TakesName])
    .direct(direct::gprop)
    .doc("The value of a property, or `[]`.")
    .example("show gprop \"cat \"wings", "[]"),
    command("remprop", "name property", |rt, i| {
        let (name, key) = (symbol(rt, i, 0)?, key(rt, i)?);
        rt.workspace.properties.remove(name, &key);
        DONE
    })
    .with(&[Quality::TakesName])
    .direct(direct::remprop)
    .doc("Removes a property.")
    .example("pprop \"cat \"legs 4 remprop \"cat \"legs show plist \"cat", "[]"),
    operation("plist", "name", |rt, i| {
        let name = symbol(rt, i, 0)?;
        let pairs = properties(rt, name)?;
        rt.reserve_items(2 * pairs.len())?;
        rt.list_of(pairs.into_iter().flatten())
    })
    .with(&[Quality::TakesName])
    .doc("A property list's names and values in turn, the newest first.")
    .example("pprop \"cat \"legs 4 pprop \"cat \"tail 1 show plist \"cat", "[tail 1 legs 4]"),
    operation("plistp plist? proplistp proplist?", "name", |rt, i| {
        is_known(rt, i, |workspace, name| workspace.exists(Kind::PropertyList, name))
    })
    .with(&[Quality::TakesName])
    .doc("Whether a property list of that name has any property.")
    .example("pprop \"cat \"legs 4 show plistp \"cat", "true"),
];

fn localize(runtime: &mut Runtime, name: Symbol) -> Fallible<()> {
    runtime.workspace.variables.localize(name, Value::Nothing);
    runtime.spend(runtime.workspace.variables.locals().map_or(0, <[_]>::len) / 16)
}

fn make(runtime: &mut Runtime, inputs: Inputs<'_>, index: usize, value: Value) -> Fallible {
    let name = symbol(runtime, inputs, index)?;
    if runtime.workspace.is_traced(Kind::Variable, name) {
        let line = assignment(runtime, name, &value)?;
        runtime.print(&line)?;
    }
    runtime.workspace.variables.set(name, value);
    DONE
}

fn thing(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let workspace = &runtime.workspace;
    let symbol = workspace.symbols.of_short(&inputs[0]);
    if let Some(value) = symbol.and_then(|name| workspace.variables.get(name)) {
        return Ok(value.clone());
    }
    let name = inputs.text(0)?;
    runtime.spend(name.len() / 16)?;
    runtime.workspace.variable(&name).cloned().ok_or_else(|| runtime.no_value(&name).blame(0))
}

/// The key of the property that the second input names.
#[inline]
fn key(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible<PropertyKey> {
    let short = PropertyKey::of_short(&inputs[1], || runtime.workspace.ignores_case_in_names());
    short.map_or_else(|| folded_key(runtime, inputs), Ok)
}

fn folded_key(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible<PropertyKey> {
    let text = match inputs[1].text() {
        Some(text) => runtime.spend(text.len() / 16).map(|()| text)?,
        None => runtime.text_of(&inputs[1], Notation::SHOW)?.into(),
    };
    Ok(match runtime.workspace.ignores_case_in_names() {
        true if text.len() > 4096 => PropertyKey::new(&runtime.converted(&text, |chunk| fold_case(chunk).into())?),
        true => PropertyKey::new(&fold_case(&text)),
        false => runtime.reserve(text.len()).map(|()| PropertyKey::new(&text))?,
    })
}

/// The name and the value of each property in a list, the newest first.
pub(super) fn properties(runtime: &mut Runtime, list: Symbol) -> Fallible<Vec<[Value; 2]>> {
    let newest_first = runtime.workspace.properties.oldest_first(list).rev();
    let pairs: Vec<_> = newest_first.map(|(_, name, value)| [name.clone(), value.clone()]).collect();
    runtime.spend(pairs.len())?;
    Ok(pairs)
}

/// The `plist` of the Logos that list the oldest property first.
pub(super) fn oldest_first(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible {
    let name = symbol(runtime, inputs, 0)?;
    let pairs = properties(runtime, name)?;
    runtime.reserve_items(2 * pairs.len())?;
    runtime.list_of(pairs.into_iter().rev().flatten())
}

/// A value as it would be typed as an input.
pub(super) fn literal(runtime: &mut Runtime, value: &Value) -> Fallible<String> {
    let mut text = value.quote().to_owned();
    runtime.write_value(&mut text, value, Notation::READABLE)?;
    Ok(text)
}

/// The source line of a `make` that gives the variable this value.
pub(super) fn assignment(runtime: &mut Runtime, name: Symbol, value: &Value) -> Fallible<String> {
    let name = runtime.workspace.listed_name(name).into();
    let mut line = format!("Make {} {}", literal(runtime, &name)?, value.quote());
    runtime.write_value(&mut line, value, Notation::READABLE)?;
    Ok(line + "\n")
}

/// The source line of a `pprop` with these inputs.
pub(super) fn property_setting(runtime: &mut Runtime, inputs: &[Value]) -> Fallible<String> {
    let words: Fallible<Vec<_>> = inputs.iter().map(|input| literal(runtime, input)).collect();
    Ok(format!("Pprop {}\n", words?.join(" ")))
}
