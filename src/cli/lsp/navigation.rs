//! Definitions, references and renaming, in the script, the files that it loads, and those that load it.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use turtle_logo::ide::{Document, Reference};

use super::answers::{Answer, Question};
use super::positions::Lines;
use super::transport::{REQUEST_FAILED, Refusal};
use super::{field, uri};
use crate::words::words;

/// The protocol's range of each reference, by file and in order. Several programs may find the same one.
#[derive(Default)]
struct Places(BTreeMap<(String, usize), Value>);

impl Places {
    fn add(&mut self, question: &Question, document: &Document, references: &[Reference]) {
        // A file that is loaded a second time is listed again, without its text.
        for (name, text) in document.files() {
            let lines = Lines::new(text, question.lines.encoding);
            let inside =
                references.iter().filter(|reference| reference.file == name && reference.range.end <= text.len());
            self.0.extend(
                inside.map(|reference| ((name.into(), reference.range.start), lines.range(reference.range.clone()))),
            );
        }
    }

    fn locations(self) -> Value {
        self.0.into_iter().map(|((uri, _), range)| json!({ "uri": uri, "range": range })).collect()
    }
}

pub fn definitions(question: &Question) -> Answer {
    let mut places = Places::default();
    places.add(question, question.document, &question.document.definitions_at(question.offset()?));
    Ok(places.locations())
}

pub fn references(question: &Question) -> Answer {
    let (offset, mut places) = (question.offset()?, Places::default());
    for document in [question.document].into_iter().chain(&question.scripts.loaders_of(question.uri)) {
        let mut found = document.references(question.uri, offset);
        found.retain(|reference| !reference.is_definition || question.params["context"]["includeDeclaration"] != false);
        places.add(question, document, &found);
    }
    Ok(places.locations())
}

pub fn highlights(question: &Question) -> Answer {
    let own = question
        .document
        .references(question.uri, question.offset()?)
        .into_iter()
        .filter(|reference| reference.file == question.uri);
    Ok(own.map(|reference| json!({ "kind": if reference.is_definition { 3 } else { 2 }, "range": question.lines.range(reference.range) })).collect())
}

/// The places to rename, in all programs that share a file.
fn renaming(question: &Question, others: &[Document], name: Option<&str>) -> Result<Vec<Reference>, Refusal> {
    let found = question.document.rename_for(others, question.uri, question.offset()?, name).map_err(|reason| {
        let files = [question.document].into_iter().chain(others).flat_map(Document::files);
        (REQUEST_FAILED, files.fold(reason, |reason, (file, _)| reason.replace(file, &uri::file_name(file))))
    })?;
    for places in found.chunk_by(|a, b| a.file == b.file) {
        if let Some(encoding) = question.scripts.guessed_encoding(&places[0].file) {
            return Err((REQUEST_FAILED, words!("lsp-open-first", name = uri::file_name(&places[0].file), encoding)));
        }
    }
    Ok(found)
}

pub fn prepare_rename(question: &Question) -> Answer {
    let (offset, found) = (question.offset()?, renaming(question, &question.scripts.around(question.document), None)?);
    let here = found.into_iter().find(|reference| reference.file == question.uri && offset <= reference.range.end);
    Ok(here.map_or(Value::Null, |here| question.lines.range(here.range)))
}

pub fn rename(question: &Question) -> Answer {
    let (typed, others) = (field::<String>(question.params, "/newName")?, question.scripts.around(question.document));
    let (name, mut places) = (typed.trim().trim_start_matches([':', '"']), Places::default());
    let found = renaming(question, &others, Some(name))?;
    [question.document].into_iter().chain(&others).for_each(|document| places.add(question, document, &found));
    let mut changes = BTreeMap::<String, Vec<Value>>::new();
    for ((uri, _), range) in places.0 {
        changes.entry(uri).or_default().push(json!({ "range": range, "newText": name }));
    }
    Ok(json!({ "changes": changes.into_iter().map(|(uri, edits)| (uri, edits.into())).collect::<Map<_, _>>() }))
}
