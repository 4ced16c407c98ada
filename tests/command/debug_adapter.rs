//! `turtle dap`, by its protocol. `editors/vscode/test/adapter.test.ts` tries it with a real client.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::common::folder::Folder;
use crate::common::generators::seeded;

const PATIENCE: Duration = Duration::from_secs(60);

const SQUARES: &str = "\
to square :size
  ; four sides
  repeat 4 [fd :size rt 90]
  output :size * :size
end
make \"total 0
for [n 1 3] [
  make \"total :total + square 10 * :n
  print :total
]
print \"done
";

/// An editor, with its own adapter.
struct Client {
    folder: Folder,
    adapter: Child,
    messages: Receiver<Value>,
    seq: u64,
    /// The events that no test has asked for yet.
    events: Vec<Value>,
    /// All the text of each category of output.
    output: HashMap<String, String>,
}

impl Client {
    fn start(files: &[(&str, &str)], initialize: Value) -> Self {
        let folder = Folder::with(files);
        let mut adapter = folder.command(&["dap"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut answers, (sender, messages)) = (BufReader::new(adapter.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            loop {
                let headers = answers.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
                let length = headers.last()?.strip_prefix("Content-Length: ").unwrap().parse().unwrap();
                let mut body = Vec::new();
                answers.by_ref().take(length).read_to_end(&mut body).unwrap();
                if sender.send(serde_json::from_slice(&body).unwrap()).is_err() {
                    return Some(());
                }
            }
        });
        let mut client = Self { folder, adapter, messages, seq: 0, events: Vec::new(), output: HashMap::new() };
        client.request("initialize", initialize);
        client.event("initialized");
        client
    }

    /// Launches a script as `main.lg`, and waits until it has stopped at its first statement.
    fn at_entry(script: &str) -> Self {
        let mut client = Self::start(&[("main.lg", script)], json!({}));
        client.launch(json!({ "stopOnEntry": true }));
        assert_eq!(client.stop(), "entry");
        client
    }

    fn launch(&mut self, mut arguments: Value) {
        arguments.as_object_mut().unwrap().entry("program").or_insert("main.lg".into());
        self.request("launch", arguments);
        self.request("configurationDone", Value::Null);
    }

    fn write(&mut self, body: &str) {
        write!(self.adapter.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn send(&mut self, command: &str, arguments: Value) -> u64 {
        self.seq += 1;
        let request = json!({ "seq": self.seq, "type": "request", "command": command, "arguments": arguments });
        self.write(&request.to_string());
        self.seq
    }

    /// The first message that is wanted. It may be an event that has come before.
    #[track_caller]
    fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.events.iter().position(&is_wanted) {
                return self.events.remove(index);
            }
            let message = self.messages.recv_timeout(PATIENCE);
            let message = message.unwrap_or_else(|error| panic!("{error}: {:?} {:?}", self.events, self.output));
            if let (Some(category), Some(text)) =
                (message["body"]["category"].as_str(), message["body"]["output"].as_str())
            {
                *self.output.entry(category.into()).or_default() += text;
            }
            self.events.push(message);
        }
    }

    fn response(&mut self, command: &str, arguments: Value) -> Value {
        let seq = self.send(command, arguments);
        self.receive(|message| message["request_seq"] == seq)
    }

    #[track_caller]
    fn request(&mut self, command: &str, arguments: Value) -> Value {
        let mut response = self.response(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].take()
    }

    #[track_caller]
    fn refusal(&mut self, command: &str, arguments: Value) -> String {
        let response = self.response(command, arguments);
        response["message"].as_str().unwrap_or_else(|| panic!("{response}")).into()
    }

    #[track_caller]
    fn event(&mut self, name: &str) -> Value {
        self.receive(|message| message["event"] == name)["body"].take()
    }

    /// Waits for a stop, and gives its reason.
    #[track_caller]
    fn stop(&mut self) -> String {
        self.event("stopped")["reason"].as_str().unwrap().into()
    }

    /// Moves the run, and gives the reason of its next stop and the line there.
    #[track_caller]
    fn go(&mut self, command: &str) -> String {
        self.request(command, json!({ "threadId": 1 }));
        format!("{} {}", self.stop(), self.frames()[0]["line"])
    }

    fn frames(&mut self) -> Value {
        self.request("stackTrace", json!({ "threadId": 1 }))["stackFrames"].take()
    }

    fn set_breakpoints(&mut self, name: &str, breakpoints: Value) -> Value {
        let arguments = json!({ "source": { "path": self.folder.path(name) }, "breakpoints": breakpoints });
        self.request("setBreakpoints", arguments)["breakpoints"].take()
    }

    /// The reference of a scope of the frame with this index.
    fn scope(&mut self, frame: usize, name: &str) -> Value {
        let id = self.frames()[frame]["id"].take();
        let scopes = self.request("scopes", json!({ "frameId": id }));
        let scope = scopes["scopes"].as_array().unwrap().iter().find(|scope| scope["name"] == name);
        scope.map_or(Value::Null, |scope| scope["variablesReference"].clone())
    }

    /// Variables as `name=value`, with spaces between them.
    fn listed(&mut self, arguments: Value) -> String {
        let all = self.request("variables", arguments);
        let shown = |each: &Value| format!("{}={}", each["name"].as_str().unwrap(), each["value"].as_str().unwrap());
        all["variables"].as_array().unwrap().iter().map(shown).collect::<Vec<_>>().join(" ")
    }

    fn variables(&mut self, frame: usize, scope: &str) -> String {
        let reference = self.scope(frame, scope);
        if reference.is_null() { String::new() } else { self.listed(json!({ "variablesReference": reference })) }
    }

    /// An expression's value, or `!` and the reason why it has none.
    fn evaluate(&mut self, context: &str, expression: &str) -> String {
        let response = self.response("evaluate", json!({ "expression": expression, "context": context }));
        let failure = || format!("!{}", response["message"].as_str().unwrap());
        response["body"]["result"].as_str().map_or_else(failure, Into::into)
    }

    /// All that the editor shows of a stop.
    fn view(&mut self) -> String {
        let scopes = ["Locals", "Last output", "Globals", "Turtle"].map(|scope| self.variables(0, scope));
        format!("{} {scopes:?}", self.frames())
    }

    fn said(&self, category: &str) -> &str {
        self.output.get(category).map_or("", |text| text)
    }

    #[track_caller]
    fn assert_exits(&mut self) {
        let start = Instant::now();
        while self.adapter.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(10));
        }
        assert_eq!(self.adapter.try_wait().unwrap().and_then(|status| status.code()), Some(0));
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.adapter.kill();
        _ = self.adapter.wait();
    }
}

