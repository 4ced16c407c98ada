//! A rename is refused, or the program does what it did. The judge is a run of both. `‸` marks the cursor.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use turtle_logo::ide::Document;
use turtle_logo::{Dialect, Session};

use crate::{Disk, scripts_in, seeded};

fn document(dialect: Dialect, text: &str) -> Document {
    Document::new(&Session::with_dialect(dialect), "script", text)
}

fn rename(document: &Document, cursor: usize, name: &str) -> Result<String, String> {
    let mut text = document.files().next().unwrap().1.to_owned();
    let places = document.rename("script", cursor, Some(name))?;
    places.into_iter().rev().for_each(|place| text.replace_range(place.range, name));
    Ok(text)
}

/// What a run prints and draws, and how it ends.
fn behaviour(dialect: Dialect, source: &str) -> (String, String, Result<(), &'static str>) {
    let mut session = Session::with_dialect(dialect);
    session.set_host(Disk::default());
    session.set_seed(7);
    session.end_input();
    let end = session.run(source).map_err(|error| error.diagnostics()[0].code());
    let marks: Vec<_> = session.marks().map(|mark| (mark.figure, mark.color, mark.width)).collect();
    let drawing = format!("{marks:?} {:?} {:?}", session.turtle(), session.floor().map(ToString::to_string));
    (session.take_output(), drawing, end)
}

/// Lines are parted by ` / `.
fn renamed(marked: &str, name: &str) -> Result<String, String> {
    let marked = marked.replace(" / ", "\n");
    let source = marked.replace('‸', "");
    let after = rename(&document(Dialect::Logo, &source), marked.find('‸').unwrap(), name)?;
    assert_eq!(behaviour(Dialect::Logo, &after), behaviour(Dialect::Logo, &source), "{after}");
    Ok(after.replace('\n', " / "))
}

#[test]
fn every_use_is_renamed_and_nothing_else() {
    // Each `§` must become `new`, and is `old` before.
    for script in [
        "to ‸§ :n / output 2*:n / end / repeat 2 [print § 1] / show map \"§ [1] / show map [§ ?] [1] / print [old]",
        "show map [[‸§] :§+1] [1] make \"old 2",
        "for [§ 1 3] [print :‸§]",
        "make \"‸§ 1 print thing \"§ print \"old",
        "to f :‸§ / fd :§ / end / to g :old / fd :old / end / f 1 g 2",
        "to f :‸§ / g / end / to g / fd :§ / end / f 1",
        "make \"‸§ 6 print queenscount [size :§]",
        "make \"‸§ 1 drawboard 3 putpiece [:§ :§] \"queen color [:§ 0 0] fd 1",
        "make \"‸§ 1 print §",
        "make \"§ 1 set§ ‸§+4 print §",
        "make \"§ 1 / to f / localmake \"‸§ :§ + 1 / print :§ / end / f",
        "to f :n :b / run :b / end / to g :‸§ / f 1 [print :§] / end / g 7",
        "to twice :b / again 2 :b / end / to again :n :c / repeat :n :c / end / to ‸§ / fd 1 / end / twice [§ print [old]] twice \"§",
        "to bump :name / make :name 1 + thing :name / end / make \"‸§ 1 bump \"§ print :§",
        "to ‸§ / fd 1 / end / make \"startup [§]",
        "make \"‸§ 1 make \"more [:§ < 3] while :more [make \"§ :§ + 1] print :§",
        "for [i 1 2] [make word \"cell :i 0] make \"‸§ 1 print :§ + :cell1",
        "make \"‸§ 5 make \"title [an old one] print :title run pick [[fd 1] [repeat 2 [rt 9]]] fd :§",
        "to ‸§ :n / output :n > 8 / end / print cascade \"§ [? * 2] 1",
        "to f :‸§ / global \"§ / end / f 1 run [set§ 2] print :§",
        "to twice :old / run :old / end / to f :‸§ / fd :§ / end / make \"a 1 twice [f :a]",
        "; turtle: --like pclogo / to f :‸§ / if :§ > 1 then fd :§ else bk :§ / setxy [:§ :§] / end / f 2",
        "; turtle: --like xlogo / to f :n / foreach \"‸§ [1 2] [fd :§ * :n] / end / f 2",
        "to f / print 1 / end / make \"‸§ 1 po \"f print :§",
        "to ‸§ :list / if emptyp :list [stop] / if first :list [fd 1] / § bf :list / end / § [true false]",
    ] {
        let after = script.replace('‸', "").replace('§', "new");
        assert_eq!(renamed(&script.replace('§', "old"), "new"), Ok(after));
    }
    assert_eq!(renamed("make “‸边长” 5 fd ：边长", "长度").as_deref(), Ok("make “长度” 5 fd ：长度"));
}

