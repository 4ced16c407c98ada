//! The board whose tours are counted by halves.

/// A board with its short side across: from 3 to 8 wide, or to 7 for open tours, and at least 4 long.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rectangle {
    pub width: usize,
    pub length: usize,
    pub closed: bool,
}

impl Rectangle {
    pub fn has_odd_area(self) -> bool {
        self.width * self.length % 2 == 1
    }
}
