//! The parts of the Language Server Protocol 3.17 that the server uses, under the specification's names.
//!
//! Each type goes in one direction only, except for positions. A crate of all the types would slow the build.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::subcommands::wire::structs;

structs! {
    derive(Clone, Copy, Deserialize, Serialize), serde(rename_all = "camelCase");
    Position { line: usize, character: usize }
    Range { start: Position, end: Position }
}

// What the client sends. A query's `textDocument` is read apart from its other params, as `DocumentParams`.
structs! {
    derive(Deserialize), serde(rename_all = "camelCase");
    InitializeParams {
        process_id: Option<i32>,
        locale: Option<String>,
        root_uri: Option<String>,
        #[serde(default)] workspace_folders: Vec<WorkspaceFolder>,
        #[serde(default)] capabilities: ClientCapabilities,
    }
    WorkspaceFolder { uri: String }
    /// Serves for the versioned and the plain identifier of a document.
    TextDocumentIdentifier { uri: String, #[serde(default)] version: i64 }
    TextDocumentItem { uri: String, text: String, #[serde(default)] version: i64, language_id: Option<String> }
    DidOpenParams { text_document: TextDocumentItem }
    DidChangeParams { text_document: TextDocumentIdentifier, content_changes: Vec<ContentChange> }
    /// Without a range, the text replaces the whole document.
    ContentChange { range: Option<Range>, text: String }
    DocumentParams { text_document: TextDocumentIdentifier }
    PositionParams { position: Position }
    InlayHintParams { range: Range }
    CodeActionParams { range: Range, context: Option<CodeActionContext> }
    CodeActionContext { only: Option<Vec<String>> }
    ReferenceParams { position: Position, context: Option<ReferenceContext> }
    ReferenceContext { include_declaration: bool }
    RenameParams { position: Position, new_name: String }
}

// What the client can do. It lacks every capability that it leaves out.
structs! {
    derive(Default, Deserialize), serde(default, rename_all = "camelCase");
    ClientCapabilities { general: GeneralSupport, workspace: WorkspaceSupport, text_document: TextDocumentSupport }
    GeneralSupport { position_encodings: Vec<String> }
    WorkspaceSupport { did_change_watched_files: WatchedFilesSupport }
    WatchedFilesSupport { dynamic_registration: bool }
    TextDocumentSupport {
        code_action: CodeActionSupport,
        completion: CompletionSupport,
        document_symbol: DocumentSymbolSupport,
        folding_range: FoldingRangeSupport,
        hover: HoverSupport,
        publish_diagnostics: DiagnosticsSupport,
        rename: RenameSupport,
        semantic_tokens: SemanticTokensSupport,
        signature_help: SignatureHelpSupport,
    }
    /// A client without support for literals takes no edit in a code action.
    CodeActionSupport { code_action_literal_support: Option<IgnoredAny>, is_preferred_support: bool }
    CompletionSupport { completion_item: CompletionItemSupport }
    CompletionItemSupport { documentation_format: Vec<String> }
    DocumentSymbolSupport { hierarchical_document_symbol_support: bool }
    FoldingRangeSupport { range_limit: Option<usize> }
    HoverSupport { content_format: Vec<String> }
    DiagnosticsSupport { version_support: bool }
    RenameSupport { prepare_support: bool }
    /// A client that gives no list is sent every type or modifier.
    SemanticTokensSupport { token_types: Option<Vec<String>>, token_modifiers: Option<Vec<String>> }
    SignatureHelpSupport { signature_information: SignatureSupport }
    SignatureSupport { parameter_information: ParameterSupport }
    ParameterSupport { label_offset_support: bool }
}

// What the server sends.
structs! {
    derive(Serialize), serde(rename_all = "camelCase");
    InitializeResult { server_info: ServerInfo, capabilities: ServerCapabilities }
    ServerInfo { name: &'static str, version: &'static str }
    ServerCapabilities {
        position_encoding: &'static str,
        text_document_sync: TextDocumentSyncOptions,
        code_action_provider: OneOf<bool, CodeActionOptions>,
        completion_provider: TriggerOptions,
        signature_help_provider: TriggerOptions,
        rename_provider: OneOf<bool, RenameOptions>,
        semantic_tokens_provider: SemanticTokensOptions,
        hover_provider: bool,
        definition_provider: bool,
        references_provider: bool,
        document_highlight_provider: bool,
        document_symbol_provider: bool,
        folding_range_provider: bool,
        document_formatting_provider: bool,
        inlay_hint_provider: bool,
    }
    TextDocumentSyncOptions { open_close: bool, change: SyncKind, save: SaveOptions }
    SaveOptions {}
    CodeActionOptions { code_action_kinds: [&'static str; 1] }
    /// Serves for the options of completion and of signature help.
    TriggerOptions { trigger_characters: &'static [&'static str] }
    RenameOptions { prepare_provider: bool }
    SemanticTokensOptions { legend: SemanticTokensLegend, full: bool }
    SemanticTokensLegend { token_types: &'static [&'static str], token_modifiers: &'static [&'static str] }

    RegistrationParams { registrations: [Registration; 1] }
    Registration { id: &'static str, method: &'static str, register_options: WatchedFilesOptions }
    WatchedFilesOptions { watchers: [FileSystemWatcher; 1] }
    FileSystemWatcher { glob_pattern: &'static str }
    /// Serves for `window/logMessage` and `window/showMessage`.
    MessageParams { r#type: MessageType, message: String }
    PublishDiagnosticsParams {
        uri: String,
        #[serde(skip_serializing_if = "Option::is_none")] version: Option<i64>,
        diagnostics: Vec<Diagnostic>,
    }

    Diagnostic { range: Range, severity: DiagnosticSeverity, code: String, source: &'static str, message: String }
    Location { uri: String, range: Range }
    TextEdit { range: Range, new_text: String }
    WorkspaceEdit { changes: BTreeMap<String, Vec<TextEdit>> }
    MarkupContent { kind: &'static str, value: String }
    CodeAction {
        title: String,
        kind: &'static str,
        diagnostics: [Diagnostic; 1],
        edit: WorkspaceEdit,
        #[serde(skip_serializing_if = "Option::is_none")] is_preferred: Option<bool>,
    }
    CompletionList { is_incomplete: bool, items: Vec<CompletionItem> }
    CompletionItem {
        label: String,
        kind: CompletionItemKind,
        detail: String,
        documentation: OneOf<String, MarkupContent>,
        sort_text: String,
        text_edit: TextEdit,
    }
    SignatureHelp { signatures: [SignatureInformation; 1], active_signature: usize, active_parameter: usize }
    SignatureInformation { label: String, documentation: String, parameters: Vec<ParameterInformation> }
    /// The label is a part of the signature's label: its text, or its start and end in UTF-16 units.
    ParameterInformation { label: OneOf<String, [usize; 2]> }
    Hover { range: Range, contents: MarkupContent }
    DocumentHighlight { range: Range, kind: DocumentHighlightKind }
    DocumentSymbol { name: String, kind: SymbolKind, detail: String, range: Range, selection_range: Range }
    SymbolInformation { name: String, kind: SymbolKind, location: Location }
    FoldingRange { start_line: usize, end_line: usize, kind: &'static str }
    SemanticTokens { data: Vec<usize> }
    InlayHint { position: Position, label: String, kind: InlayHintKind, padding_left: bool, padding_right: bool }
}

/// The specification's `A | B`.
#[derive(Serialize)]
#[serde(untagged)]
pub enum OneOf<A, B> {
    Left(A),
    Right(B),
}

/// Declares enums that JSON spells as their numbers.
macro_rules! numbered {
    ($($name:ident { $($variant:ident = $number:literal),* $(,)? })*) => {$(
        #[derive(Clone, Copy)]
        pub enum $name { $($variant = $number),* }

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_i32(*self as i32)
            }
        }
    )*};
}

numbered! {
    ErrorCode {
        ParseError = -32700,
        InvalidRequest = -32600,
        MethodNotFound = -32601,
        InvalidParams = -32602,
        InternalError = -32603,
        ServerNotInitialized = -32002,
        RequestFailed = -32803,
    }
    SyncKind { Full = 1 }
    MessageType { Error = 1, Info = 3 }
    DiagnosticSeverity { Error = 1, Warning = 2 }
    CompletionItemKind { Function = 3, Variable = 6, Color = 16 }
    DocumentHighlightKind { Read = 2, Write = 3 }
    SymbolKind { Function = 12, Variable = 13 }
    InlayHintKind { Type = 1, Parameter = 2 }
}

#[derive(Serialize)]
pub struct ResponseError {
    pub code: ErrorCode,
    pub message: String,
}

impl ErrorCode {
    pub fn because(self, message: impl ToString) -> ResponseError {
        ResponseError { code: self, message: message.to_string() }
    }
}

// The specification leaves these sets of kinds open, so they are strings.
pub const QUICK_FIX: &str = "quickfix";
pub const MARKDOWN: &str = "markdown";
pub const PLAIN_TEXT: &str = "plaintext";
