//! A drawing's log of marks: the current scene, and as many cleared scenes as an animation can use.
//!
//! Each pause is a frame, and frames are numbered from 0. A cleared scene is kept if one of its
//! frames has a number that the *stride* divides. The stride starts at 1 and doubles whenever too
//! much is kept, so the scenes stay evenly spread, and all of them are gone over at most 64 times.
//! A scene that is dropped gives its time to the frame before it, and its background to the next.

use std::ops::Range;

use super::{Change, Color, Mark};
use crate::undo_vec::UndoVec;

/// The most frames that a GIF shows. Up to this many are all kept, however large, while memory lasts.
pub(crate) const MOST_FRAMES: usize = 1000;
/// Thinning halves the scenes, which leaves enough for a GIF.
const MOST_SCENES: usize = 2 * MOST_FRAMES;
const MOST_OLD_BYTES: usize = 32 << 20;

#[derive(Clone, Debug, Default)]
pub(super) struct MarkLog {
    /// The old scenes, each ending in a `Mark::Clear`, and then the current one.
    pub marks: UndoVec<Mark>,
    /// Where the old scenes end, and where the current one starts. Only backgrounds lie between.
    old_end: usize,
    scene_start: usize,
    heap_bytes: usize,
    old_bytes: usize,
    /// The part of `old_bytes` that is in scenes without a frame. They only affect a GIF's framing.
    unshown_bytes: usize,
    /// The frames of each old scene that has any.
    shown: Vec<Range<u64>>,
    /// The frames of all scenes that were cleared, kept or not.
    frames: u64,
    /// The place of the old scenes' last pause.
    last_pause: Option<usize>,
    /// `None` as long as every scene is kept.
    stride: Option<u64>,
    /// Whether frames that a GIF could have used were dropped.
    pub lacks_frames: bool,
}

impl MarkLog {
    /// Forgets everything but the background.
    pub fn restart(&mut self, background: Color) {
        *self = Self { marks: std::mem::take(&mut self.marks), scene_start: 1, ..Self::default() };
        self.marks.assign(UndoVec::default());
        self.marks.push(Mark::Background(background));
    }

