//! Pads and wraps text by the columns that it takes in a terminal, where a Chinese character takes two.

use unicode_width::UnicodeWidthStr;

/// Marks that may not start a line.
const CLOSERS: &str = "，。、；：？！）”";
/// Marks that may not end a line.
const OPENERS: &str = "（“";

/// The blanks that bring the text to that width.
pub fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

pub fn left_aligned(text: &str, width: usize) -> String {
    text.to_owned() + &padding(text, width)
}

pub fn right_aligned(text: &str, width: usize) -> String {
    padding(text, width) + text
}

/// Breaks the text at blanks and beside Chinese characters, into lines that fit if they can.
pub fn wrapped(text: &str, width: usize) -> Vec<&str> {
    let may_break = |before: char, after: char| {
        let is_gap = before == ' ' || !before.is_ascii() || !after.is_ascii();
        is_gap && after != ' ' && !CLOSERS.contains(after) && !OPENERS.contains(before)
    };
    let pairs = text.chars().zip(text.char_indices().skip(1));
    let breaks = pairs.filter(|&(before, (_, after))| may_break(before, after)).map(|(_, (index, _))| index);
    let (mut lines, mut start, mut end) = (Vec::new(), 0, 0);
    for next in breaks.chain([text.len()]) {
        if end > start && text[start..next].trim_end().width() > width {
            lines.push(text[start..end].trim_end());
            start = end;
        }
        end = next;
    }
    lines.push(&text[start..]);
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn lines_break_between_characters_but_not_inside_a_flag_or_before_a_comma() {
        assert_eq!(super::wrapped("一二三四，用 --max-steps 放宽", 8), ["一二三", "四，用", "--max-steps", "放宽"]);
    }
}
