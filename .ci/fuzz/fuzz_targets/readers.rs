//! Any bytes are read as a board or refused, and so are those that look like a pasted listing.

#![no_main]

use turtle_logo::puzzles::parse_board;
use turtle_logo::{Dialect, decode};
use turtle_logo_fuzz::with_session;

const PIECES: [&str; 24] = [
    "1", "2", "3", "5", "6", "9", "12", ",", " ", "\n", "{", "}", "[", "]", "int a", "=", ";", "//", "/*", "*/", "，",
    "５", "-", "\r\n",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match bytes {
        [0, listing @ ..] => {
            let text: String = listing.iter().map(|&byte| PIECES[usize::from(byte) % PIECES.len()]).collect();
            with_session(Dialect::Turtle, |session| drop(session.run(&text)));
        }
        _ => {
            if let Ok(Ok((size, holes))) = decode(bytes, None, None).map(|decoded| parse_board(&decoded.text)) {
                assert!(holes.iter().all(|hole| hole.row < size.rows() && hole.column < size.columns()));
            }
        }
    }
});
