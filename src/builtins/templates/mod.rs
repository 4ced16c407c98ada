//! The built-ins that take templates, such as `map`. The compiler emits their loops, which call the unnamed built-ins
//! below the table.

pub mod sort;

use super::lists::{items, same_kind_as, sentence};
use crate::runtime::Role::{Command, Either, Operation};
use crate::runtime::{Fallible, Form, Inputs, Primitive, Runtime, Shortcut, command, form, operation};
use crate::syntax::Quality;
use crate::value::{List, Symbol, Value};

/// `?N`, with an example that gives it the numbers up to its own.
macro_rules! numbered_slot {
    ($number:literal, $inputs:literal) => {
        form(concat!("?", $number), "", Operation, Form::NumberedSlot($number))
            .doc(concat!("In a template, its input number ", $number, "."))
            .example(concat!("show (invoke [?", $number, "] ", $inputs, ")"), stringify!($number))
    };
}

pub const TEMPLATES: &[Primitive] = &[
    form("map", "template data ...", Operation, Form::Map)
        .doc(
            "The results of a template for each item. A template is `[? * 2]`, `[[x] :x * 2]`, `[[x] [output \
             :x * 2]]` or a procedure's name.",
        )
        .example("show map [? * ?] [1 2 3]", "[1 4 9]"),
    form("foreach", "data template ...", Command, Form::Foreach)
        .doc("Runs a template for each item. With several lists, the template comes last.")
        .example("foreach [a b] [type ?]", "ab"),
    form("filter", "template data", Operation, Form::Filter)
        .doc("The items for which a template is true.")
        .example("show filter [? > 1] [1 2 3]", "[2 3]"),
    form("find", "template data", Operation, Form::Find)
        .doc("The first item for which a template is true, or `[]`.")
        .example("show find [? > 1] [1 2 3]", "2"),
    form("reduce", "template data [start]", Operation, Form::Reduce)
        .doc("Combines the items two at a time, from the right. With a start, it goes on from that, from the left.")
        .example("show reduce \"sum [1 2 3]", "6"),
    form("sort", "data [template]", Operation, Form::Sort)
        .doc("The items in order: numbers by size, and words as in a dictionary. A template says whether `?1` goes before `?2`.")
        .example("(show sort [20 3 100] (sort [20 3 100] [?1 > ?2]))", "[3 20 100] [100 20 3]"),
    form("map.se", "template data ...", Operation, Form::MapSentence)
        .doc("Like `map`, joining the results with `sentence`.")
        .example("show map.se [list ? ?] [a b]", "[a a b b]"),
    form("apply", "template inputs", Either, Form::Apply)
        .doc("Runs a template with the items of a list as its inputs.")
        .example("show apply \"sum [1 2 3]", "6"),
    form("invoke", "template input ...", Either, Form::Invoke)
        .at_least(1)
        .doc("Runs a template with the other inputs.")
        .example("show (invoke [[a b] :a - :b] 5 2)", "3"),
    form("crossmap", "template lists ...", Operation, Form::CrossMap)
        .doc("The results of a template for every way to take one item from each list. The items are also `:1`, `:2` and so on.")
        .example("show crossmap \"word [[a b] [1 2]]", "[a1 a2 b1 b2]"),
    form("cascade", "end template start ...", Operation, Form::Cascade)
        .doc(
            "Feeds a template its own result, for a count or until a test is true. More pairs of template and \
             start may follow, then a final template.",
        )
        .example("show cascade 5 [? * 2] 1", "32"),
    form("cascade.2", "end template1 start1 template2 start2 ...", Operation, Form::Cascade)
        .doc("`cascade` with two values, without parentheses.")
        .example("show cascade.2 5 [?1 + ?2] 1 [?1] 0", "8"),
    form("transfer", "end template data", Operation, Form::Transfer)
        .doc(
            "Builds a result `?out` from each item `?in`, until the data ends or the test, which may be `[]`, \
             is true.",
        )
        .example("show transfer [] [fput ?in ?out] [a b c]", "[c b a]"),
    operation("?", "[number]", |rt, i| slot(rt, i, |(item, _)| item))
        .shortcut(Shortcut::Slot)
        .with(&[Quality::LooksLikePrompt])
        .doc("In a template, its input, or the one with that number.")
        .example("show map [? + 1] [1 2]", "[2 3]"),
    form("?1 ?in", "", Operation, Form::NumberedSlot(1))
        .doc("In a template, its first input. In `transfer`, the item.")
        .example("show (map [?1 + ?2] [1 2] [10 20])", "[11 22]"),
    form("?2 ?out", "", Operation, Form::NumberedSlot(2))
        .doc("In a template, its second input. In `transfer`, the result so far.")
        .example("show (map [?2] [1 2] [10 20])", "[10 20]"),
    numbered_slot!(3, "1 2 3"),
    numbered_slot!(4, "1 2 3 4"),
    numbered_slot!(5, "1 2 3 4 5"),
    numbered_slot!(6, "1 2 3 4 5 6"),
    numbered_slot!(7, "1 2 3 4 5 6 7"),
    numbered_slot!(8, "1 2 3 4 5 6 7 8"),
    numbered_slot!(9, "1 2 3 4 5 6 7 8 9"),
    operation("?rest", "[number]", |rt, i| slot(rt, i, |(_, rest)| rest))
        .doc("In a template, the items after the current one.")
        .example("foreach [a b] [show ?rest]", "[b]\n[]"),
    operation("?index #", "", |rt, _| {
        let (special, variables) = (rt.workspace.special, &rt.workspace.variables);
        Ok(variables.get(special.index).or(variables.get(special.repcount)).cloned().unwrap_or_default())
    })
    .with(&[Quality::LooksLikeComment])
    .doc(
        "In a template, the current item's place, from 1; elsewhere `repcount`. In the turtle dialect `#` \
             starts a comment.",
    )
    .example("foreach [a b] [(type ?index ?)]", "1a2b"),
];

