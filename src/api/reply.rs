//! An answer, written out.

use serde::Serialize;

use super::timing::Stopwatch;
use super::{Format, Notes, Timing};
use crate::problem::{Code, Problem};
use crate::write::json;
use crate::{Budget, Interrupted};

#[derive(Debug)]
pub struct Reply {
    pub body: Vec<u8>,
    pub format: Format,
    pub verdict: Verdict,
    pub notes: Notes,
    pub timing: Timing,
}

/// How a request went. Of several puzzles, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Solved, or checked and right.
    #[default]
    Yes,
    /// Without a solution, or checked and wrong.
    No,
    OutOfTime,
    BadInput,
}

impl Verdict {
    pub(super) fn of(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

impl From<&Problem> for Verdict {
    fn from(problem: &Problem) -> Self {
        if problem.code == Code::DeadlineExceeded { Self::OutOfTime } else { Self::BadInput }
    }
}

impl Reply {
    pub(super) fn new(
        body: Vec<u8>,
        format: Format,
        verdict: Verdict,
        watch: Stopwatch<'_>,
    ) -> Self {
        Self { body, format, verdict, notes: Notes::default(), timing: watch.stop() }
    }

    /// Writes `answer` as a line of JSON. Its last field is `timing`, a [`json::Pending`].
    pub(super) fn json(
        answer: &impl Serialize,
        verdict: Verdict,
        watch: Stopwatch<'_>,
        budget: &Budget,
    ) -> Result<Self, Interrupted> {
        Ok(Self::timed(json::write_within(answer, 0, budget)?, verdict, watch))
    }

    /// Fills in the `timing` that ends `body`, so that it counts the writing too.
    pub(super) fn timed(body: Vec<u8>, verdict: Verdict, watch: Stopwatch<'_>) -> Self {
        let mut reply = Self::new(body, Format::Json, verdict, watch);
        json::fill_pending(&reply.timing, &mut reply.body);
        reply.body.push(b'\n');
        reply
    }

    /// Joins the text for each of `cases`. One that fails takes the request with it.
    pub(super) fn joined<Case>(
        cases: impl IntoIterator<Item = Case>,
        mut watch: Stopwatch<'_>,
        mut answer: impl FnMut(Case, usize) -> Result<Self, Problem>,
    ) -> Result<Self, Problem> {
        let mut body = Vec::new();
        let mut verdict = Verdict::Yes;
        let mut notes = Notes::default();
        for case in cases {
            let part = answer(case, body.len())?;
            body.extend(part.body);
            verdict = verdict.max(part.verdict);
            notes.append(part.notes);
            watch.add(&part.timing);
        }
        Ok(Self { notes, ..Self::new(body, Format::Text, verdict, watch) })
    }
}
