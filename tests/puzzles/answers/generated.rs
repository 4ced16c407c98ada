//! Right and broken answers in many layouts, against a naive oracle that knows what was printed.

use std::ops::ControlFlow;

use proptest::prelude::RngExt as _;
use proptest::test_runner::{RngAlgorithm, TestRng};
use turtle_logo::Interrupt;
use turtle_logo::answers::{Demands, Puzzle, Verdict, check_text, floors_in};
use turtle_logo::puzzles::{self, Size, knight, queens};

use super::layouts::{CLOSINGS, COLUMN_LISTS, Cells, OPENINGS, QUEEN_SIGNS, SQUARE_LISTS, Square, TABLES};
use super::summary;

struct Dice(TestRng);

impl Dice {
    fn new() -> Self {
        Self(TestRng::deterministic_rng(RngAlgorithm::ChaCha))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn among_prose(&mut self, answer: &str) -> String {
        format!("{}{answer}{}", self.pick(OPENINGS), self.pick(CLOSINGS)).replace('\n', self.pick(&["\n", "\r\n"]))
    }
}

fn is_tour(path: &[Square], rows: usize, columns: usize) -> bool {
    let is_visited_once = |square| path.iter().filter(|&&other| other == square).count() == 1;
    (0..rows).all(|row| (0..columns).all(|column| is_visited_once((row, column))))
        && path.windows(2).all(|step| step[0].0.abs_diff(step[1].0) * step[0].1.abs_diff(step[1].1) == 2)
}

fn is_peaceful(columns: &[usize]) -> bool {
    (0..columns.len())
        .all(|row| (0..row).all(|above| ![0, row - above].contains(&columns[row].abs_diff(columns[above]))))
}

/// What the check gets wrong, if anything. A wrong answer must be called invalid, and not only unreadable.
fn mistake(demands: &Demands, text: &str, is_right: bool, count: usize) -> Option<String> {
    let judgement = check_text(demands, text);
    let agrees = match is_right {
        true => judgement.verdict == Verdict::Valid && judgement.count == Some(count) && judgement.share == 1.0,
        false => judgement.verdict == Verdict::Invalid && judgement.share < 1.0,
    };
    (!agrees).then(|| format!("{text}\n=> {} (right: {is_right}, {:?})\n", summary(&judgement), demands.size))
}

fn assert_no_mistakes(mut mistakes: Vec<String>) {
    mistakes.sort_by_key(String::len);
    assert!(
        mistakes.is_empty(),
        "{} mistakes, such as:\n{}",
        mistakes.len(),
        mistakes[..mistakes.len().min(12)].join("\n")
    );
}

fn tour(rows: usize, columns: usize, seed: u64) -> Vec<Square> {
    let mut options = knight::Options::new(Size::new(rows as u64, columns as u64).unwrap());
    (options.start, options.seed) = (knight::Start::Random, seed);
    let path = knight::solve(&options, &Interrupt::never()).unwrap().path;
    path.squares().map(|puzzles::Square { row, column }| (row as usize, column as usize)).collect()
}

fn tours(cases: usize) {
    let (mut dice, mut mistakes) = (Dice::new(), Vec::new());
    let boards = [(5, 5), (6, 6), (8, 8), (5, 6), (7, 4), (3, 10), (11, 11)];
    let tours: Vec<_> = (0..21)
        .zip(boards.iter().cycle())
        .map(|(seed, &(rows, columns))| (rows, columns, tour(rows, columns, seed)))
        .collect();
    for _ in 0..cases {
        let (rows, columns, whole) = &tours[dice.below(tours.len())];
        let (rows, columns, mut path) = (*rows, *columns, whole.clone());
        match dice.below(4) {
            0 => path.swap(dice.below(whole.len()), dice.below(whole.len())),
            1 => path.truncate(whole.len() - 2 - dice.below(5)),
            _ => {}
        }
        let (layout, (first, empty)) = (dice.pick(TABLES), dice.pick(&[(1, "0"), (1, "."), (0, "-1"), (1, "-1")]));
        let table = |path: &[Square]| {
            let mut cells: Cells = vec![vec![empty.into(); columns]; rows];
            (first..).zip(path).for_each(|(number, &(row, column))| cells[row][column] = format!("{number}"));
            layout(&cells)
        };
        let answer = match dice.below(5) {
            0 | 1 => dice.pick(SQUARE_LISTS)(&path, rows),
            2 => format!("After 7 moves:\n{}\nAt the end:\n{}", table(&whole[..7]), table(&path)),
            3 if path != *whole => format!("{}\nAgain:\n{}", table(whole), table(&path)),
            _ => table(&path),
        };
        let mut demands = Demands::new(Puzzle::Knight);
        demands.size = Size::new(rows as u64, columns as u64).ok().filter(|_| dice.below(2) == 0);
        mistakes.extend(mistake(&demands, &dice.among_prose(&answer), is_tour(&path, rows, columns), 1));
    }
    assert_no_mistakes(mistakes);
}

sizes!(tours, quick(1000), full(12_000));

fn solutions(side: u32) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    let mut keep = |columns: &[u32]| {
        all.push(columns.iter().map(|&column| column as usize).collect());
        ControlFlow::Continue(())
    };
    queens::each_solution(&queens::Options::new(side), &mut keep, &Interrupt::never()).unwrap();
    all
}

