//! A canvas as pixels, which know what covers what and how far a flood ran.

use std::ops::Range;

use super::strokes::{Stroke, clamped};
use crate::drawing::{Bitmap, Color, Drawing, InkKind, Painter, Pen};
use crate::geometry::{Bounds, Point, point};
use crate::interrupt::{Interrupt, Interruptible};
use crate::render::graphics::sampling;

/// A picture is painted again, larger, while what shows of it takes less than this part of its side.
const LEAST_SHARE: f64 = 0.6;
const MOST_ZOOMS: usize = 8;

/// Whether two colours are too close to tell apart.
pub(super) fn is_like(a: Color, b: Color) -> bool {
    a == b || a.distance(b) <= 27
}

/// What a colour is to a picture, which counts even where colours may differ.
#[derive(PartialEq)]
pub(super) enum ColorRole {
    Ground,
    /// The background, where a flood around the figure has spared it. It is no fill.
    Spared,
    Ink,
}

/// A painted canvas. Methods take a pixel as its index in reading order.
pub(super) struct Pixels {
    bitmap: Bitmap,
    painters: Vec<Painter>,
    /// The colour around the figure: the background, unless a flood has replaced it.
    pub ground: Color,
    background: Color,
    /// The pixels with ink in every second row and column, but for labels. Each stands for a block of two by two.
    samples: Vec<u32>,
}

impl Pixels {
    /// `width_of` gives the width at which a pen is painted.
    pub fn of(drawing: &Drawing, width_of: &dyn Fn(Pen) -> f64, interrupt: &Interrupt) -> Interruptible<Self> {
        let paint = |crop| {
            let (bitmap, painters) = sampling::for_comparing(drawing, width_of, crop, interrupt)?;
            // The outermost pixels may lie beyond the edges of a bounded canvas.
            let corner = (bitmap.width + 1).min(painters.len() - 1);
            let ground = if painters[corner] == Painter::NONE { bitmap.colors[corner] } else { drawing.background };
            let mut samples = Vec::new();
            for start in (0..bitmap.height - 1).step_by(2).map(|row| row * bitmap.width) {
                let row = bitmap.colors[start..][..bitmap.width - 1].iter().enumerate().step_by(2);
                let inked = row.filter(|&(_, &color)| !is_like(color, ground));
                let inked =
                    inked.map(|(column, _)| start + column).filter(|&at| painters[at].ink_kind() != InkKind::Label);
                samples.extend(inked.map(|index| index as u32));
            }
            Interruptible::Ok(Self { bitmap, painters, ground, background: drawing.background, samples })
        };
        // Far-off ink that was rubbed out must not cost the rest its detail.
        let mut pixels = paint(None)?;
        for _ in 0..MOST_ZOOMS {
            let Some(crop) = pixels.crop().filter(|_| !drawing.has_floods()) else { break };
            let side = pixels.side();
            pixels = paint(Some(crop))?;
            if pixels.side() > LEAST_SHARE * side {
                break;
            }
        }
        Ok(pixels)
    }

    /// The box around the ink, if that is so small a part of the picture that it is worth painting again.
    fn crop(&self) -> Option<Bounds> {
        let Bounds { min: low, max: high } = Bounds::around(self.samples().map(|index| self.middle(index)));
        let (margin, whole) = (point(3.0, 3.0) * self.side(), self.bitmap.width.max(self.bitmap.height) as f64);
        let is_small = (high.x - low.x).max(high.y - low.y) < LEAST_SHARE * whole * self.side();
        (is_small && self.side() > 0.5 && !self.samples.is_empty())
            .then(|| Bounds { min: low - margin, max: high + margin })
    }

    /// The side of a pixel, in steps.
    pub fn side(&self) -> f64 {
        self.bitmap.scale.recip()
    }

    /// The side of the square that a sample stands for.
    pub fn spacing(&self) -> f64 {
        2.0 * self.side()
    }

    pub fn samples(&self) -> impl ExactSizeIterator<Item = usize> {
        self.samples.iter().map(|&index| index as usize)
    }

    pub fn index(&self, at: Point) -> usize {
        self.bitmap.index(at)
    }

    pub fn middle(&self, index: usize) -> Point {
        clamped(self.bitmap.middle(index))
    }

    pub fn color(&self, index: usize) -> Color {
        self.bitmap.colors[index]
    }

    pub fn ink_kind(&self, index: usize) -> InkKind {
        self.painters[index].ink_kind()
    }

    /// The place in the scene of the mark that painted it last.
    pub fn order(&self, index: usize) -> u32 {
        self.painters[index].order()
    }

    pub fn is_ink(&self, index: usize) -> bool {
        !is_like(self.color(index), self.ground)
    }

    pub fn role(&self, color: Color) -> ColorRole {
        match (is_like(color, self.ground), is_like(color, self.background)) {
            (true, _) => ColorRole::Ground,
            (false, true) => ColorRole::Spared,
            (false, false) => ColorRole::Ink,
        }
    }

    pub fn shows(&self, at: Point, color: Color) -> bool {
        is_like(self.color(self.index(at)), color)
    }

    /// The samples to the right of one, below it, and both, as far as there are any.
    pub fn next_samples(&self, index: usize) -> [usize; 3] {
        [1, self.bitmap.width, self.bitmap.width + 1].map(|offset| (index + 2 * offset).min(self.painters.len() - 1))
    }

