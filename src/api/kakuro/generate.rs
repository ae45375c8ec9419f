//! Making classic puzzles, and inputs for HDU 3338.

use std::num::NonZeroUsize;

use clap::Args;
use serde::Deserialize;
use utoipa::IntoParams;

use super::solve::{Include, SolveOptions};
use crate::api::{Format, Game, Generate, Job};
use crate::kakuro::{self, Level, Recipe, Rules};
use crate::problem::{Result, bad_option};
use crate::read::Kakuro;
use crate::write::text;

#[derive(Deserialize, Args, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct GenerateOptions {
    /// The height of the grid, with its top row of clues: 11 by default
    #[arg(long)]
    rows: Option<usize>,
    /// The width of the grid, with its left column of clues: 11 by default
    #[arg(long)]
    cols: Option<usize>,
    /// How hard a classic puzzle is: medium by default
    #[arg(long)]
    #[param(inline)]
    level: Option<Level>,
    /// A classic puzzle with one solution, which is the default, or a solvable case of HDU 3338
    #[arg(long)]
    #[param(inline)]
    rules: Option<Rules>,
    /// With repeats, the share of cells that are blocks, from 0 to 1: 0.2 by default
    #[arg(long)]
    block_share: Option<f64>,
    /// Any text, such as a date. The same options give the same puzzle. By default one is drawn
    #[arg(long)]
    seed: Option<String>,
    /// How many puzzles. Over HTTP, several need format=text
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
        let recipe @ Recipe { rows, cols, rules, .. } = Recipe {
            rows: self.rows.unwrap_or(usual.rows),
            cols: self.cols.unwrap_or(usual.cols),
            rules: self.rules.unwrap_or(usual.rules),
            level: self.level.unwrap_or(usual.level),
            block_share: self.block_share.unwrap_or(usual.block_share),
        };
        let (bytes_a_cell, include) = match rules {
            Rules::Classic if self.block_share.is_some() => {
                Err(bad_option("block_share is for rules=repeats: drop it, or add that"))?
            }
            Rules::Repeats if self.level.is_some() => {
                Err(bad_option("level is for classic Kakuro: drop it, or drop rules=repeats"))?
            }
            Rules::Classic => (200, vec![Include::Grid, Include::Difficulty]),
            Rules::Repeats => (48, vec![Include::Grid]),
        };
        let seed = self.seed.as_deref();
        let seed = job.prepare_to_make([rows, cols], bytes_a_cell, self.count(), seed)?;
        let puzzle = kakuro::generate(&recipe, &seed, job.budget)?;
        job.solved();
        match job.reply.format {
            Format::Text if rules == Rules::Repeats => {
                job.write(text::judge_input(&puzzle.squares()), true)
            }
            Format::Text => job.write(format!("{rows} {cols}\n{puzzle}\n"), true),
            Format::Svg if job.draws_unsolved() => {
                job.write(SolveOptions::picture(&puzzle.squares()), true)
            }
            _ => SolveOptions { include, ..Default::default() }
                .answer(&Kakuro { puzzle, implied_rules: Some(rules) }, job),
        }
    }
}
