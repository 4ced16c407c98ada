//! Recording which call drew each mark, and in a debugged run also its step and the calls that were waiting for it.

use rustc_hash::FxHashMap;

use super::{FrameKind, Machine};
use crate::source::Span;
use crate::turtle::StepOrigin;

/// A mark records at most this many different calls that led to it, from the outermost in.
const MOST_CALLERS: usize = 32;
/// Past this many links, a new call adds nothing to its chain. That bounds the memory of tangled recursions.
const MOST_LINKS: usize = 1 << 18;

/// The chains of calls that have led to marks. A chain lists each call once, so recursion adds nothing to it.
/// Chain 0 is empty. The others never change, and so stay valid when a run goes back.
#[derive(Default)]
pub struct CallChains {
    /// For each chain from 1, the chain before its last call, and that call.
    links: Vec<(u32, Span)>,
    /// The result of `extended` for a chain and the start of a span.
    known: FxHashMap<(u32, u32), u32>,
    /// The chain of each frame, as the frames were at the last mark.
    of_frames: Vec<u32>,
}

impl CallChains {
    /// The calls of a chain, from the innermost out.
    pub fn calls(&self, chain: u32) -> impl Iterator<Item = Span> {
        let link = |chain: u32| self.links.get((chain as usize).wrapping_sub(1));
        std::iter::successors(link(chain), move |&&(outer, _)| link(outer)).map(|&(_, call)| call)
    }

    fn extended(&mut self, chain: u32, call: Span) -> u32 {
        if let Some(&known) = self.known.get(&(chain, call.start)) {
            return known;
        }
        if self.known.len() >= MOST_LINKS {
            return chain;
        }
        let is_new = self.calls(chain).count() < MOST_CALLERS && self.calls(chain).all(|outer| outer != call);
        self.links.extend(is_new.then_some((chain, call)));
        *self.known.entry((chain, call.start)).or_insert(if is_new { self.links.len() as u32 } else { chain })
    }
}

impl Machine {
    /// Makes the call at `span` the origin of the marks that it has just made, if any.
    #[inline(always)]
    pub(super) fn attribute_marks(&mut self, span: Span) {
        if self.runtime.world.has_unattributed_marks() {
            let first = self.runtime.world.origins.len();
            let span = if span.is_known() { span } else { self.locate(span) };
            self.runtime.world.attribute_marks(span);
            if self.runtime.mode.is_debugging {
                self.attribute_to_step(first);
            }
        }
    }

    #[inline(never)]
    fn attribute_to_step(&mut self, first: usize) {
        // A frame that was the top one at some statement may have been replaced since, and so may all above it.
        let unchanged = std::mem::replace(&mut self.runtime.clock.lowest, usize::MAX).min(self.frames.len());
        let chains = &mut self.call_chains;
        chains.of_frames.truncate(unchanged.saturating_sub(1));
        let mut callers = chains.of_frames.last().copied().unwrap_or(0);
        for frame in &self.frames[chains.of_frames.len()..] {
            if frame.kind == FrameKind::Procedure || frame.span().is_known() {
                callers = chains.extended(callers, frame.span());
            }
            chains.of_frames.push(callers);
        }
        let step = self.step();
        self.runtime.world.origins.add_step(first, StepOrigin { step, callers });
    }
}
