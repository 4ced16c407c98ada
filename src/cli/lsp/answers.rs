//! The library's answers about one script, in the protocol's shapes.

use std::ops::Range;

use serde_json::{Value, json};
use turtle_logo::Diagnostic;
use turtle_logo::ide::{CompletionKind, Document, Highlight, InlayKind};

use super::positions::Lines;
use super::scripts::Scripts;
use super::transport::{self, Refusal};
use super::{declares, field, navigation, uri};
use crate::flag_hints;
use crate::words::words;

/// The capability without which a client takes no edit in a code action.
pub const ACTION_LITERALS: &str = "/textDocument/codeAction/codeActionLiteralSupport";

pub type Answer = Result<Value, Refusal>;

pub struct Question<'a> {
    pub uri: &'a str,
    pub params: &'a Value,
    pub document: &'a Document,
    pub lines: Lines<'a>,
    pub scripts: &'a Scripts,
    /// The client's capabilities.
    pub client: &'a Value,
}

impl Question<'_> {
    pub fn offset(&self) -> Result<usize, Refusal> {
        Ok(self.lines.offset(field(self.params, "/position")?))
    }

    fn range(&self) -> Result<Range<usize>, Refusal> {
        Ok(self.lines.offsets(field(self.params, "/range")?))
    }

    /// Each of the script's own diagnostics, and where it is.
    fn diagnostics(&self) -> impl Iterator<Item = (Diagnostic, Range<usize>)> {
        let own = self
            .document
            .diagnostics()
            .iter()
            .filter(|diagnostic| diagnostic.file().is_none_or(|file| file == self.uri));
        own.map(|diagnostic| (flag_hints::reworded(diagnostic), diagnostic.span().map_or(0..0, |span| span.range())))
    }

    fn diagnostic(&self, diagnostic: &Diagnostic, range: Range<usize>) -> Value {
        let message = [&[diagnostic.message().into()], diagnostic.hints()].concat().join("\n");
        let severity = if diagnostic.is_error() { 1 } else { 2 };
        json!({ "range": self.lines.range(range), "severity": severity, "code": diagnostic.code(), "source": "turtle", "message": message })
    }

    /// Whether the client has an item in one of its lists of capabilities. `None` if it has no such list.
    fn lists(&self, capability: &str, item: &str) -> Option<bool> {
        Some(self.client.pointer(capability)?.as_array()?.iter().any(|listed| listed == item))
    }
}

pub fn for_method(method: &str) -> Option<fn(&Question) -> Answer> {
    Some(match method.strip_prefix("textDocument/")? {
        "codeAction" => quick_fixes,
        "completion" => completions,
        "signatureHelp" => signature,
        "hover" => hover,
        "definition" => navigation::definitions,
        "references" => navigation::references,
        "documentHighlight" => navigation::highlights,
        "prepareRename" => navigation::prepare_rename,
        "rename" => navigation::rename,
        "documentSymbol" => symbols,
        "foldingRange" => folds,
        "semanticTokens/full" => tokens,
        "formatting" => formatting,
        "inlayHint" => inlay_hints,
        _ => return None,
    })
}

pub fn diagnostics(question: &Question) -> Vec<Value> {
    question.diagnostics().map(|(diagnostic, range)| question.diagnostic(&diagnostic, range)).collect()
}

fn quick_fixes(question: &Question) -> Answer {
    let (asked, only) = (question.range()?, field::<Option<Vec<String>>>(question.params, "/context/only")?);
    // Kinds form a hierarchy, with the empty one at its top.
    let is_wanted = only.is_none_or(|kinds| kinds.iter().any(|kind| kind.is_empty() || kind == "quickfix"));
    if !is_wanted || !declares(question.client, ACTION_LITERALS) {
        return Ok(json!([]));
    }
    let near = question.diagnostics().filter(|(_, range)| range.start <= asked.end && asked.start <= range.end);
    let action = |(diagnostic, range): (Diagnostic, _)| {
        let fix = diagnostic.fix()?;
        let old = question.lines.text.get(fix.span.range())?;
        let title = if fix.replacement.is_empty() {
            words!("lsp-remove", old)
        } else {
            words!("lsp-replace", old, new = fix.replacement)
        };
        let edit = json!({ "changes": { question.uri: [question.lines.edit(fix.span.range(), &fix.replacement)] } });
        let diagnostics = [question.diagnostic(&diagnostic, range)];
        let mut action = json!({ "title": title, "kind": "quickfix", "diagnostics": diagnostics, "edit": edit });
        if declares(question.client, "/textDocument/codeAction/isPreferredSupport") {
            action["isPreferred"] = true.into();
        }
        Some(action)
    };
    Ok(near.filter_map(action).collect())
}

