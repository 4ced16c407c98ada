//! Reads a puzzle's input: a size, or a list of options named like the command line's flags.

use std::str::FromStr;

use crate::builtins::names::resolve_variable;
use crate::diagnostic::{ErrorNumber, closest};
use crate::drawing::Board;
use crate::encoding::decode;
use crate::host::Host;
use crate::message::{FileMessage, Message, PuzzleMessage, Unusable};
use crate::puzzles::{Error, Size, Square, knight, parse_board, queens};
use crate::runtime::{Fallible, Fault, Inputs, Runtime, reason_for};
use crate::value::{Notation, Value};

const BOARD_OPTIONS: &[&str] = &["size", "holes", "board", "leaper", "origin"];
const KNIGHT_OPTIONS: &[&str] = &[
    "size", "holes", "board", "leaper", "start", "end", "closed", "method", "trials", "limit", "seed", "budget",
    "origin", "threads",
];
const QUEENS_OPTIONS: &[&str] = &[
    "size", "holes", "board", "place", "unique", "method", "shard", "trials", "limit", "seed", "budget", "origin",
    "threads",
];

/// A puzzle's error that points at the first input.
pub fn refusal(message: impl Into<Message>) -> Fault {
    Fault::new(ErrorNumber::Puzzle, message).blame(0)
}

/// The number of the first row and column, if the script named one.
#[derive(Clone, Copy, Default)]
pub struct FirstIndex(pub Option<u32>);

impl FirstIndex {
    pub fn number(self) -> u32 {
        self.0.unwrap_or(0)
    }

    /// `[row column]`.
    pub fn value(self, square: impl Into<(u32, u32)>) -> Value {
        Value::from_iter(self.parts(square))
    }

    pub fn parts(self, square: impl Into<(u32, u32)>) -> [Value; 2] {
        <[u32; 2]>::from(square.into()).map(|at| f64::from(at + self.number()).into())
    }

    pub fn put_on(self, board: Board) -> Board {
        Board { origin: self.0, ..board }
    }
}

