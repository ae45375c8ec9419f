//! The options of each operation on Kakuro puzzles.

use std::num::NonZeroU64;

use clap::{Args, ValueEnum};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::answer::{Include, Kakuro};
use crate::api::options::{Draw, JsonOnly, comma_separated, invalid};
use crate::api::{Format, Solver};
use crate::kakuro::Rules;
use crate::problem::Problem;

/// Which kind of Kakuro is meant, if the caller knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ValueEnum, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum RulesChoice {
    #[default]
    Auto,
    Classic,
    Repeats,
}

#[derive(Debug, Deserialize, Args, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SolveOptions {
    /// Whether a digit may repeat in a run. Under auto, the judge's tokens mean repeats; any other
    /// grid gets its classic fill, or repeats if it is plainly of that kind
    #[arg(long, value_enum, default_value_t)]
    #[serde(default)]
    #[param(inline)]
    pub rules: RulesChoice,
    /// The form of the answer. By default JSON in gives JSON, and text gives the judge's output
    #[arg(long)]
    #[param(inline)]
    format: Option<Format>,
    /// More about the answer: whether it is unique, the digits that all answers share, the grid as
    /// it was read, its difficulty, the steps that solve it, a puzz.link URL
    #[arg(long, value_delimiter = ',')]
    #[serde(default, deserialize_with = "comma_separated")]
    #[param(inline)]
    include: Vec<Include>,
    /// What the picture shows: the answer, another where there is one, or the grid unsolved. It
    /// implies format=svg
    #[arg(long)]
    #[param(inline)]
    draw: Option<Draw>,
    /// The time limit in milliseconds
    #[arg(long, value_name = "MS")]
    #[param(value_type = Option<usize>, minimum = 1)]
    pub timeout_ms: Option<NonZeroU64>,
}

#[derive(Debug, Deserialize, Args, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct BatchOptions {
    /// Whether a digit may repeat in a run. Under auto, the judge's tokens mean repeats; any other
    /// grid gets its classic fill, or repeats if it is plainly of that kind
    #[arg(long, value_enum, default_value_t)]
    #[serde(default)]
    #[param(inline)]
    rules: RulesChoice,
    /// The form of the answer, which is always JSON here
    #[arg(long)]
    #[param(inline)]
    format: Option<JsonOnly>,
    /// More about each answer: whether it is unique, the digits that all answers share, the grid as
    /// it was read, its difficulty, the steps that solve it, a puzz.link URL
    #[arg(long, value_delimiter = ',')]
    #[serde(default, deserialize_with = "comma_separated")]
    #[param(inline)]
    include: Vec<Include>,
    /// The time limit in milliseconds
    #[arg(long, value_name = "MS")]
    #[param(value_type = Option<usize>, minimum = 1)]
    pub timeout_ms: Option<NonZeroU64>,
}

#[derive(Debug, Deserialize, Args, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct CheckOptions {
    /// Whether a digit may repeat in a run
    #[arg(long)]
    #[param(inline)]
    pub(super) rules: Rules,
    /// The form of the answer, which is always JSON here
    #[arg(long)]
    #[param(inline)]
    pub(super) format: Option<JsonOnly>,
    /// The time limit in milliseconds
    #[arg(long, value_name = "MS")]
    #[param(value_type = Option<usize>, minimum = 1)]
    pub timeout_ms: Option<NonZeroU64>,
}

#[derive(Debug, Deserialize, Args, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct JudgeOptions {
    /// Whether a digit may repeat in a run. The default is repeats, as in HDU 3338
    #[arg(long)]
    #[param(inline)]
    pub(super) rules: Option<Rules>,
    /// The form of the answer, which is always JSON here
    #[arg(long)]
    #[param(inline)]
    pub(super) format: Option<JsonOnly>,
    /// The time limit in milliseconds
    #[arg(long, value_name = "MS")]
    #[param(value_type = Option<usize>, minimum = 1)]
    pub timeout_ms: Option<NonZeroU64>,
}

#[derive(Debug, Deserialize, Args, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct HintOptions {
    /// The form of the answer, which is always JSON here
    #[arg(long)]
    #[param(inline)]
    pub(super) format: Option<JsonOnly>,
    /// The time limit in milliseconds
    #[arg(long, value_name = "MS")]
    #[param(value_type = Option<usize>, minimum = 1)]
    pub timeout_ms: Option<NonZeroU64>,
}

impl RulesChoice {
    /// The rules to solve under, of which difficulty and steps have their own.
    fn game(self, include: &[Include]) -> Result<Kakuro, Problem> {
        match (self, include.iter().any(Include::is_for_players)) {
            (Self::Auto, false) => Ok(Kakuro(None)),
            (Self::Repeats, false) => Ok(Kakuro(Some(Rules::Repeats))),
            (Self::Auto | Self::Classic, _) => Ok(Kakuro(Some(Rules::Classic))),
            (Self::Repeats, true) => {
                Err(invalid("difficulty and steps are for classic Kakuro: drop rules=repeats"))
            }
        }
    }
}

impl SolveOptions {
    pub fn solver(&self) -> Result<Solver<Kakuro>, Problem> {
        Solver::new(self.rules.game(&self.include)?, &self.include, self.format, self.draw)
    }
}

impl BatchOptions {
    pub fn solver(&self) -> Result<Solver<Kakuro>, Problem> {
        let format = self.format.map(|_| Format::Json);
        Solver::new(self.rules.game(&self.include)?, &self.include, format, None)
    }
}