    pub fn scene(&self) -> &[Mark] {
        &self.marks[self.scene_start..]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.marks) + self.heap_bytes
    }

    #[inline]
    pub fn push(&mut self, mark: Mark) {
        self.heap_bytes += mark.heap_bytes();
        self.marks.push(mark);
    }

    /// The memory that it takes besides the marks.
    pub fn table_bytes(&self) -> usize {
        size_of_val(&*self.shown)
    }

    /// Changes the board that is at this place in the scene.
    pub fn change_board(&mut self, place: usize, change: &Change) {
        if let Some(Mark::Board(board)) = self.marks.get_mut(self.scene_start + place) {
            self.heap_bytes -= board.markings.bytes();
            board.markings.apply(change);
            self.heap_bytes += board.markings.bytes();
        }
    }

    /// Makes the current scene an old one, and starts an empty one.
    pub fn end_scene(&mut self) {
        self.marks.push(Mark::Clear);
        let scene = self.old_end..self.marks.len();
        let first_frame = self.frames;
        self.frames += self.marks[scene.clone()].iter().filter_map(seconds).count() as u64;
        let background = self.keep_or_drop(scene, first_frame..self.frames, None);
        if self.old_end < self.marks.len() {
            self.marks.edit_from(self.old_end).splice(self.old_end.., background.map(Mark::Background));
        }
        self.scene_start = self.marks.len();

        if self.unshown_bytes > MOST_OLD_BYTES {
            self.thin(self.stride.unwrap_or(1));
        }
        while self.shown.len() > MOST_SCENES {
            self.halve();
        }
        while self.frames > MOST_FRAMES as u64 && self.old_bytes > MOST_OLD_BYTES && self.shown.len() > 1 {
            self.halve();
        }
    }

    /// Drops some of the old scenes, and says whether that freed any memory.
    pub fn free_memory(&mut self) -> bool {
        let before = self.bytes();
        if self.unshown_bytes > 0 {
            self.thin(self.stride.unwrap_or(1));
        }
        while self.bytes() == before && self.shown.len() > 1 {
            self.halve();
        }
        if self.bytes() == before {
            self.blank_old_scenes();
        }
        self.bytes() < before
    }

    fn halve(&mut self) {
        self.thin(2 * self.stride.unwrap_or(1));
        self.lacks_frames |= self.shown.len() < MOST_FRAMES / 2;
    }

    /// Compacts the old scenes in place, and keeps only those that have a frame whose number `stride` divides.
    fn thin(&mut self, stride: u64) {
        self.stride = Some(stride);
        let (mut shown, end) = (std::mem::take(&mut self.shown).into_iter(), self.old_end);
        (self.old_end, self.old_bytes, self.unshown_bytes, self.last_pause) = (0, 0, 0, None);
        let (mut start, mut background) = (0, None);
        while let Some(last) = self.marks[start..end].iter().position(|mark| matches!(mark, Mark::Clear)) {
            let scene = start..start + last + 1;
            start = scene.end;
            let is_shown = self.marks[scene.clone()].iter().any(|mark| seconds(mark).is_some());
            let frames = if is_shown { shown.next() } else { None };
            background = self.keep_or_drop(scene, frames.unwrap_or(0..0), background);
        }
        self.replace_before_scene(self.old_end..end, background.map(Mark::Background));
    }

    /// Appends a scene to the old ones if the stride selects it, and otherwise drops it.
    ///
    /// A dropped scene may have changed the background, which the next kept scene must start with. `background` is
    /// such a colour from the scenes before this one, and the result is the colour to pass on to the next.
    fn keep_or_drop(&mut self, scene: Range<usize>, frames: Range<u64>, background: Option<Color>) -> Option<Color> {
        if self.stride.is_some_and(|stride| frames.start.next_multiple_of(stride) >= frames.end) {
            let marks = &self.marks[scene];
            let (time, last_background) =
                (marks.iter().filter_map(seconds).sum::<f64>(), marks.iter().rev().find_map(color));
            self.heap_bytes -= marks.iter().map(Mark::heap_bytes).sum::<usize>();
            // Frame 0 is always kept, so there is an earlier pause if there is any time to give.
            if let Some(Mark::Pause(earlier)) = self.last_pause.and_then(|place| self.marks.get_mut(place)) {
                *earlier += time;
            }
            return last_background.or(background);
        }
        let start = self.old_end;
        let marks = self.marks.edit_from(start);
        if let Some(background) = background {
            // It takes the place of one of the dropped marks.
            marks[start] = Mark::Background(background);
            self.old_end += 1;
        }
        for place in scene {
            marks.swap(self.old_end, place);
            if seconds(&marks[self.old_end]).is_some() {
                self.last_pause = Some(self.old_end);
            }
            self.old_end += 1;
        }
        let bytes = bytes(&self.marks[start..self.old_end]);
        self.old_bytes += bytes;
        if frames.is_empty() {
            self.unshown_bytes += bytes;
        } else {
            self.shown.push(frames);
        }
        None
    }

    /// Replaces all old scenes by one empty frame that lasts as long as they did.
    fn blank_old_scenes(&mut self) {
        let old = &self.marks[..self.old_end];
        let background = old.iter().rev().find_map(color).map(Mark::Background);
        let pause = Mark::Pause(old.iter().filter_map(seconds).sum());
        let blank: Vec<_> = background.into_iter().chain([pause, Mark::Clear]).collect();
        if bytes(&blank) < bytes(old) {
            self.heap_bytes -= old.iter().map(Mark::heap_bytes).sum::<usize>();
            (self.old_bytes, self.last_pause, self.lacks_frames) = (bytes(&blank), Some(blank.len() - 2), true);
            let old = 0..std::mem::replace(&mut self.old_end, blank.len());
            self.replace_before_scene(old, blank);
        }
    }

    fn replace_before_scene(&mut self, places: Range<usize>, marks: impl IntoIterator<Item = Mark>) {
        let scene = self.scene().len();
        let all = self.marks.edit_from(places.start);
        all.splice(places, marks);
        all.shrink_to_fit();
        self.scene_start = self.marks.len() - scene;
    }
}

