//! The context of a request about one open script: its analysis, its lines, and what the editor supports.

use turtle_logo::ide::Document;

use super::positions::Lines;
use super::protocol::TextDocumentSupport;
use super::scripts::Scripts;

pub struct Query<'a> {
    pub uri: &'a str,
    pub document: &'a Document,
    pub lines: Lines<'a>,
    pub scripts: &'a Scripts,
    pub client: &'a TextDocumentSupport,
}