fn slot(runtime: &mut Runtime, inputs: Inputs<'_>, which: fn((Symbol, Symbol)) -> Symbol) -> Fallible {
    let number = if inputs.is_empty() { 1 } else { inputs.count_in(0, 1..=256)? };
    let name = which(runtime.workspace.template_slot(number - 1));
    runtime.workspace.variables.get(name).cloned().ok_or_else(|| runtime.no_value(runtime.workspace.name(name)))
}

/// The data as a list or a word that a loop can iterate over.
pub static ITERABLE: Primitive = operation("", "data", |rt, i| match &i[0] {
    Value::Array(array) => rt.reserve_items(array.count()).map(|()| array.iter().collect()),
    other => Ok(other.word().map_or_else(|| other.clone(), Value::from)),
})
.pure(|data, _, _| matches!(data, Value::List(_) | Value::Word(_)).then(|| data.clone()));

/// The results, joined into a word if the data was one.
pub static LIKE_DATA: Primitive = operation("", "results data", |rt, i| {
    if i[1].is_word() { same_kind_as(rt, &i[1], i.list(0)?.iter().collect()) } else { Ok(i[0].clone()) }
})
.pure(|results, data, _| data.list().map(|_| results.clone()));

/// The results joined as by `sentence`, for `map.se` and the backquote.
pub static SPLICED: Primitive =
    operation("", "results", |rt, i| sentence(rt, Inputs(&i.list(0)?.cursor().collect::<Vec<_>>())));

/// The data's items backwards, for `reduce`, which works from the right.
pub static REVERSED_DATA: Primitive =
    operation("", "data", |rt, i| Ok(items(rt, i, 0)?.into_iter().rev().collect())).pure(super::fast_paths::reverse);

/// Every way to take one item from each list. A single input is a list of the lists.
pub static COMBINATIONS: Primitive = operation("", "lists ...", |rt, i| {
    let lists = if i.len() == 1 { items(rt, i, 0)? } else { i.to_vec() };
    let mut tails = vec![List::EMPTY];
    for index in (0..lists.len()).rev() {
        let items = items(rt, Inputs(&lists), index)?;
        rt.reserve_items(items.len().saturating_mul(2 * tails.len()))?;
        tails = items.iter().flat_map(|item| tails.iter().map(|tail| List::cons(item.clone(), tail.clone()))).collect();
    }
    Ok(tails.into_iter().collect())
});

/// Makes `:1`, `:2` and so on the items of a list, for one turn of `crossmap`.
pub static NUMBERED_VARIABLES: Primitive = command("", "items", |rt, i| {
    for (item, number) in i.list(0)?.iter().zip(1_usize..) {
        let name = rt.workspace.intern(itoa::Buffer::new().format(number));
        rt.workspace.variables.localize(name, item);
        rt.spend(number / 16)?;
    }
    super::DONE
});
