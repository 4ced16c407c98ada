//! Exercises: reading them, their tests and rules, and their handouts.

mod feedback;
mod generated;

use turtle_logo::grading::{Answer, Course, Grader, GradingOptions, HandIn, Mark, Prose, Verdict, prose};
use turtle_logo::{Dialect, Language, Session};

use crate::common::project;

const POLYGON: &str = include_str!("polygon.md");

#[track_caller]
fn grader(markdown: &str) -> Grader {
    Grader::new(Course::parse("course.md", markdown).unwrap(), GradingOptions::default()).unwrap()
}

fn exercise(solution: &str, tests: &str, rules: &str) -> String {
    format!("# One\n```logo solution\n{solution}\n```\n```logo tests\n{tests}\n```\n```rules\n{rules}\n```\n")
}

/// The answer's mark, which must be the same by the exercise and by its handout.
#[track_caller]
fn mark(markdown: &str, answer: &str) -> Mark {
    let own = grader(markdown);
    let marks = [grader(&own.handout().unwrap()), own].map(|grader| grader.check(0, answer).unwrap());
    let [by_handout, mark] = marks;
    assert_eq!((by_handout.verdict, by_handout.score, &by_handout.message), (mark.verdict, mark.score, &mark.message));
    assert_eq!(mark.score == 1.0, mark.verdict == Verdict::Same, "{mark:?}");
    mark
}

/// `expected` is the verdict, a colon, and the whole sentence.
#[track_caller]
fn check(markdown: &str, answer: &str, expected: &str) {
    let mark = mark(markdown, answer);
    assert_eq!(format!("{}: {}", mark.verdict.key(), mark.sentence()), expected);
}

fn check_polygon(body: &str, rest: &str, expected: &str) {
    check(POLYGON, &format!("to polygon :n :s\n{body}\nend\n{rest}"), expected);
}

const PASSES: &str = "same: every test passes";
const RIGHT: &str = "repeat :n [fd :s rt 360 / :n]";

cases! {
    check_polygon:
    a_right_polygon_needs_no_call(RIGHT, "", PASSES);
    what_the_script_itself_does_is_not_judged(RIGHT, "print 1 polygon 6 9 wait 1 cs setpc 4 rt 7 pu", PASSES);
    chinese_names_are_the_same_built_ins("重复 :n [前进 :s 右转 360 / :n]", "", PASSES);
    a_computed_repeat_is_used("run sentence \"repeat list :n [fd :s rt 360 / :n]", "", PASSES);
    a_polygon_that_ignores_its_inputs("repeat 5 [fd 80 rt 72]", "", "different: `polygon 3 100`: line 2 goes 80, not 100");
    only_a_later_test_fails("repeat :n [fd :s rt ifelse :n = 8 [40] [360 / :n]]", "", "different: `polygon 8 30`: your first side is right; then line 2 turns 40, not 45");
    a_test_must_print_what_the_solution_does("print :n repeat :n [fd :s rt 360 / :n]", "", "different: `polygon 3 100`: it prints `3`, which it should not");
    an_error_in_a_test("fd :s fowrard 1", "", "error: `polygon 3 100`: line 2: I don't know how to fowrard; did you mean `forward`?");
    an_error_in_the_script(RIGHT, "fd", "error: line 4: not enough inputs to fd; it is used as `fd DISTANCE`");
    a_runaway_meets_its_limit("forever []", "", "limit: `polygon 3 100`: line 2: the program took more than 5000000 steps; it may never end");
    repeat_is_not_used("for [i 1 :n] [fd :s rt 360 / :n] ; repeat", "ignore [repeat 1 []]", "different: this exercise asks you to use `repeat`");
    repeat_is_only_in_a_procedure_that_nothing_calls("for [i 1 :n] [fd :s rt 360 / :n]", "to f repeat 1 [] end", "different: this exercise asks you to use `repeat`");
    a_forbidden_call_that_never_runs(RIGHT, "to f setxy 0 0 end", "different: line 4: this exercise is to be done without `setxy`");
    a_forbidden_call_by_a_built_name(RIGHT, "run list word \"set \"pos [0 0]", "different: this exercise is to be done without `setpos`");
    a_forbidden_call_by_apply(RIGHT, "catch \"error [apply word \"set \"xy [0 0]]", "different: line 4: this exercise is to be done without `setxy`");
    a_forbidden_call_by_a_copy(RIGHT, "copydef \"go \"setpos go [0 0]", "different: line 4: this exercise is to be done without `setpos`");
    a_forbidden_name_as_data(RIGHT, "ignore [setpos] ignore \"setxy ; setpos", PASSES);
}

