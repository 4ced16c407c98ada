//! A rename is refused, or the program does what it did. Running both versions decides that. `‸` marks the cursor.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use turtle_logo::ide::Document;
use turtle_logo::{Dialect, Session};

use crate::common::renaming::{behaviour, document, names_in, rename};

/// Renames the name at the cursor, and checks that the script does the same. ` / ` stands for a line end.
fn renamed(marked: &str, name: &str) -> Result<String, String> {
    let marked = marked.replace(" / ", "\n");
    let source = marked.replace('‸', "");
    let after = rename(&document(Dialect::Logo, &source), marked.find('‸').unwrap(), name)?;
    assert_eq!(behaviour(Dialect::Logo, &after), behaviour(Dialect::Logo, &source), "{after}");
    Ok(after.replace('\n', " / "))
}

/// Each `§` is `old` before the rename, and must be `new` after it.
fn renames_only_the_marked(script: &str) {
    let after = script.replace('‸', "").replace('§', "new");
    assert_eq!(renamed(&script.replace('§', "old"), "new"), Ok(after));
}

cases! {
    renames_only_the_marked:
    a_procedure_in_calls_and_templates("to ‸§ :n / output 2*:n / end / repeat 2 [print § 1] / show map \"§ [1] / show map [§ ?] [1] / print [old]");
    a_templates_input("show map [[‸§] :§+1] [1] make \"old 2");
    a_loop_variable("for [§ 1 3] [print :‸§]");
    a_name_given_to_thing("make \"‸§ 1 print thing \"§ print \"old");
    an_input_but_not_its_namesake("to f :‸§ / fd :§ / end / to g :old / fd :old / end / f 1 g 2");
    an_input_that_a_callee_sees("to f :‸§ / g / end / to g / fd :§ / end / f 1");
    a_variable_in_an_option_list("make \"‸§ 6 print queenscount [size :§]");
    a_variable_in_a_square_and_a_colour("make \"‸§ 1 drawboard 3 putpiece [:§ :§] \"queen color [:§ 0 0] fd 1");
    a_variable_without_its_colon("make \"‸§ 1 print §");
    a_variable_and_its_setter("make \"§ 1 set§ ‸§+4 print §");
    a_local_and_the_global_that_it_reads("make \"§ 1 / to f / localmake \"‸§ :§ + 1 / print :§ / end / f");
    a_variable_in_a_block_that_is_passed_on("to f :n :b / run :b / end / to g :‸§ / f 1 [print :§] / end / g 7");
    a_procedure_in_a_block_that_is_passed_on_twice("to twice :b / again 2 :b / end / to again :n :c / repeat :n :c / end / to ‸§ / fd 1 / end / twice [§ print [old]] twice \"§");
    a_name_that_is_passed_to_a_procedure("to bump :name / make :name 1 + thing :name / end / make \"‸§ 1 bump \"§ print :§");
    a_procedure_in_the_startup_list("to ‸§ / fd 1 / end / make \"startup [§]");
    a_variable_in_a_stored_condition("make \"‸§ 1 make \"more [:§ < 3] while :more [make \"§ :§ + 1] print :§");
    a_variable_beside_computed_names("for [i 1 2] [make word \"cell :i 0] make \"‸§ 1 print :§ + :cell1");
    a_variable_but_not_prose("make \"‸§ 5 make \"title [an old one] print :title run pick [[fd 1] [repeat 2 [rt 9]]] fd :§");
    a_procedure_as_a_cascades_test("to ‸§ :n / output :n > 8 / end / print cascade \"§ [? * 2] 1");
    an_input_that_is_declared_global("to f :‸§ / global \"§ / end / f 1 run [set§ 2] print :§");
    an_input_but_not_a_namesake_that_is_run("to twice :old / run :old / end / to f :‸§ / fd :§ / end / make \"a 1 twice [f :a]");
    a_variable_in_pclogos_forms("; turtle: --like pclogo / to f :‸§ / if :§ > 1 then fd :§ else bk :§ / setxy [:§ :§] / end / f 2");
    a_variable_of_xlogos_foreach("; turtle: --like xlogo / to f :n / foreach \"‸§ [1 2] [fd :§ * :n] / end / f 2");
    a_variable_beside_a_printed_procedure("to f / print 1 / end / make \"‸§ 1 po \"f print :§");
    a_procedure_beside_data_as_conditions("to ‸§ :list / if emptyp :list [stop] / if first :list [fd 1] / § bf :list / end / § [true false]");
}

#[test]
fn a_name_in_full_width_signs() {
    assert_eq!(renamed("make “‸边长” 5 fd ：边长", "长度").as_deref(), Ok("make “长度” 5 fd ：长度"));
}

fn is_refused(script: &str, name: &str, cause: &str) {
    let refusal = renamed(script, name).unwrap_err();
    assert!(refusal.contains(cause), "{refusal}");
}