fn completions(question: &Question) -> Answer {
    let found = question.document.completions(question.offset()?);
    let reads_markdown =
        question.lists("/textDocument/completion/completionItem/documentationFormat", "markdown") == Some(true);
    let item = |(index, item): (usize, &turtle_logo::ide::Completion)| {
        let kind = match item.kind {
            CompletionKind::Local | CompletionKind::Variable => 6,
            CompletionKind::Color => 16,
            _ => 3,
        };
        let documentation = match item.kind {
            CompletionKind::Builtin if reads_markdown => json!({ "kind": "markdown", "value": item.summary }),
            _ => item.summary.clone().into(),
        };
        json!({
            "label": item.name, "kind": kind, "detail": item.inputs, "documentation": documentation, "sortText": format!("{index:05}"),
            "textEdit": question.lines.edit(found.range.clone(), &item.name),
        })
    };
    // The list holds only what starts with the letters so far, so the editor must ask again if one is taken back.
    Ok(
        json!({ "isIncomplete": !found.range.is_empty(), "items": found.items.iter().enumerate().map(item).collect::<Value>() }),
    )
}

fn signature(question: &Question) -> Answer {
    let Some(signature) = question.document.signature(question.offset()?) else { return Ok(Value::Null) };
    let (mut label, mut parameters) = (signature.name, Vec::new());
    let takes_offsets = declares(
        question.client,
        "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
    );
    for input in &signature.inputs {
        // These offsets count UTF-16 units in any encoding.
        let start = label.encode_utf16().count() + 1;
        let place = if takes_offsets { json!([start, start + input.encode_utf16().count()]) } else { json!(input) };
        parameters.push(json!({ "label": place }));
        label = label + " " + input;
    }
    let signatures = json!([{ "label": label, "documentation": signature.summary, "parameters": parameters }]);
    Ok(json!({ "signatures": signatures, "activeSignature": 0, "activeParameter": signature.active }))
}

fn hover(question: &Question) -> Answer {
    let Some(hover) = question.document.hover(question.offset()?) else { return Ok(Value::Null) };
    let fenced = |code: &str| {
        let fence = "`".repeat(3.max(1 + code.split(|c| c != '`').map(str::len).max().unwrap_or(0)));
        format!("{fence}logo\n{code}\n{fence}")
    };
    // A user's comment is no Markdown.
    let escaped = |text: &str| {
        text.chars()
            .flat_map(|c| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c]))
            .collect::<String>()
            .replace('\n', "  \n")
    };
    let summary = if hover.example.is_some() { hover.summary.clone() } else { escaped(&hover.summary) };
    let example = hover.example.filter(|(script, _)| !script.is_empty());
    let example = example
        .map(|(script, printed)| printed.lines().fold(script.to_owned(), |text, line| format!("{text}\n; {line}")));
    let joined = |parts: [Option<String>; 3]| {
        parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
    };
    let markdown = joined([Some(fenced(&hover.usage)), Some(summary), example.as_deref().map(fenced)]);
    let contents = match question.lists("/textDocument/hover/contentFormat", "markdown") {
        Some(true) => json!({ "kind": "markdown", "value": markdown }),
        _ => json!({ "kind": "plaintext", "value": joined([Some(hover.usage), Some(hover.summary), example]) }),
    };
    Ok(json!({ "range": question.lines.range(hover.range), "contents": contents }))
}

fn symbols(question: &Question) -> Answer {
    let is_nested = declares(question.client, "/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport");
    let symbol = |symbol: turtle_logo::ide::Symbol| {
        let (name, kind) = (&question.lines.text[symbol.name.clone()], if symbol.inputs.is_some() { 12 } else { 13 });
        let range = question.lines.range(symbol.whole);
        match is_nested {
            true => {
                json!({ "name": name, "kind": kind, "detail": symbol.inputs.unwrap_or_default(), "range": range, "selectionRange": question.lines.range(symbol.name) })
            }
            false => json!({ "name": name, "kind": kind, "location": { "uri": question.uri, "range": range } }),
        }
    };
    Ok(question.document.symbols().into_iter().map(symbol).collect())
}

