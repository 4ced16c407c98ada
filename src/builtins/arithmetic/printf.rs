//! The C formats that `form` takes in place of a width: `%f` and `%e`, with flags, width and precision.

/// Neither a width nor a precision may pass this.
const WIDEST: usize = 1000;

/// `format` with its one conversion filled in, or `None` if it has no such conversion.
pub fn printf(format: &str, number: f64) -> Option<String> {
    let (before, conversion) = format.split_once('%')?;
    let (specification, rest) = conversion.split_at(conversion.find(|c: char| c.is_ascii_alphabetic())?);
    let sizes = specification.trim_start_matches(['-', '+', ' ', '0']);
    let flags = &specification[..specification.len() - sizes.len()];
    let (width, precision) = sizes.split_once('.').unwrap_or((sizes, "6"));
    let size = |digits: &str| format!("0{digits}").parse().ok().filter(|&size: &usize| size <= WIDEST);
    let (width, precision) = (size(width)?, size(precision)?);

    let (letter, after) = rest.trim_start_matches('l').split_at_checked(1)?;
    let digits = match letter {
        "f" => format!("{:.precision$}", number.abs()),
        "e" => {
            let scientific = format!("{:.precision$e}", number.abs());
            let (mantissa, exponent) = scientific.split_once('e')?;
            format!("{mantissa}e{:+03}", exponent.parse::<i32>().ok()?)
        }
        _ => return None,
    };
    let sign = if number < 0.0 { "-" } else { ["+", " "].into_iter().find(|&sign| flags.contains(sign)).unwrap_or("") };
    let text = if flags.contains('-') {
        format!("{:<width$}", sign.to_owned() + &digits)
    } else if flags.contains('0') {
        format!("{sign}{digits:0>0$}", width.saturating_sub(sign.len()))
    } else {
        format!("{:>width$}", sign.to_owned() + &digits)
    };
    Some(format!("{before}{text}{}", after.replace("%%", "%")))
}