cases! {
    is_refused:
    refuses_a_built_in("for‸ward 1", "go", "only a procedure or a variable");
    refuses_two_words("to ‸f / end", "two words", "can't be a name");
    refuses_a_number("to ‸f / end", "12", "can't be a name");
    refuses_a_keyword("to ‸f / end", "end", "can't be a name");
    refuses_a_bracket("to ‸f / end", "a]", "can't be a name");
    refuses_a_built_ins_name("to ‸f / end", "forward", "`forward` already means");
    refuses_another_procedures_name("to ‸f / end / to g / end", "g", "`g` already means");
    refuses_another_inputs_name("to f :‸a :b / end", "b", "`b` already means");
    refuses_a_name_that_a_callee_binds("to f :n :b / run :b / end / to g :‸m / f 1 [print :m] / end / g 7", "n", "`n` already means");
    refuses_a_loop_variables_name("to f :‸a / for [i 1 2] [print :a] / end", "i", "`i` already means");
    refuses_a_built_in_for_a_bare_variable("make \"‸x 1 print x", "max", "`max` already means");
    refuses_a_procedure_for_a_bare_variable("make \"‸x 1 print x / to f / end", "f", "`f` already means");
    refuses_a_setter_that_is_a_built_in("make \"‸a 1 seta 2", "heading", "`heading` already means");
    refuses_a_procedure_that_would_hide_a_variable("make \"x 1 print x / to ‸f / output 2 / end", "x", "would mean something else");
    refuses_a_name_that_its_curly_quote_cannot_hold("make “‸边长 5 fd :边长", "side", "would mean something else");
    refuses_a_special_variable_as_the_new_name("make \"‸x 1 show [a b]", "printwidthlimit", "to Logo itself");
    refuses_a_special_variable("make \"‸erract [print 1]", "z", "to Logo itself");
    refuses_a_name_that_may_be_computed("make \"‸ab 1 / print thing word \"a \"b", "z", "`thing` in line 2 gets a name");
    refuses_a_new_name_that_may_be_computed("make word \"a 1 5 make \"‸x 1", "a1", "`make` in line 1 gets a name");
    refuses_code_from_input("make \"‸x 1 run readlist", "z", "`run` in line 1 gets a name or code");
    refuses_a_procedure_in_data("to ‸f / end / foreach [f] [run ?]", "z", "line 3 has `f` as data");
    refuses_a_variable_in_a_list_that_is_shown("make \"‸x 1 / make \"c [print :x] show :c run :c", "z", "line 2 has `x` as data");
    refuses_a_variable_in_stored_options("make \"‸n 6 make \"o [size :n] print queenscount :o", "z", "has `n` as data");
    refuses_a_variable_in_a_word_that_is_run("make \"‸x 1 run \"|print :x|", "z", "has `x` as data");
    refuses_a_variable_under_a_backquote("make \"‸x 1 show `[a ,:x]", "z", "has `x` as data");
    refuses_a_name_that_text_shows("to f :‸n / end / show text \"f", "z", "`text` in line 3 can show the name `n`");
    refuses_a_name_that_pops_shows("to ‸f / end / pops", "z", "`pops` in line 3 can show");
    refuses_a_name_that_a_template_shows("to f :‸n / end / show map \"text [f]", "z", "`map` in line 3");
    refuses_a_script_that_uses_define("make \"‸x 1 define \"f [[] [print 1]]", "z", "`define` in line 1 changes the procedures");
    refuses_a_script_that_redefines("make \"‸x 1 / to f / end / to f :a / end", "z", "`to f` in line 4 changes");
    refuses_a_list_that_shows_itself("make \"‸q [show :q] run :q", "z", "has `q` as data");
    refuses_a_list_of_an_unknown_command("to f :‸n / repet 4 [fd :n] / end", "z", "line 2 has `n` as data");
    refuses_a_missing_file("load \"lib make \"‸x 1", "z", "what line 1 will load");
    refuses_a_broken_bracket("make \"‸x 1 / repeat 2 [print :x", "z", "line 2 must be mended");
}

#[test]
fn programs_that_share_a_file_are_renamed_together() {
    let read = |name: &str, text: &str| {
        let library = &mut |_: &str| Some(("lib".into(), "to box\nfd :size\nend".into()));
        Document::with_files(&Session::with_dialect(Dialect::Logo), name, text, library)
    };
    let own = read("a", "make \"size 1 load \"lib box");
    let files = |other: &str| {
        let places = own.rename(&[read("b", other)], "a", 6, Some("side")).map_err(|reason| reason.to_string())?;
        Ok::<_, String>(places.into_iter().map(|place| place.file).collect::<Vec<_>>())
    };
    assert_eq!(files("load \"lib\nto f :size\nbox\nend\nto g :size\nend").unwrap(), ["a", "b", "lib"]);
    assert!(files("load \"lib\nto f :side\nbox\nend").unwrap_err().starts_with("in the script b, `side`"));
}

