//! Answers the requests that concern one script, from diagnostics to formatting, by converting what the library's
//! `Document` gives to the protocol's types.

use std::ops::Range;

use turtle_logo::Diagnostic;
use turtle_logo::ide::{self, CompletionKind, Highlight, InlayKind};

use super::protocol::{MARKDOWN, MarkupContent, OneOf, PLAIN_TEXT, PositionParams, QUICK_FIX};
use super::query::Query;
use super::{protocol as lsp, transport, uri};
use crate::report::flag_hints;
use crate::words::{self, words};

/// Each diagnostic that is about the script itself and not about a file that it loads, with its place.
fn own_diagnostics<'a>(query: &'a Query) -> impl Iterator<Item = (&'a Diagnostic, Range<usize>)> {
    let own = query.document.diagnostics().iter().filter(|found| found.file().is_none_or(|file| file == query.uri));
    own.map(|diagnostic| (diagnostic, diagnostic.span().map_or(0..0, |span| span.range())))
}

fn converted(query: &Query, diagnostic: &Diagnostic, range: Range<usize>) -> lsp::Diagnostic {
    let mut lines = flag_hints::hints(diagnostic);
    lines.insert(0, diagnostic.message().in_language(words::language()));
    lsp::Diagnostic {
        range: query.lines.range(range),
        severity: if diagnostic.is_error() { lsp::DiagnosticSeverity::Error } else { lsp::DiagnosticSeverity::Warning },
        code: diagnostic.code().into(),
        source: "turtle",
        message: lines.join("\n"),
    }
}

pub fn diagnostics(query: &Query) -> Vec<lsp::Diagnostic> {
    own_diagnostics(query).map(|(diagnostic, range)| converted(query, diagnostic, range)).collect()
}

fn has(list: &[String], item: &str) -> bool {
    list.iter().any(|listed| listed == item)
}

pub fn quick_fixes(query: &Query, params: lsp::CodeActionParams) -> Vec<lsp::CodeAction> {
    let (asked, support) = (query.lines.offsets(params.range), &query.client.code_action);
    // Kinds form a hierarchy, with the empty one at its top.
    let only = params.context.and_then(|context| context.only);
    if only.is_some_and(|kinds| !has(&kinds, "") && !has(&kinds, QUICK_FIX))
        || support.code_action_literal_support.is_none()
    {
        return Vec::new();
    }
    let near = own_diagnostics(query).filter(|(_, range)| range.start <= asked.end && asked.start <= range.end);
    let action = |(diagnostic, range): (&Diagnostic, _)| {
        let fix = diagnostic.fix()?;
        let (old, new) = (query.lines.text.get(fix.span.range())?, &fix.replacement);
        let changes = [(query.uri.into(), vec![query.lines.edit(fix.span.range(), new)])].into();
        Some(lsp::CodeAction {
            title: if new.is_empty() { words!("lsp-remove", old) } else { words!("lsp-replace", old, new) },
            kind: QUICK_FIX,
            diagnostics: [converted(query, diagnostic, range)],
            edit: lsp::WorkspaceEdit { changes },
            is_preferred: support.is_preferred_support.then_some(true),
        })
    };
    near.filter_map(action).collect()
}

pub fn completions(query: &Query, params: PositionParams) -> lsp::CompletionList {
    let ide::Completions { range, items, .. } = query.document.completions(query.lines.offset(params.position));
    let reads_markdown = has(&query.client.completion.completion_item.documentation_format, MARKDOWN);
    let item = |(index, item): (usize, ide::Completion)| lsp::CompletionItem {
        kind: match item.kind {
            CompletionKind::Local | CompletionKind::Variable => lsp::CompletionItemKind::Variable,
            CompletionKind::Color => lsp::CompletionItemKind::Color,
            _ => lsp::CompletionItemKind::Function,
        },
        documentation: match item.kind == CompletionKind::Builtin && reads_markdown {
            true => OneOf::Right(MarkupContent { kind: MARKDOWN, value: item.summary }),
            false => OneOf::Left(item.summary),
        },
        sort_text: format!("{index:05}"),
        text_edit: query.lines.edit(range.clone(), &item.name),
        label: item.name,
        detail: item.inputs,
    };
    // The list holds only what starts with the letters so far, so the editor must ask again if one is deleted.
    lsp::CompletionList { is_incomplete: !range.is_empty(), items: items.into_iter().enumerate().map(item).collect() }
}