    /// Whether a pixel lies in a block of two by two of its colour. Two ways of painting one edge leave only thinner slivers.
    pub fn is_solid(&self, index: usize) -> bool {
        let is_same = |offset| self.bitmap.colors.get(index.wrapping_add_signed(offset)) == Some(&self.color(index));
        let row = self.bitmap.width as isize;
        [(1, row), (-1, row), (1, -row), (-1, -row)].into_iter().any(|(x, y)| [x, y, x + y].into_iter().all(is_same))
    }

    /// Whether a pixel belongs to a shape that was painted over all that is around it. However narrow that shape is,
    /// it was meant, unlike a fringe that shows from under a later one.
    pub fn is_on_top(&self, index: usize) -> bool {
        let is_later = |near| self.order(near) > self.order(index);
        self.painters[index] != Painter::NONE && !self.any_near(index, 2.0 * self.side(), is_later)
    }

    /// The pixels within `reach` steps of one, row by row.
    fn rows_near(&self, index: usize, reach: f64) -> impl Iterator<Item = Range<usize>> {
        let Bitmap { width, height, scale, .. } = self.bitmap;
        let (row, column, radius) = (index / width, index % width, (reach * scale).min(16.0) as f32);
        let span = |middle: usize, half: f32, count: usize| {
            middle.saturating_sub(half as u8 as usize)..(middle + half as u8 as usize + 1).min(count)
        };
        span(row, radius, height).map(move |near| {
            let columns = span(column, (radius * radius - f32::from(near.abs_diff(row) as u8).powi(2)).sqrt(), width);
            near * width + columns.start..near * width + columns.end
        })
    }

    /// Whether `test` holds for a pixel within `reach` steps of one.
    pub fn any_near(&self, index: usize, reach: f64, test: impl Fn(usize) -> bool) -> bool {
        test(index) || self.rows_near(index, reach).any(|mut row| row.any(&test))
    }

    /// Like [`any_near`](Self::any_near) for a test of colours. It is quicker, since it skips pixels of the first's colour.
    pub fn any_color_near(&self, index: usize, reach: f64, test: impl Fn(Color) -> bool) -> bool {
        let own = self.color(index);
        let passes = |row: Range<usize>| self.bitmap.colors[row].iter().any(|&color| color != own && test(color));
        test(own) || self.rows_near(index, reach).any(passes)
    }

    /// Whether a pixel lies inside an area of one colour, `reach` steps or more from its edge.
    pub fn is_inside_area(&self, index: usize, reach: f64) -> bool {
        !self.any_color_near(index, reach, |near| near != self.color(index))
    }

    /// Whether a pixel has a colour, and not from a thin line or a label.
    pub fn is_area_of(&self, index: usize, color: Color) -> bool {
        self.ink_kind(index) == InkKind::Area && is_like(self.color(index), color)
    }

    /// The area that its ink takes, without boards.
    pub fn inked_area(&self) -> f64 {
        self.samples().filter(|&index| self.color(index) != sampling::BOARD).count() as f64 * self.spacing().powi(2)
    }

    /// The outermost points of its areas in each row.
    pub fn outline(&self) -> impl Iterator<Item = Point> {
        let is_area = |&index: &usize| self.ink_kind(index) == InkKind::Area && self.is_ink(index);
        let rows = (0..self.bitmap.height).map(|row| row * self.bitmap.width..(row + 1) * self.bitmap.width);
        let ends = rows.filter_map(move |mut row| Some([row.clone().find(is_area)?, row.rfind(is_area)?]));
        ends.flatten().map(|index| self.middle(index))
    }

    /// Whether a stroke is seen at a point of its middle line.
    ///
    /// A thin line or a label that crosses it does not hide it, so that the order of strokes does not count where it hardly shows.
    pub fn is_seen(&self, stroke: &Stroke, at: Point, reach: f64) -> bool {
        let (index, normal) = (self.index(at), stroke.normal());
        let aside = |distance: f64| [at + normal * distance, at - normal * distance];
        let half = (f64::from(stroke.width) / 2.0).max(1.1 * self.side());
        if is_like(stroke.color, self.ground) {
            // A stroke in the ground's colour shows only where it cuts through earlier ink.
            let is_cut = |at| self.is_ink(self.index(at)) && self.order(self.index(at)) < stroke.order;
            let is_on_top = !self.is_ink(index) || self.ink_kind(index) != InkKind::Area;
            return is_on_top && aside(half + 1.5 * self.side()).into_iter().any(is_cut);
        }
        let is_crossed = || match self.ink_kind(index) {
            InkKind::Area => false,
            InkKind::ThinLine => {
                let is_only_cut = self.is_ink(index) || !stroke.is_thin();
                self.order(index) > stroke.order && is_only_cut && !self.is_inside_area(index, reach)
            }
            InkKind::Label => true,
        };
        let blends_in =
            || aside(half + 1.5 * self.side()).into_iter().all(|side| self.is_area_of(self.index(side), stroke.color));
        let shows_aside = || stroke.is_thin() && aside(0.6 * half).into_iter().any(|at| self.shows(at, stroke.color));
        (is_like(self.color(index), stroke.color) || shows_aside() || is_crossed()) && !blends_in()
    }

    /// Whether the shape that hides a stroke at a point ends so near that rounding may have put it there.
    pub fn is_barely_hidden(&self, stroke: &Stroke, at: Point, reach: f64) -> bool {
        let (index, is_later) = (self.index(at), |index| self.order(index) > stroke.order);
        is_later(index) && self.ink_kind(index) == InkKind::Area && self.any_near(index, reach, |near| !is_later(near))
    }
}
