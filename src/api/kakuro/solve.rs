//! Solving a Kakuro, and the forms of its answer.

use std::fmt::Display;

use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::api::options::{Draw, Extras, comma_separated};
use crate::api::{Format, Game, Job};
use crate::kakuro::{
    self, Ambiguity, Auto, AutoError, Conflict, Difficulty, Fallback, Outcome, Puzzle, Rules,
    Square, Step,
};
use crate::problem::{Code, Problem, Result, bad_option};
use crate::read::{Kakuro, Tokens};
use crate::write::json::DigitRows;
use crate::write::{svg, text};
use crate::{Budget, Grid};

#[derive(Default, Deserialize, Args, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SolveOptions {
    /// Whether a digit may repeat in a run. Under auto, the judge's tokens mean repeats; any other
    /// grid gets its classic fill, or repeats if it is plainly of that kind
    #[arg(long, value_enum, default_value_t)]
    #[param(inline)]
    pub rules: RulesChoice,
    /// More about the answer: whether it is unique, the digits that all answers share, the grid as
    /// it was read, its difficulty, the steps that solve it, a puzz.link URL
    #[arg(long, value_delimiter = ',')]
    #[serde(deserialize_with = "comma_separated")]
    #[param(inline)]
    pub include: Vec<Include>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, ValueEnum, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum RulesChoice {
    #[default]
    Auto,
    Classic,
    Repeats,
}

/// Something more that an answer can hold. `proof`, `conflict` and `repairs` need no asking for.
#[derive(Clone, PartialEq, Serialize, Deserialize, ValueEnum, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Include {
    Unique,
    Forced,
    Grid,
    Difficulty,
    Steps,
    Link,
    #[value(hide = true)]
    Proof,
    #[value(hide = true)]
    Conflict,
    #[value(hide = true)]
    Repairs,
}

/// A fill, or the reason that there is none.
#[serde_with::skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
pub struct KakuroAnswer<'a> {
    #[schema(inline)]
    status: Status,
    #[schema(value_type = Rules)]
    rules: &'static str,
    fallback: Option<Fallback>,
    conflict: Option<Conflict>,
    /// The fill of a solved puzzle, with null for each block and clue.
    digits: Option<DigitRows>,
    /// Whether this is the only fill under these rules.
    unique: Option<bool>,
    /// Another fill, where `unique` is false.
    alternative: Option<DigitRows>,
    /// Like `digits`, with null where solutions differ.
    forced: Option<DigitRows>,
    difficulty: Option<Difficulty>,
    /// A step for each blank, in an order that a person could follow.
    steps: Option<Vec<Step>>,
    /// How many runs have no clue, where there are any. They may have any sum.
    unclued_runs: Option<usize>,
    /// The puzzle as it was read, in short tokens.
    #[schema(value_type = Option<Vec<String>>)]
    grid: Option<&'a Puzzle>,
    /// The puzzle as a puzz.link URL.
    link: Option<String>,
    /// What is missing or unfinished because the time or the work for it ran out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(inline)]
    incomplete: Vec<Include>,
}

#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Status {
    #[default]
    Solved,
    Unsolvable,
}

/// Reserves about the most memory that it takes to hold `puzzle`, solve it and write the answer. A
/// classic search asks for more once it knows how much of the grid is open.
pub fn reserve(
    puzzle: &Puzzle,
    rules: Option<Rules>,
    include: &[Include],
    job: &mut Job,
) -> Result<()> {
    let solving = if rules == Some(Rules::Repeats) { 40 } else { 140 };
    let extras = include.iter().map(|part| match part {
        Include::Steps => 1024,
        Include::Difficulty => 200,
        _ => 40,
    });
    let (rows, cols) = (puzzle.rows(), puzzle.cols());
    let bytes_a_cell = solving + extras.max().unwrap_or(0);
    job.reserve(rows, cols, rows * cols * bytes_a_cell + (rows + cols) * 48)
}

fn solve<'p>(puzzle: &'p Puzzle, rules: Option<Rules>, budget: &Budget) -> Result<Auto<'p>> {
    if let Some(rules) = rules {
        return Ok(Auto { rules, outcome: kakuro::solve(puzzle, rules, budget)?, fallback: None });
    }
    let ambiguity = match kakuro::solve_auto(puzzle, budget) {
        Ok(auto) => return Ok(auto),
        Err(AutoError::Interrupted(interrupted)) => return Err(interrupted.into()),
        Err(AutoError::Ambiguous(ambiguity)) => ambiguity,
    };
    let classic = match ambiguity {
        Ambiguity::Slip(_) => "it has a mistake, which rules=classic shows",
        Ambiguity::OutOfWork => "rules=classic searches until the time limit",
    };
    let detail = format!(
        "this puzzle has a fill with repeated digits, and none was found without them. \
         If digits may repeat, use rules=repeats (--rules repeats). \
         Otherwise {classic}: {ambiguity}"
    );
    Err(Problem::new(Code::AmbiguousRules, detail))
}

impl SolveOptions {
    /// Whether they ask how a person solves it, which takes a classic puzzle with one solution.
    fn are_for_players(&self) -> bool {
        self.include.iter().any(|part| matches!(part, Include::Difficulty | Include::Steps))
    }
}

impl Game for SolveOptions {
    type Grammar = Tokens;
    type Cell = Square;
    const NAME: &str = "kakuro";