fn check_rule(solution: &str, tests: &str, rules: &str, answer: &str, expected: &str) {
    check(&exercise(solution, tests, rules), answer, expected);
}

const SUM: &str = "to total :n\nif :n = 0 [op 0]\nop :n + total :n - 1\nend";
const SQUARE: &str = "repeat 4 [fd 50 rt 90]";
const TOUR: &str = "to tour :n\nop knighttour :n\nend";

cases! {
    check_rule:
    a_wrong_value(SUM, "total 4", "", "to total :n op 9 end", "different: `total 4`: it outputs `9`, and should output `10`");
    printing_is_not_outputting(SUM, "total 4", "", "to total :n print 10 end", "different: `total 4`: it outputs nothing, and should give back `10` with `output`");
    the_last_digits_of_a_fraction_may_differ("to f op 0.3 end", "f\nprint (f - 0.3)", "", "to f op 0.1 + 0.2 end", PASSES);
    a_wrong_line("print 1 print 2", "", "", "print 1 print 3", "different: printed line 2 is `3`, and should be `2`");
    tests_do_not_see_each_other("make \"n 0\nto f make \"n :n + 1 op :n end", "f\nf", "", "to f op 1 end", PASSES);
    tests_have_their_own_random_numbers("to f op random 1000 end", "f", "", "to f op random 1000 end ignore f", PASSES);
    a_formula_is_not_recursive(SUM, "total 4", "recursive total", "to total :n if :n < 0 [op total 1] op :n * (:n + 1) / 2 end", "different: `total` should be recursive: it should call itself");
    a_tail_call_of_a_helper_is_recursive(SUM, "total 0\ntotal 4", "recursive total", "to total :n op add :n 0 end\nto add :n :s if :n = 0 [op :s] op add :n - 1 :s + :n end", PASSES);
    mutual_recursion_by_a_name(SUM, "total 4", "recursive TOTAL", "to total :n op ifelse :n = 0 [0] [less :n] end\nto less :n op :n + apply \"total (list :n - 1) end", PASSES);
    too_many_statements(SQUARE, "", "most 3", "repeat 4 [fd 25 fd 25 rt 90]", "different: it has 4 instructions, and should have at most 3");
    an_operator_is_its_built_in("print 2 + 2", "", "without product", "print 2 * 2", "different: line 1: this exercise is to be done without `product`");
    one_of_two_is_used(SQUARE, "", "uses for|repeat", "for [i 1 4] [fd 50 rt 90]", "same: the same drawing");
    the_solutions_own_procedure_is_meant("to circle fd 9 end circle", "", "uses circle", "to circle fd 9 end circle", "same: the same drawing");
    a_tests_own_call_is_not_the_answers("to f repeat 2 [fd 9] end", "repeat 1 [f]", "uses repeat", "to f fd 18 end", "different: this exercise asks you to use `repeat`");
    a_call_outside_the_tested_procedure_is_no_use("to f repeat 2 [fd 9] end", "f", "uses repeat", "to f fd 18 end repeat 2 [f]", "different: this exercise asks you to use `repeat`");
    a_built_in_is_not_the_answers_procedure("to max :a :b op 2 end", "max 1 2", "", "", "different: this exercise asks you to write your own `max`");
    a_forgotten_input("to f :n fd :n end", "f 50", "", "to f fd 50 end", "different: `f 50`: `50` is left over: the procedure should take it as an input, and output nothing");
    a_choice_may_have_blanks(SQUARE, "", "uses for | repeat", SQUARE, "same: the same drawing");
    the_start_of_a_tour_is_no_answer(TOUR, "tour 5", "answer knight", "to tour :n op [[0 0]] end", "different: `tour 5`: it outputs `[[0 0]]`, which is no whole answer for this board");
    a_tour_that_is_not_given_back(TOUR, "tour 5", "answer knight", "to tour :n end", "different: `tour 5`: it gives no answer: give one back with `output`");
    what_is_allowed_may_differ(SQUARE, "", "allow shift, turn", "pu fd 9 pd rt 30 repeat 4 [fd 50 rt 90]", "same: the same shape, turned 30 degrees right, moved 9.2 right, moved 6.8 down");
    exact_forbids_other_text(SQUARE, "", "exact", "repeat 4 [fd 50 rt 90] print 1", "different: it prints `1`, which it should not");
    the_first_line_holds_for_the_answer("; turtle: --lang fr\navance 50", "", "without recule", "avance 60 re 10", "different: line 1: this exercise is to be done without `recule`");
    any_solution_of_a_drawn_puzzle("queens 6", "", "", "print [3 0 4 1 5 2]", "same: a solution for 6 queens");
    the_board_is_the_solutions("queens 6", "", "", "queens 5", "different: the board is 5×5, not 6×6");
    a_tour_by_its_value(TOUR, "tour 5\ntour 6", "answer knight", "to tour :n op reverse knighttour :n end", PASSES);
    the_solvers_are_forbidden("print [1 3 0 2]", "", "answer queens 4\nwithout solvers", "show queenssolution 4", "different: line 1: this exercise is to be done without `queenssolution`");
}

