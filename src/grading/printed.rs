//! Marks a floor or a board that another program has printed.

use super::expected::{Expected, ExpectedResult};
use super::mark::{Mark, Verdict};
use super::scoring::of_answer;
use crate::answers::{self, check_text, floors_in};
use crate::compare::{Allowed, compare};
use crate::drawing::{self, Cell, Drawing, Floor, Surface};
use crate::message::GradeMessage;

impl Expected {
    /// Whether a printed text can be an answer at all.
    pub fn can_be_printed(&self) -> bool {
        match self {
            Self::Answer(_) => true,
            Self::Result(result) => result.target.drawing().floor().is_some_and(|floor| !floor.is_blank()),
        }
    }

    /// The mark of a printed text. The error is that of one in which no answer is found.
    pub fn score_printed(&self, text: &str, allowed: Allowed) -> Result<Mark, Option<Box<Mark>>> {
        let mut mark = match self {
            Self::Answer(demands) => match check_text(demands, text) {
                found if found.verdict == answers::Verdict::Unreadable => {
                    let (has_answer, mark) = (found.has_answer(), Mark::unusable(found.message));
                    return if has_answer { Ok(mark) } else { Err(Some(Box::new(mark))) };
                }
                found => of_answer(found),
            },
            Self::Result(result) => result.score_floor(text, allowed).ok_or(None)?,
        };
        mark.message = GradeMessage::Printed { account: mark.message }.into();
        Ok(mark)
    }
}

impl ExpectedResult {
    fn score_floor(&self, text: &str, allowed: Allowed) -> Option<Mark> {
        let (target, allowed) = (self.target.drawing(), Allowed { color: true, ..allowed });
        let floor = target.floor()?;
        let drawn = |cells: Vec<(usize, usize)>| {
            // A program's floor may be larger than the solution's.
            let (rows, columns) =
                cells.iter().fold((floor.rows(), floor.columns()), |(rows, columns), (row, column)| {
                    (rows.max(row + 1).min(Floor::MAX_SIDE), columns.max(column + 1).min(Floor::MAX_SIDE))
                });
            let mut drawing = Drawing::new(Surface::Floor(Floor::new(rows, columns)));
            for (row, column) in cells.into_iter().filter(|&(row, column)| row < rows && column < columns) {
                drawing.push(drawing::Mark::Cell {
                    row: row as u16,
                    column: column as u16,
                    cell: Cell::Glyph('*', None),
                });
            }
            drawing
        };
        let readings: Vec<_> = floors_in(text, floor.rows(), floor.columns()).into_iter().map(drawn).collect();
        let reading_like = |expected| readings.iter().find(|reading| compare(expected, reading, allowed).is_same());
        let other_rule = || self.other_floors.iter().find_map(|(rule, floor)| Some((reading_like(floor)?, Some(rule))));
        let (reading, rule) = reading_like(target)
            .map(|same| (same, None))
            .or_else(other_rule)
            .or(readings.first().map(|first| (first, None)))?;
        let comparison = compare(target, reading, allowed);
        let message = match rule {
            Some(rule) => GradeMessage::OtherStroke { rule: rule.name() }.into(),
            None => comparison.message().clone(),
        };
        let verdict = if comparison.is_same() { Verdict::Same } else { Verdict::Different };
        let difference = (!comparison.is_same()).then(|| comparison.picture().clone());
        Some(Mark { drawing: Some(reading.clone()), difference, ..Mark::new(verdict, comparison.score(), message) })
    }
}
