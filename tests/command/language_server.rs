//! `turtle lsp`, by its protocol. `editors/neovim/test.sh` tries it with a real client.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::common::folder::Folder;

/// An editor, with its own server.
struct Client {
    folder: Folder,
    server: Child,
    answers: BufReader<ChildStdout>,
    /// The capabilities that the server declared.
    capabilities: Value,
}

impl Client {
    fn start(files: &[(&str, &str)], initialize: Value) -> Self {
        Self::with_args(&["lsp"], files, initialize)
    }

    fn with_args(args: &[&str], files: &[(&str, &str)], initialize: Value) -> Self {
        let folder = Folder::with(files);
        let mut server = folder.command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { answers, folder, server, capabilities: Value::Null };
        editor.capabilities = editor.request("initialize", initialize)["result"]["capabilities"].take();
        editor.send(json!({ "jsonrpc": "2.0", "method": "initialized", "params": {} }));
        editor
    }

    fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    fn send(&mut self, body: impl ToString) {
        let body = body.to_string();
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let headers: Vec<_> =
                self.answers.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
            let length = headers[0].strip_prefix("Content-Length: ").unwrap().parse().unwrap();
            let message = serde_json::from_reader(self.answers.by_ref().take(length)).unwrap();
            if is_wanted(&message) {
                return message;
            }
        }
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }));
        self.receive(|message| message["id"] == 1)
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}/{name}", self.folder.path("").canonicalize().unwrap().display())
    }

    /// Sends a notification about a script, and gives the diagnostics that follow.
    fn notify(&mut self, method: &str, params: Value) -> Value {
        let uri = params["textDocument"]["uri"].clone();
        self.send(json!({ "jsonrpc": "2.0", "method": format!("textDocument/{method}"), "params": params }));
        self.receive(|message| message["params"]["uri"] == uri)["params"]["diagnostics"].take()
    }

    fn open(&mut self, name: &str, text: &str) -> Value {
        self.notify(
            "didOpen",
            json!({ "textDocument": { "uri": self.uri(name), "languageId": "turtle", "version": 1, "text": text } }),
        )
    }

    fn result(&mut self, method: &str, name: &str, params: Value) -> Value {
        self.response(method, name, params)["result"].take()
    }

    fn response(&mut self, method: &str, name: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": self.uri(name) });
        self.request(&format!("textDocument/{method}"), params)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.wait().unwrap();
    }
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

#[test]
fn positions_count_in_the_negotiated_encoding() {
    for (offered, start) in [(json!(null), 11), (json!(["utf-8"]), 15), (json!(["other", "utf-32"]), 10)] {
        let actions = json!({ "codeAction": { "codeActionLiteralSupport": {} } });
        let client = json!({ "general": { "positionEncodings": offered }, "textDocument": actions });
        let mut editor = Client::start(&[], json!({ "capabilities": client }));
        let found = editor.open("a.turtle", "fd 1\r\nprint \"龟😀 foward 1");
        assert_eq!((&found[0]["range"], &found[0]["code"]), (&range(1, start, start + 6), &json!("unknown-procedure")));
        let fixes = editor.result("codeAction", "a.turtle", json!({ "range": found[0]["range"] }));
        let edit = &fixes[0]["edit"]["changes"][editor.uri("a.turtle")][0];
        let changes = json!([{ "range": edit["range"], "text": edit["newText"] }]);
        let change =
            json!({ "textDocument": { "uri": editor.uri("a.turtle"), "version": 2 }, "contentChanges": changes });
        assert_eq!(editor.notify("didChange", change), json!([]));
    }
}

#[test]
#[cfg(unix)]
fn names_are_followed_across_loaded_files() {
    let files = [("my lib.lg", "to star\nend\n"), ("other.lg", "load \"|my lib.lg|\nstar\n")];
    let mut editor = Client::start(&files, json!({}));
    assert_eq!(editor.open("a.lg", "load \"|my lib.lg|\nrepeat 2 [star]\n"), json!([]));
    let here = json!({ "position": { "line": 1, "character": 11 }, "newName": "sun" });
    let (library, main, other) = (editor.uri("my%20lib.lg"), editor.uri("a.lg"), editor.uri("other.lg"));
    assert_eq!(editor.result("definition", "a.lg", here.clone()), json!([{ "uri": library, "range": range(0, 3, 7) }]));
    let edit = |range| json!([{ "range": range, "newText": "sun" }]);
    let changes = json!({ main: edit(range(1, 10, 14)), library: edit(range(0, 3, 7)), other: edit(range(1, 0, 4)) });
    assert_eq!(editor.result("rename", "a.lg", here)["changes"], changes);
    // What the editor holds outranks what is on disk.
    editor.open("my%20lib.lg", "to moon\nend\n");
    let hover = editor.result("hover", "a.lg", json!({ "position": { "line": 1, "character": 11 } }));
    assert_eq!(hover, Value::Null);
}

