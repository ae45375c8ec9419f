//! Steps through the arrays and objects of JSON, and leaves each value within them to serde.
//!
//! Unlike a serde visitor, its caller can take a row straight from the text, which makes a million
//! cells 8 ms against 29, and can fail with a [`Problem`].

use std::borrow::Cow;
use std::fmt::Display;

use serde::Deserialize;
use serde::de::{Error, IgnoredAny};

use crate::problem::{Problem, Result};
use crate::read::Source;
use crate::read::body::bad_json;

pub struct Cursor<'t> {
    source: Source<'t>,
    /// The end of the source, which has not been read.
    pub rest: &'t str,
}

impl<'t> Cursor<'t> {
    pub fn new(source: Source<'t>) -> Self {
        Self { source, rest: source.text }
    }

    /// Whether `token` comes next.
    #[inline]
    pub fn is_at(&self, token: &str) -> bool {
        after(self.rest, token).is_some()
    }

    /// Takes `token`, if it comes next.
    #[inline]
    pub fn take(&mut self, token: &str) -> bool {
        after(self.rest, token).map(|rest| self.rest = rest).is_some()
    }

    /// Takes `token`, or says that `wanted` was expected.
    #[inline]
    pub fn expect(&mut self, token: &str, wanted: impl Display) -> Result<()> {
        if self.take(token) { Ok(()) } else { Err(self.fault(format!("expected {wanted}"))) }
    }

    #[inline]
    pub fn value<T: Deserialize<'t>>(&mut self) -> Result<T> {
        let mut input = serde_json::Deserializer::from_str(self.rest);
        let value = T::deserialize(&mut input).map_err(|error| self.problem(error))?;
        self.rest = &self.rest[input.into_iter::<IgnoredAny>().byte_offset()..];
        Ok(value)
    }

    /// Takes a string, which is copied only if it has escapes.
    #[inline]
    pub fn string(&mut self) -> Result<Cow<'t, str>> {
        #[derive(Deserialize)]
        struct Text<'t>(#[serde(borrow)] Cow<'t, str>);

        self.value().map(|Text(text)| text)
    }

    /// From within an array or an object, takes each item with `read`, and then the `bracket`.
    #[inline]
    pub fn items(
        &mut self,
        bracket: &str,
        mut read: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut has_more = !self.is_at(bracket);
        while has_more {
            read(self)?;
            has_more = self.take(",");
        }
        self.expect(bracket, format_args!("`,` or `{bracket}`"))
    }

    pub fn end(&self) -> Result<()> {
        if after(self.rest, "") == Some("") {
            Ok(())
        } else {
            Err(self.fault("trailing characters"))
        }
    }

    pub fn fault(&self, cause: impl Display) -> Problem {
        self.problem(Error::custom(cause))
    }

    #[cold]
    fn problem(&self, error: serde_json::Error) -> Problem {
        bad_json(&self.source.part(self.rest), &error)
    }
}

/// What follows `token`, if that comes next in `json`.
#[inline]
pub fn after<'t>(json: &'t str, token: &str) -> Option<&'t str> {
    json.trim_start_matches([' ', '\n', '\r', '\t']).strip_prefix(token)
}
