//! The steps that built-ins use up grow with their work, and common idioms take a linear number of them.

use std::collections::BTreeSet;

use turtle_logo::{Builtin, Dialect, ErrorKind, Session};

/// A step limit far below the cost of one pass over any of the huge inputs.
const STEPS: u64 = 2000;
/// What a call may allocate without using up the steps.
const FREE_BYTES: u64 = 300_000;

const SET_UP: &str = "make \"word \"É repeat 20 [make \"word word :word :word]
    make \"list iseq 1 200000 make \"array listtoarray :list make \"inside (list :word :word) make \"number 5000000";
const SMALL: [&str; 4] = ["1", "\"a", "[1]", "{1}"];

/// Calls each built-in with the variable `huge` as each input in turn. None may allocate much without using up the steps.
/// Gives the names of those that ended within the steps.
fn call_with(huge: &str, builtins: impl Iterator<Item = Builtin>) -> BTreeSet<&'static str> {
    let (mut free, mut greedy) = (BTreeSet::new(), Vec::new());
    let make = || {
        let mut maker = Session::new();
        maker.run(SET_UP).map(|()| maker.get(huge)).unwrap().unwrap()
    };
    let mut value = make();
    for builtin in builtins {
        let name = builtin.names().next().unwrap();
        let count = builtin.inputs().split_whitespace().filter(|input| *input != "...").count();
        for (place, small) in (0..count)
            .flat_map(|place| SMALL.map(|small| (place, small)))
            .filter(|&(_, small)| count > 1 || small == "1")
        {
            let inputs: Vec<_> = (0..count).map(|index| if index == place { ":huge" } else { small }).collect();
            let call = format!("ignore runresult [({name} {})]", inputs.join(" "));
            let mut session = Session::with_dialect(Dialect::Logo);
            session.set("huge", value.clone());
            session.limits_mut().steps = Some(STEPS);
            let mut kind = None;
            let allocated = allocation_counter::measure(|| kind = session.run(&call).err().map(|error| error.kind()));
            // `.setfirst` and its like change their input.
            if name.starts_with(".set") {
                value = make();
            }
            if kind.is_none() {
                free.insert(name);
            }
            if kind != Some(ErrorKind::Limit) && allocated.bytes_total > FREE_BYTES {
                greedy.push(format!("{call}: {} bytes", allocated.bytes_total));
            }
        }
    }
    assert_eq!(greedy, [""; 0]);
    free
}

#[test]
fn a_sample_of_built_ins_pay_for_huge_inputs() {
    for (offset, huge) in ["word", "list", "array", "inside", "number"].into_iter().enumerate() {
        call_with(huge, Builtin::all().skip(offset).step_by(40));
    }
}

/// A built-in that joins a snapshot must really take constant time on that input: it passes it on, looks at its start,
/// or ignores it.
fn every_built_in_pays(huge: &str) {
    let free = call_with(huge, Builtin::all());
    // Most built-ins rightly take constant time on a number.
    if huge != "number" {
        insta::assert_snapshot!(format!("constant-time-on-{huge}"), Vec::from_iter(free).join(" "), "built-ins");
    }
}

cases! {
    every_built_in_pays:
    #[ignore = "slow"]
    built_ins_pay_for_a_huge_word("word");
    #[ignore = "slow"]
    built_ins_pay_for_a_huge_list("list");
    #[ignore = "slow"]
    built_ins_pay_for_a_huge_array("array");
    #[ignore = "slow"]
    built_ins_pay_for_huge_words_in_a_list("inside");
    #[ignore = "slow"]
    built_ins_pay_for_a_huge_number("number");
}

/// Steps stand for time here: at 20,000 items a quadratic algorithm would take millions more.
fn takes_linear_work(idiom: &str, printed: &str) {
    let mut session = Session::with_dialect(Dialect::Logo);
    session.limits_mut().steps = Some(1_500_000);
    assert_eq!(session.run(&format!("make \"l []\n{}", idiom.replace(" end ", "\nend\n"))), Ok(()));
    assert_eq!(session.output().trim(), printed);
}

cases! {
    takes_linear_work:
    lput_is_linear("repeat 20000 [make \"l lput repcount :l] print last :l", "20000");
    lput_between_butfirsts_is_linear("repeat 20000 [make \"l lput (list repcount) :l ignore first butfirst fput 0 :l] print last :l", "20000");
    lput_in_a_tail_call_is_linear("to f :n :l if :n = 0 [output :l] output f :n - 1 lput list :n :n :l end print count f 20000 []", "20000");
    sentence_is_linear("repeat 20000 [make \"l sentence :l list repcount 0] print count :l", "40000");
    sentence_of_many_is_linear("repeat 20000 [make \"l (sentence :l repcount [a b] 0)] print count :l", "80000");
    a_queue_is_linear("repeat 20000 [queue \"l 1 queue \"l [2] ignore dequeue \"l ignore butfirst :l] print count :l", "20000");
    indexing_is_linear("make \"l iseq 1 20000 repeat 20000 [make \"x (item repcount :l) + count :l] print :x", "40000");
    counting_tails_is_linear("make \"l iseq 1 20000 while [(count :l) > 1] [make \"l butfirst :l] print :l", "20000");
    counting_a_stack_is_linear("repeat 20000 [push \"l count :l] print first :l", "19999");
    butlast_is_linear("make \"l iseq 1 20000 until [1 = last :l] [make \"l butlast :l] print :l", "1");
    setitem_by_fput_is_linear("make \"a array 1 repeat 20000 [setitem 1 :a fput [x] item 1 :a] print count item 1 :a", "20000");
    setitem_by_lput_is_linear("make \"a array 1 repeat 20000 [setitem 1 :a lput [x] item 1 :a] print count item 1 :a", "20000");
    remdup_is_linear("print count remdup map [(list 1 1 1 1 1 1 1 1 1 list 1 ?)] iseq 1 20000", "20000");
    growing_a_word_is_linear("make \"w \"a repeat 50000 [make \"w word :w last :w make \"w word \"é :w] print count :w", "100001");
}