fn rename_params(line: u32, character: u32, name: &str) -> Value {
    json!({ "position": { "line": line, "character": character }, "newName": name })
}

#[test]
#[cfg(unix)]
fn a_rename_reads_closed_files_as_they_are_now() {
    let mut editor = Client::start(&[("lib.lg", "to box\nend\n")], json!({}));
    editor.open("main.lg", "load \"lib.lg\nbox\n");
    editor.folder.write("lib.lg", "to row\nend\nto box\nend\n");
    let changes = editor.result("rename", "main.lg", rename_params(1, 0, "cube"));
    assert_eq!(changes["changes"][editor.uri("lib.lg")], json!([{ "range": range(2, 3, 6), "newText": "cube" }]));
}

#[test]
#[cfg(unix)]
fn diagnostics_follow_watched_files() {
    let client = json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let mut editor = Client::start(&[("lib.lg", "to box\nend\n")], json!({ "capabilities": client }));
    let request = editor.receive(|message| message["method"] == "client/registerCapability");
    let watcher = &request["params"]["registrations"][0];
    assert_eq!(watcher["method"], "workspace/didChangeWatchedFiles");
    assert!(watcher["registerOptions"]["watchers"][0]["globPattern"].as_str().unwrap().contains("lg"));
    editor.send(json!({ "jsonrpc": "2.0", "id": request["id"], "result": null }));
    assert_eq!(editor.open("main.lg", "load \"lib.lg\nbox\n"), json!([]));
    editor.folder.write("lib.lg", "to row\nend\n");
    let changes = json!({ "changes": [{ "uri": editor.uri("lib.lg"), "type": 2 }] });
    editor.send(json!({ "jsonrpc": "2.0", "method": "workspace/didChangeWatchedFiles", "params": changes }));
    assert_eq!(editor.receive(|_| true)["params"]["diagnostics"][0]["code"], "unknown-procedure");
}

#[test]
#[cfg(unix)]
fn a_closed_file_in_an_old_encoding_is_not_edited_until_it_is_open() {
    let (mut editor, library) = (Client::start(&[], json!({})), "to box\nend\nprint \"海龟向前走 box\n");
    editor.folder.write("lib.lg", encoding_rs::GBK.encode(library).0);
    editor.open("main.lg", "load \"lib.lg\nbox\n");
    let refusal = editor.response("rename", "main.lg", rename_params(1, 0, "cube"))["error"]["message"].to_string();
    assert!(refusal.contains("lib.lg would change too, but it is not UTF-8"), "{refusal}");
    editor.open("lib.lg", library);
    let changes = editor.result("rename", "main.lg", rename_params(1, 0, "cube"));
    assert_eq!(changes["changes"][editor.uri("lib.lg")][1]["range"], range(2, 13, 16));
}

