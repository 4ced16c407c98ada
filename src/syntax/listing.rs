//! Opcode listings: arrays pasted from C, Java or Python, and columns from a spreadsheet.
//!
//! A listing is rewritten with blanks in place of its punctuation, byte for byte, so that the
//! ordinary parser reads it and errors still point into the original.

use std::ops::Range;

use logos::Logos;

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[\s\u{200B}\u{2060}\u{FEFF}\u{1A}--\n]+")]
enum Piece {
    #[regex(r"-?[0-9]+(\.[0-9]+)?")]
    Number,
    #[regex(r"[\[{(]")]
    Open,
    #[regex(r"[\]})];?")]
    Close,
    #[regex(r#"[,，"'“”‘’]"#)]
    Separator,
    #[token("\n")]
    LineEnd,
    #[regex(r"(;|#|//)[^\n]*", allow_greedy = true)]
    LineComment,
    #[regex(r"/\*([^*]|\*+[^*/])*\*+/")]
    BlockComment,
    /// `int commands[][2] =`, or `new int[][]`.
    #[regex(r"[A-Za-z_][A-Za-z0-9_ \t:<>,*&]*(\[[ A-Za-z0-9_,]*\][A-Za-z0-9_ \t]*)*=")]
    #[regex(r"new[ \t]+[A-Za-z]+[ \t]*(\[[ ,]*\])+")]
    Declaration,
    /// C++'s `int commands[]{` or `std::vector<int> commands{`.
    #[regex(r"[A-Za-z_][A-Za-z0-9_ \t:]*(<[A-Za-z0-9_ \t:<>,]*>[ \t]*[A-Za-z_][A-Za-z0-9_]*|(\[[0-9]*\])+)[ \t]*\{")]
    DeclaredOpen,
    /// `Arrays.asList(`, `np.array(` or `vec![`.
    #[regex(r"[A-Za-z]+(\.[A-Za-z]+\(|!\[)")]
    Constructor,
    #[regex("None|null|NULL")]
    Padding,
}

pub struct Listing {
    /// The text with only its opcodes and line comments left.
    pub text: String,
    /// Whether it stops short, at something that no listing holds.
    pub is_partial: bool,
    /// The first `9` opcode, and whether anything but punctuation and comments follows it.
    pub halt: Option<(Range<usize>, bool)>,
    /// The first `5` whose pair of brackets closes without a distance.
    pub lone_five: Option<Range<usize>>,
    pub is_balanced: bool,
}

/// Reads as much of `text` as is a listing. In the REPL `[…]` is a list, not part of one.
pub fn read_listing(text: &str, square_brackets: bool) -> Listing {
    let mut cleaned = String::new();
    let mut halt: Option<(Range<usize>, bool)> = None;
    let (mut depth, mut is_balanced, mut is_partial) = (0_usize, true, false);
    let (mut is_declared, mut may_be_padded, mut started) = (false, false, false);
    // The 5 that awaits its distance.
    let (mut five, mut lone_five) = (None, None);
    let mut pieces = Piece::lexer(text).spanned().peekable();
    while let Some((piece, range)) = pieces.next() {
        let written = &text[range.clone()];
        let piece = piece.ok().filter(|piece| match piece {
            Piece::Declaration => {
                !started
                    && (!written.contains(':') || written.contains("::") || written.contains(": "))
                    && pieces.peek().is_some_and(|(next, _)| !matches!(next, Ok(Piece::Number) | Err(())))
            }
            Piece::DeclaredOpen => !started,
            Piece::Constructor => is_declared,
            Piece::Padding => depth > 0 && may_be_padded,
            Piece::Open => square_brackets || written == "{",
            // `3-1` and `9x` are not numbers of a listing.
            Piece::Number => !text[range.end..].starts_with(|c: char| c.is_alphanumeric() || c == '-' || c == '.'),
            _ => true,
        });
        let mut keep = matches!(piece, Some(Piece::LineEnd | Piece::LineComment));
        match piece {
            None => is_partial = true,
            Some(Piece::Declaration) => is_declared = true,
            Some(Piece::Open | Piece::DeclaredOpen | Piece::Constructor) => depth += 1,
            Some(Piece::Close) => {
                lone_five = lone_five.or(five.clone().filter(|_| depth > 1));
                is_balanced &= depth > 0;
                depth = depth.saturating_sub(1);
            }
            Some(Piece::Number) if written == "0" && may_be_padded => may_be_padded = false,
            Some(Piece::Number) => {
                (started, keep) = (true, true);
                if let Some((_, followed)) = &mut halt {
                    *followed = true;
                    break;
                }
                let is_opcode = five.is_none();
                five = (is_opcode && written == "5").then(|| range.clone());
                may_be_padded = is_opcode && five.is_none();
                if is_opcode && written == "9" {
                    halt = Some((range.clone(), false));
                }
            }
            Some(_) => {}
        }
        if matches!(piece, Some(Piece::LineEnd | Piece::Close)) {
            may_be_padded = false;
        }
        if is_partial {
            // In `9 * 9` the 9 is no opcode.
            if halt.as_ref().is_some_and(|(nine, _)| {
                text[nine.end..].trim_start_matches(' ').starts_with(['+', '-', '*', '/', '=', '<', '>'])
            }) {
                halt = None;
            }
            halt = halt.map(|(range, _)| (range, true));
            break;
        }
        if keep {
            cleaned.extend(std::iter::repeat_n(' ', range.start - cleaned.len()));
            cleaned.push_str(&if written.starts_with('#') {
                written.replacen('#', ";", 1)
            } else {
                written.to_owned()
            });
        }
    }
    is_partial |= !started;
    Listing { text: cleaned, is_partial, halt, lone_five, is_balanced: is_balanced && depth == 0 }
}
