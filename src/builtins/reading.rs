//! Reading what has been drawn.

use std::sync::Arc;

use super::motion::point;
use crate::diagnostic::ErrorNumber;
use crate::drawing::{Bitmap, Cell, Color, Point};
use crate::message::{CompareMessage, Needs};
use crate::render::probe;
use crate::runtime::{Fallible, Fault, Inputs, Primitive, Runtime, operation};
use crate::syntax::Usage;
use crate::value::Value;

pub const READING: &[Primitive] = &[
    operation("cell", "[position] [y]", |rt, i| {
        let at = place(rt, i)?;
        let no_floor =
            || Fault::new(ErrorNumber::BadValue, CompareMessage::CellOnCanvas).hint(CompareMessage::UsePixel);
        Ok(match cell(rt, at).ok_or_else(no_floor)? {
            Cell::Blank => Value::EMPTY_LIST,
            Cell::Number(number) => f64::from(*number).into(),
            written => written.text().into(),
        })
    })
    .usage(Usage::OptionalPosition)
    .doc("What the floor holds at `[x y]`, or else under the turtle: a character, a label or a number, or `[]`.")
    .example("pendown forward 3 (show cell [2 0] cell [2 1] cell) clean", "* [] *"),
    operation("pixel", "[position] [y]", |rt, i| {
        let at = place(rt, i)?;
        let color = match cell(rt, at) {
            Some(Cell::Blank) => rt.world.background.color,
            Some(marked) => marked.color().unwrap_or(Color::BLACK),
            None => canvas_color(rt, at)?,
        };
        Ok(rt.school().rgb(color))
    })
    .usage(Usage::OptionalPosition)
    .doc("The colour of the drawing at `[x y]`, or else under the turtle, as `[red green blue]`.")
    .example("setcanvas setpencolor \"red forward 50 (show pixel [0 20] pixel [9 20])", "[255 0 0] [255 255 255]"),
];

fn place(runtime: &Runtime, inputs: Inputs<'_>) -> Fallible<Point> {
    Ok(match inputs.len() {
        0 => runtime.world.turtle.pose.position,
        1 => runtime.world.point_at(point(inputs, 0)?),
        _ => {
            let coordinate = |index: usize| inputs[index].number().ok_or_else(|| inputs.wrong(index, Needs::Number));
            runtime.world.point_at(Point { x: coordinate(0)?, y: coordinate(1)? })
        }
    })
}

/// `None` on the canvas. Off the floor, cells are blank.
fn cell(runtime: &Runtime, at: Point) -> Option<&Cell> {
    let floor = runtime.world.drawing().floor()?;
    Some(runtime.world.cell_under(at).map_or(&Cell::Blank, |(row, column)| floor.cell(row, column)))
}

pub(super) fn canvas_color(runtime: &mut Runtime, at: Point) -> Fallible<Color> {
    let revision = runtime.world.drawing().revision();
    if let Some((_, bitmap)) = runtime.world.bitmap.as_ref().filter(|(painted, _)| *painted == revision) {
        return Ok(bitmap.colors[bitmap.index(at)]);
    }
    runtime.world.bitmap = None;
    runtime.spend(runtime.world.bytes() / 32)?;
    if !runtime.world.drawing().has_floods() {
        return runtime
            .render(false, |drawing, interrupt| probe::color_at(drawing, at, interrupt).unwrap_or(drawing.background));
    }
    Ok(bitmap(runtime)?.map_or(runtime.world.background.color, |bitmap| bitmap.colors[bitmap.index(at)]))
}

/// Paints the canvas, and keeps that until it changes.
pub(super) fn bitmap(runtime: &mut Runtime) -> Fallible<Option<Arc<Bitmap>>> {
    let revision = runtime.world.drawing().revision();
    let bitmap = runtime.render(false, probe::bitmap)?.ok().map(Arc::new);
    runtime.spend(bitmap.as_ref().map_or(0, |bitmap| bitmap.colors.len() / 4))?;
    runtime.world.bitmap = bitmap.clone().map(|bitmap| (revision, bitmap));
    Ok(bitmap)
}
