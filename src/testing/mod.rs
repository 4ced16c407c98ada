//! Scripts and drawings as tests. All but [`Floor::assert_picture`](crate::Floor::assert_picture) needs the feature `raster`.
//!
//! [`test_folder`] does what `turtle test` does. [`find_scripts`] and [`test_script`] are its two halves, for a
//! harness that makes each script a test of its own. They record instead of comparing if the environment variable
//! `TURTLE_UPDATE` is `1`, and so does [`Drawing::assert_snapshot`](crate::Drawing::assert_snapshot).

#[cfg(feature = "raster")]
mod assertions;
mod floor;
#[cfg(feature = "raster")]
mod folder;
#[cfg(feature = "raster")]
mod script;
#[cfg(feature = "raster")]
mod snapshot;

#[cfg(feature = "raster")]
pub use crate::compare::difference;
#[cfg(feature = "raster")]
pub use folder::{FoundScripts, find_scripts, test_folder, test_script};
#[cfg(feature = "raster")]
pub use script::{ScriptTest, Success, TestFailure};

#[cfg(feature = "raster")]
fn is_updating() -> bool {
    std::env::var_os("TURTLE_UPDATE").is_some_and(|value| !value.is_empty() && value != "0")
}
