//! Numbers as words: reading them, and writing them with 15 significant digits.

/// The number that `text` spells: digits with an optional minus sign, point and exponent.
pub fn parse_number(text: &str) -> Option<f64> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    // Rust would also take `+1`, `inf` and `nan`.
    if !digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Writes as C's `%.15g` does, but never `-0`.
pub fn write_number(out: &mut String, number: f64) {
    let whole = number as i64;
    if whole as f64 == number && number.abs() < 1e15 {
        out.push_str(itoa::Buffer::new().format(whole));
        return;
    }
    let trimmed = |text: &'_ str| -> usize {
        if !text.contains('.') {
            return text.len();
        }
        text.trim_end_matches('0').trim_end_matches('.').len()
    };
    let scientific = format!("{number:.14e}");
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let exponent: i32 = exponent.parse().unwrap_or(0);
    if (-4..15).contains(&exponent) {
        let fixed = format!("{number:.*}", (14 - exponent) as usize);
        out.push_str(&fixed[..trimmed(&fixed)]);
    } else {
        out.push_str(&format!("{}e{exponent:+03}", &mantissa[..trimmed(mantissa)]));
    }
}

pub fn number_text(number: f64) -> String {
    let mut text = String::new();
    write_number(&mut text, number);
    text
}