/// Each option with the values that follow it. Values before any option are the size.
struct GivenOptions(Vec<(&'static str, Vec<Value>)>);

impl GivenOptions {
    fn read(runtime: &mut Runtime, inputs: Inputs<'_>, known: &'static [&'static str]) -> Fallible<Self> {
        let mut options = vec![("size", Vec::new())];
        let items = match inputs.first() {
            Some(Value::List(list)) => runtime.items(list)?.collect(),
            other => Vec::from_iter(other.cloned()),
        };
        for item in items {
            runtime.spend(1)?;
            let text = if item.is_word() { item.abridged(Notation::PRINT, 200).to_lowercase() } else { String::new() };
            let (name, values) = options.last().map_or(("size", 0), |(name, values)| (name, values.len()));
            let is_value = text.contains(|c: char| c.is_ascii_digit()) || !item.is_word() || text.starts_with(':');
            let is_value = is_value
                || values == 0
                    && (matches!(name, "board" | "method" | "start" | "end" | "leaper")
                        || matches!(name, "closed" | "unique") && item.truth().is_some());
            match known.iter().find(|&&option| option == text.trim_start_matches('-')) {
                Some(option) => options.push((option, Vec::new())),
                None if is_value => {
                    let value = resolved(runtime, item)?;
                    options.last_mut().into_iter().for_each(|(_, values)| values.push(value.clone()));
                }
                None => {
                    let hint: Message = match closest(&text, known.iter().copied()) {
                        Some(similar) => Unusable::SimilarOption { typed: text, similar: similar.into() }.into(),
                        None => PuzzleMessage::KnownOptions { options: known.join(", ") }.into(),
                    };
                    return Err(refusal(PuzzleMessage::UnknownOption { name: item.brief() }).hint(hint));
                }
            }
        }
        if options[0].1.is_empty() {
            options.remove(0);
        }
        let is_repeated = |index: usize| options[..index].iter().any(|(earlier, _)| *earlier == options[index].0);
        match (0..options.len()).find(|&index| is_repeated(index)) {
            Some(index) => Err(refusal(PuzzleMessage::OptionGivenTwice { name: options[index].0 })),
            None => Ok(Self(options)),
        }
    }

    fn values(&self, name: &str) -> Option<&[Value]> {
        self.0.iter().find(|(option, _)| *option == name).map(|(_, values)| &values[..])
    }

    /// An option's values as the command line would spell them: joined by `separator`.
    fn text(&self, name: &str, separator: &str) -> Option<String> {
        Some(spelled(self.values(name)?, separator))
    }

    fn parsed<T>(&self, name: &str, separator: &str, parse: fn(&str) -> Result<T, Error>) -> Fallible<Option<T>> {
        self.text(name, separator).map(|text| parse(&text).map_err(refusal)).transpose()
    }

    fn number(&self, name: &'static str) -> Fallible<Option<u64>> {
        let number = |values: &[Value]| (values.len() == 1).then(|| Inputs(values).count(0).ok()).flatten();
        let refuse = || refusal(PuzzleMessage::OptionNeedsNumber { name });
        self.values(name).map(|values| number(values).map(|number| number as u64).ok_or_else(refuse)).transpose()
    }

    fn flag(&self, name: &'static str) -> Fallible<bool> {
        match self.values(name) {
            None => Ok(false),
            Some([]) => Ok(true),
            Some(values) => values[0]
                .truth()
                .filter(|_| values.len() == 1)
                .ok_or_else(|| refusal(PuzzleMessage::OptionNeedsTruth { name })),
        }
    }

    fn origin(&self) -> Fallible<FirstIndex> {
        match self.number("origin")? {
            Some(2..) => Err(refusal(PuzzleMessage::BadOrigin)),
            origin => Ok(FirstIndex(origin.map(|origin| origin as u32))),
        }
    }

    /// The knight's options with only the size, the holes and the leaper set.
    fn knight_board(&self, runtime: &mut Runtime) -> Fallible<knight::Options> {
        let (size, holes) = match self.board_file(runtime)? {
            Some(board) => board,
            None => (self.parsed("size", "x", Size::from_str)?.unwrap_or(Size::CHESSBOARD), Vec::new()),
        };
        let mut options = knight::Options::new(size);
        options.origin = self.origin()?.number();
        options.holes = [holes, self.holes(runtime, (size.rows(), size.columns()))?].concat();
        options.leaper = self.parsed("leaper", ",", knight::Leaper::from_str)?.unwrap_or(options.leaper);
        Ok(options)
    }

    fn queens_board(&self, runtime: &mut Runtime, usual: u32) -> Fallible<(u32, Vec<Square>)> {
        let (size, holes) = match self.board_file(runtime)? {
            Some((size, holes)) => (queens::parse_size(&size.to_string()).map_err(refusal)?, holes),
            None => (self.parsed("size", "x", queens::parse_size)?.unwrap_or(usual), Vec::new()),
        };
        Ok((size, [holes, self.holes(runtime, (size, size))?].concat()))
    }

    fn holes(&self, runtime: &mut Runtime, sides: (u32, u32)) -> Fallible<Vec<Square>> {
        squares(runtime, self.values("holes").unwrap_or_default(), sides, self.origin()?.number())
    }

    /// The size and the holes in the file that `board` names. It is looked for where `load` looks.
    fn board_file(&self, runtime: &mut Runtime) -> Fallible<Option<(Size, Vec<Square>)>> {
        let Some(values) = self.values("board") else { return Ok(None) };
        if self.values("size").is_some() {
            return Err(refusal(PuzzleMessage::BoardFileAndSize));
        }
        let name = values.iter().map(|word| word.abridged(Notation::PRINT, 4096)).collect::<Vec<_>>().join(" ");
        let cannot =
            |reason| Fault::new(ErrorNumber::File, FileMessage::CannotOpen { name: name.clone(), reason }).blame(0);
        let bytes = runtime.host.read_script(&name).map_err(|error| cannot(reason_for(&error)))?;
        runtime.reserve(12 * bytes.len())?;
        let text = decode(&bytes, None, runtime.host.platform().locale.as_deref()).map_err(cannot)?.text;
        let in_file =
            |refused: Error| refusal(PuzzleMessage::InBoardFile { name: name.clone(), problem: refused.message() });
        parse_board(&text).map(Some).map_err(in_file)
    }

    /// The seed and the number of threads.
    fn resources(&self, runtime: &mut Runtime, uses_seed: bool) -> Fallible<(u64, usize)> {
        let threads = self
            .number("threads")?
            .map_or(usize::MAX, |threads| threads as usize)
            .min(if runtime.suspends_jobs() { 1 } else { runtime.host.platform().threads })
            .max(1);
        Ok((self.number("seed")?.unwrap_or_else(|| runtime.random.draw(u64::MAX, uses_seed)), threads))
    }
}

fn spelled(values: &[Value], separator: &str) -> String {
    let words: Vec<_> =
        values.iter().map(|value| value.abridged(Notation::PRINT, 100).replace(' ', separator)).collect();
    words.join(separator)
}

/// The item with `:variables` replaced by their values, also one list deep.
fn resolved(runtime: &mut Runtime, item: Value) -> Fallible {
    let look_up = |runtime: &Runtime, item| resolve_variable(runtime, item).map_err(|fault| fault.blame(0));
    match &item {
        Value::List(list) => runtime.items(list)?.map(|item| look_up(runtime, item)).collect(),
        _ => look_up(runtime, item),
    }
}

/// Squares as `b4`, `1,3`, `[1 3]` or two numbers, perhaps all inside one list.
fn squares(runtime: &mut Runtime, values: &[Value], (rows, columns): (u32, u32), origin: u32) -> Fallible<Vec<Square>> {
    let items: Vec<_> = match values {
        [Value::List(list)] => runtime.items(list)?.collect(),
        _ => values.to_vec(),
    };
    let mut rest = &items[..];
    let mut squares = Vec::new();
    while let Some(first) = rest.first() {
        runtime.spend(1)?;
        let (square, after) = rest.split_at(if first.number().is_some() { rest.len().min(2) } else { 1 });
        let square: Fallible<Vec<_>> = square.iter().map(|part| resolved(runtime, part.clone())).collect();
        squares.push(Square::parse(&spelled(&square?, ","), rows, columns, origin).map_err(refusal)?);
        rest = after;
    }
    Ok(squares)
}

/// One square of a board, as `b4` or `[1 3]`.
pub fn square_on(
    runtime: &mut Runtime,
    value: &Value,
    (rows, columns): (u32, u32),
    origin: FirstIndex,
) -> Fallible<Square> {
    let text = spelled(&[resolved(runtime, value.clone())?], ",");
    Square::parse(&text, rows, columns, origin.number())
        .map_err(|refused| Fault::new(ErrorNumber::Puzzle, refused.message()))
}

/// A board with its holes and its leaper.
pub fn board_options(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible<(knight::Options, FirstIndex)> {
    let given = GivenOptions::read(runtime, inputs, BOARD_OPTIONS)?;
    Ok((given.knight_board(runtime)?, given.origin()?))
}

/// The board of a script's own queens, which has the size `usual` unless the options say otherwise.
pub fn queens_board(runtime: &mut Runtime, inputs: Inputs<'_>, usual: u32) -> Fallible<(u32, Vec<Square>, FirstIndex)> {
    let given = GivenOptions::read(runtime, inputs, &["size", "holes", "board", "origin"])?;
    given.queens_board(runtime, usual).and_then(|(size, holes)| Ok((size, holes, given.origin()?)))
}

/// The options, and the number that squares are counted from.
pub fn knight_options(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible<(knight::Options, FirstIndex)> {
    let given = GivenOptions::read(runtime, inputs, KNIGHT_OPTIONS)?;
    let mut options = given.knight_board(runtime)?;
    let (size, origin) = (options.size, options.origin);
    let square = |text: String| Square::parse(&text, size.rows(), size.columns(), origin).map_err(refusal);
    match given.text("start", ",") {
        Some(start) if start.eq_ignore_ascii_case("random") => options.start = knight::Start::Random,
        Some(start) => options.start = knight::Start::At(square(start)?),
        None => {}
    }
    (options.end, options.limit) = (given.text("end", ",").map(square).transpose()?, given.number("limit")?);
    options.method = given.parsed("method", " ", knight::Method::from_str)?.unwrap_or(options.method);
    (options.closed, options.trials, options.budget) =
        (given.flag("closed")?, given.number("trials")?, given.number("budget")?);
    (options.seed, options.threads) = given.resources(runtime, options.uses_seed())?;
    options.count_memory = runtime.meter.limits.memory;
    runtime.workspace.call_log.iter().for_each(|log| log.has_asked_for_closed_tour.set(options.closed));
    Ok((options, given.origin()?))
}

pub fn queens_options(runtime: &mut Runtime, inputs: Inputs<'_>) -> Fallible<(queens::Options, FirstIndex)> {
    let given = GivenOptions::read(runtime, inputs, QUEENS_OPTIONS)?;
    let ((size, holes), origin) = (given.queens_board(runtime, 8)?, given.origin()?.number());
    let mut options = queens::Options::new(size);
    options.place = squares(runtime, given.values("place").unwrap_or_default(), (size, size), origin)?;
    options.holes = holes;
    (options.trials, options.limit) = (given.number("trials")?, given.number("limit")?);
    options.method = options.trials.map_or(options.method, |_| queens::Method::Random);
    options.method = given.parsed("method", " ", queens::Method::from_str)?.unwrap_or(options.method);
    (options.unique, options.shard, options.budget) =
        (given.flag("unique")?, given.parsed("shard", "/", queens::Shard::from_str)?, given.number("budget")?);
    (options.seed, options.threads) = given.resources(runtime, options.uses_seed())?;
    Ok((options, given.origin()?))
}
