//! The debugger, through a pipe and on a terminal.

use crate::common::folder::Folder;
#[cfg(unix)]
use crate::common::terminal::Terminal;

const TREE: &str = "to tree :size
  if :size < 20 [stop]
  forward :size

  ; The branch.
  tree :size / 2
  back :size
end
print \"start
tree 40
print 1 / 0
";

#[test]
fn commands_come_from_a_pipe_and_the_answers_go_to_standard_error() {
    let folder = Folder::with(&[("tree.lg", TREE)]);
    let commands = "/step\n/back\n/break 4\n/break 99\n/go\n\n/where\n/vars\nprint :size\n/next\n/clear\n/out\n/jump\n/go\n/back\n";
    let ran = folder.feed(&["tree.lg", "--debug"], commands);
    assert_eq!((ran.status, &*ran.out), (1, "start\n20\n"));
    insta::assert_snapshot!("transcript", ran.err);
}

#[test]
fn the_run_goes_on_when_the_commands_end_and_quit_ends_it() {
    let folder = Folder::with(&[("a.lg", "print 1\nprint 2\n")]);
    for (commands, printed) in [("", "1\n2\n"), ("/break 2\n", "1\n2\n"), ("/step\n/quit\n", "1\n")] {
        let ran = folder.feed(&["a.lg", "--debug"], commands);
        assert_eq!((ran.status, &*ran.out), (0, printed), "{commands}");
    }
}

#[test]
fn pause_is_answered_in_a_run_and_refused_in_a_test() {
    let folder = Folder::with(&[("a.lg", "to f :x\n  pause\n  print :x\nend\nf 1\n")]);
    let ran = folder.feed(&["a.lg"], "make \"x 2\nco\n");
    assert_eq!((ran.status, &*ran.out), (0, "2\n"), "{}", ran.err);
    let ran = folder.run(&["test", "a.lg"]);
    assert!(ran.status == 1 && (ran.out + &ran.err).contains("pause needs someone to answer it"));
}

#[cfg(unix)]
#[test]
fn the_repl_debugs_an_entry_and_shows_the_drawing() {
    let folder = Folder::empty();
    let mut terminal = Terminal::start(&folder, &["--style", "plain"]);
    terminal.press("debug pendown forward 3 right 90\r");
    terminal.see("(step 1)");
    terminal.see("debug> ");
    terminal.press("\r");
    terminal.see("debug> ");
    terminal.press("\r");
    let stop = terminal.see("debug> ");
    assert!(stop.contains("⣶→") && stop.contains("turtle at [3 0] facing 90"), "{stop}");
    terminal.press("/back\r");
    assert!(terminal.see("debug> ").contains("turtle at [0 0]"));
    terminal.press("print 12\x03");
    terminal.see("/quit ends the run");
    terminal.see("debug> ");
    terminal.press("/go\r");
    terminal.see("The run has ended");
    terminal.see("debug> ");
    // Up twice recalls the `/back`.
    terminal.press("\x1b[A\x1b[A\r");
    terminal.see("(step 3)");
    terminal.see("debug> ");
    terminal.press("/go\r");
    terminal.see("The run has ended");
    terminal.see("debug> ");
    terminal.press("\r");
    terminal.prompt();
    assert_eq!(terminal.enter("list pos heading"), "[[3 0] 180]");
}

#[test]
fn a_trace_shows_where_each_command_left_the_turtle() {
    let folder = Folder::with(&[("a.lg", "repeat 2 [forward 10 right 90]\nprint 1")]);
    insta::assert_snapshot!("trace", folder.run(&["a.lg", "--trace"]).err);
}

#[test]
fn the_manuals_walk_through_is_what_happens() {
    let blocks: Vec<_> = include_str!("../../docs/debugging.md").split("```").collect();
    let script = blocks[1].strip_prefix("logo\n").unwrap();
    let lines = || {
        blocks.iter().filter_map(|block| block.strip_prefix("console\n")).flat_map(|block| block.split_inclusive('\n'))
    };
    let commands: String = lines().filter_map(|line| line.strip_prefix("debug> ")).collect();
    let shown: String = lines().filter(|line| !line.starts_with("debug> ")).collect();
    assert_eq!(Folder::with(&[("tree.lg", script)]).feed(&["tree.lg", "--debug"], &commands).err, shown);
}

#[test]
fn quitting_keeps_the_picture_so_far_and_an_errors_status() {
    let folder = Folder::with(&[("a.lg", "forward 50\nprint 1 / 0\n")]);
    let ran = folder.feed(&["a.lg", "--debug", "-o", "a.svg"], "/step\n/quit\n");
    assert!(ran.status == 0 && folder.read("a.svg").unwrap().contains("<path"), "{ran:?}");
    assert_eq!(folder.feed(&["a.lg", "--debug"], "/go\n/quit\n").status, 1);
}

const SUM: &str = "to double :n
  output 2 * :n
end
make \"total 0
repeat 4 [
  make \"total :total + double repcount
]
make \"other 1
print :total
";

#[test]
fn the_debugger_answers_why() {
    let commands = [
        "/break double if :n = 3\n/go\n/out\n/rewind\n/clear double\n/clear double",
        "/watch total if :total > 12\n/go\n/clear :total\n/go\n/why total\n/previous\n/why nothing",
        "make \"total 100\n/undo\n/undo\n/vars\n/break 7 if :total +\n/go\n/quit\n",
    ];
    let ran = Folder::with(&[("sum.lg", SUM)]).feed(&["sum.lg", "--debug"], &commands.join("\n"));
    assert_eq!((ran.status, &*ran.out), (0, "20\n"), "{}", ran.err);
    insta::assert_snapshot!("why", ran.err);
}

#[test]
fn a_breakpoint_moves_past_another_logos_comment() {
    let folder = Folder::with(&[("a.lg", "print 1\n# forward 9\nprint 2\n")]);
    let ran = folder.feed(&["a.lg", "--like", "xlogo", "--debug"], "/break 2\n/go\n/quit\n");
    assert!(ran.err.contains("breakpoint at a.lg:3:1") && ran.out == "1\n", "{}", ran.err);
}

#[test]
fn bye_at_an_earlier_step_leaves_a_finished_file_whole() {
    let folder = Folder::with(&[("a.lg", "openwrite \"o.txt setwrite \"o.txt print 1 print 2 print 3 fd 1")]);
    folder.feed(&["a.lg", "--debug", "--files", "."], "/go\n/back 3\nBYE ; done\n");
    assert_eq!(folder.read("o.txt").unwrap(), "1\n2\n3\n");
}
