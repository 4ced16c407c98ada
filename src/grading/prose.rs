//! The Markdown of a task or a hint, as a list of parts that any front end can show. Raw HTML is text.

use pulldown_cmark::{Event, Options, Parser, Tag};

/// Stands in for `<` while Markdown is parsed, so that nothing is HTML. It has the same length, which keeps the offsets.
const LESS_THAN: &str = "\u{1}";
/// Elements that lie deeper than this keep only their text.
const DEEPEST: usize = 16;

pub(super) fn masked(markdown: &str) -> String {
    markdown.replace(LESS_THAN, " ").replace('<', LESS_THAN)
}

pub(super) fn unmasked(text: &str) -> String {
    text.replace(LESS_THAN, "<")
}

/// A part of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prose {
    /// The start of an element, by its name in HTML, such as `p` or `code`. It has no attributes.
    Start(&'static str),
    /// The end of the element that started last.
    End,
    /// Plain text.
    Text(String),
}

/// Reads Markdown. A link is its text and then its address, and a picture is its description.
pub fn prose(markdown: &str) -> Vec<Prose> {
    let (masked, mut parts) = (masked(markdown), Vec::new());
    // What ends each open tag.
    let mut endings: Vec<Option<Prose>> = Vec::new();
    let mut is_in_head = false;
    for event in Parser::new_ext(&masked, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. }) => {
                endings.push(Some(Prose::Text(format!(" ({})", unmasked(&dest_url)))));
            }
            Event::Start(tag) => {
                is_in_head = tag == Tag::TableHead || is_in_head && tag != Tag::TableRow;
                let name = element(&tag, is_in_head).filter(|_| endings.len() < DEEPEST);
                parts.extend(name.map(Prose::Start));
                endings.push(name.map(|_| Prose::End));
            }
            Event::End(_) => parts.extend(endings.pop().flatten()),
            Event::Text(text) => parts.push(Prose::Text(unmasked(&text))),
            Event::Code(code) => parts.extend([Prose::Start("code"), Prose::Text(unmasked(&code)), Prose::End]),
            Event::SoftBreak => parts.push(Prose::Text("\n".into())),
            Event::HardBreak => parts.extend([Prose::Start("br"), Prose::End]),
            Event::Rule => parts.extend([Prose::Start("hr"), Prose::End]),
            _ => {}
        }
    }
    parts
}

fn element(tag: &Tag<'_>, is_in_head: bool) -> Option<&'static str> {
    Some(match tag {
        Tag::Paragraph => "p",
        Tag::Heading { .. } => "h3",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead | Tag::TableRow => "tr",
        Tag::TableCell if is_in_head => "th",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        _ => return None,
    })
}
