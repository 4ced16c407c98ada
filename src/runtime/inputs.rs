//! Reading a built-in's inputs as numbers, words or lists, with an error that points at an input of the wrong kind.

use std::borrow::Cow;
use std::ops::{Deref, RangeInclusive};

use super::{Cause, Fallible, Fault};
use crate::diagnostic::ErrorNumber;
use crate::limits::LONGEST_NAME;
use crate::message::{Message, Needs, RunMessage, Unusable};
use crate::syntax::narrowed;
use crate::value::{Array, List, Value, Word, parse_number};

#[derive(Clone, Copy)]
pub struct Inputs<'a>(pub &'a [Value]);

impl Deref for Inputs<'_> {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        self.0
    }
}

impl<'a> Inputs<'a> {
    /// An error for an input of the wrong kind.
    #[cold]
    pub fn wrong(self, index: usize, needs: Needs) -> Fault {
        self.dislike(ErrorNumber::BadInput, index, needs.into())
    }

    /// An error for an input of the right kind that cannot be used.
    #[cold]
    pub fn unusable(self, index: usize, hint: impl Into<Message>) -> Fault {
        self.dislike(ErrorNumber::BadValue, index, hint.into())
    }

    fn dislike(self, code: ErrorNumber, input: usize, hint: Message) -> Fault {
        Cause::Disliked { code, input, value: self[input].clone(), hint }.into()
    }

    #[inline]
    pub fn number(self, index: usize) -> Fallible<f64> {
        self[index].number().ok_or_else(|| self.no_float(index))
    }

    #[cold]
    fn no_float(self, index: usize) -> Fault {
        match self[index].is_long_integer() {
            true => self.unusable(index, RunMessage::LargestNumber),
            false => self.wrong(index, Needs::Number),
        }
    }

    #[inline]
    pub fn integer(self, index: usize) -> Fallible<i64> {
        self[index].short_integer().map_or_else(|| self.spelled_or_large_integer(index), Ok)
    }

    #[inline(never)]
    fn spelled_or_large_integer(self, index: usize) -> Fallible<i64> {
        let large = || self[index].number().filter(|number| number.fract() == 0.0 && number.abs() <= i64::MAX as f64);
        let whole = self[index].whole().or_else(|| large().map(|number| number as i64));
        whole.ok_or_else(|| self.wrong(index, Needs::WholeNumber))
    }

    /// A whole number that is not negative.
    #[inline]
    pub fn count(self, index: usize) -> Fallible<usize> {
        let count = self.integer(index).ok().and_then(|count| usize::try_from(count).ok());
        count.ok_or_else(|| self.wrong(index, Needs::Count))
    }

    pub fn count_in(self, index: usize, range: RangeInclusive<usize>) -> Fallible<usize> {
        let count = self.count(index).ok().filter(|count| range.contains(count));
        count.ok_or_else(|| self.wrong(index, Needs::CountInRange { low: *range.start(), high: *range.end() }))
    }

    pub fn positive(self, index: usize) -> Fallible<f64> {
        self[index].number().filter(|&number| number > 0.0).ok_or_else(|| self.wrong(index, Needs::PositiveNumber))
    }

    /// A number that is not negative, such as a length of time.
    pub fn duration(self, index: usize) -> Fallible<f64> {
        Some(self.number(index)?)
            .filter(|&number| number >= 0.0)
            .ok_or_else(|| self.wrong(index, Needs::NonNegativeNumber))
    }

    pub fn truth(self, index: usize) -> Fallible<bool> {
        self[index].truth().ok_or_else(|| self.wrong(index, Needs::Truth))
    }

    pub fn text(self, index: usize) -> Fallible<Cow<'a, str>> {
        self.0[index].text().ok_or_else(|| self.wrong(index, Needs::Word))
    }

    /// A word that is used as a name or a tag.
    pub fn name(self, index: usize) -> Fallible<Cow<'a, str>> {
        let name = self.text(index)?;
        if name.len() <= LONGEST_NAME { Ok(name) } else { Err(self.unusable(index, Unusable::NameTooLong)) }
    }

    pub fn word(self, index: usize) -> Fallible<Word> {
        self[index].word().ok_or_else(|| self.wrong(index, Needs::Word))
    }

    #[inline(always)]
    pub fn character(self, index: usize) -> Fallible<char> {
        match &self[index] {
            Value::Word(word) if let Some(letter) = word.only_letter() => Ok(letter),
            _ => self.other_character(index),
        }
    }

    #[inline(never)]
    fn other_character(self, index: usize) -> Fallible<char> {
        let text = self[index].text().unwrap_or_default();
        let mut characters = text.chars();
        characters.next().filter(|_| characters.next().is_none()).ok_or_else(|| self.wrong(index, Needs::Character))
    }

    pub fn list(self, index: usize) -> Fallible<&'a List> {
        self.0[index].list().ok_or_else(|| self.wrong(index, Needs::List))
    }

    pub fn array(self, index: usize) -> Fallible<&'a Array> {
        match &self.0[index] {
            Value::Array(array) => Ok(array),
            _ => Err(self.wrong(index, Needs::Array)),
        }
    }

    /// A list of exactly `N` numbers.
    pub fn numbers<const N: usize>(self, index: usize, needs: Needs) -> Fallible<[f64; N]> {
        let items = self[index].list().into_iter().flat_map(List::iter).take(N + 1);
        let full_width = |item: &Value| parse_number(&narrowed(&item.text().filter(|_| !item.is_long_word())?));
        let numbers: Option<Vec<f64>> = items.map(|item| item.number().or_else(|| full_width(&item))).collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
            let text = self[index].list().map(|_| self[index].brief()).unwrap_or_default();
            let needs = Message::from(needs);
            let hint = match &*narrowed(&text) {
                text if text.contains(',') => Unusable::CommasInList { needs }.into(),
                text if text.contains(':') => Unusable::VariableInList { needs }.into(),
                text if text.contains(char::is_alphabetic) => Unusable::CallInList { needs }.into(),
                _ => needs,
            };
            self.dislike(ErrorNumber::BadInput, index, hint)
        })
    }
}