#[test]
fn a_refusal_names_its_cause() {
    for (script, name, cause) in [
        ("for‸ward 1", "go", "only a procedure or a variable"),
        ("to ‸f / end", "two words", "can't be a name"),
        ("to ‸f / end", "12", "can't be a name"),
        ("to ‸f / end", "end", "can't be a name"),
        ("to ‸f / end", "a]", "can't be a name"),
        ("to ‸f / end", "forward", "`forward` already means"),
        ("to ‸f / end / to g / end", "g", "`g` already means"),
        ("to f :‸a :b / end", "b", "`b` already means"),
        ("to f :n :b / run :b / end / to g :‸m / f 1 [print :m] / end / g 7", "n", "`n` already means"),
        ("to f :‸a / for [i 1 2] [print :a] / end", "i", "`i` already means"),
        ("make \"‸x 1 print x", "max", "`max` already means"),
        ("make \"‸x 1 print x / to f / end", "f", "`f` already means"),
        ("make \"‸a 1 seta 2", "heading", "`heading` already means"),
        ("make \"x 1 print x / to ‸f / output 2 / end", "x", "would mean something else"),
        ("make “‸边长 5 fd :边长", "side", "would mean something else"),
        ("make \"‸x 1 show [a b]", "printwidthlimit", "to Logo itself"),
        ("make \"‸erract [print 1]", "z", "to Logo itself"),
        ("make \"‸ab 1 / print thing word \"a \"b", "z", "`thing` in line 2 gets a name"),
        ("make word \"a 1 5 make \"‸x 1", "a1", "`make` in line 1 gets a name"),
        ("make \"‸x 1 run readlist", "z", "`run` in line 1 gets a name or code"),
        ("to ‸f / end / foreach [f] [run ?]", "z", "line 3 has `f` as data"),
        ("make \"‸x 1 / make \"c [print :x] show :c run :c", "z", "line 2 has `x` as data"),
        ("make \"‸n 6 make \"o [size :n] print queenscount :o", "z", "has `n` as data"),
        ("make \"‸x 1 run \"|print :x|", "z", "has `x` as data"),
        ("make \"‸x 1 show `[a ,:x]", "z", "has `x` as data"),
        ("to f :‸n / end / show text \"f", "z", "`text` in line 3 can show the name `n`"),
        ("to ‸f / end / pops", "z", "`pops` in line 3 can show"),
        ("to f :‸n / end / show map \"text [f]", "z", "`map` in line 3"),
        ("make \"‸x 1 define \"f [[] [print 1]]", "z", "`define` in line 1 changes the procedures"),
        ("make \"‸x 1 / to f / end / to f :a / end", "z", "`to f` in line 4 changes"),
        ("make \"‸q [show :q] run :q", "z", "has `q` as data"),
        ("to f :‸n / repet 4 [fd :n] / end", "z", "line 2 has `n` as data"),
        ("load \"lib make \"‸x 1", "z", "what line 1 will load"),
        ("make \"‸x 1 / repeat 2 [print :x", "z", "line 2 must be mended"),
    ] {
        let refusal = renamed(script, name).expect_err(script);
        assert!(refusal.contains(cause), "{script}: {refusal}");
    }
}

#[test]
fn programs_that_share_a_file_are_renamed_together() {
    let read = |name: &str, text: &str| {
        let library = &mut |_: &str| Some(("lib".into(), "to box\nfd :size\nend".into()));
        Document::with_files(&Session::with_dialect(Dialect::Logo), name, text, library)
    };
    let own = read("a", "make \"size 1 load \"lib box");
    let files = |other: &str| {
        let places = own.rename_for(&[read("b", other)], "a", 6, Some("side"))?;
        Ok::<_, String>(places.into_iter().map(|place| place.file).collect::<Vec<_>>())
    };
    assert_eq!(files("load \"lib\nto f :size\nbox\nend\nto g :size\nend").unwrap(), ["a", "b", "lib"]);
    assert!(files("load \"lib\nto f :side\nbox\nend").unwrap_err().starts_with("in the script b, `side`"));
}

/// The words of a script, each with its place.
fn names_in(source: &str) -> Vec<(String, usize)> {
    let words = source.split(|c: char| !c.is_alphanumeric() && !"._?".contains(c)).filter(|word| !word.is_empty());
    words.map(|word| (word.to_owned(), word.as_ptr().addr() - source.as_ptr().addr())).collect()
}

/// Each of a program's names in turn gets the name before it, or else a new one. The result is run once.
#[test]
fn every_program_does_the_same_after_its_renames() {
    let (mut accepted, mut refused) = (0, 0);
    for program in scripts_in(&["tests/programs", "programs", "programs/gallery"]) {
        let (mut current, mut source) = (document(program.dialect, &program.source), program.source.clone());
        let (mut tried, mut previous) = (BTreeSet::new(), String::from("x"));
        for (number, (name, _)) in names_in(&program.source).into_iter().enumerate().rev() {
            let Some((_, cursor)) = names_in(&source).into_iter().nth(number).filter(|(now, _)| *now == name) else {
                continue;
            };
            if !current.references("script", cursor).iter().any(|place| place.is_definition)
                || !tried.insert(name.clone())
            {
                continue;
            }
            let to = |name: String| rename(&current, cursor, &name).map(|after| (after, name));
            match to(previous.clone()).or_else(|_| to(format!("zz{number}"))) {
                Ok((after, name)) => {
                    previous = name;
                    (current, source, accepted) = (document(program.dialect, &after), after, accepted + 1);
                }
                Err(reason) => {
                    assert!(!program.name.ends_with(".turtle"), "{}, {name}: {reason}", program.name);
                    refused += 1;
                }
            }
        }
        if source != program.source {
            assert_eq!(behaviour(program.dialect, &source), behaviour(program.dialect, &program.source), "{source}");
        }
    }
    assert!(accepted > 2 * refused, "{accepted} were accepted, and {refused} refused");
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

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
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
        let tidy = document.formatted().unwrap();
        prop_assert_eq!(behaviour(Dialect::Logo, &tidy), before, "{}", tidy);
    }
}
