//! The part of a body that holds one puzzle, and where it lies.

use serde_json::value::RawValue;

use super::lines::{breaks, offset};
use super::sheet::Limits;
use crate::problem::Problem;
use crate::{Budget, Interrupted};

/// So many lines take about 0.1 s to pass, and are passed however late it is: a batch that is out
/// of time still gets an error for each item.
const UNHURRIED_LINES: usize = 1 << 21;
/// A line takes about this many units of the budget's work.
const LINE_WORK: usize = 16;

/// How a puzzle is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A JSON object.
    Json,
    /// Rows, perhaps under a title.
    Bare,
    /// A size, then rows. Unless it is the last, the next case's title may follow.
    Sized { is_last: bool },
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
    /// Its part of the body.
    pub fn text(&self) -> &'t str {
        self.text
    }

    /// A whole body that is one JSON object, such as an answer to check.
    pub fn object(text: &'t str) -> Self {
        Self::whole(text, Form::Json)
    }

    /// The `id` of a JSON puzzle, a string or a number, as it is written.
    pub fn id(&self) -> Option<&'t RawValue> {
        #[derive(serde::Deserialize)]
        struct Identified<'t> {
            #[serde(borrow)]
            id: &'t RawValue,
        }
        if self.form != Form::Json || !self.text.contains(r#""id""#) {
            return None;
        }
        let Identified { id } = serde_json::from_str(self.text).ok()?;
        id.get().starts_with(|first| matches!(first, '"' | '-' | '0'..='9')).then_some(id)
    }

    pub(super) fn whole(text: &'t str, form: Form) -> Self {
        Self { text, form, line: 1, indent: 0 }
    }

    /// Places `problem` on the line where `part`, a slice of this text, starts.
    pub(super) fn place(&self, part: &str, problem: Problem) -> Problem {
        problem.on_line(self.line + breaks(&self.text[..offset(self.text, part)]))
    }

    /// Places a problem that has a row on that row's line.
    pub(super) fn place_row(
        &self,
        mut rows: impl Iterator<Item = &'t str>,
        problem: Problem,
    ) -> Problem {
        match problem.row.filter(|_| problem.line.is_none()).and_then(|row| rows.nth(row)) {
            Some(row) => self.place(row, problem),
            None => problem,
        }
    }
}

/// The sources of a body, in order. Each counts its line from the one before, so that a batch
/// in which every puzzle is bad still takes linear time.
pub struct Sources<'t, 'b> {
    body: &'t str,
    limits: Limits,
    budget: &'b Budget,
    passed: usize,
    pub found: Vec<Source<'t>>,
}

impl<'t, 'b> Sources<'t, 'b> {
    pub fn new(body: &'t str, limits: Limits, budget: &'b Budget) -> Self {
        Self { body, limits, budget, passed: 0, found: Vec::new() }
    }

    /// Counts a line passed in the search for the next puzzle.
    pub fn pass_line(&mut self) -> Result<(), Interrupted> {
        self.passed += 1;
        if self.passed > UNHURRIED_LINES { self.budget.spend(LINE_WORK) } else { Ok(()) }
    }

    /// Places `problem` on the line where `part`, a slice of the body, starts.
    pub fn place(&self, part: &str, problem: Problem) -> Problem {
        Source::whole(self.body, Form::Bare).place(part, problem)
    }

    /// Adds `text`, a slice of the body.
    pub fn push(&mut self, text: &'t str, form: Form) -> Result<(), Problem> {
        if self.found.len() >= self.limits.max_items {
            return Err(self.limits.too_many_items());
        }
        let last = self.found.last().copied().unwrap_or(Source::whole(self.body, form));
        let between = &self.body[offset(self.body, last.text)..offset(self.body, text)];
        let indent =
            between.rfind('\n').map_or(last.indent + between.len(), |at| between.len() - at - 1);
        self.found.push(Source { text, form, line: last.line + breaks(between), indent });
        Ok(())
    }
}