#[test]
fn a_tour_must_be_closed_only_if_that_was_asked_for() {
    let verdict = |solution, answer| mark(&exercise(solution, "", ""), answer).verdict;
    let (open, closed) = ("(knight [size 6 start 0 0 end 0 1])", "(knight [size 6 closed])");
    assert_eq!(verdict(closed, open), Verdict::Different);
    assert_eq!(verdict("drawtour knighttour [size 6 closed] ignore knighttour 6", open), Verdict::Same);
    assert_eq!(verdict(open, closed), Verdict::Same);
    assert_eq!(mark(&exercise(open, "", "exact"), closed).verdict, Verdict::Different);
}

#[test]
fn each_test_reads_the_whole_input() {
    let walk = "to walk\nfd readword rt 90\nfd readword\nend";
    let markdown = exercise(&format!("{walk}\nwalk"), "walk", "") + "```input\n30\n50\n```";
    for rest in ["", "walk", "ignore readword"] {
        check(&markdown, &format!("{walk}\n{rest}"), PASSES);
    }
    let wrong = walk.replace("\nfd readword\n", "\nfd 2 * readword\n") + "\nignore readword";
    check(&markdown, &wrong, "different: `walk`: your first side is right; then line 3 goes 100, not 50");
}

/// `expected` is the line and the message.
fn check_mistake(markdown: &str, expected: &str) {
    let error = Course::parse("course.md", markdown).and_then(|course| Grader::new(course, GradingOptions::default()));
    let error = error.unwrap_err();
    let first = &error.diagnostics()[0];
    assert_eq!(first.file(), Some("course.md"));
    assert_eq!(format!("{}: {}", first.line().unwrap(), first.message()), expected);
}