    fn grammar(&self) -> Result<Tokens> {
        if self.rules == RulesChoice::Repeats && self.are_for_players() {
            return Err(bad_option(
                "difficulty and steps are for classic Kakuro: drop rules=repeats",
            ));
        }
        Ok(Tokens)
    }

    fn has_includes(&self) -> bool {
        !self.include.is_empty()
    }

    fn includes_grid(&self) -> bool {
        self.include.contains(&Include::Grid)
    }

    fn answer(&self, Kakuro { puzzle, implied_rules }: &Kakuro, job: &mut Job) -> Result<()> {
        let rules = match self.rules {
            RulesChoice::Auto if !self.are_for_players() => *implied_rules,
            RulesChoice::Repeats => Some(Rules::Repeats),
            _ => Some(Rules::Classic),
        };
        let draws_other = job.delivery.draw == Some(Draw::Alternative);
        let implied = (draws_other || self.are_for_players()).then_some(Include::Unique);
        let mut extras = Extras::new(&self.include, implied);
        reserve(puzzle, rules, &extras.wanted, job)?;

        let budget = job.budget;
        let link = extras.work_out(Include::Link, || puzzle.link())?;
        let Auto { rules, outcome, fallback } = solve(puzzle, rules, budget)?;
        let unclued_runs = puzzle.unclued_runs();
        let mut answer = KakuroAnswer {
            rules: rules.name(),
            fallback,
            unclued_runs: (unclued_runs > 0).then_some(unclued_runs),
            grid: self.includes_grid().then_some(puzzle),
            link,
            ..Default::default()
        };
        match outcome {
            Outcome::Solved(mut solution) => {
                answer.digits = Some(DigitRows(solution.digits().clone()));
                let other =
                    extras.work_out(Include::Unique, || Ok(solution.alternative(budget)?))?;
                answer.unique = other.as_ref().map(Option::is_none);
                answer.alternative = other.flatten().map(DigitRows);
                let forced = || Ok(DigitRows(solution.forced(budget)?));
                answer.forced = extras.work_out(Include::Forced, forced)?;
                if answer.unique != Some(false) {
                    let difficulty = || kakuro::difficulty(puzzle, budget);
                    answer.difficulty = extras.work_out(Include::Difficulty, difficulty)?;
                    answer.steps =
                        extras.work_out(Include::Steps, || kakuro::steps(puzzle, budget))?;
                }
            }
            Outcome::Unsolvable(conflict) => {
                extras
                    .incomplete
                    .extend(conflict.shrinking_interrupted.then_some(Include::Conflict));
                extras.incomplete.extend(conflict.repairs_incomplete.then_some(Include::Repairs));
                answer.status = Status::Unsolvable;
                answer.conflict = Some(conflict);
            }
        }
        answer.incomplete = extras.incomplete;
        job.solved();
        let written = answer.write(puzzle, rules, job);
        if written.is_ok() || extras.wanted.is_empty() || answer.digits.is_none() {
            return written;
        }
        // There was no time to write the extras, but there may be for the digits alone.
        let digits_alone = KakuroAnswer {
            rules: answer.rules,
            fallback: answer.fallback,
            digits: answer.digits,
            unclued_runs: answer.unclued_runs,
            incomplete: extras.wanted,
            ..Default::default()
        };
        digits_alone.write(puzzle, rules, job)
    }

    fn text(squares: &Grid<Square>) -> impl Display {
        squares
    }

    fn picture(squares: &Grid<Square>) -> Vec<u8> {
        svg::kakuro(squares, svg::Fill::Empty, 0)
    }
}

impl KakuroAnswer<'_> {
    fn write(&self, puzzle: &Puzzle, rules: Rules, job: &mut Job) -> Result<()> {
        let Self { digits, alternative, forced, conflict, .. } = self;
        let unclued_runs = self.unclued_runs.unwrap_or(0);
        let draw = |fill| svg::kakuro(&puzzle.squares(), fill, unclued_runs);
        let body = match (job.reply.format, digits, conflict) {
            (Format::Text, Some(digits), _) => text::fill(&digits.0),
            (Format::Text, _, Some(conflict)) => {
                format!("no solution: {}\n", conflict.message).into()
            }
            (Format::Svg, Some(digits), _) => {
                let draws_other = job.delivery.draw == Some(Draw::Alternative);
                let shown = svg::Answer {
                    first: &digits.0,
                    alternative: alternative.as_ref().filter(|_| draws_other).map(|other| &other.0),
                    forced: forced.as_ref().map(|digits| &digits.0),
                    unique: self.unique,
                    is_incomplete: !self.incomplete.is_empty(),
                };
                draw(svg::Fill::Solved(rules, shown))
            }
            (Format::Svg, _, Some(conflict)) => draw(svg::Fill::Unsolvable(rules, conflict)),
            _ => {
                let grids = digits.iter().chain(alternative).chain(forced).count();
                let clues = conflict.as_ref().map_or(0, |conflict| conflict.clues.len());
                let size = 5 * grids * puzzle.rows() * puzzle.cols() + 60 * clues;
                return job.write_json(self, size, digits.is_some());
            }
        };
        job.reply.note(job.case, rules, self.fallback.clone(), unclued_runs);
        job.write(body, digits.is_some())
    }
}