fn seconds(mark: &Mark) -> Option<f64> {
    if let Mark::Pause(seconds) = *mark { Some(seconds) } else { None }
}

fn color(mark: &Mark) -> Option<Color> {
    if let Mark::Background(color) = *mark { Some(color) } else { None }
}

/// The memory that marks take, on the heap too.
pub(super) fn bytes(marks: &[Mark]) -> usize {
    size_of_val(marks) + marks.iter().map(Mark::heap_bytes).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::drawing::{Drawing, Label, Point, Surface};

    /// The background that frame `number` has. It changes every seventh frame.
    fn background(number: usize) -> Color {
        Color::NUMBERED[number / 7 % 16]
    }

    /// Frames of a second each, whose labels hold their number and take `bytes`.
    fn animation(frames: usize, bytes: usize) -> Drawing {
        let mut drawing = Drawing::new(Surface::Canvas { edges: None });
        for number in 0..frames {
            drawing.clear();
            if number % 7 == 0 {
                drawing.push(Mark::Background(background(number)));
            }
            drawing.push(Mark::Line(Point::default()));
            drawing.push(Mark::Label(Box::new(Label {
                text: " ".repeat(bytes),
                height: number as f64,
                rotation: 0.0,
            })));
            drawing.push(Mark::Pause(1.0));
        }
        drawing
    }

    /// The numbers of the frames that are kept, after checking their backgrounds and their times.
    fn kept_frames(drawing: &Drawing) -> Vec<usize> {
        assert_eq!(drawing.history.bytes(), bytes(drawing.history()));
        let (mut numbers, mut shown, mut clock) = (Vec::new(), Color::WHITE, 0.0);
        for mark in drawing.history() {
            shown = color(mark).unwrap_or(shown);
            clock += seconds(mark).unwrap_or(0.0);
            if let Mark::Label(label) = mark {
                assert_eq!((clock, shown), (label.height, background(label.height as usize)));
                numbers.push(label.height as usize);
            }
        }
        numbers
    }

    fn every(stride: usize, frames: usize) -> Vec<usize> {
        (0..frames - 1).step_by(stride).chain([frames - 1]).collect()
    }

    #[test]
    fn a_thousand_frames_are_kept_however_large() {
        let drawing = animation(1000, 40_000);
        assert_eq!((kept_frames(&drawing), drawing.lacks_frames()), (every(1, 1000), false));
    }

    #[test]
    fn more_frames_are_thinned_evenly() {
        let drawing = animation(100_000, 0);
        assert_eq!((kept_frames(&drawing), drawing.lacks_frames()), (every(64, 100_000), false));
    }

    #[test]
    fn large_frames_are_thinned_by_their_bytes() {
        let drawing = animation(1800, 100_000);
        assert_eq!((kept_frames(&drawing), drawing.lacks_frames()), (every(8, 1800), true));
        assert!(drawing.history.bytes() < MOST_OLD_BYTES);
    }

    #[test]
    fn scenes_that_were_never_shown_do_not_pile_up() {
        let mut drawing = animation(2, 0);
        for _ in 0..100 {
            drawing.clear();
            drawing.push(Mark::Label(Box::new(Label { text: " ".repeat(1 << 20), height: 0.0, rotation: 0.0 })));
        }
        drawing.clear();
        assert_eq!(kept_frames(&drawing), [0, 1]);
    }

    #[test]
    fn freeing_memory_halves_the_frames_until_only_the_current_one_is_left() {
        let mut drawing = animation(100, 1000);
        let scene = drawing.scene().to_vec();
        for stride in [2, 4, 8, 16, 32, 64, 128] {
            assert!(drawing.drop_old_scenes());
            assert_eq!(kept_frames(&drawing), every(stride, 100));
        }
        assert!(drawing.history.free_memory() && !drawing.history.free_memory());
        assert_eq!((kept_frames(&drawing), drawing.scene()), (vec![99], &scene[..]));
    }
}