cases! {
    check_mistake:
    only_prose("Draw a square.", "1: there is no exercise in this file");
    no_solution(&format!("{POLYGON}\n# Two\nDraw."), "40: the exercise \"Two\" has no solution");
    a_misspelt_block(&POLYGON.replace("logo solution", "logo soluton"), "13: an exercise has no block called `logo soluton`");
    misspelt_rules(&POLYGON.replace("```rules", "```rule"), "27: an exercise has no block called `rule`");
    rules_in_another_language(&POLYGON.replace("```rules", "```规则"), "27: an exercise has no block called `规则`");
    an_indented_block(&POLYGON.replace("```rules\nuses repeat\nwithout setpos setxy\n```", "    ```rules\n    most 1\n    ```"), "27: this line opens no block");
    a_fence_of_other_signs(&POLYGON.replace("```rules\nuses repeat\nwithout setpos setxy\n```", "···rules\nmost 1\n···"), "27: this line opens no block");
    a_first_solution_without_its_name(&format!("# First\n```logo\nfd 1\n```\n{POLYGON}"), "2: this code belongs to no exercise with a solution");
    a_misspelt_use(&POLYGON.replace("uses repeat", "uses repaet"), "28: there is no built-in called repaet; did you mean `repeat`?");
    tests_that_show_nothing(&exercise("fd 1", "make \"x 3", ""), "6: no test draws, prints or outputs anything, so any answer would pass");
    a_missing_fence(&POLYGON.replacen("80\n```\n", "80\n", 1), "5: this block is not closed");
    a_file_that_was_cut_short(POLYGON.trim_end().trim_end_matches('`'), "36: this block is not closed");
    a_file_that_ends_at_a_fence(&format!("{POLYGON}\n```logo"), "40: this block is not closed");
    a_file_that_ends_at_the_next_blocks_fence(&format!("{POLYGON}\n```\n```hint"), "40: this block is not closed");
    a_missing_heading(&format!("{POLYGON}\n```logo solution\nfd 1\n```"), "40: this exercise already has a `solution` block");
    one_title_twice(&POLYGON.repeat(2), "39: two exercises are called \"Any polygon\"");
    an_unknown_rule(&POLYGON.replace("uses", "needs"), "28: there is no rule `needs`");
    a_rule_without_its_number(&POLYGON.replace("uses repeat", "most few"), "28: I can't read this `most` rule");
    a_misspelt_built_in(&POLYGON.replace("setxy", "setxyy"), "29: there is no built-in called setxyy; did you mean `setxy`?");
    an_error_in_the_solution(&POLYGON.replace("[forward", "[foward"), "15: I don't know how to foward");
    an_error_in_a_tests_line(&POLYGON.replace("polygon 8 30", "polygon 8"), "24: not enough inputs to polygon");
    a_solution_that_breaks_its_rule(&POLYGON.replace("setpos", "rt"), "15: the solution does not pass its own exercise: this exercise is to be done without `rt`");
    a_solution_that_does_nothing(&exercise("to f end", "", ""), "3: One draws nothing and prints nothing, so there is nothing to compare with");
    a_damaged_target("# One\n```logo target\n{\"version\":1}\n```", "3: this target is damaged; get the handout again");
    a_newer_target("# One\n```logo target\n{\"version\":2}\n```", "3: this target is from a newer turtle");
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let text = |markdown: &str| Course::parse("course.md", markdown).unwrap().exercises.remove(0).text;
    let saved = [
        format!("\u{feff}{}", POLYGON.replace('\n', "\r\n")),
        POLYGON.replace('\n', "\r"),
        POLYGON.replace("```", "~~~~"),
        POLYGON.replace("```logo s", "``` Logo  S").replace("# Any polygon", "Any polygon\n==="),
        text(POLYGON).to_string(),
    ];
    saved.iter().for_each(|markdown| assert_eq!(text(markdown), text(POLYGON), "{markdown}"));
}

#[test]
fn html_is_text_and_hides_no_block() {
    let markdown = "# <b>\n<div>\n<!-- *x*\n```logo solution\nif 1 < 2 [fd 9]\n```";
    let text = Course::parse("course.md", markdown).unwrap().exercises.remove(0).text;
    assert_eq!((&*text.title, &*text.solution), ("<b>", "if 1 < 2 [fd 9]\n"));
    let parts = prose(&text.task);
    let is_named = |part: &&Prose| matches!(part, Prose::Start(_));
    assert_eq!(parts.iter().filter(is_named).collect::<Vec<_>>(), [&Prose::Start("p"), &Prose::Start("em")]);
    assert!(parts.contains(&Prose::Text("<div>".into())), "{parts:?}");
}

#[test]
fn a_handout_has_all_but_the_solution() {
    let handout = grader(POLYGON).handout().unwrap();
    assert!(!handout.contains("360 / :sides") && !handout.contains("solution"), "{handout}");
    let [mut own, mut given] =
        [POLYGON, &handout].map(|text| Course::parse("x.md", text).unwrap().exercises.remove(0).text);
    (own.solution, given.target) = Default::default();
    assert_eq!(own, given);
    let puzzle = grader(&exercise("queens 8", "", "")).handout().unwrap();
    assert!(!puzzle.contains("workspace"), "a puzzle's target gives an answer away: {puzzle}");
}

