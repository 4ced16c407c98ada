//! The program in a handed-in file, which may be a web page or Markdown with prose around it.

use std::collections::HashSet;
use std::sync::LazyLock;

use html5gum::{DefaultEmitter, Token, Tokenizer};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use turtle_logo::{Builtin, Dialect, Language, Lexeme, lex};

use super::names;

/// The program in the text of a file of this name. `None` for a document that has none.
pub fn extract(name: &str, text: String) -> Option<String> {
    let document = match &*names::extension(name) {
        "html" | "htm" => Document::of_html(&text),
        "md" | "markdown" => Document::of_markdown(&text),
        _ => return Some(text),
    };
    let code = match document {
        Document { blocks, .. } if !blocks.trim().is_empty() => blocks,
        Document { spans, .. } if is_program(&spans) => spans,
        Document { text, .. } => Some(without_prose(&text)).filter(|code| is_program(code))?,
    };
    Some(code.replace('\u{a0}', " "))
}

/// A document's text, and the parts of it that are marked as code.
#[derive(Default)]
struct Document {
    text: String,
    blocks: String,
    spans: String,
}

impl Document {
    fn of_markdown(text: &str) -> Self {
        let (mut document, mut blocks) = (Self { text: text.into(), ..Self::default() }, Vec::new());
        let mut is_in_block = false;
        for event in Parser::new(text) {
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    let language =
                        if let CodeBlockKind::Fenced(info) = kind { info.to_string() } else { String::new() };
                    let language = language.split_whitespace().next().unwrap_or_default();
                    blocks.push((Dialect::of_extension(format!("x.{language}")).is_some(), String::new()));
                    is_in_block = true;
                }
                Event::End(TagEnd::CodeBlock) => is_in_block = false,
                Event::Text(code) if is_in_block => blocks.last_mut().into_iter().for_each(|block| block.1 += &code),
                Event::Code(code) => document.spans.extend([&*code, "\n"]),
                _ => {}
            }
        }
        // Beside blocks that are marked as Logo, the others show output or how to run it.
        let has_logo = blocks.iter().any(|&(is_logo, _)| is_logo);
        document.blocks = blocks.into_iter().filter(|block| block.0 == has_logo).map(|block| block.1).collect();
        document
    }

    fn of_html(text: &str) -> Self {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let (mut document, mut is_in_block, mut is_in_span, mut is_hidden) = (Self::default(), false, false, false);
        for Ok(token) in Tokenizer::new_with_emitter(text, emitter) {
            let (tag, opens) = match &token {
                Token::StartTag(tag) => (&tag.name[..], true),
                Token::EndTag(tag) => (&tag.name[..], false),
                _ => (&[][..], false),
            };
            let piece = match (&token, tag) {
                (Token::String(text), _) if !is_hidden => String::from_utf8_lossy(text),
                (_, b"br" | b"p" | b"div" | b"li" | b"tr" | b"pre") => "\n".into(),
                (_, b"code") if !opens => "\n".into(),
                _ => "".into(),
            };
            if is_in_block {
                document.blocks += &piece;
            } else if is_in_span {
                document.spans += &piece;
            }
            document.text += &piece;
            match tag {
                b"pre" => is_in_block = opens,
                b"code" => is_in_span = opens,
                // Canvas puts the assignment and the student's name in a heading.
                b"title" | b"style" | b"script" | b"h1" => is_hidden = opens,
                _ => {}
            }
        }
        document
    }
}

fn is_builtin(word: &str) -> bool {
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        Builtin::all().flat_map(|builtin| builtin.names().chain(builtin.names_in(Language::Chinese))).collect()
    });
    NAMES.contains(&*word.to_lowercase()) || ["to", "end"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}

fn is_sentence(line: &str) -> bool {
    let words = line.trim_end().strip_suffix(['.', ':', '!', '?', '。', '：', '！', '？']);
    words.is_some_and(|words| words.ends_with(char::is_alphabetic)) && !line.contains([';', '"', '['])
}

/// Whether a line has a list, is a row of opcodes, or gives a built-in an input.
fn is_instruction(line: &str) -> bool {
    let line = line.trim();
    let (name, inputs) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    let is_opcodes = line.contains(['5', '6']) && !line.contains(['-', '/', '.', ':']) && line.contains([' ', ',']);
    match name {
        _ if line.contains(['[', '【']) && !line.contains("](") => true,
        "" => line.starts_with(|c: char| c.is_ascii_digit()) && (is_opcodes || line.len() == 1),
        _ => {
            is_builtin(name) && inputs.contains(|c: char| c.is_ascii_digit() || "\":".contains(c)) && !is_sentence(line)
        }
    }
}

pub fn is_program(text: &str) -> bool {
    text.lines().any(is_instruction)
}

/// Leaves out the greeting before a program and the remarks after it. A line that may be a slip of code stays.
fn without_prose(text: &str) -> String {
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let word = |line: &str, index| line.split_whitespace().nth(index).unwrap_or_default().to_lowercase();
    let titles = lines.iter().filter(|line| ["to", "定义"].contains(&&*word(line, 0)));
    let defined: HashSet<_> = titles.map(|line| word(line, 1)).collect();
    let is_code = |line: &&str| {
        let (name, input) = (word(line, 0), word(line, 1));
        let is_name = name.chars().all(char::is_alphanumeric);
        let has_input = input.starts_with(['"', ':']) || input.parse::<f64>().is_ok_and(f64::is_finite);
        let is_call =
            is_builtin(&name) || defined.contains(&name) || (is_name && has_input) || name.parse::<u32>().is_ok();
        is_instruction(line) || name.starts_with([';', ']', '(']) || (is_call && !is_sentence(line))
    };
    let (first, last) = (lines.iter().position(is_code), lines.iter().rposition(is_code));
    first.zip(last).map(|(first, last)| lines[first..=last].join("\n")).unwrap_or_default()
}

/// The folded names of the files that a script may load: its words that are quoted or have a dot.
pub fn named_files(script: &str) -> Vec<String> {
    const MOST: usize = 100;
    let words = lex(script, Dialect::Logo).filter(|(lexeme, _)| *lexeme == Lexeme::Word).map(|(_, at)| &script[at]);
    let mut words: Vec<_> =
        words.filter(|word| word.contains(['"', '.']) && word.contains(char::is_alphabetic)).collect();
    words.sort_by_key(|word| (!word.contains('.'), *word));
    words.dedup();
    let name = |word: &str| {
        let word = word.replace("\\ ", " ").replace('|', "");
        names::folded(word.rsplit(['"', '/', '\\']).next().unwrap_or_default().trim_end_matches(')'))
    };
    words.into_iter().filter(|word| word.len() < 300).take(MOST).map(name).collect()
}
