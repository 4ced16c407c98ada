//! Nothing passes a limit unnoticed, and nothing below one fails.

use turtle_logo::{Dialect, ErrorKind, Session};

use crate::common::small_session;

/// Makes `:a` and `:b` lists of 2^60 items, which share their halves and so take little memory.
const HUGE_LISTS: &str = "make \"a [] make \"b [] repeat 60 [make \"a list :a :a make \"b list :b :b]";

fn ends_at_a_limit_that_catch_cannot_swallow(work: &str) {
    let error = small_session(Dialect::Turtle).run(&format!("{HUGE_LISTS} catch \"error [{work}]")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
}

cases! {
    ends_at_a_limit_that_catch_cannot_swallow:
    endless_forever("forever []");
    endless_while("while true []");
    endless_for("for [i 1 2 0] []");
    endless_cascade("print cascade [false] [?] 1");
    printing_a_huge_list("print :a");
    comparing_huge_lists("print :a = :b");
    listing_a_huge_variable("po [[] [a]]");
    labelling_a_huge_list("label :a");
    printing_a_circular_list("make \"r [1] .setbf :r :r print :r");
    walking_a_circular_list("make \"r [1] .setbf :r :r foreach :r []");
    indexing_a_circular_list("make \"r [1] .setbf :r :r print item 1e15 :r");
    printing_an_array_that_holds_itself("make \"r {1} .setitem 1 :r :r print :r");
    a_list_that_runs_itself("make \"c [run :c] run :c");
    a_list_that_runs_exponentially("make \"c [] repeat 40 [make \"c (list \"run :c \"run :c)] run :c");
    endless_variables("forever [make gensym 1]");
    endless_properties("forever [pprop \"p repcount 1]");
    endless_drawing("setcanvas forever [fd 1]");
    filling_a_huge_floor("setfloor 4000 4000 fill");
    a_huge_sequence("print iseq 1 1e15");
    a_huge_array("print mdarray [9999 9999 9999]");
    a_huge_field("print form 1 1e15 0");
    a_huge_product("print crossmap \"list map [iseq 1 9] iseq 1 30");
    listing_twenty_queens("print queenssolutions 20");
    a_huge_tour("print knighttour 5000");
    counting_tours("print knightcount 6");
}

#[test]
fn tail_calls_take_neither_depth_nor_memory() {
    let mut session = Session::new();
    (session.limits_mut().depth, session.limits_mut().memory) = (3, 1 << 20);
    let source = "to even :n [:unused 0] ifelse :n = 0 [output true] [output odd :n - 1] end
        to odd :m if :m = 0 [output false] localmake \"k :m - 1 output even :k end
        to down :n if :n > 0 [down :n - 1 stop] print \"done end
        print even 200000 down 200000";
    session.run(source).unwrap();
    assert_eq!(session.output(), "true\ndone\n");
}

/// An embedder's test threads have 2 MiB of stack. Frames are largest in an unoptimised build.
#[test]
fn nesting_up_to_the_limit_fits_a_small_stack() {
    let nests = [
        ("(", "1", ")"),
        ("- ", "1", ""),
        ("abs ", "1", ""),
        ("1 + (", "1", ")"),
        ("run [", "1", "]"),
        ("ifelse 1 < 2 [", "1", "] [0]"),
        ("catch \"x [", "1", "]"),
        ("not [", "true", "]"),
        ("first map [", "1", "] [1]"),
        ("cascade 1 [", "1", "] 1"),
        ("[", "", "]"),
        ("{", "", "}"),
    ];
    let check = move || {
        for (open, core, close) in nests {
            let nested =
                |depth| Session::new().run(&format!("print {}{core}{}", open.repeat(depth), close.repeat(depth)));
            nested(if matches!(open, "not [" | "first map [" | "cascade 1 [") { 32 } else { 97 }).unwrap();
            for depth in [101, 5000] {
                assert!(nested(depth).unwrap_err().to_string().contains("nest"), "{open}");
            }
        }
        let loops = format!("{}print 1{}", "repeat 1 [for [i 1 1] [".repeat(49), "]]".repeat(49));
        assert_eq!(turtle_logo::run(&loops).unwrap().output, "1\n");
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn flat_chains_are_not_nesting() {
    assert_eq!(turtle_logo::run(&format!("print 0{}", "+1".repeat(200_000))).unwrap().output, "200000\n");
}

#[test]
fn a_script_over_16_mib_is_refused() {
    assert!(turtle_logo::run(&" ".repeat((16 << 20) + 1)).unwrap_err().to_string().contains("16 MiB"));
}

#[test]
fn a_script_that_is_too_big_to_read_is_refused_within_the_memory() {
    let (mut session, source) = (Session::new(), format!("print {}1", "1+".repeat(2_000_000)));
    session.limits_mut().memory = 16 << 20;
    let mut kind = None;
    let allocated = allocation_counter::measure(|| kind = session.run(&source).err().map(|error| error.kind()));
    assert_eq!(kind, Some(ErrorKind::Limit));
    assert!(allocated.bytes_max < 64 << 20, "{} bytes", allocated.bytes_max);
}

#[test]
fn lists_that_share_a_buffer_keep_no_dead_items() {
    for program in [
        "repeat 100000 [make \"a array 1 make \"x lput 7 [1 2 3 4 5 6] make \"y lput :a :x setitem 1 :a :x]",
        "make \"l [] repeat 100 [make \"x lput 7 [1 2 3 4 5 6] ignore lput array 100000 :x push \"l :x]",
        "make \"s iseq 1 8 repeat 3 [repeat 4 [make \"s lput array 100000 :s] repeat 4 [make \"s bl :s] ignore array 300000]",
    ] {
        let mut session = Session::new();
        session.limits_mut().memory = 10 << 20;
        assert_eq!(session.run(program), Ok(()), "{program}");
    }
}

#[test]
fn the_versions_of_a_growing_word_count_in_full() {
    let mut session = Session::new();
    session.limits_mut().memory = 20 << 20;
    let program = "make \"w \"a repeat 20 [make \"w word :w :w] make \"l []
        repeat 400 [make \"w word :w \"b push \"l :w] run :l";
    let taken = allocation_counter::measure(|| assert_eq!(session.run(program).unwrap_err().kind(), ErrorKind::Limit));
    assert!(taken.bytes_max < 30 << 20);
}
