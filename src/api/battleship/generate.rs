//! Making inputs for HDU 5093.

use std::num::NonZeroUsize;

use clap::Args;
use serde::Deserialize;
use utoipa::IntoParams;

use super::solve::{Include, SolveOptions};
use crate::api::{Format, Game, Generate, Job};
use crate::battleship::{self, Recipe};
use crate::problem::Result;

#[derive(Deserialize, Args, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct GenerateOptions {
    /// The height of the board: 10 by default
    #[arg(long)]
    rows: Option<usize>,
    /// The width of the board: 10 by default
    #[arg(long)]
    cols: Option<usize>,
    /// The share of cells that are ice, from 0 to 1: 0.2 by default
    #[arg(long)]
    ice_share: Option<f64>,
    /// The share of cells that are icebergs, from 0 to 1: 0.2 by default
    #[arg(long)]
    iceberg_share: Option<f64>,
    /// Any text, such as a date. The same options give the same board. By default one is drawn
    #[arg(long)]
    seed: Option<String>,
    /// How many boards. Over HTTP, several need format=text
    #[arg(long)]
    #[param(value_type = Option<usize>, minimum = 1)]
    count: Option<NonZeroUsize>,
}

impl Generate for GenerateOptions {
    fn count(&self) -> usize {
        self.count.map_or(1, usize::from)
    }

    fn make(&self, job: &mut Job) -> Result<()> {
        let usual = Recipe::default();
        // A default gives way to a share that was named.
        let left_by = |named: Option<f64>| (1.0 - named.unwrap_or(0.0)).max(0.0);
        let recipe @ Recipe { rows, cols, .. } = Recipe {
            rows: self.rows.unwrap_or(usual.rows),
            cols: self.cols.unwrap_or(usual.cols),
            ice_share: self.ice_share.unwrap_or(usual.ice_share.min(left_by(self.iceberg_share))),
            iceberg_share: (self.iceberg_share)
                .unwrap_or(usual.iceberg_share.min(left_by(self.ice_share))),
        };
        let seed = job.prepare_to_make([rows, cols], 8, self.count(), self.seed.as_deref())?;
        let board = battleship::generate(&recipe, &seed, job.budget)?;
        job.solved();
        match job.reply.format {
            Format::Text if job.case == 1 => {
                job.write(format!("{}\n{rows} {cols}\n{board}\n", self.count()), true)
            }
            Format::Text => job.write(format!("{rows} {cols}\n{board}\n"), true),
            Format::Svg if job.draws_unsolved() => {
                job.write(SolveOptions::picture(board.tiles()), true)
            }
            _ => SolveOptions { include: vec![Include::Grid], ..Default::default() }
                .answer(&board, job),
        }
    }
}
