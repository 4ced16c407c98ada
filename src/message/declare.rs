//! The macro that declares the messages of one area of the library.

/// Declares an enum with one `"code" => Variant { argument: Type }` for each message, and its conversion into a
/// [`Message`](super::Message). The compiler then checks the arguments at each use, and a test checks them against
/// the catalogue.
macro_rules! messages {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident {
            $($code:literal => $variant:ident $({ $($field:ident: $type:ty),+ $(,)? })?,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum $name {
            $($variant $({ $($field: $type),+ })?,)*
        }

        #[cfg(test)]
        impl $name {
            /// Each message's code, and its arguments' names.
            pub(super) const DECLARED: &[(&str, &[&str])] = &[$(($code, &[$($(stringify!($field)),+)?])),*];
        }

        impl From<$name> for super::Message {
            #[cold]
            fn from(message: $name) -> Self {
                let (code, arguments) = match message {
                    $($name::$variant $({ $($field),+ })? => {
                        ($code, vec![$($((stringify!($field), super::declare::Argument::into_message($field))),+)?])
                    })*
                };
                Self::new(&super::LIBRARY, code, arguments)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                super::Message::from(self.clone()).fmt(f)
            }
        }
    };
}

pub(super) use messages;

/// A type that an argument may have.
pub(super) trait Argument {
    fn into_message(self) -> super::Message;
}

impl Argument for super::Message {
    fn into_message(self) -> Self {
        self
    }
}

macro_rules! displayed_arguments {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            fn into_message(self) -> super::Message {
                self.to_string().into()
            }
        }
    )*};
}

displayed_arguments!(String, &str, i64, u32, u64, u128, usize);