#[test]
fn a_run_goes_forward_and_back_and_prints_once() {
    let mut client = Client::at_entry(SQUARES);
    let set = client.set_breakpoints("main.lg", json!([{ "line": 2 }, { "line": 99 }]));
    assert_eq!(set[0], json!({ "id": 1, "verified": true, "line": 3 }));
    assert_eq!(set[1], json!({ "id": 2, "verified": false, "message": "main.lg has no statement from line 99 on" }));
    assert_eq!(client.go("continue"), "breakpoint 3");
    assert_eq!(client.variables(0, "Locals"), "size=10");
    client.set_breakpoints("main.lg", json!([]));
    assert_eq!(client.go("stepOut"), "step 9");
    assert_eq!(client.variables(0, "Last output"), "square=100");
    assert_eq!([client.go("stepBack"), client.go("stepIn")], ["step 8", "step 3"]);
    assert_eq!(client.go("continue"), "end 11");
    assert_eq!(client.variables(0, "Globals"), "total=1400");
    assert_eq!(client.go("stepBack"), "step 11");
    client.set_breakpoints("main.lg", json!([{ "line": 4, "condition": ":size = 20" }]));
    assert_eq!(client.go("reverseContinue"), "breakpoint 4");
    assert_eq!(client.variables(0, "Locals"), "size=20");
    assert_eq!(client.go("reverseContinue"), "entry 6");
    assert_eq!([client.go("continue"), client.go("continue")], ["breakpoint 4", "end 11"]);
    client.request("continue", Value::Null);
    assert_eq!(client.event("exited")["exitCode"], 0);
    client.event("terminated");
    assert_eq!(client.said("stdout"), "100\n500\n1400\ndone\n");
    client.request("disconnect", Value::Null);
    client.assert_exits();
}

