//! What colour the canvas has where: for `pixel`, and for comparing drawings.

use super::raster::Raster;
use super::scene::{Detail, LONGEST_SIDE, Plotter, Scene};
use super::shape::{Shape, point};
use super::view::{Bounds, Extent, Framing, View};
use crate::drawing::{BOARD_SQUARE, Bitmap, Color, Drawing, Mark, Paint, Painter, Pen, PenMode, Point};
use crate::interrupt::{Interrupt, Interruptible};

/// The colour that stands for a board in [`shapes`].
pub(crate) const BOARD: Color = Color::rgb(131, 17, 77);
/// [`shapes`] has three pixels a step, as long as its longer side then lies between these.
const SIDES: (f64, f64) = (240.0, 1200.0);
/// A line of this many pixels holds a block of two by two at any angle.
const THINNEST_LINE: f64 = 2.2;

/// The whole picture with sharp edges, at up to two pixels a step.
pub(crate) fn bitmap(drawing: &Drawing, interrupt: &Interrupt) -> Interruptible<Bitmap> {
    let scene = Scene::whole(drawing, interrupt);
    let extent = scene.extent(drawing.scene())?;
    let (width, height) = extent.bounds.size();
    let scale = (LONGEST_SIDE / 2.0 / width.max(height)).min(2.0).max((200.0 / width.max(height)).min(50.0));
    let pixels = |steps: f64| (steps * scale * 1.08) as u32 + 16;
    let view = View::new(&extent, Some((pixels(width), pixels(height))), LONGEST_SIDE);
    let mut raster = Raster::sharp(&extent, view, drawing.background, interrupt)?;
    scene.paint(Detail::full(&view), &mut |shape| raster.paint(shape))?;
    Ok(read(&raster, &extent))
}

/// A canvas with plain rectangles for its boards, and what painted each pixel last.
///
/// `width_of` gives the width at which a pen is painted. `crop` is the lower left and upper right corner of the part
/// that is wanted besides the labels. It is ignored if there are floods, which need the whole picture to find their way.
pub(crate) fn shapes(
    drawing: &Drawing,
    width_of: &dyn Fn(Pen) -> f64,
    crop: Option<(Point, Point)>,
    interrupt: &Interrupt,
) -> Interruptible<(Bitmap, Vec<Painter>)> {
    let scene = Scene::whole(drawing, interrupt);
    let mut extent = scene.extent(drawing.scene())?;
    let has_edges = extent.has_floods && extent.framing == Framing::Edges;
    if !has_edges {
        let mut bounds = Bounds::EMPTY;
        let crop = crop.filter(|_| !extent.has_floods);
        crop.into_iter().flat_map(<[Point; 2]>::from).for_each(|corner| bounds.include(scene.place(corner), 0.0));
        plot_shapes(&scene, &mut |_, shape| match shape {
            Shape::Text(_) => bounds.include_shape(shape, interrupt),
            _ => crop.map_or_else(|| bounds.include_shape(shape, interrupt), |_| Ok(())),
        })?;
        if bounds.is_empty() {
            bounds = Bounds::centred(1.0, 1.0);
        }
        let (width, height) = bounds.size();
        let margin = 3.0 + width.max(height) / 100.0;
        [bounds.min, bounds.max].into_iter().for_each(|corner| bounds.include(corner, margin));
        extent = Extent { bounds, framing: Framing::Edges, ..extent };
    }
    let (width, height) = extent.bounds.size();
    let scale = (3.0 * width.max(height)).clamp(SIDES.0, SIDES.1) / width.max(height);
    let pixels = |steps: f64| ((steps * scale).ceil() as u32).max(1);
    let view = View::new(&extent, Some((pixels(width), pixels(height))), LONGEST_SIDE);

    let flooded = Extent { framing: if has_edges { Framing::Edges } else { Framing::Squares }, ..extent };
    let mut raster = Raster::sharp(&flooded, view, drawing.background, interrupt)?;
    plot_shapes(&scene, &mut |order, mut shape| {
        let mut paint = if let Shape::Text(_) = shape { Paint::Label } else { Paint::Area };
        if let Shape::Line(.., pen) | Shape::Arc(_, pen) = &mut shape {
            let width = width_of(*pen);
            paint = if width <= Painter::THIN { Paint::ThinLine } else { Paint::Area };
            pen.width = width.max(THINNEST_LINE / view.scale);
            // An eraser is wider than its pen only to take soft edges, and these are sharp.
            pen.mode = if pen.mode == PenMode::Erase { PenMode::Paint } else { pen.mode };
        }
        raster.painter = if let Shape::Flood(..) = shape { Painter::NONE } else { Painter::new(order, paint) };
        raster.paint(shape)
    })?;
    Ok((read(&raster, &extent), raster.painters.unwrap_or_default()))
}

/// Hands over what [`shapes`] shows, each shape with its mark's place in the scene.
fn plot_shapes(scene: &Scene, paint: &mut dyn FnMut(usize, Shape) -> Interruptible) -> Interruptible {
    let mut plotter = Plotter::new(scene, scene.background(), Detail { scale: 0.0, backdrop: false });
    scene.drawing.scene().iter().enumerate().try_for_each(|(order, mark)| match mark {
        Mark::Board(board) => {
            let (corner, side) = (plotter.position, |squares: u32| f64::from(squares) * BOARD_SQUARE);
            let far = point(corner.x + side(board.columns), corner.y + side(board.rows));
            paint(order, Shape::Rectangle(corner, far, BOARD))
        }
        _ => plotter.plot(mark, &mut |shape| paint(order, shape)),
    })
}

fn read(raster: &Raster, extent: &Extent) -> Bitmap {
    let (view, home) = (raster.view, raster.view.pixel(extent.bounds.min));
    let corner = point(extent.bounds.min.x - home.x / view.scale, home.y / view.scale - extent.bounds.min.y);
    let mut colors = Vec::with_capacity(view.area());
    raster.pixels.rows(view.width as usize).for_each(|row| colors.extend(row));
    Bitmap { corner, scale: view.scale, width: view.width as usize, height: view.height as usize, colors }
}

/// The colour at one point of a canvas that has no floods, whose reach only a whole picture shows.
pub(crate) fn color_at(drawing: &Drawing, at: Point, interrupt: &Interrupt) -> Interruptible<Color> {
    const SCALE: f64 = 64.0;
    let scene = Scene::whole(drawing, interrupt);
    let (at, reach) = (scene.place(at), 0.5 / SCALE);
    let bounds = Bounds { min: point(at.x - reach, at.y - reach), max: point(at.x + reach, at.y + reach) };
    let extent = Extent { bounds, framing: Framing::Squares, shapes: drawing.scene().len() as u64, has_floods: true };
    let mut raster = Raster::new(&extent, View::magnifying(at, SCALE), drawing.background, interrupt)?;
    // No line is thinner than a step, as in a picture of the usual size.
    let widened = |pen: Pen| Pen { width: pen.width.max(1.0), ..pen };
    let painted: Interruptible = scene.paint(Detail { scale: 4.0, backdrop: true }, &mut |shape| match shape {
        Shape::Line(from, to, pen) => raster.paint(Shape::Line(from, to, widened(pen))),
        Shape::Arc(arc, pen) => raster.paint(Shape::Arc(arc, widened(pen))),
        _ => raster.paint(shape),
    });
    painted?;
    Ok(raster.pixels.get(0).under)
}
