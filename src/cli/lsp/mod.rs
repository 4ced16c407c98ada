//! `turtle lsp`: a server for the Language Server Protocol 3.17, over standard input and output.
//! It never runs a script.

mod answers;
mod navigation;
mod positions;
mod scripts;
mod transport;
mod uri;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use turtle_logo::{Language, Like, Settings};

use crate::failure::Failure;
use crate::words::{self, words};
use answers::Question;
use positions::{Encoding, Lines, Span};
use scripts::Scripts;
use transport::{INVALID_PARAMS, INVALID_REQUEST, METHOD_NOT_FOUND, NOT_INITIALIZED, Refusal};

/// How often an idle server looks whether its editor is still there.
const CLIENT_CHECK_INTERVAL: Duration = Duration::from_secs(1);
const WATCHED_FILES: &str = "**/*.{turtle,lg,logo,lgo,TURTLE,LG,LOGO,LGO}";

/// Serve an editor, by the Language Server Protocol
#[derive(clap::Args)]
pub struct LspArgs {
    /// Read every script as a program of this Logo: ucblogo, fmslogo, jslogo, xlogo or pclogo
    #[arg(long, value_name = "LOGO")]
    like: Option<Like>,

    /// Some editors pass this. It is the only way that the server talks
    #[arg(long, hide = true)]
    stdio: bool,

    /// The editor's process. The server ends when that does
    #[arg(long = "clientProcessId", value_name = "PID", hide = true)]
    client_process_id: Option<i32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct Server {
    phase: Phase,
    scripts: Scripts,
    encoding: Encoding,
    /// The client's capabilities.
    client: Value,
    client_process_id: Option<i32>,
}

pub fn serve(args: &LspArgs) -> Result<(), Failure> {
    let mut settings = Settings::default();
    (settings.like, settings.language) = (args.like, words::chosen_language());
    let scripts = Scripts { open: Default::default(), settings, language: words::language(), roots: Vec::new() };
    let mut server = Server {
        phase: Phase::Starting,
        scripts,
        encoding: Encoding::default(),
        client: Value::Null,
        client_process_id: args.client_process_id,
    };
    let (sender, messages) = mpsc::sync_channel(64);
    thread::spawn(move || {
        std::iter::from_fn(|| transport::read(&mut io::stdin().lock())).try_for_each(|message| sender.send(message))
    });
    while let Some(message) = server.next(&messages)? {
        match message {
            Ok(message) if message["method"] == "exit" => break,
            Ok(message) => server.handle(&message)?,
            Err(refusal) => transport::respond(&Value::Null, Err(refusal))?,
        }
    }
    if server.phase == Phase::ShutDown { Ok(()) } else { Err(Failure::Program) }
}

#[cfg(unix)]
fn has_ended(process_id: i32) -> bool {
    use rustix::process::{Pid, test_kill_process};
    Pid::from_raw(process_id.max(0)).is_some_and(|process| test_kill_process(process) == Err(rustix::io::Errno::SRCH))
}

/// Elsewhere the server learns of its editor's end only when its input is closed.
#[cfg(not(unix))]
fn has_ended(_: i32) -> bool {
    false
}

/// Whether the client has declared a capability, which is `true` or an object.
fn declares(client: &Value, capability: &str) -> bool {
    client.pointer(capability).is_some_and(|declared| declared == true || declared.is_object())
}

fn field<T: DeserializeOwned>(params: &Value, pointer: &str) -> Result<T, Refusal> {
    T::deserialize(params.pointer(pointer).unwrap_or(&Value::Null))
        .map_err(|error| (INVALID_PARAMS, format!("{pointer}: {error}")))
}

#[derive(Deserialize)]
struct Change {
    range: Option<Span>,
    text: String,
}

impl Server {
    /// The next message, or `None` once the editor is gone.
    fn next<T>(&mut self, messages: &Receiver<T>) -> io::Result<Option<T>> {
        // Diagnostics wait until no message does, so that fast typing costs one analysis.
        if let Ok(message) = messages.try_recv() {
            return Ok(Some(message));
        }
        self.report()?;
        loop {
            match messages.recv_timeout(CLIENT_CHECK_INTERVAL) {
                Err(RecvTimeoutError::Timeout) if !self.client_process_id.is_some_and(has_ended) => {}
                received => return Ok(received.ok()),
            }
        }
    }

    fn handle(&mut self, message: &Value) -> io::Result<()> {
        let params = &message["params"];
        match (message["method"].as_str(), message.get("id")) {
            (Some(method), Some(id)) => transport::respond(id, self.answer(method, params)),
            (Some("initialized"), None) if self.phase == Phase::Serving => self.watch_files(),
            (Some(method), None) if self.phase == Phase::Serving => match self.note(method, params) {
                Ok(Some(closed)) => {
                    transport::notify("textDocument/publishDiagnostics", json!({ "uri": closed, "diagnostics": [] }))
                }
                Ok(None) => Ok(()),
                Err((_, problem)) => transport::notify(
                    "window/logMessage",
                    json!({ "type": 1, "message": format!("{method}: {problem}") }),
                ),
            },
            (Some(_), None) => Ok(()),
            (None, _) if message.get("result").or(message.get("error")).is_some() => Ok(()),
            (None, id) => transport::respond(
                id.unwrap_or(&Value::Null),
                Err((INVALID_REQUEST, "a request needs a method".into())),
            ),
        }
    }

