//! What the editor and the reference ask.

use serde_json::{Value, json};
use turtle_logo::ide::{Document, Hover};
use turtle_logo::{Builtin, Language, Session};
use wasm_bindgen::prelude::*;

use crate::setup::Setup;

#[wasm_bindgen]
pub struct Advisor {
    setup: Setup,
    document: Document,
}

#[wasm_bindgen]
impl Advisor {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &str) -> Self {
        let setup = Setup::parse(setup);
        let load =
            &mut |name: &str| setup.files().find(|file| file.0 == name).map(|(name, text)| (name.clone(), text.into()));
        Self { document: Document::with_files(&setup.session(), setup.name(), setup.text(), load), setup }
    }

    pub fn review(&self) -> String {
        let (document, offsets) = (&self.document, &self.setup.offsets);
        let highlights =
            document.highlights().into_iter().map(|(range, kind)| json!([offsets.units(range), format!("{kind:?}")]));
        let folds =
            document.folds().into_iter().filter(|fold| !fold.is_comment).map(|fold| json!(offsets.units(fold.range)));
        let problems = document.diagnostics().iter().map(|diagnostic| self.setup.problem(diagnostic));
        json!({ "highlights": highlights.collect::<Value>(), "blocks": folds.collect::<Value>(), "problems": problems.collect::<Value>() }).to_string()
    }

    pub fn complete(&self, at: usize) -> String {
        let found = self.document.completions(self.setup.offsets.byte(at));
        let items = found.items.iter().map(|item| json!({ "name": item.name, "kind": format!("{:?}", item.kind), "inputs": item.inputs, "summary": item.summary }));
        json!({ "range": self.setup.offsets.units(found.range.clone()), "items": items.collect::<Value>() }).to_string()
    }

    pub fn hover(&self, at: usize) -> String {
        let with_range =
            |hover: Hover| json!({ "range": self.setup.offsets.units(hover.range.clone()), "help": help(hover) });
        json!(self.document.hover(self.setup.offsets.byte(at)).map(with_range)).to_string()
    }

    /// The names of the files that the script loads, directly or through each other.
    pub fn loaded(&self) -> Vec<String> {
        self.document.files().skip(1).map(|(name, _)| name.into()).collect()
    }

    pub fn format(&self) -> Result<String, String> {
        self.document.formatted()
    }
}

fn help(hover: Hover) -> Value {
    let (example, printed) = hover.example.unwrap_or_default();
    json!({ "usage": hover.usage, "summary": hover.summary, "example": example, "printed": printed })
}

/// Every built-in, with the text that a search looks through.
#[wasm_bindgen]
pub fn reference(language: &str) -> String {
    let (language, mut session) = (Language::of_locale(language), Session::new());
    session.set_language(language);
    let entry = |builtin: Builtin| {
        let names: Vec<_> = builtin.names_in(language).collect();
        let hover = Document::new(&session, "", names[0]).hover(0)?;
        Some(json!({ "names": names, "help": help(hover) }))
    };
    Builtin::all().filter_map(entry).collect::<Value>().to_string()
}
