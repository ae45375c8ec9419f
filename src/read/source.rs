//! The part of a body that holds one puzzle, and where it lies.

use std::ops::Range;
use std::sync::Arc;

use super::Limits;
use super::lines::{breaks, offset};
use crate::problem::{Problem, Result, invalid};

/// How a puzzle is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A JSON object.
    Json,
    /// Rows, perhaps under a title.
    Bare,
    /// A size, which is one number if it `is_square`, then rows.
    Sized { is_square: bool },
    /// A puzz.link URL.
    Link,
    /// A pzprv3 file.
    Pzprv3,
}

/// One puzzle, not yet parsed.
#[derive(Clone, Copy, Debug)]
pub struct Source<'t> {
    pub(super) text: &'t str,
    pub(super) form: Form,
    /// The line of the body on which it starts, from 1.
    pub(super) line: usize,
    /// How many bytes of that line come before it.
    pub(super) indent: usize,
}

impl<'t> Source<'t> {
    /// A whole body that is one JSON object, such as an answer to check.
    pub fn object(text: &'t str) -> Self {
        Self { text, form: Form::Json, line: 1, indent: 0 }
    }

    /// Its part of the body.
    pub fn text(&self) -> &'t str {
        self.text
    }

    /// The same, for another thread. `body` is the text that it was cut from.
    pub fn shared(&self, body: &Arc<String>) -> SharedSource {
        let start = offset(body, self.text);
        let range = start..start + self.text.len();
        SharedSource { body: body.clone(), range, place: Source { text: "", ..*self } }
    }

    /// The source that is `text`, a slice of this one.
    pub(super) fn part(&self, text: &'t str) -> Self {
        let before = &self.text[..offset(self.text, text)];
        let indent = match memchr::memrchr(b'\n', before.as_bytes()) {
            Some(at) => before.len() - at - 1,
            None => self.indent + before.len(),
        };
        Self { text, line: self.line + breaks(before), indent, ..*self }
    }

    /// Places `problem` on the line where `part`, a slice of this text, starts, unless it has one.
    pub(super) fn place(&self, part: &'t str, problem: Problem) -> Problem {
        if problem.line.is_some() { problem } else { problem.on_line(self.part(part).line) }
    }
}

/// A [`Source`] that keeps its body alive.
#[derive(Debug)]
pub struct SharedSource {
    body: Arc<String>,
    range: Range<usize>,
    place: Source<'static>,
}

impl SharedSource {
    /// The source itself.
    pub fn get(&self) -> Source<'_> {
        Source { text: &self.body[self.range.clone()], ..self.place }
    }
}

/// The sources of a body, in order.
pub struct Sources<'t> {
    /// The body from the last source on, so that each line break is counted once.
    pub rest: Source<'t>,
    pub found: Vec<Source<'t>>,
    limits: Limits,
}

impl<'t> Sources<'t> {
    pub fn new(body: &'t str, limits: Limits) -> Self {
        Self { rest: Source::object(body), found: Vec::new(), limits }
    }

    /// Adds `text`, a slice of the body.
    pub fn push(&mut self, text: &'t str, form: Form) -> Result<()> {
        self.limits.check_items(self.found.len() + 1)?;
        self.rest = self.rest.part(&self.rest.text[offset(self.rest.text, text)..]);
        self.found.push(Source { text, form, ..self.rest });
        Ok(())
    }
}

/// The source of a text that must hold one puzzle.
pub fn only(sources: Vec<Source>) -> Result<Source> {
    match sources[..] {
        [source] => Ok(source),
        _ => Err(invalid(format!("the text holds {} puzzles: give one", sources.len()))),
    }
}