#[test]
#[cfg(unix)]
fn another_program_that_loads_the_file_can_forbid_a_rename() {
    for (other, cause) in [("load \"lib.lg\npo \"box", "`po` in line 2"), ("load \"lib.lg\nload \"lost\nbox", "line 1")]
    {
        let mut editor = Client::start(&[("lib.lg", "to box\nend\n"), ("别的.lg", other)], json!({}));
        editor.open("main.lg", "load \"lib.lg\nbox\n");
        let refusal = editor.response("rename", "main.lg", rename_params(1, 0, "cube"))["error"]["message"].to_string();
        assert!(refusal.contains("in the script 别的.lg, ") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn half_of_a_surrogate_pair_is_one_character() {
    let mut editor = Client::start(&[], json!({}));
    editor.open("a.lg", "fd 1");
    let text = r#"print \"\ud83d\ud83d\ude00\udc00\\\\ud83d foward 1"#;
    let params =
        format!(r#"{{"textDocument":{{"uri":"{}"}},"contentChanges":[{{"text":"{text}"}}]}}"#, editor.uri("a.lg"));
    editor.send(format!(r#"{{"method":"textDocument/didChange","params":{params}}}"#));
    assert_eq!(editor.receive(|_| true)["params"]["diagnostics"][0]["range"], range(0, 19, 25));
}

#[test]
#[cfg(unix)]
fn a_uri_with_one_slash_is_a_file() {
    let mut editor = Client::start(&[("lib.lg", "to box\nend\n")], json!({}));
    let uri = editor.uri("main.lg").replace("file://", "file:");
    let found = editor.notify("didOpen", json!({ "textDocument": { "uri": uri, "text": "load \"lib.lg\nbox\nrow" } }));
    assert_eq!((found.as_array().unwrap().len(), &found[0]["range"]), (1, &range(2, 0, 3)));
}

#[test]
fn only_declared_capabilities_are_used() {
    let declared = json!({ "textDocument": {
        "codeAction": { "codeActionLiteralSupport": {}, "isPreferredSupport": true },
        "rename": { "prepareSupport": true },
        "publishDiagnostics": { "versionSupport": true },
        "signatureHelp": { "signatureInformation": { "parameterInformation": { "labelOffsetSupport": true } } },
        "completion": { "completionItem": { "documentationFormat": ["markdown"] } },
        "semanticTokens": { "tokenTypes": ["number"], "tokenModifiers": [] },
    } });
    let answers = |client: Value| {
        let mut editor = Client::start(&[], json!({ "capabilities": client }));
        let script = json!({ "uri": editor.uri("a.lg"), "version": 4, "text": "foward\nfd 1" });
        editor.send(json!({ "method": "textDocument/didOpen", "params": { "textDocument": script } }));
        // Without a watcher to register, the diagnostics are the first that it says.
        let report = editor.receive(|_| true);
        assert_eq!(report["method"], "textDocument/publishDiagnostics");
        let at = |character| json!({ "position": { "line": 1, "character": character } });
        json!([
            report["params"]["version"],
            editor.capabilities["renameProvider"].take(),
            editor.result("codeAction", "a.lg", json!({ "range": range(0, 0, 6) }))[0]["isPreferred"],
            editor.result("signatureHelp", "a.lg", at(3))["signatures"][0]["parameters"][0]["label"],
            editor.result("completion", "a.lg", at(2))["items"][0]["documentation"].is_string(),
            editor.result("semanticTokens/full", "a.lg", json!({}))["data"].as_array().unwrap().len() / 5,
        ])
    };
    assert_eq!(answers(declared), json!([4, { "prepareProvider": true }, true, [3, 11], false, 1]));
    assert_eq!(answers(json!({})), json!([null, true, null, "DISTANCE", true, 2]));
}

#[test]
fn quick_fixes_come_only_when_their_kind_is_wanted() {
    let client = json!({ "textDocument": { "codeAction": { "codeActionLiteralSupport": {} } } });
    let mut editor = Client::start(&[], json!({ "capabilities": client }));
    editor.open("a.lg", "foward 1");
    for (only, count) in [(json!(["source.fixAll"]), 0), (json!(["refactor", "quickfix"]), 1), (json!(null), 1)] {
        let fixes =
            editor.result("codeAction", "a.lg", json!({ "range": range(0, 0, 6), "context": { "only": only } }));
        assert_eq!(fixes.as_array().unwrap().len(), count, "{only}");
    }
}

#[test]
fn formatting_an_unfinished_script_changes_nothing_and_is_no_error() {
    let mut editor = Client::start(&[], json!({}));
    editor.open("a.lg", "repeat  4 [fd 1");
    let params = json!({ "textDocument": { "uri": editor.uri("a.lg") } });
    editor.send(json!({ "id": 2, "method": "textDocument/formatting", "params": params }));
    let (note, answer) = (editor.receive(|_| true), editor.receive(|_| true));
    assert!(
        note["method"] == "window/logMessage" && note["params"]["message"].to_string().contains("line 1"),
        "{note}"
    );
    assert_eq!(answer, json!({ "jsonrpc": "2.0", "id": 2, "result": [] }));
}

#[test]
#[cfg(unix)]
fn the_server_ends_with_its_editor() {
    for is_flag in [false, true] {
        let mut client = std::process::Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let mut editor = match is_flag {
            true => Client::with_args(&["lsp", &format!("--clientProcessId={}", client.id())], &[], json!({})),
            false => Client::start(&[], json!({ "processId": client.id() })),
        };
        assert_eq!(editor.open("a.lg", "fd 1"), json!([]));
        client.wait().unwrap();
        // Its input stays open.
        let _input = editor.server.stdin.take();
        assert_eq!(editor.server.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn the_server_speaks_the_editors_language_and_runs_nothing() {
    let mut editor = Client::start(&[], json!({ "locale": "zh-cn" }));
    let found = editor.open("a.turtle", "openwrite \"made.txt forever []\nfoward 1");
    assert!(found.to_string().contains("我不认识"), "{found}");
    assert_eq!(editor.folder.names("."), [""; 0]);
}

#[test]
fn malformed_messages_are_refused_and_the_next_is_answered() {
    let mut editor = Client::start(&[], json!({}));
    editor.open("a.turtle", "fd  1");
    for (body, code) in [
        ("{\"id\": ", -32700),
        ("[]", -32600),
        ("7", -32600),
        (r#"{"id":2,"method":"dance"}"#, -32601),
        (r#"{"id":2,"method":"textDocument/hover"}"#, -32602),
        (r#"{"id":2,"method":"textDocument/hover","params":{"textDocument":{"uri":"a"},"position":-1}}"#, -32602),
        (r#"{"id":2,"method":"textDocument/rename","params":7}"#, -32602),
        (r#"{"id":2,"method":7}"#, -32600),
    ] {
        editor.send(body);
        assert_eq!(editor.receive(|message| message.get("error").is_some())["error"]["code"], code, "{body}");
    }
    editor.write(b"Content-Length: many\r\n\r\n\xFF\xFE{}");
    editor.send(r#"{"method":"textDocument/didChange","params":{"contentChanges":3}}"#);
    assert_eq!(editor.result("hover", "a.turtle", json!({ "position": { "line": 99, "character": 99 } })), Value::Null);
    assert_eq!(editor.result("formatting", "a.turtle", json!({}))[0]["newText"], "fd 1\n");
    editor.request("shutdown", Value::Null);
    editor.send(json!({ "method": "exit" }));
    assert!(editor.server.wait().unwrap().success());
}

#[test]
#[cfg(unix)]
fn a_rename_reaches_loaders_above_the_file_and_in_text_files() {
    let files = [("main.lg", "load \"sub/lib.lg\nrow"), ("sub/a.txt", "; turtle: --logo\nload \"lib.lg\nrow")];
    let mut editor = Client::start(&files, json!({}));
    editor.folder.write("sub/lib.lg", "to row\nend\n");
    editor.open("sub/lib.lg", "to row\nend\n");
    let changes = editor.result("rename", "sub/lib.lg", rename_params(0, 4, "line"))["changes"].take();
    assert!(files.iter().all(|(name, _)| changes[editor.uri(name)].is_array()), "{changes}");
}

#[test]
#[cfg(unix)]
fn a_neighbour_with_a_computed_load_forbids_renaming_the_names_that_it_has() {
    for load in ["make \"f \"lib.lg load :f", "foreach [lib.lg] [load ?]", "foreach [lib.lg] \"load"] {
        let library = "to row\nend\nto box\nend\n";
        let mut editor = Client::start(&[("lib.lg", library), ("main.lg", &format!("{load}\nrow"))], json!({}));
        editor.open("lib.lg", library);
        let refusal = editor.response("rename", "lib.lg", rename_params(0, 4, "line"))["error"]["message"].to_string();
        assert!(refusal.contains("main.lg"), "{load}: {refusal}");
        assert!(editor.result("rename", "lib.lg", rename_params(2, 4, "cube"))["changes"].is_object(), "{load}");
    }
}

#[test]
fn a_name_that_the_program_shows_is_not_renamed() {
    for shows in ["show namelist \"aa", "pprop 1 2 [show names] if gprop 1 2 [print 1]"] {
        let mut editor = Client::start(&[], json!({}));
        editor.open("a.lg", &format!("make \"aa 1\n{shows}"));
        let refusal = editor.response("rename", "a.lg", rename_params(0, 7, "bb"))["error"]["message"].to_string();
        assert!(refusal.contains("line 2"), "{shows}: {refusal}");
    }
}
