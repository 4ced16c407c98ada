//! What every request about one open script works from.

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