#[test]
fn procedures_and_variables_have_breakpoints() {
    let mut client = Client::at_entry(SQUARES);
    let wanted = json!([{ "name": "SQUARE", "condition": ":size > 10" }, { "name": "fd" }]);
    let set = client.request("setFunctionBreakpoints", json!({ "breakpoints": wanted }));
    assert_eq!([&set["breakpoints"][0]["verified"], &set["breakpoints"][1]["verified"]], [true, false]);
    assert_eq!(client.go("continue"), "breakpoint 3");
    let (globals, turtle) = (client.scope(0, "Globals"), client.scope(0, "Turtle"));
    let none = client.request("dataBreakpointInfo", json!({ "variablesReference": turtle, "name": "xcor" }));
    assert_eq!(none.get("dataId"), Some(&Value::Null));
    let info = client.request("dataBreakpointInfo", json!({ "variablesReference": globals, "name": "total" }));
    client.request("setDataBreakpoints", json!({ "breakpoints": [{ "dataId": info["dataId"] }] }));
    assert_eq!(client.go("continue"), "data breakpoint 9");
    assert_eq!(client.evaluate("hover", ":total"), "500");
    client.set_breakpoints("main.lg", json!([{ "line": 8, "condition": "fd 10" }]));
    assert_eq!(client.go("continue"), "breakpoint 8");
    assert!(client.said("stderr").starts_with("error"), "{:?}", client.output);
}

#[test]
fn a_loaded_file_has_breakpoints_however_it_is_named() {
    for load in ["load \"lib/shapes.lg", "load \"./lib/../lib/shapes.lg", "load word \"lib/ \"shapes.lg"] {
        let files = [("main.lg", &*format!("{load}\nline 5")), ("lib/shapes.lg", "to line :n\n\n  fd :n\nend")];
        let mut client = Client::start(&files, json!({}));
        client.set_breakpoints("lib/../lib/shapes.lg", json!([{ "line": 2 }]));
        client.launch(json!({ "program": client.folder.path("main.lg") }));
        assert_eq!(client.stop(), "breakpoint", "{load}");
        let frames = client.frames();
        let real = |path: &Value| std::fs::canonicalize(path.as_str().unwrap()).unwrap();
        assert_eq!(real(&frames[0]["source"]["path"]), client.folder.path("lib/shapes.lg").canonicalize().unwrap());
        assert_eq!(frames[1]["source"]["path"], json!(client.folder.path("main.lg")));
    }
}

#[test]
fn positions_follow_the_client_and_count_utf16() {
    let origin = json!({ "linesStartAt1": false, "columnsStartAt1": false });
    let mut client = Client::start(&[("main.lg", "fd 1\r\nprint \"🐢 fd 2\r\n")], origin);
    assert_eq!(client.set_breakpoints("main.lg", json!([{ "line": 1 }]))[0]["line"], 1);
    client.launch(json!({}));
    assert_eq!([client.stop(), client.go("next")], ["breakpoint", "step 1"]);
    let frame = client.frames()[0].take();
    assert_eq!([&frame["column"], &frame["endColumn"]], [10, 14]);
}

#[test]
fn an_error_stops_the_run_which_can_go_back_and_be_mended() {
    let mut client = Client::at_entry("to share :n\n  print 12 / :n\nend\nshare 0");
    assert_eq!(client.go("continue"), "exception 2");
    let description = client.request("exceptionInfo", Value::Null)["description"].take();
    assert!(client.said("stderr").contains(description.as_str().unwrap().lines().next().unwrap()));
    assert_eq!([client.evaluate("repl", "1 + 2"), client.evaluate("watch", ":n + 1")], ["3", "1"]);
    assert_eq!([client.go("stepBack"), client.go("next"), client.go("stepBack")], ["step 2", "exception 2", "step 2"]);
    assert_eq!(client.said("stderr").matches("error").count(), 1);
    let locals = client.scope(0, "Locals");
    let set = client.request("setVariable", json!({ "variablesReference": locals, "name": "n", "value": "2 + 2" }));
    assert_eq!(set["value"], "4");
    assert!(client.said("console").contains("new future"));
    assert_eq!((&*client.go("continue"), client.said("stdout")), ("end 4", "3\n"));
    client.evaluate("repl", "/undo");
    client.stop();
    assert_eq!(client.go("continue"), "exception 2");
    client.request("continue", Value::Null);
    assert_eq!(client.event("exited")["exitCode"], 1);
}

