//! Reads and prints the names of either puzzle's methods.

/// Gives an enum `Method` the list of its variants, their names, `FromStr` and `Display`.
/// `$unknown` is the message for a name that is not in the list.
macro_rules! method_names {
    ($unknown:ident; $($variant:ident = $name:literal),+) => {
        impl Method {
            /// Every method.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name that [`str::parse`] reads, in any case.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl std::str::FromStr for Method {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self, Error> {
                Self::ALL.iter().copied().find(|method| method.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
                    Error::invalid(PuzzleMessage::$unknown { name: name.into(), methods: [$($name),+].join(", ") })
                })
            }
        }

        impl std::fmt::Display for Method {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

pub(super) use method_names;
