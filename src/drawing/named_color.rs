//! A colour, with the name that a script chose it by.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Color;

/// The name in lower case, and the hexadecimal digits, of each colour of CSS.
fn css_colors() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("css_colors.txt").split_whitespace().filter_map(|entry| entry.split_once('#'))
}

/// The same as a map, since a script may choose a colour by its name for every stroke.
static BY_NAME: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| css_colors().collect());

#[derive(Clone, Debug, PartialEq)]
pub struct NamedColor {
    pub color: Color,
    /// Its number or word, so that `pencolor` gives back what `setpencolor` was given.
    pub name: Option<Box<str>>,
}

impl NamedColor {
    pub fn numbered(number: usize, color: Color) -> Self {
        Self { color, name: Some(number.to_string().into()) }
    }

    /// A CSS colour name, `#rgb` or `#rrggbb`.
    pub fn named(name: &str) -> Option<Self> {
        let plain = name.replace([' ', '_'], "").to_ascii_lowercase();
        let color = match name.strip_prefix('#') {
            Some(digits) => hexadecimal(digits)?,
            // Logo's colour 10 goes by this name in books.
            None if plain == "forest" => Color::NUMBERED[10],
            None => hexadecimal(BY_NAME.get(&*plain)?)?,
        };
        Some(Self { color, name: Some(name.into()) })
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        css_colors().map(|(name, _)| name)
    }
}

fn hexadecimal(digits: &str) -> Option<Color> {
    let digits: Vec<_> = digits.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<_>>()?;
    match digits[..] {
        [red, green, blue] => Some(Color::rgb(17 * red, 17 * green, 17 * blue)),
        [_, _, _, _, _, _] => Some(Color::from_channels([0, 2, 4].map(|at| 16 * digits[at] + digits[at + 1]))),
        _ => None,
    }
}