/// Statements about few names, so that they often meet. `V` and `W` are variables, `P` is a procedure, `B` a block.
#[rustfmt::skip]
const PLAIN: &[&str] = &[
    "print :V", "print :V", "fd :V+1", "print V", "make \"V :W+1", "localmake \"V :W*2", "local \"V make \"V 9", "setV W+3",
    "P :V", "P :V+1", "foreach [4] \"P", "print thing \"V", "print [V :W P]", "(P 8)", "print namep \"V",
];
#[rustfmt::skip]
const INDIRECT: &[&str] = &[
    "bump \"V", "print thing word \" \"V", "print thing first [V W]", "run list \"print \":V", "run [print :V]",
    "foreach [V W] [print thing ?]", "run (list \"P 3)", "apply first [P] [2]", "color [:V :W 0] fd 1", "show `[,:V ,[:W]]",
    "show text \"P", "po \"P", "show map \"text [P]", "make \"kept [print :V+1] run :kept", "show :kept", "run :kept",
    "make \"test [:V > 3] if :test [print 0]", "run \":V", "pprop \"l \"k [:V > 3] if gprop \"l \"k [print 0]",
    "catch \"error [print 1/(:V-:V)] show error", "make word \"a \"b 6", "run pick [[repeat 2 [P :V]]]", "ern \"V make \"V 5",
];
#[rustfmt::skip]
const AROUND: &[&str] = &[
    "repeat 2 [B]", "if :V > 2 [B]", "for [V 1 2] [B]", "for [V :W :W+1] [B]", "foreach [5 6] [[V] B]",
    "(invoke [[V [W :V]] [B]] 7)", "with 3 [B]", "with 3 [B]", "cond [[[:V > 2] B] [else]]", "catch \"error [B]",
];
const VARIABLES: [&str; 4] = ["a", "b", "ab", "n"];

/// Statements that may call only these procedures, so that every program ends.
fn statements(procedures: &'static [&'static str]) -> impl Strategy<Value = String> {
    let filled = move |shapes: &'static [&'static str]| {
        (select(shapes), select(&VARIABLES[..]), select(&VARIABLES[..]), select(procedures))
            .prop_map(|(shape, v, w, p)| shape.replace('V', v).replace('W', w).replace('P', p))
    };
    let list = |one: BoxedStrategy<String>| prop::collection::vec(one, 1..4).prop_map(|all| all.join(" "));
    let simple = prop_oneof![14 => filled(PLAIN), 1 => filled(INDIRECT)];
    list(
        simple
            .prop_recursive(2, 6, 2, move |inner| {
                prop_oneof![inner.clone(), (filled(AROUND), list(inner)).prop_map(|(a, body)| a.replace('B', &body))]
            })
            .boxed(),
    )
}

fn program() -> impl Strategy<Value = String> {
    let input = || select(&VARIABLES[..]);
    let bodies = (statements(&["leaf"]), statements(&["g", "leaf"]), statements(&["f", "g"]));
    (bodies, input(), input(), input(), input()).prop_map(|((g, f, main), of_f, of_g, of_leaf, of_with)| {
        let all = [&*g, &f, &main].concat();
        let bump = if all.contains("bump") { "to bump :name\nmake :name 1 + thing :name\nend\n" } else { "" };
        format!(
            "make \"a 1 make \"b 2 make \"ab 3 make \"n 4 make \"kept []\n{bump}to with :{of_with} :code\nrun :code\nend\n\
             to leaf :{of_leaf}\nrt  :{of_leaf}*2\nend\nto g :{of_g}\n{g}\nend\nto f :{of_f}\n{f}\nend\n{main}\nf 5"
        )
    })
}

properties! {
    #[cases(quick = 15, full = 300)]
    fn generated_programs_do_the_same_after_a_rename(
        source in program(),
        renames in prop::collection::vec((any::<Index>(), select(&["a", "b", "ab", "n", "z", "z", "f", "x", "code"][..])), 6),
    ) {
        let (document, before) = (document(Dialect::Logo, &source), behaviour(Dialect::Logo, &source));
        let mut places = names_in(&source);
        places.retain(|(name, _)| VARIABLES.contains(&&**name) || ["f", "g", "leaf", "code"].contains(&&**name));
        // Whatever else is refused, a program that uses no data as code or as a name can be given a new name.
        let is_plain = !["`", "thing", "run ", "apply", "show", "po ", "test", "prop", "word"]
            .iter()
            .any(|sign| source.replace("run :code", "").replace("print thing \"", "").contains(sign));
        if is_plain && !source.contains("with 3") {
            prop_assert!(rename(&document, source.find("a 1").unwrap(), "new").is_ok());
        }
        for (place, name) in renames {
            if let Ok(after) = rename(&document, place.get(&places).1, name) {
                prop_assert_eq!(&behaviour(Dialect::Logo, &after), &before, "{}", after);
            }
        }
        let tidy = document.formatted(&[]).unwrap();
        prop_assert_eq!(behaviour(Dialect::Logo, &tidy), before, "{}", tidy);
    }
}
