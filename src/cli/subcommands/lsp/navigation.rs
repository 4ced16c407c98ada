//! Definitions, references and renaming, in the script, the files that it loads, and those that load it.

use std::collections::BTreeMap;

use turtle_logo::ide::{Document, Reference};

use super::positions::Lines;
use super::protocol::{DocumentHighlightKind, ErrorCode, Location, PositionParams, ResponseError};
use super::query::Query;
use super::{protocol as lsp, uri};
use crate::words::{self, words};

/// The ranges of references, by file and offset. That sorts them, and drops those that several programs find.
#[derive(Default)]
struct Locations(BTreeMap<(String, usize), lsp::Range>);

impl Locations {
    fn add(&mut self, query: &Query, document: &Document, references: &[Reference]) {
        for (name, text) in document.files() {
            let lines = Lines::new(text, query.lines.unit);
            // A file that is loaded a second time is listed again, without its text.
            for found in references.iter().filter(|found| found.file == name && found.range.end <= text.len()) {
                self.0.insert((name.into(), found.range.start), lines.range(found.range.clone()));
            }
        }
    }

    fn sorted(self) -> Vec<Location> {
        self.0.into_iter().map(|((uri, _), range)| Location { uri, range }).collect()
    }
}

pub fn definitions(query: &Query, params: PositionParams) -> Vec<Location> {
    let mut locations = Locations::default();
    locations.add(query, query.document, &query.document.definitions_at(query.lines.offset(params.position)));
    locations.sorted()
}

pub fn references(query: &Query, params: lsp::ReferenceParams) -> Vec<Location> {
    let (offset, mut locations) = (query.lines.offset(params.position), Locations::default());
    let wants_definitions = params.context.is_none_or(|context| context.include_declaration);
    for document in [query.document].into_iter().chain(&query.scripts.loaders_of(query.uri)) {
        let mut found = document.references(query.uri, offset);
        found.retain(|reference| wants_definitions || !reference.is_definition);
        locations.add(query, document, &found);
    }
    locations.sorted()
}

pub fn highlights(query: &Query, params: PositionParams) -> Vec<lsp::DocumentHighlight> {
    let found = query.document.references(query.uri, query.lines.offset(params.position));
    let highlight = |reference: Reference| lsp::DocumentHighlight {
        kind: if reference.is_definition { DocumentHighlightKind::Write } else { DocumentHighlightKind::Read },
        range: query.lines.range(reference.range),
    };
    found.into_iter().filter(|reference| reference.file == query.uri).map(highlight).collect()
}

/// The references that a rename would change, in all programs that share a file.
fn to_rename(
    query: &Query,
    others: &[Document],
    offset: usize,
    name: Option<&str>,
) -> Result<Vec<Reference>, ResponseError> {
    let found = query.document.rename(others, query.uri, offset, name).map_err(|reason| {
        let files = [query.document].into_iter().chain(others).flat_map(Document::files);
        let reason = files.fold(reason.in_language(words::language()), |reason, (file, _)| {
            reason.replace(file, &uri::file_name(file))
        });
        ErrorCode::RequestFailed.because(reason)
    })?;
    for in_file in found.chunk_by(|a, b| a.file == b.file) {
        if let Some(encoding) = query.scripts.guessed_encoding(&in_file[0].file) {
            let name = uri::file_name(&in_file[0].file);
            return Err(ErrorCode::RequestFailed.because(words!("lsp-open-first", name, encoding)));
        }
    }
    Ok(found)
}

pub fn prepare_rename(query: &Query, params: PositionParams) -> Result<Option<lsp::Range>, ResponseError> {
    let offset = query.lines.offset(params.position);
    let found = to_rename(query, &query.scripts.around(query.document), offset, None)?;
    let here = found.into_iter().find(|reference| reference.file == query.uri && offset <= reference.range.end);
    Ok(here.map(|here| query.lines.range(here.range)))
}

pub fn rename(query: &Query, params: lsp::RenameParams) -> Result<lsp::WorkspaceEdit, ResponseError> {
    let (name, others) = (params.new_name.trim().trim_start_matches([':', '"']), query.scripts.around(query.document));
    let found = to_rename(query, &others, query.lines.offset(params.position), Some(name))?;
    let mut locations = Locations::default();
    [query.document].into_iter().chain(&others).for_each(|document| locations.add(query, document, &found));
    let mut changes = BTreeMap::<_, Vec<_>>::new();
    for Location { uri, range } in locations.sorted() {
        changes.entry(uri).or_default().push(lsp::TextEdit { range, new_text: name.into() });
    }
    Ok(lsp::WorkspaceEdit { changes })
}
