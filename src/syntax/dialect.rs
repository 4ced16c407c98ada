//! The two dialects, and how the name or the first line of a file selects one.

/// The two flavours of the language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// Starts on the floor, has opcodes, and refuses a script with mistakes before it runs.
    #[default]
    Turtle,
    /// Starts on the canvas, and follows UCBLogo.
    Logo,
}

impl Dialect {
    /// The comment that opens a saved workspace of this dialect. Further down a workspace, it marks the procedures that
    /// follow as being in this dialect.
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Turtle => "; A workspace in the turtle dialect.",
            Self::Logo => "; A workspace in the logo dialect.",
        }
    }

    pub(crate) fn other(self) -> Self {
        if self == Self::Turtle { Self::Logo } else { Self::Turtle }
    }

    /// The dialect that the first line of a saved workspace names, whatever the file is called.
    pub fn of_workspace(text: &str) -> Option<Self> {
        [Self::Turtle, Self::Logo].into_iter().find(|dialect| text.starts_with(dialect.heading()))
    }

    /// The dialect of a file: `Logo` if its name ends in `.lg`, `.logo` or `.lgo` in any letter case, else `Turtle`.
    pub fn of_file(name: impl AsRef<std::path::Path>) -> Self {
        Self::of_extension(name).unwrap_or_default()
    }

    /// The dialect that a file's extension names, if that is `.lg`, `.logo`, `.lgo` or `.turtle`.
    pub fn of_extension(name: impl AsRef<std::path::Path>) -> Option<Self> {
        match name.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "lg" | "logo" | "lgo" => Some(Self::Logo),
            "turtle" => Some(Self::Turtle),
            _ => None,
        }
    }
}
