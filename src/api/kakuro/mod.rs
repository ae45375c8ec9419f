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

use super::id::Id;
use super::solver::require_line_break;
use super::timing::Stopwatch;
use super::{Job, Reply, Timing, Verdict};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    id: Option<Id>,
    #[serde(flatten)]
    report: FillReport,
    #[schema(value_type = Timing)]
    timing: Pending,
}

/// Checks a fill, which may be partial.
pub fn check(text: &str, options: &CheckOptions, job: &Job<'_>) -> Result<Reply, Problem> {
    let mut watch = Stopwatch::new(job);
    job.accept.require_json(options.format)?;
    let (puzzle, digits) = reader(job).filled(text, job.budget)?;
    let id = Id::of(&Source::object(text));
    job.reserve(answer::footprint(&puzzle, Some(Rules::Repeats)))?;
    watch.parsed();
    let report = kakuro::check(&puzzle, &digits, options.rules, job.budget)?;
    watch.solved();
    let verdict = Verdict::of(report.valid && report.complete);
    Ok(Reply::json(&KakuroCheck { id, report, timing: Pending }, verdict, watch, job.budget)?)
}

/// The easiest next digit, the entries that are wrong, or that the grid is complete.
#[derive(Serialize, ToSchema)]
pub struct KakuroHint {
    #[serde(flatten)]
    hint: Hint,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    id: Option<Id>,
    #[schema(value_type = Timing)]
    timing: Pending,
}

/// Helps with a classic puzzle that has one solution.
pub fn hint(text: &str, options: &HintOptions, job: &Job<'_>) -> Result<Reply, Problem> {
    let mut watch = Stopwatch::new(job);
    job.accept.require_json(options.format)?;
    require_line_break(text)?;
    let (puzzle, digits) = reader(job).attempted(text, job.budget)?;
    let id = Id::of(&Source::object(text));
    let engine = puzzle.rows() * puzzle.cols() * answer::ENGINE_BYTES_A_CELL;
    job.reserve(answer::footprint(&puzzle, Some(Rules::Classic)) + engine)?;
    watch.parsed();
    let hint = kakuro::hint(&puzzle, digits.as_ref(), job.budget)?;
    watch.solved();
    let verdict = Verdict::of(!matches!(hint, Hint::Mistake { .. }));
    Ok(Reply::json(&KakuroHint { hint, id, timing: Pending }, verdict, watch, job.budget)?)
}

fn reader(job: &Job<'_>) -> Reader<Tokens> {
    Reader { grammar: Tokens, limits: job.limits }
}
