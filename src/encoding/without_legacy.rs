//! Stands in for `legacy.rs` when the feature `encodings` is off, and tells the user so.

use crate::message::{EncodingMessage, Message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legacy {}

impl Legacy {
    pub fn named(_label: &str) -> Result<Self, Message> {
        Err(EncodingMessage::EncodingsFeatureMissing.into())
    }

    pub fn guess(bytes: &[u8], _locale: Option<&str>) -> Result<Self, Message> {
        Err(if bytes.contains(&0) { EncodingMessage::BinaryFile } else { EncodingMessage::EncodingsFeatureMissing }
            .into())
    }

    pub fn name(self) -> &'static str {
        match self {}
    }

    pub fn decode(self, _bytes: &[u8]) -> Option<String> {
        match self {}
    }

    pub fn encode(self, _text: &str) -> Option<Vec<u8>> {
        match self {}
    }
}
