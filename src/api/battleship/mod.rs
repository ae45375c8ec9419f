//! The operations on Battleship boards.

mod answer;
mod generate;
mod options;

use serde::Serialize;
use utoipa::ToSchema;

pub use answer::BattleshipAnswer;
pub use generate::GenerateOptions;
pub use options::{BatchOptions, CheckOptions, Renames, SolveOptions};

use super::label::Label;
use super::task::Task;
use super::{Job, Reply, Timing};
use crate::battleship::{self, PlacementReport};
use crate::problem::Problem;
use crate::read::{Reader, Source};
use crate::write::json::Pending;

/// Places as many ships as possible.
pub fn solve(text: &str, options: &SolveOptions, job: &Job<'_>) -> Result<Reply, Problem> {
    options.solver()?.solve(text, job)
}

/// Solves many boards.
pub fn batch(text: &str, options: &BatchOptions, job: &Job<'_>) -> Result<Reply, Problem> {
    options.solver()?.batch(text, job)
}

/// Makes boards.
pub fn generate(options: &GenerateOptions, job: &Job<'_>) -> Result<Reply, Problem> {
    options.generator()?.generate(job)
}

/// The verdict on a placement.
#[derive(Serialize, ToSchema)]
pub struct BattleshipCheck {
    #[serde(flatten)]
    label: Label,
    #[serde(flatten)]
    report: PlacementReport,
    #[schema(value_type = Timing)]
    timing: Pending,
}

/// Checks that a placement is valid and best.
pub fn check(text: &str, options: &CheckOptions, job: &Job<'_>) -> Result<Reply, Problem> {
    let mut task = Task::in_json(job, options.format)?;
    let reader = Reader { grammar: options.renames.symbols()?, limits: job.limits };
    let (board, placements) = reader.placed(text, job.budget)?;
    let label = Label::of(&Source::object(text));
    job.reserve(answer::footprint(&board, &[]) + size_of_val(&placements[..]))?;
    task.parsed();
    let report = battleship::check(&board, &placements, job.budget)?;
    task.solved();
    let yes = report.optimal;
    task.json(&BattleshipCheck { label, report, timing: Pending }, 0, yes)
}
