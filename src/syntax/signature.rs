//! What the parser must know of a procedure in order to find where a call of it ends.

/// How many inputs a procedure takes: `usual` without parentheses, and from `least` to `most` within them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arity {
    pub least: usize,
    pub usual: usize,
    pub most: usize,
}

impl Arity {
    pub const fn exactly(count: usize) -> Self {
        Self { least: count, usual: count, most: count }
    }

    pub fn allows(self, count: usize) -> bool {
        (self.least..=self.most).contains(&count)
    }
}

/// How a call of a procedure is parsed.
#[derive(Clone, Copy)]
pub struct Signature {
    pub arity: Arity,
    pub style: CallStyle,
}

/// The special ways in which a call may take its inputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallStyle {
    /// A built-in that outputs, and changes no variable.
    Operation,
    /// `if`, which also takes a third input if that is a list.
    If,
    /// Takes an extra input if a value clearly follows, as `knight` does.
    OptionalInput,
    /// Takes an extra input if a position may follow. A literal list must have two items, so in `equalp pixel [0 0 0]`
    /// the list is not an input of `pixel`.
    OptionalPosition,
    /// Takes a list, or else two numbers.
    Place,
    /// PC Logo's `for`, which takes only two inputs if the first is a list.
    FewerAfterList,
    /// May also stand between its two inputs, as `%` does.
    Infix,
    /// PC Logo's `if`, whose branches need no brackets and are parted by `else`.
    BareIf,
    /// Takes one branch without brackets and no condition, as PC Logo's `iftrue` does.
    BareBranch,
    /// PC Logo's `then`.
    Then,
    /// PC Logo's `else`.
    Else,
    /// Takes its usual number of inputs, and may change variables.
    Other,
}