pub fn signature(query: &Query, params: PositionParams) -> Option<lsp::SignatureHelp> {
    let signature = query.document.signature(query.lines.offset(params.position))?;
    let takes_offsets = query.client.signature_help.signature_information.parameter_information.label_offset_support;
    let (mut label, mut parameters) = (signature.name, Vec::new());
    for input in signature.inputs {
        // These offsets count UTF-16 units, whichever encoding was agreed for positions.
        let start = label.encode_utf16().count() + 1;
        label = label + " " + &input;
        let part = if takes_offsets { OneOf::Right([start, label.encode_utf16().count()]) } else { OneOf::Left(input) };
        parameters.push(lsp::ParameterInformation { label: part });
    }
    let signatures = [lsp::SignatureInformation { label, documentation: signature.summary, parameters }];
    Some(lsp::SignatureHelp { signatures, active_signature: 0, active_parameter: signature.active })
}

pub fn hover(query: &Query, params: PositionParams) -> Option<lsp::Hover> {
    let hover = query.document.hover(query.lines.offset(params.position))?;
    // Only a built-in has an example, and only its summary is Markdown. A user's comment is plain text.
    let is_markdown = hover.example.is_some();
    let example = (hover.example.filter(|(script, _)| !script.is_empty()))
        .map(|(script, printed)| printed.lines().fold(script.to_owned(), |text, line| format!("{text}\n; {line}")));
    let (kind, parts) = if has(&query.client.hover.content_format, MARKDOWN) {
        let summary = if is_markdown { hover.summary } else { escaped(&hover.summary) };
        (MARKDOWN, [Some(fenced(&hover.usage)), Some(summary), example.as_deref().map(fenced)])
    } else {
        (PLAIN_TEXT, [Some(hover.usage), Some(hover.summary), example])
    };
    let value = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n");
    Some(lsp::Hover { range: query.lines.range(hover.range), contents: MarkupContent { kind, value } })
}

/// A Markdown code block, whose fence is longer than any run of backticks in the code.
fn fenced(code: &str) -> String {
    let fence = "`".repeat(3.max(1 + code.split(|c| c != '`').map(str::len).max().unwrap_or(0)));
    format!("{fence}logo\n{code}\n{fence}")
}

/// Markdown that shows a plain text as it is.
fn escaped(text: &str) -> String {
    let characters = text.chars().flat_map(|c| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c]));
    characters.collect::<String>().replace('\n', "  \n")
}

pub fn symbols(query: &Query) -> Vec<OneOf<lsp::DocumentSymbol, lsp::SymbolInformation>> {
    let symbol = |symbol: ide::OutlineItem| {
        let (name, range) = (query.lines.text[symbol.name.clone()].into(), query.lines.range(symbol.whole));
        let kind = if symbol.inputs.is_some() { lsp::SymbolKind::Function } else { lsp::SymbolKind::Variable };
        if query.client.document_symbol.hierarchical_document_symbol_support {
            let (detail, selection_range) = (symbol.inputs.unwrap_or_default(), query.lines.range(symbol.name));
            OneOf::Left(lsp::DocumentSymbol { name, kind, detail, range, selection_range })
        } else {
            let location = lsp::Location { uri: query.uri.into(), range };
            OneOf::Right(lsp::SymbolInformation { name, kind, location })
        }
    };
    query.document.outline().into_iter().map(symbol).collect()
}

pub fn folds(query: &Query) -> Vec<lsp::FoldingRange> {
    let fold = |fold: ide::Fold| {
        let [start_line, last] = [fold.range.start, fold.range.end].map(|offset| query.lines.position(offset).line);
        // A last line that holds only `end` or a closing bracket stays in view.
        let closing = query.lines.text[fold.range].rsplit(['\n', '\r']).next().unwrap_or_default().trim();
        let only_closes =
            !closing.contains(' ') && (closing.chars().count() == 1 || !closing.ends_with([']', '}', '】']));
        let end_line = last.saturating_sub((only_closes && !fold.is_comment).into());
        let kind = if fold.is_comment { "comment" } else { "region" };
        (end_line > start_line).then_some(lsp::FoldingRange { start_line, end_line, kind })
    };
    let limit = query.client.folding_range.range_limit.unwrap_or(usize::MAX);
    query.document.folds().into_iter().filter_map(fold).take(limit).collect()
}