#[test]
fn version_1_of_a_target_is_read() {
    let handout = include_str!("handout-1.md");
    let verdicts = [
        (0, "fd 50 print 7"),
        (0, "fd 60 print 7"),
        (1, "print [1 3 0 2]"),
        (2, "(knight [size 6 closed])"),
        (3, "2 5,3"),
    ];
    let verdicts = verdicts.map(|(index, answer)| grader(handout).check(index, answer).unwrap().verdict.key());
    assert_eq!(verdicts, ["same", "different", "same", "same", "same"]);
}

#[test]
fn version_1_of_a_file_of_answers_is_read_and_written() {
    let text = "{\n  \"turtle-answers\": 1,\n  \"name\": \"李明\",\n  \"course\": \"week 1\",\n  \"answers\": [\n    {\n      \"exercise\": \"square\",\n      \"code\": \"fd 1\\n\"\n    }\n  ]\n}\n";
    let answers = vec![Answer { exercise: "square".into(), code: "fd 1\n".into() }];
    let hand_in = HandIn { name: "李明".into(), course: "week 1".into(), answers };
    assert_eq!((HandIn::parse(text), hand_in.to_string()), (Ok(hand_in), text.into()));
    assert_eq!(HandIn::parse(&text.replace(": 1", ": 2")).unwrap_err().code(), "grade-hand-in-too-new");
    assert!(HandIn::is_meant(&text[..30]) && HandIn::parse(&text[..text.len() - 3]).is_err());
}

#[test]
fn a_wrong_move_leads_to_its_moment() {
    let answer = "fd 5\nto polygon :n :s\nrepeat :n [\nfd :s\nrt 100\n]\nend";
    let Mark { replay, line, test, .. } = mark(POLYGON, answer);
    let (replay, mut session) = (replay.unwrap(), Session::with_dialect(Dialect::Logo));
    session.timeline().open("answer", answer, &replay.recording);
    session.timeline().seek(replay.step.unwrap());
    session.proceed();
    assert_eq!((line, test, session.calls().next().unwrap().line), (Some(5), Some(0), "rt 100".into()));
    assert_eq!((session.marks().count(), session.turtle().position.y), (1, 100.0));
    assert!(!replay.recording.has_typing());
}

fn shipped(name: &str) -> Course {
    Course::parse(name, &std::fs::read_to_string(project(&format!("programs/courses/{name}"))).unwrap()).unwrap()
}

#[test]
fn the_chinese_courses_differ_from_the_english_only_in_their_words() {
    for name in ["first-steps", "textbook"] {
        let code = |course: Course| {
            let texts = course.exercises.into_iter().map(|exercise| exercise.text);
            texts
                .map(|text| (text.id, text.start, text.solution, text.tests, text.rules, text.hints.len()))
                .collect::<Vec<_>>()
        };
        assert_eq!(code(shipped(&format!("{name}.md"))), code(shipped(&format!("{name}.zh-CN.md"))));
    }
}

/// Each solution passes by the handout, and no starting code does.
fn check_course(name: &str) {
    let course = shipped(name);
    let handout = grader(&Grader::new(course.clone(), GradingOptions::default()).unwrap().handout().unwrap());
    for (index, exercise) in course.exercises.iter().enumerate() {
        let [solved, started] =
            [&exercise.text.solution, &exercise.text.start].map(|code| handout.check(index, code).unwrap());
        assert_eq!(solved.verdict, Verdict::Same, "{}: {solved:?}", exercise.text.id);
        assert_eq!(started.verdict, Verdict::Different, "{}: {}", exercise.text.id, started.message);
        assert!(!started.message.in_language(Language::of_locale("zh")).is_ascii());
    }
}

#[test]
fn the_first_course_can_be_solved() {
    check_course("first-steps.md");
}

#[test]
#[ignore = "slow"]
fn the_textbooks_course_can_be_solved() {
    check_course("textbook.md");
}