#[test]
fn hovers_and_watches_change_nothing() {
    let mut client = Client::at_entry("to bump\n  make \"x :x + 1\n  output :x\nend\nmake \"x 1\nfd 5\nprint :x");
    for command in ["next", "continue"] {
        client.go(command);
        let (before, printed) = (client.view(), client.said("stdout").to_owned());
        for code in ["bump", "home", "fd 9", "print 1", "readword", "forever []", "bye", "[", "make \"x 7", ""] {
            for context in ["hover", "watch"] {
                assert!(client.evaluate(context, code).starts_with('!'), "{context} {code}");
                assert_eq!((client.view(), client.said("stdout")), (before.clone(), &*printed), "{context} {code}");
            }
        }
        assert_eq!([client.evaluate("hover", "\"x"), client.evaluate("watch", "list :x \"a")], ["1", "[1 a]"]);
    }
}

#[test]
fn code_that_is_typed_at_the_end_keeps_the_way_back() {
    let mut client = Client::at_entry("make \"x 1\nfd 5");
    client.go("continue");
    assert_eq!(client.evaluate("repl", "fd 5 print \"hi ycor"), "10");
    let globals = client.scope(0, "Globals");
    client.request("setVariable", json!({ "variablesReference": globals, "name": "x", "value": "[a]" }));
    let end = client.view();
    assert_eq!([client.go("stepBack"), client.evaluate("watch", "list :x ycor")], ["step 2", "[1 0]"]);
    client.go("continue");
    assert_eq!((client.view(), client.said("stdout")), (end, "hi\n"));
}

#[test]
fn typed_code_can_answer_a_pause() {
    let mut client = Client::at_entry("repeat 1 [print pause]");
    assert_eq!([client.go("continue"), client.evaluate("hover", "repcount")], ["pause 1", "1"]);
    client.evaluate("repl", "continue 5");
    client.event("continued");
    assert_eq!((&*client.stop(), client.said("stdout")), ("end", "5\n"));
}

#[test]
fn deep_calls_and_long_lists_come_in_pages() {
    let script = "to down :n\n  if :n = 0 [pause]\n  down :n - 1 rt 1\nend\nmake \"all list iseq 1 20000 {a [b]}@0\n\
                  make \"ring [1 2] .setbf bf :ring :ring\ndown 20000";
    let mut client = Client::at_entry(script);
    assert_eq!(client.go("continue"), "pause 2");
    let page = client.request("stackTrace", json!({ "startFrame": 20000, "levels": 20 }));
    assert_eq!([&page["totalFrames"], &page["stackFrames"][1]["name"]], [&json!(20002), &json!("top level")]);
    assert_eq!(client.variables(7, "Locals"), "n=7");
    let outer = client.frames()[7]["id"].take();
    let hover = client.request("evaluate", json!({ "expression": ":n", "context": "hover", "frameId": outer }));
    assert_eq!(hover["result"], "7");
    let locals = client.scope(7, "Locals");
    let hidden = client.refusal("setVariable", json!({ "variablesReference": locals, "name": "n", "value": "1" }));
    assert!(hidden.contains("hides"));
    assert!(client.variables(0, "Globals").len() < 3000);
    let all = client.request("evaluate", json!({ "expression": ":all" }))["variablesReference"].take();
    let parts = client.request("variables", json!({ "variablesReference": all }))["variables"].take();
    assert_eq!(parts[0]["indexedVariables"], 20000);
    let page = json!({ "variablesReference": parts[0]["variablesReference"], "start": 19998, "count": 100 });
    assert_eq!(client.listed(page), "19999=19999 20000=20000");
    assert_eq!(client.listed(json!({ "variablesReference": parts[1]["variablesReference"] })), "0=\"a 1=[b]");
}

