//! What is said about somebody's digits: a verdict, or a hint.

use clap::Args;
use serde::Deserialize;
use utoipa::IntoParams;

use super::solve::{Include, reserve};
use crate::api::Job;
use crate::api::solver::require_line_break;
use crate::kakuro::{self, Hint, Rules};
use crate::problem::Result;
use crate::read::Tokens;

#[derive(Deserialize, Args, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct CheckOptions {
    /// Whether a digit may repeat in a run
    #[arg(long)]
    #[param(inline)]
    rules: Rules,
}

/// Checks a fill, which may be partial.
pub fn check(text: &str, options: CheckOptions, job: &mut Job) -> Result<()> {
    job.choose_json()?;
    let (puzzle, digits) = job.reader(Tokens).filled(text, job.budget)?;
    reserve(&puzzle, Some(Rules::Repeats), &[], job)?;
    let report = kakuro::check(&puzzle, &digits, options.rules, job.budget)?;
    job.solved();
    job.write_json(&report, 0, report.valid && report.complete)
}

#[derive(Deserialize, Args)]
#[serde(deny_unknown_fields)]
pub struct HintOptions {}

/// Helps with a classic puzzle that has one solution.
pub fn hint(text: &str, _: HintOptions, job: &mut Job) -> Result<()> {
    job.choose_json()?;
    require_line_break(text)?;
    let (puzzle, digits) = job.reader(Tokens).attempted(text, job.budget)?;
    reserve(&puzzle, Some(Rules::Classic), &[Include::Difficulty], job)?;
    let hint = kakuro::hint(&puzzle, digits.as_ref(), job.budget)?;
    job.solved();
    job.write_json(&hint, 0, !matches!(hint, Hint::Mistake { .. }))
}