fn placements(cases: usize) {
    let (mut dice, mut mistakes) = (Dice::new(), Vec::new());
    let boards = [4, 5, 6, 8, 9].map(solutions);
    for _ in 0..cases {
        let all = &boards[dice.below(boards.len())];
        let mut answers: Vec<_> = all.iter().skip(dice.below(all.len())).take(1 + dice.below(4)).cloned().collect();
        let (side, broken) = (all[0].len(), dice.below(answers.len()));
        match dice.below(5) {
            0 => answers[broken].swap(dice.below(side), dice.below(side)),
            1 => answers.push(answers[broken].clone()),
            _ => {}
        }
        let (form, signs) = (dice.below(6), dice.pick(QUEEN_SIGNS));
        let (table, squares, list) = (dice.pick(TABLES), dice.pick(SQUARE_LISTS), dice.pick(COLUMN_LISTS));
        let print = |columns: &Vec<usize>| {
            let sign =
                |row: usize, column| signs[if columns[row] == column { 0 } else { 1 + (row + column) % 2 }].into();
            let cells: Cells = (0..side).map(|row| (0..side).map(|column| sign(row, column)).collect()).collect();
            match form {
                0 => list(columns),
                1 => squares(&columns.iter().copied().enumerate().collect::<Vec<_>>(), side),
                2 => cells.iter().map(|row| row.concat() + "\n").collect(),
                3 => list(columns) + &table(&cells),
                _ => table(&cells),
            }
        };
        let heading = dice.pick(&["Solution {}:\n", "\n===== Solution #{} =====\n", "第{}种解法\n"]);
        let text: String = (1..)
            .zip(&answers)
            .map(|(number, answer)| heading.replace("{}", &format!("{number}")) + &print(answer))
            .collect();
        let is_right = (0..answers.len()).all(|at| is_peaceful(&answers[at]) && !answers[..at].contains(&answers[at]));
        let mut demands = Demands::new(Puzzle::Queens);
        demands.size = Size::new(side as u64, side as u64).ok().filter(|_| dice.below(2) == 0);
        mistakes.extend(mistake(&demands, &dice.among_prose(&text), is_right, answers.len()));
    }
    assert_no_mistakes(mistakes);
}

sizes!(placements, quick(1000), full(12_000));

fn scraps(cases: usize) {
    const PIECES: &[&str] = &[
        "0",
        "1",
        "2",
        "3",
        "4",
        "-1",
        "99999999999999999999",
        "9999",
        "0100",
        " ",
        " ",
        "\n",
        "\n",
        "\n\n",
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
        "a1",
        "Row ",
        "皇后",
        "■",
        "\u{301}",
        "\x1b[",
        "#",
        "_",
    ];
    let mut dice = Dice::new();
    for _ in 0..cases {
        let pieces: Vec<_> = (0..2 + dice.below(6)).map(|_| dice.pick(PIECES)).chain(["\n", " "]).collect();
        let text: String = (0..dice.below(120)).map(|_| dice.pick(&pieces)).collect();
        for puzzle in [Puzzle::Knight, Puzzle::Queens] {
            let mut demands = Demands::new(puzzle);
            demands.size = Size::new(dice.below(6) as u64, dice.below(6) as u64).ok();
            let judgement = check_text(&demands, &text);
            assert_eq!(judgement.share == 1.0, judgement.verdict == Verdict::Valid, "{text}");
        }
        let floors = floors_in(&text, dice.below(8), dice.below(8));
        assert!(floors.iter().all(|cells| cells.is_sorted()), "{text}");
    }
}

sizes!(scraps, quick(3000), full(40_000));

fn large_tour(side: usize) {
    let (path, demands) = (tour(side, side, 1), Demands::new(Puzzle::Knight));
    let mut cells: Cells = vec![vec![String::new(); side]; side];
    (1..).zip(&path).for_each(|(number, &(row, column))| cells[row][column] = format!("{number}"));
    for text in [TABLES[0](&cells), SQUARE_LISTS[0](&path, side), SQUARE_LISTS[6](&path, side)] {
        let judgement = check_text(&demands, &text);
        assert_eq!((judgement.verdict, judgement.length), (Verdict::Valid, Some(side * side)));
    }
}

sizes!(large_tour, quick(100), full(1000));