#[test]
fn the_console_answers_readers_once() {
    let mut client = Client::at_entry("type \"name?\nprint word readword readchar\nwait 2");
    client.request("continue", Value::Null);
    client.receive(|message| message["body"]["category"] == "console");
    assert_eq!(client.said("stdout"), "name?");
    client.evaluate("repl", "Ada");
    client.evaluate("repl", "!");
    assert_eq!([client.stop(), client.go("reverseContinue"), client.go("continue")], ["end", "entry 1", "end 3"]);
    assert_eq!(client.said("stdout"), "name?Ada!\n");

    let mut client = Client::at_entry("fd 1");
    let entry = client.send("evaluate", json!({ "expression": "count readword", "context": "repl" }));
    client.evaluate("repl", "four");
    assert_eq!(client.receive(|message| message["request_seq"] == entry)["body"]["result"], "4");
}

#[test]
fn endless_work_can_be_paused_and_ended() {
    let endless = ["forever [rt 1]", "forever []", "wait 1e15", "print readword", "print queenscount [size 20]"];
    for code in endless {
        let mut client = Client::at_entry(code);
        let entry = client.send("evaluate", json!({ "expression": code, "context": "repl" }));
        client.request("pause", Value::Null);
        assert_eq!(client.receive(|message| message["request_seq"] == entry)["success"], false, "{code}");

        let mut client = Client::at_entry(code);
        client.request("continue", Value::Null);
        std::thread::sleep(Duration::from_millis(100));
        assert_eq!(client.go("pause"), "pause 1", "{code}");
        client.request("continue", Value::Null);
        client.request("disconnect", Value::Null);
        client.assert_exits();
    }
    let mut client = Client::at_entry("fd 1");
    client.send("evaluate", json!({ "expression": "forever []", "context": "repl" }));
    drop(client.adapter.stdin.take());
    client.assert_exits();
}

#[test]
fn a_launch_takes_the_flags_of_a_run() {
    let script = "openwrite \"out.txt setwrite \"out.txt show :command.line setwrite [] pause print 1";
    let mut client = Client::start(&[("work/main.txt", script), ("bad.turtle", "print [")], json!({}));
    assert!(client.refusal("launch", json!({ "program": "work/main.txt", "flags": ["--odd"] })).contains("--odd"));
    assert!(client.refusal("launch", json!({ "program": "missing.lg" })).contains("missing.lg"));
    assert!(client.refusal("launch", json!({})).contains("program"));
    let flags = ["--logo", "--files", "."];
    client.launch(json!({ "program": "main.txt", "cwd": "work", "args": ["a"], "flags": flags, "noDebug": true }));
    assert_eq!(client.event("exited")["exitCode"], 0);
    assert_eq!((client.folder.read("work/out.txt").as_deref(), client.said("stdout")), (Some("[a]\n"), "1\n"));
    for program in ["work/main.txt", "bad.turtle"] {
        client.request("restart", json!({ "arguments": { "program": program, "noDebug": true } }));
        assert_eq!(client.event("exited")["exitCode"], 1);
    }
    assert!(client.said("stderr").contains("--files") && client.said("stderr").contains("bad.turtle:1"));
}

#[test]
fn a_restart_reads_the_script_again_and_moves_its_breakpoints() {
    let mut client = Client::at_entry("fd 1\nfd 2");
    client.set_breakpoints("main.lg", json!([{ "line": 2 }]));
    client.folder.write("main.lg", "fd 1\n\nfd 3");
    client.request("restart", Value::Null);
    assert_eq!(client.event("breakpoint")["breakpoint"], json!({ "id": 1, "verified": true, "line": 3 }));
    assert_eq!([client.stop(), client.go("continue")], ["entry", "breakpoint 3"]);
    client.request("terminate", Value::Null);
    client.event("terminated");
}

#[test]
fn the_picture_is_that_of_the_moment() {
    let mut client = Client::start(&[("main.lg", "fd 50\nrt 90 fd 70 wait 1e9")], json!({}));
    client.launch(json!({ "stopOnEntry": true, "pictures": true }));
    let blank = client.event("picture");
    client.request("continue", Value::Null);
    client.receive(|message| message["body"]["svg"].as_str().is_some_and(|svg| svg.contains("L70 -50")));
    client.events.clear();
    client.go("pause");
    client.go("reverseContinue");
    assert_eq!(client.event("picture"), blank);
}

#[test]
fn sentences_follow_the_editor() {
    let mut client = Client::start(&[("main.lg", "fd 1")], json!({ "locale": "zh-cn" }));
    client.launch(json!({ "stopOnEntry": true }));
    client.stop();
    assert_eq!(client.frames()[0]["name"], "最外层");
}

