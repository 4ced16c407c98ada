//! The library as WebAssembly exports, which the playground's workers call.
//!
//! An `Err` is thrown as a string, which is a message for the user. Anything else that is thrown is a crash.

mod analysis;
mod fonts;
mod host;
mod machine;
mod picture;
mod protocol;
mod script;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::protocol::{DecodedFile, to_js};

/// Decodes a file. `encoding` is the user's correction of an earlier guess.
#[wasm_bindgen]
pub fn decode(bytes: &[u8], encoding: Option<String>, locale: &str, language: &str) -> Result<Ts<DecodedFile>, String> {
    let language = turtle_logo::Language::of_locale(language);
    let decoded =
        turtle_logo::decode(bytes, encoding.as_deref(), Some(locale)).map_err(|reason| reason.in_language(language))?;
    Ok(to_js(DecodedFile { text: decoded.text, guessed: decoded.guessed.map(String::from) }))
}

/// The font file in which labels are drawn.
#[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn font() -> Vec<u8> {
    dejavu::sans::regular().into()
}