fn folds(question: &Question) -> Answer {
    let fold = |fold: turtle_logo::ide::Fold| {
        let [first, last] =
            [fold.range.start, fold.range.end].map(|offset| question.lines.line_and_character(offset).0);
        // A line that only closes stays in view.
        let closing = question.lines.text[fold.range].rsplit(['\n', '\r']).next().unwrap_or_default().trim();
        let last = last
            - usize::from(
                last > first
                    && !fold.is_comment
                    && !closing.contains(' ')
                    && (closing.chars().count() == 1 || !closing.ends_with([']', '}', '】'])),
            );
        (last > first).then(|| json!({ "startLine": first, "endLine": last, "kind": if fold.is_comment { "comment" } else { "region" } }))
    };
    let limit = field(question.client, "/textDocument/foldingRange/rangeLimit").unwrap_or(usize::MAX);
    Ok(question.document.folds().into_iter().filter_map(fold).take(limit).collect())
}

const TOKEN_TYPES: [&str; 8] =
    ["comment", "number", "string", "variable", "parameter", "keyword", "function", "operator"];

pub fn legend() -> Value {
    json!({ "tokenTypes": TOKEN_TYPES, "tokenModifiers": ["defaultLibrary"] })
}

fn tokens(question: &Question) -> Answer {
    let (mut data, mut previous) = (Vec::new(), (0, 0));
    let marks_builtins = question.lists("/textDocument/semanticTokens/tokenModifiers", "defaultLibrary") != Some(false);
    for (range, highlight) in question.document.highlights() {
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
        if question.lists("/textDocument/semanticTokens/tokenTypes", name) == Some(false) {
            continue;
        }
        let (kind, modifiers) = (
            TOKEN_TYPES.iter().position(|&known| known == name).unwrap_or(0),
            marks_builtins && matches!(highlight, Highlight::Builtin | Highlight::Opcode),
        );
        // Few clients take a token of several lines.
        let mut start = range.start;
        for piece in question.lines.text[range].split(['\n', '\r']) {
            let (line, character) = question.lines.line_and_character(start);
            start += piece.len() + 1;
            if !piece.is_empty() {
                let gap = if line == previous.0 { character - previous.1 } else { character };
                data.extend([line - previous.0, gap, question.lines.encoding.length(piece), kind, modifiers.into()]);
                previous = (line, character);
            }
        }
    }
    Ok(json!({ "data": data }))
}

/// One edit, of just the lines from the first change to the last, so that the editor keeps its place.
fn formatting(question: &Question) -> Answer {
    let formatted = question.document.formatted_for(&question.scripts.loaders_of(question.uri));
    let (old, new) = (question.lines.text, formatted.unwrap_or_else(|reason| left_alone(question, &reason)));
    let shared = |old: &mut dyn Iterator<Item = &str>, new: &mut dyn Iterator<Item = &str>| {
        old.zip(new).take_while(|(a, b)| a == b).map(|(line, _)| line.len()).sum::<usize>()
    };
    let start = shared(&mut old.split_inclusive('\n'), &mut new.split_inclusive('\n'));
    let kept = shared(&mut old[start..].split_inclusive('\n').rev(), &mut new[start..].split_inclusive('\n').rev());
    Ok((old != new)
        .then(|| question.lines.edit(start..old.len() - kept, &new[start..new.len() - kept]))
        .into_iter()
        .collect())
}

/// An editor may format at each save, so a refusal is no error. It is only logged if a mistake is marked already.
fn left_alone(question: &Question, reason: &str) -> String {
    let is_marked = question.diagnostics().any(|(diagnostic, _)| diagnostic.is_error());
    let message = words!("fmt-left-alone", name = uri::file_name(question.uri), reason);
    let method = if is_marked { "window/logMessage" } else { "window/showMessage" };
    // If the editor is gone, the answer that follows finds that out.
    _ = transport::notify(method, json!({ "type": 3, "message": message }));
    question.lines.text.into()
}

fn inlay_hints(question: &Question) -> Answer {
    let hint = |hint: turtle_logo::ide::InlayHint| {
        let (is_input, is_opcode) = (hint.kind == InlayKind::Input, hint.kind == InlayKind::Opcode);
        let kind = if is_input { 2 } else { 1 };
        json!({ "position": question.lines.position(hint.offset), "label": hint.label, "kind": kind, "paddingLeft": is_opcode, "paddingRight": is_input })
    };
    Ok(question.document.inlay_hints(question.range()?).into_iter().map(hint).collect())
}
