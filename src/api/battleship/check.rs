//! Checking a placement.

use super::solve::{Renames, footprint};
use crate::api::Job;
use crate::battleship;
use crate::problem::Result;

/// Checks that a placement is valid and best.
pub fn check(text: &str, renames: Renames, job: &mut Job) -> Result<()> {
    job.choose_json()?;
    let (board, placements) = job.reader(renames.symbols()?).placed(text, job.budget)?;
    job.reserve(0, 0, footprint(&board, 0) + size_of_val(&placements[..]))?;
    let report = battleship::check(&board, &placements, job.budget)?;
    job.solved();
    job.write_json(&report, 0, report.optimal)
}
