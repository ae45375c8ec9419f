//! The operations on Kakuro puzzles.

mod answer;
mod generate;
mod judge;
mod options;

use serde::Serialize;
use utoipa::ToSchema;

pub use answer::KakuroAnswer;
pub use generate::GenerateOptions;
pub use judge::{KakuroJudgement, judge, judge_files};
pub use options::{
    BatchOptions, CheckOptions, HintOptions, JudgeOptions, RulesChoice, SolveOptions,
};

use super::label::Label;
use super::solver::require_line_break;
use super::task::Task;
use super::{Job, Reply, Timing};
use crate::kakuro::{self, FillReport, Hint, Rules};
use crate::problem::Problem;
use crate::read::{Reader, Source, Tokens};
use crate::write::json::Pending;

/// Fills a puzzle, or says why there is no fill.
pub fn solve(text: &str, options: &SolveOptions, job: &Job<'_>) -> Result<Reply, Problem> {
    options.solver()?.solve(text, job)
}

/// Solves many puzzles.
pub fn batch(text: &str, options: &BatchOptions, job: &Job<'_>) -> Result<Reply, Problem> {
    options.solver()?.batch(text, job)
}

/// Makes puzzles.
pub fn generate(options: &GenerateOptions, job: &Job<'_>) -> Result<Reply, Problem> {
    options.generator()?.generate(job)
}

/// The verdict on a fill.
#[derive(Serialize, ToSchema)]
pub struct KakuroCheck {
    #[serde(flatten)]
    label: Label,
    #[serde(flatten)]
    report: FillReport,
    #[schema(value_type = Timing)]
    timing: Pending,
}

/// Checks a fill, which may be partial.
pub fn check(text: &str, options: &CheckOptions, job: &Job<'_>) -> Result<Reply, Problem> {
    let mut task = Task::in_json(job, options.format)?;
    let (puzzle, digits) = reader(job).filled(text, job.budget)?;
    let label = Label::of(&Source::object(text));
    job.reserve(answer::footprint(&puzzle, Some(Rules::Repeats), &[]))?;
    task.parsed();
    let report = kakuro::check(&puzzle, &digits, options.rules, job.budget)?;
    task.solved();
    let yes = report.valid && report.complete;
    task.json(&KakuroCheck { label, report, timing: Pending }, 0, yes)
}

/// The easiest next digit, the entries that are wrong, or that the grid is complete.
#[derive(Serialize, ToSchema)]
pub struct KakuroHint {
    #[serde(flatten)]
    #[schema(value_type = HintFields)]
    hint: Hint,
    #[serde(flatten)]
    label: Label,
    #[schema(value_type = Timing)]
    timing: Pending,
}

/// A [`Hint`] as one object, as client generators cannot add fields to a choice of three.
#[derive(ToSchema)]
#[expect(dead_code)]
struct HintFields {
    /// `step`, `mistake` or `complete`.
    status: String,
    step: Option<kakuro::Step>,
    /// The cells whose entries are not the solution's, in reading order.
    wrong: Option<Vec<crate::Cell>>,
}

/// Helps with a classic puzzle that has one solution.
pub fn hint(text: &str, options: &HintOptions, job: &Job<'_>) -> Result<Reply, Problem> {
    let mut task = Task::in_json(job, options.format)?;
    require_line_break(text)?;
    let (puzzle, digits) = reader(job).attempted(text, job.budget)?;
    let label = Label::of(&Source::object(text));
    job.reserve(answer::footprint(&puzzle, Some(Rules::Classic), &[answer::Include::Difficulty]))?;
    task.parsed();
    let hint = kakuro::hint(&puzzle, digits.as_ref(), job.budget)?;
    task.solved();
    let yes = !matches!(hint, Hint::Mistake { .. });
    task.json(&KakuroHint { hint, label, timing: Pending }, 0, yes)
}

fn reader(job: &Job<'_>) -> Reader<Tokens> {
    Reader { grammar: Tokens, limits: job.limits }
}
