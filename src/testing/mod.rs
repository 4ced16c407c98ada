//! Scripts and drawings as tests.
//!
//! [`test_folder`] does what `turtle test` does. [`find_scripts`] and [`test_script`] are its two halves, for a
//! harness that makes each script a test of its own. They record instead of comparing if the environment variable
//! `TURTLE_UPDATE` is `1`, and so does [`Drawing::assert_snapshot`](crate::Drawing::assert_snapshot).

mod assertions;
mod folder;
mod script;
mod snapshot;

pub use assertions::difference;
pub use folder::{FoundScripts, find_scripts, test_folder, test_script};
pub use script::{Failure, ScriptTest, Success};

fn is_updating() -> bool {
    std::env::var_os("TURTLE_UPDATE").is_some_and(|value| !value.is_empty() && value != "0")
}
