//! What may differ between two drawings that count as the same.

use std::str::FromStr;

use crate::message::{CompareMessage, Message};

/// What may differ. By default nothing may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Allowed {
    /// Its place.
    pub shift: bool,
    /// It may be turned, about home or about its own middle.
    pub turn: bool,
    /// It may be mirrored, left to right or top to bottom, about home or about its own middle.
    pub mirror: bool,
    /// It may be larger or smaller, from home or from its own middle.
    pub scale: bool,
    /// Its colours, the pen's width and character, the size of its labels, and the background.
    pub color: bool,
    /// On the canvas, the whole figure may be shifted or turned so that no point of it moves by more than 1% of its
    /// size, as when a circle is walked with `repeat`. `turtle grade` always allows this.
    pub drift: bool,
}

impl Allowed {
    /// What either of the two allows.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            shift: self.shift || other.shift,
            turn: self.turn || other.turn,
            mirror: self.mirror || other.mirror,
            scale: self.scale || other.scale,
            color: self.color || other.color,
            drift: self.drift || other.drift,
        }
    }
}

impl FromStr for Allowed {
    type Err = Message;

    /// Reads some of `shift`, `turn`, `mirror`, `scale` and `colour`, with commas between.
    fn from_str(list: &str) -> Result<Self, Message> {
        let mut allowed = Self::default();
        for name in list.split([',', '，']).map(str::trim).filter(|name| !name.is_empty()) {
            *match name.to_ascii_lowercase().as_str() {
                "shift" => &mut allowed.shift,
                "turn" => &mut allowed.turn,
                "mirror" => &mut allowed.mirror,
                "scale" => &mut allowed.scale,
                "colour" | "color" => &mut allowed.color,
                _ => return Err(CompareMessage::UnknownAllowance { name: name.into() }.into()),
            } = true;
        }
        Ok(allowed)
    }
}
