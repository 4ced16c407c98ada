//! How soon `turtle lsp` answers an edit, and whether its memory grows.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};
use wait4::Wait4;

use crate::{Bench, ROUNDS, TURTLE, measure, required};

const URI: &str = "untitled:long.lg";

struct Server {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Server {
    fn with_script(text: &str) -> Self {
        let mut child = Command::new(TURTLE)
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("turtle starts");
        let answers = BufReader::new(child.stdout.take().expect("a pipe"));
        let mut server = Self { process: child, answers };
        server.exchange(json!({ "id": 1, "method": "initialize", "params": {} }));
        server.exchange(
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": { "uri": URI, "text": text } } }),
        );
        server
    }

    fn exchange(&mut self, message: Value) -> Value {
        let (body, pipe) = (message.to_string(), self.process.stdin.as_mut().expect("a pipe"));
        pipe.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).expect("the server listens");
        let headers: Vec<_> =
            self.answers.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let length = headers[0].trim_start_matches("Content-Length: ").parse().expect("a length");
        serde_json::from_reader(self.answers.by_ref().take(length)).expect("an answer")
    }

    /// Replaces the first line with a new unknown name. Gives the seconds until its diagnostic arrives.
    fn edit(&mut self, number: usize) -> f64 {
        let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 0, "character": 99 } });
        let change = json!({ "textDocument": { "uri": URI }, "contentChanges": [{ "range": range, "text": format!("unknown{number}") }] });
        let started = Instant::now();
        let answer = self.exchange(json!({ "method": "textDocument/didChange", "params": change }));
        assert!(answer.to_string().contains(&format!("unknown{number}")), "the diagnostic is stale");
        started.elapsed().as_secs_f64()
    }

    fn peak_megabytes(mut self) -> f64 {
        drop(self.process.stdin.take());
        self.process.wait4().expect("the server ends").rusage.maxrss as f64 / 1e6
    }
}

fn script(lines: usize) -> String {
    let procedure = |n| {
        format!(
            "to shape{n} :size\n  if :size < 1 [stop]\n  repeat 4 [fd :size * 2 rt 90] shape{n} :size - 1\nend\nshape{n} 3\n"
        )
    };
    (0..lines / 5).fold("\n".into(), |text, n| text + &procedure(n))
}

pub fn run(bench: &Bench) {
    let [check] = measure(ROUNDS, [&[TURTLE, "check", &bench.file("long.lg", &script(5000))]]).map(required);
    let mut server = Server::with_script(&script(5000));
    let mut times: Vec<_> = (0..51).map(|number| server.edit(number)).collect();
    times.sort_by(f64::total_cmp);
    println!(
        "an edit of 5,000 lines: {:.4} s   {:.1}x turtle check   {:.0} MB",
        times[25],
        times[25] / check.wall,
        server.peak_megabytes()
    );
    let [few, many] = [100, 10_000].map(|edits| {
        let mut server = Server::with_script(&script(500));
        (0..edits).for_each(|number| _ = server.edit(number));
        server.peak_megabytes()
    });
    println!("100 and 10,000 edits of 500 lines: {few:.1} and {many:.1} MB");
}