    /// Asks the editor to tell of changes on disk, so that diagnostics follow them.
    fn watch_files(&self) -> io::Result<()> {
        if !declares(&self.client, "/workspace/didChangeWatchedFiles/dynamicRegistration") {
            return Ok(());
        }
        let options = json!({ "watchers": [{ "globPattern": WATCHED_FILES }] });
        let watcher =
            json!({ "id": "scripts", "method": "workspace/didChangeWatchedFiles", "registerOptions": options });
        transport::request("client/registerCapability", json!({ "registrations": [watcher] }))
    }

    fn answer(&mut self, method: &str, params: &Value) -> Result<Value, Refusal> {
        match (self.phase, method) {
            (Phase::Starting, "initialize") => Ok(self.initialize(params)),
            (Phase::Starting, _) => Err((NOT_INITIALIZED, "initialize comes first".into())),
            (Phase::ShutDown, _) | (_, "initialize") => Err((INVALID_REQUEST, format!("it is too late for {method}"))),
            (Phase::Serving, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Serving, _) => {
                let answer = answers::for_method(method)
                    .ok_or_else(|| (METHOD_NOT_FOUND, format!("there is no method {method}")))?;
                let uri: String = field(params, "/textDocument/uri")?;
                self.scripts.refresh();
                self.question(&uri, params).map_or(Ok(Value::Null), |question| answer(&question))
            }
        }
    }

    fn question<'a>(&'a self, uri: &'a str, params: &'a Value) -> Option<Question<'a>> {
        let (document, lines) = (self.scripts.document(uri)?, Lines::new(&self.scripts.open[uri].text, self.encoding));
        words::set_language(document.language());
        Some(Question { uri, params, document, lines, scripts: &self.scripts, client: &self.client })
    }

    fn initialize(&mut self, params: &Value) -> Value {
        (self.phase, self.client) = (Phase::Serving, params["capabilities"].clone());
        let offered = self.client["general"]["positionEncodings"].as_array().into_iter().flatten();
        self.encoding = offered.filter_map(|name| Encoding::named(name.as_str()?)).next().unwrap_or_default();
        self.scripts.language = params["locale"].as_str().map_or(self.scripts.language, Language::of_locale);
        let folders = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        self.scripts.roots =
            folders.chain([&params["rootUri"]]).filter_map(|root| uri::to_path(root.as_str()?)).collect();
        if self.scripts.roots.is_empty() {
            self.scripts.roots.extend(std::fs::canonicalize("."));
        }
        self.client_process_id = field::<i32>(params, "/processId").ok().or(self.client_process_id);
        let if_declared = |capability, options, otherwise: bool| match declares(&self.client, capability) {
            true => options,
            false => Value::from(otherwise),
        };
        let quick_fixes = if_declared(answers::ACTION_LITERALS, json!({ "codeActionKinds": ["quickfix"] }), false);
        let rename = if_declared("/textDocument/rename/prepareSupport", json!({ "prepareProvider": true }), true);
        json!({
            "serverInfo": { "name": "turtle", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": self.encoding.name(),
                // With whole texts, a change that was lost or that parted a surrogate pair leaves no lasting difference.
                "textDocumentSync": { "openClose": true, "change": 1, "save": {} },
                "codeActionProvider": quick_fixes,
                "completionProvider": { "triggerCharacters": [":", "\"", "："] },
                "signatureHelpProvider": { "triggerCharacters": [" "] },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "documentHighlightProvider": true,
                "renameProvider": rename,
                "documentSymbolProvider": true,
                "foldingRangeProvider": true,
                "semanticTokensProvider": { "legend": answers::legend(), "full": true },
                "documentFormattingProvider": true,
                "inlayHintProvider": true,
            },
        })
    }

    /// Follows a notification, and gives the script that it has closed.
    fn note(&mut self, method: &str, params: &Value) -> Result<Option<String>, Refusal> {
        let (uri, version) =
            (|| field::<String>(params, "/textDocument/uri"), params["textDocument"]["version"].as_i64().unwrap_or(0));
        match method {
            "textDocument/didOpen" => {
                let language_id = params["textDocument"]["languageId"].as_str().unwrap_or_default();
                self.scripts.insert(uri()?, field(params, "/textDocument/text")?, version, language_id);
            }
            "textDocument/didChange" => {
                let (uri, changes) = (uri()?, field::<Vec<Change>>(params, "/contentChanges")?);
                let script = self
                    .scripts
                    .open
                    .get_mut(&uri)
                    .ok_or_else(|| (INVALID_PARAMS, words!("lsp-not-open", name = uri)))?;
                for Change { range, text } in changes {
                    let range = range
                        .map_or(0..script.text.len(), |range| Lines::new(&script.text, self.encoding).offsets(range));
                    script.text.replace_range(range, &text);
                }
                script.version = version;
                script.forget();
            }
            "textDocument/didClose" => {
                let closed = uri()?;
                self.scripts.open.remove(&closed);
                return Ok(Some(closed));
            }
            // `didSave` and `didChangeWatchedFiles` only wake the server, which then looks at the files.
            _ => {}
        }
        Ok(None)
    }

    fn report(&mut self) -> io::Result<()> {
        self.scripts.refresh();
        let due: Vec<_> = self
            .scripts
            .open
            .iter_mut()
            .filter_map(|(uri, script)| {
                std::mem::take(&mut script.is_unreported).then(|| (uri.clone(), script.version))
            })
            .collect();
        for (uri, version) in due {
            let diagnostics =
                self.question(&uri, &Value::Null).map(|question| answers::diagnostics(&question)).unwrap_or_default();
            let mut params = json!({ "uri": uri, "diagnostics": diagnostics });
            if declares(&self.client, "/textDocument/publishDiagnostics/versionSupport") {
                params["version"] = version.into();
            }
            transport::notify("textDocument/publishDiagnostics", params)?;
        }
        Ok(())
    }
}