#[test]
fn every_request_is_answered_whatever_its_arguments_and_its_time() {
    let commands = "stackTrace scopes variables setVariable evaluate exceptionInfo dataBreakpointInfo setBreakpoints \
                    setFunctionBreakpoints setDataBreakpoints threads launch source pause stepBack next terminate";
    let mut all = vec![Value::Null, json!([1]), json!({ "frameId": -1, "expression": 1 })];
    for (number, text) in [(0, ""), (1, "\0["), (u64::MAX, "."), (2, "-")] {
        all.push(json!({
            "startFrame": number, "levels": number, "frameId": number, "variablesReference": number, "start": number,
            "count": number, "name": text, "value": text, "expression": text, "program": text, "source": { "path": text },
            "breakpoints": [{ "line": number, "name": text, "condition": text }],
        }));
    }
    for mut client in [Client::start(&[], json!({})), Client::at_entry(SQUARES)] {
        ["", "{", "[]", r#"{"type":"request"}"#].into_iter().for_each(|body| client.write(body));
        for command in commands.split(' ').cycle().take(34) {
            all.iter().for_each(|arguments| drop(client.response(command, arguments.clone())));
        }
        client.request("disconnect", Value::Null);
        client.assert_exits();
    }
}

/// Each statement has a view of its own, by the counters, the turtle and the stack.
const TREE: &str = "\
to tree :size
  make \"calls :calls + 1
  if :size < 10 [print :calls output 1]
  fd :size lt 30
  localmake \"left tree :size / 2
  rt 60 + random 5
  output :left + tree :size / 2
end
make \"calls 0
repeat 2 [print tree 20]
print \"done
";

proptest! {
    #![proptest_config(seeded(12))]

    /// The run is first stepped through. Every later stop must be one of those, and in the right direction.
    #[test]
    fn any_way_through_a_run_shows_the_same_moments(moves in prop::collection::vec((0..9_usize, 1..12_u8), 40)) {
        let [mut model, mut client] = [(); 2].map(|()| Client::start(&[("main.lg", TREE)], json!({})));
        let path = model.folder.path("main.lg");
        for each in [&mut model, &mut client] {
            each.launch(json!({ "program": path, "stopOnEntry": true, "flags": ["--seed", "1"] }));
            each.stop();
        }
        let mut views = vec![model.view()];
        while !model.go("stepIn").starts_with("end") {
            views.push(model.view());
        }
        views.push(model.view());
        let mut here = 0;
        for (choice, line) in moves {
            let moves = ["stepIn", "stepIn", "next", "stepOut", "continue", "stepBack", "reverseContinue"];
            let expected = match moves.get(choice) {
                Some(_) if choice < 5 && here == views.len() - 1 => continue,
                Some(command) => {
                    client.go(command);
                    match choice {
                        0 | 1 => here + 1..here + 2,
                        2..5 => here + 1..views.len(),
                        _ => 0..here.max(1),
                    }
                }
                None if choice == 7 => {
                    client.request("setBreakpoints", json!({ "source": { "path": path }, "breakpoints": [{ "line": line }] }));
                    here..here + 1
                }
                None => {
                    client.evaluate("watch", "tree 5");
                    client.evaluate("repl", "random 100");
                    here..here + 1
                }
            };
            let view = client.view();
            here = views.iter().position(|known| *known == view).expect(&view);
            prop_assert!(expected.contains(&here), "{choice} came to {here}, not to {expected:?}");
            prop_assert!(model.said("stdout").starts_with(client.said("stdout")));
        }
    }
}

#[test]
fn a_file_that_is_opened_at_the_end_is_written() {
    let mut client = Client::start(&[("main.lg", "fd 1")], json!({}));
    client.launch(json!({ "stopOnEntry": true, "flags": ["--files", "."] }));
    assert_eq!([client.stop(), client.go("continue")], ["entry", "end 1"]);
    client.evaluate("repl", "openappend \"o.txt setwrite \"o.txt print 7 setwrite []");
    client.request("continue", Value::Null);
    client.event("terminated");
    assert_eq!(client.folder.read("o.txt").unwrap(), "7\n");
}