const BUILT_IN: &str = "defaultLibrary";

pub const LEGEND: lsp::SemanticTokensLegend = lsp::SemanticTokensLegend {
    token_types: &["comment", "number", "string", "variable", "parameter", "keyword", "function", "operator"],
    token_modifiers: &[BUILT_IN],
};

pub fn tokens(query: &Query) -> lsp::SemanticTokens {
    let (mut data, mut previous) = (Vec::new(), lsp::Position { line: 0, character: 0 });
    let support = &query.client.semantic_tokens;
    let marks_builtins = support.token_modifiers.as_ref().is_none_or(|modifiers| has(modifiers, BUILT_IN));
    for (range, highlight) in query.document.highlights() {
        let name = match highlight {
            Highlight::Comment => "comment",
            Highlight::Number => "number",
            Highlight::Variable => "variable",
            Highlight::Input => "parameter",
            Highlight::Keyword => "keyword",
            Highlight::Builtin | Highlight::Procedure | Highlight::Opcode => "function",
            Highlight::Operator => "operator",
            _ => "string",
        };
        if support.token_types.as_ref().is_some_and(|types| !has(types, name)) {
            continue;
        }
        let kind = LEGEND.token_types.iter().position(|&known| known == name).unwrap_or(0);
        let modifiers = (marks_builtins && matches!(highlight, Highlight::Builtin | Highlight::Opcode)).into();
        // Few clients take a token of several lines, so each of its lines is sent as a token.
        let mut start = range.start;
        for line in query.lines.text[range].split(['\n', '\r']) {
            let (at, length) = (query.lines.position(start), query.lines.length(start..start + line.len()));
            start += line.len() + 1;
            if !line.is_empty() {
                let gap = if at.line == previous.line { at.character - previous.character } else { at.character };
                data.extend([at.line - previous.line, gap, length, kind, modifiers]);
                previous = at;
            }
        }
    }
    lsp::SemanticTokens { data }
}

/// At most one edit, of just the lines from the first change to the last, so that the editor keeps its place.
pub fn formatting(query: &Query) -> Vec<lsp::TextEdit> {
    let old = query.lines.text;
    let new = match query.document.formatted(&query.scripts.loaders_of(query.uri)) {
        Ok(new) if new != old => new,
        Ok(_) => return Vec::new(),
        Err(reason) => {
            report_unformatted(query, &reason.in_language(words::language()));
            return Vec::new();
        }
    };
    let shared = |old: &mut dyn Iterator<Item = &str>, new: &mut dyn Iterator<Item = &str>| {
        old.zip(new).take_while(|(a, b)| a == b).map(|(line, _)| line.len()).sum::<usize>()
    };
    let start = shared(&mut old.split_inclusive('\n'), &mut new.split_inclusive('\n'));
    let kept = shared(&mut old[start..].split_inclusive('\n').rev(), &mut new[start..].split_inclusive('\n').rev());
    vec![query.lines.edit(start..old.len() - kept, &new[start..new.len() - kept])]
}

/// An editor may format at each save, so a script that cannot be formatted is no error.
/// The reason is only logged if the editor already shows an error in the script.
fn report_unformatted(query: &Query, reason: &str) {
    let is_marked = own_diagnostics(query).any(|(diagnostic, _)| diagnostic.is_error());
    let message = words!("fmt-left-alone", name = uri::file_name(query.uri), reason);
    let method = if is_marked { "window/logMessage" } else { "window/showMessage" };
    // If the editor is gone, writing the response fails too, and ends the server.
    _ = transport::notify(method, lsp::MessageParams { r#type: lsp::MessageType::Info, message });
}

pub fn inlay_hints(query: &Query, params: lsp::InlayHintParams) -> Vec<lsp::InlayHint> {
    let hint = |hint: ide::InlayHint| lsp::InlayHint {
        position: query.lines.position(hint.offset),
        label: hint.label,
        kind: if hint.kind == InlayKind::Input { lsp::InlayHintKind::Parameter } else { lsp::InlayHintKind::Type },
        padding_left: hint.kind == InlayKind::Opcode,
        padding_right: hint.kind == InlayKind::Input,
    };
    query.document.inlay_hints(query.lines.offsets(params.range)).into_iter().map(hint).collect()
}
