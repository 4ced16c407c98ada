//! The browser's fonts, for the characters of a picture's labels that the built-in font lacks.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use turtle_logo::render::{Font, Fonts};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../src/worker/fonts.ts")]
extern "C" {
    #[wasm_bindgen(js_name = fontFor)]
    fn font_for(character: char) -> Option<Vec<u8>>;
}

pub fn browser_fonts() -> Fonts {
    let cache = Mutex::new(HashMap::new());
    Fonts::new(move |character| {
        let make = || font_for(character).map(|file| Font { file: file.into(), index: 0 });
        cache.lock().unwrap_or_else(PoisonError::into_inner).entry(character).or_insert_with(make).clone()
    })
}
