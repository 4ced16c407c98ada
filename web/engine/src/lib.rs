//! The library as WebAssembly exports, which the playground's workers call.
//!
//! An `Err` is thrown as a string, which is a message for the user. Anything else that is thrown is a crash.

mod analysis;
mod classroom;
mod classroom_protocol;
mod fonts;
mod host;
mod inspection;
mod machine;
mod pasted;
mod picture;
mod protocol;
mod query;
mod script;

use std::rc::Rc;

use tsify::Ts;
use turtle_logo::ScriptChange;
use wasm_bindgen::prelude::*;

use crate::host::PageHost;
use crate::protocol::{DecodedFile, Recording, Setup, to_js};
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

/// A recording of the text `old`, for the script as it is now. One that cannot be read stays as it is.
#[wasm_bindgen]
pub fn adapt(setup: Ts<Setup>, old: &str, recording: Ts<Recording>, keeps_stops: bool) -> Ts<Recording> {
    let Ok(Recording(recorded)) = recording.to_rust() else { return recording };
    let script = Rc::new(PageScript::new(setup));
    let Setup { name, text: new, .. } = &script.setup;
    let change = ScriptChange { name, old, new, new_session: &|| PageHost::session(&script) };
    let moved = change.move_entries(&recorded);
    to_js(Recording(if keeps_stops { moved } else { change.remove_stops(&moved) }))
}

/// The font file in which labels are drawn.
#[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn font() -> Vec<u8> {
    dejavu::sans::regular().into()
}
