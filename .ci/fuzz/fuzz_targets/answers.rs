//! Any text gets a verdict for both puzzles, and is read as floors or as none.

#![no_main]

use turtle_logo::answers::{Demands, Puzzle, Verdict, check_text, floors_in};
use turtle_logo::puzzles::{Size, Square};

const PIECES: [&str; 32] = [
    "0 ",
    "1 ",
    "2 ",
    "3 ",
    "4 ",
    "12 ",
    "-1 ",
    "7",
    " ",
    "\n",
    "\n",
    "\t",
    ",",
    ".",
    "Q",
    "*",
    "|",
    "-",
    "+",
    "(",
    ")",
    "[",
    "]",
    "'",
    ":",
    "b3",
    "Solution ",
    "皇后",
    "■",
    ".Q..\n",
    "1 4 7 10\n",
    "(1,2)",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let &[flags, sides, ref rest @ ..] = bytes else { return };
    let has = |bit: u8| flags >> bit & 1 == 1;
    let text: String = match has(0) {
        true => rest.iter().map(|&byte| PIECES[usize::from(byte) % PIECES.len()]).collect(),
        false => String::from_utf8_lossy(rest).into(),
    };
    let (rows, columns) = (sides >> 4, sides & 15);
    for puzzle in [Puzzle::Knight, Puzzle::Queens] {
        let mut demands = Demands::new(puzzle);
        demands.size = Size::new(rows.into(), columns.into()).ok().filter(|_| has(1));
        demands.holes.extend(has(2).then_some(Square::new(1, 1)));
        demands.start = has(3).then_some(Square::new(0, 0));
        demands.closed = has(4);
        let judgement = check_text(&demands, &text);
        assert!((0.0..=1.0).contains(&judgement.share));
        assert_eq!(judgement.share == 1.0, judgement.verdict == Verdict::Valid);
    }
    assert!(floors_in(&text, rows.into(), columns.into()).iter().all(|cells| cells.is_sorted()));
});
