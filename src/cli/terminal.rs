//! What the terminal on standard output can show.

use std::env;
use std::io::{self, IsTerminal};

use terminal_size::{Height, Width, terminal_size};
use turtle_logo::render::Style;

/// The style that suits standard output.
pub fn style() -> Style {
    if !io::stdout().is_terminal() || env::var_os("TERM").is_some_and(|term| term == "dumb") {
        Style::Plain
    } else if env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        Style::Boxed
    } else {
        Style::Colored
    }
}

/// The window's columns and rows, or the classic 80×24 if there is none.
pub fn window() -> (usize, usize) {
    terminal_size().map_or((80, 24), |(Width(columns), Height(rows))| {
        (columns.into(), rows.into())
    })
}
