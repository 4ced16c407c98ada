//! What the terminal on standard output can show.

use std::env;
use std::io::{self, IsTerminal};

use terminal_size::{Height, Width, terminal_size};
use turtle_logo::render::Style;

/// The style that suits standard output.
pub fn style() -> Style {
    if !io::stdout().is_terminal() || is_dumb() {
        Style::Plain
    } else if !allows_color() {
        Style::Boxed
    } else {
        Style::Colored
    }
}

fn is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// Whether the user's settings allow colour on a terminal.
pub fn allows_color() -> bool {
    !is_dumb() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// The window's columns and rows, or the classic 80×24 if there is none.
pub fn window() -> (usize, usize) {
    terminal_size().map_or((80, 24), |(Width(columns), Height(rows))| (columns.into(), rows.into()))
}
