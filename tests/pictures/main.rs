//! Pictures and animation, through the real binary.

#![cfg(feature = "cli")]

mod agreement;
mod animation;
mod files;
mod gallery;
mod image;
mod studio;
#[cfg(unix)]
mod terminal;
