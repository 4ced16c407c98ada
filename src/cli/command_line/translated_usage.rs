//! Mistakes in the command line, in a language other than English: each is worded from the kind and the context of
//! clap's error.

use std::error::Error;
use std::num::ParseIntError;

use clap::error::{ContextKind, ErrorKind};
use turtle_logo::{Message, puzzles};

use super::translated_help;
use crate::report::reasons;
use crate::words::words;

/// What follows `error: `. `None` for a kind of error that is left to clap.
pub fn error_text(error: &clap::Error) -> Option<String> {
    let context = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let argument = context(ContextKind::InvalidArg).or(context(ContextKind::InvalidSubcommand)).unwrap_or_default();
    let mut lines = vec![match (error.kind(), context(ContextKind::InvalidValue)) {
        (ErrorKind::UnknownArgument, _) => words!("usage-unknown-argument", argument),
        (ErrorKind::InvalidSubcommand, _) => words!("usage-unknown-subcommand", argument),
        (ErrorKind::ArgumentConflict, _) => match context(ContextKind::PriorArg)? {
            others if others == argument => words!("usage-repeated", argument),
            others => words!("usage-conflict", argument, others),
        },
        (ErrorKind::MissingRequiredArgument, _) => words!("usage-missing-argument", argument),
        (ErrorKind::InvalidValue, None) => words!("usage-missing-value", argument),
        (ErrorKind::InvalidValue, Some(value)) => words!("usage-bad-value", argument, value),
        (ErrorKind::TooManyValues, Some(value)) => words!("usage-extra-value", argument, value),
        (ErrorKind::ValueValidation, value) => {
            let (value, reason) = (value.unwrap_or_default(), reason(error.source()?));
            words!("usage-bad-value-because", argument, value, reason)
        }
        (ErrorKind::InvalidUtf8, _) => words!("usage-not-utf8"),
        _ => return None,
    }];
    lines.extend(context(ContextKind::ValidValue).map(|values| words!("usage-possible-values", values)));
    let suggestions = [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue];
    if let Some(similar) = suggestions.into_iter().find_map(context) {
        lines.push(words!("usage-similar", similar));
    } else if context(ContextKind::Suggested).is_some_and(|tip| tip.contains(&format!("-- {argument}"))) {
        lines.push(words!("usage-after-dashes", argument));
    }
    let usage = context(ContextKind::Usage).map(|usage| translated_help::usage(&usage));
    let parts: Vec<_> = [lines.join("\n  ")].into_iter().chain(usage).chain([words!("usage-see-help")]).collect();
    Some(parts.join("\n\n"))
}

/// Why a value was refused. The command's own parsers give a `String` that is translated already.
fn reason(source: &(dyn Error + 'static)) -> String {
    if source.is::<ParseIntError>() {
        return words!("usage-needs-whole-number");
    }
    let of_puzzle = || source.downcast_ref().map(puzzles::Error::message);
    let message = source.downcast_ref::<Message>().cloned().or_else(of_puzzle);
    reasons::translated(message.unwrap_or_else(|| source.to_string().into()))
}
