//! The library as WebAssembly exports, which the playground's workers call.
//!
//! An `Err` is thrown as a string, which is a message for the user. Anything else that is thrown is a crash.

mod analysis;
mod fonts;
mod host;
mod inspection;
mod machine;
mod picture;
mod protocol;
mod query;
mod script;

use std::rc::Rc;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::host::PageHost;
use crate::protocol::{DecodedFile, Recording, Setup, from_js, to_js};
use crate::script::PageScript;

/// Decodes a file. `encoding` is the user's correction of an earlier guess.
#[wasm_bindgen]
pub fn decode(bytes: &[u8], encoding: Option<String>, locale: &str, language: &str) -> Result<Ts<DecodedFile>, String> {
    let language = turtle_logo::Language::of_locale(language);
    let decoded =
        turtle_logo::decode(bytes, encoding.as_deref(), Some(locale)).map_err(|reason| reason.in_language(language))?;
    Ok(to_js(DecodedFile { text: decoded.text, guessed: decoded.guessed.map(String::from) }))
}

/// Whether an entry of the prompt needs more lines before it can run.
#[wasm_bindgen(js_name = isUnfinished)]
pub fn is_unfinished(setup: Ts<Setup>, entry: &str) -> bool {
    !turtle_logo::Entry::default().add_line(entry, &mut PageScript::new(setup).session())
}

/// A recording for a script that has been edited since.
#[wasm_bindgen]
pub fn adapt(setup: Ts<Setup>, recording: Ts<Recording>) -> Ts<Recording> {
    let script = Rc::new(PageScript::new(setup));
    let (Setup { name, text, .. }, Recording(old)) = (&script.setup, from_js(recording));
    to_js(Recording(PageHost::session(&script).timeline().adapt(name, text, &old)))
}

/// The font file in which labels are drawn.
#[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn font() -> Vec<u8> {
    dejavu::sans::regular().into()
}
