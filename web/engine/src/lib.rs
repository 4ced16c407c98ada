//! The library, as the playground's workers call it.
//!
//! Answers are JSON, in the shapes that `src/protocol.ts` names. Places in a script count UTF-16 units.

mod advice;
mod fonts;
mod host;
mod machine;
mod offsets;
mod picking;
mod picture;
mod setup;

use serde_json::json;
use wasm_bindgen::prelude::*;

/// The text of a file, and the encoding if that had to be guessed. `encoding` is the user's correction of a guess.
#[wasm_bindgen]
pub fn decode(bytes: &[u8], encoding: Option<String>, locale: &str, language: &str) -> Result<String, String> {
    let language = turtle_logo::Language::of_locale(language);
    let decoded = turtle_logo::decode_in_locale(bytes, encoding.as_deref(), Some(locale))
        .map_err(|reason| language.translate(&reason))?;
    Ok(json!({ "text": decoded.text, "guessed": decoded.guessed }).to_string())
}

/// One of the library's English sentences in another language.
#[wasm_bindgen]
pub fn translate(english: &str, language: &str) -> String {
    turtle_logo::Language::of_locale(language).translate(english)
}

/// The font of labels.
#[wasm_bindgen]
pub fn font() -> Vec<u8> {
    dejavu::sans::regular().into()
}
