//! Solving a Kakuro, and the forms of its answer.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::game::Wanted;
use crate::api::label::Label;
use crate::api::task::Task;
use crate::api::{Format, Game, Notes, Reply, Timing};
use crate::kakuro::{
    self, Ambiguity, Auto, AutoError, Conflict, Difficulty, Fallback, Outcome, Puzzle, Rules,
    Solution, Square, Step,
};
use crate::problem::{Code, Problem};
use crate::read::{self, Tokens};
use crate::write::json::{DigitRows, Pending};
use crate::write::{svg, text};
use crate::{Budget, Grid};

/// Something more that an answer can hold. `proof`, `conflict` and `repairs` need no asking for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum, ToSchema)]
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

impl Include {
    /// Whether it is about solving as a person does, which takes a classic puzzle with one solution.
    pub(super) fn is_for_players(&self) -> bool {
        matches!(self, Self::Difficulty | Self::Steps)
    }
}

/// A fill, or the reason that there is none.
#[derive(Serialize, ToSchema)]
pub struct KakuroAnswer<'a> {
    #[schema(inline)]
    status: Status,
    #[serde(flatten)]
    label: Label,
    rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    fallback: Option<Fallback>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflict: Option<Conflict>,
    #[serde(flatten)]
    #[schema(inline)]
    fill: Fill,
    /// How many runs have no clue, where there are any. They may have any sum.
    #[serde(skip_serializing_if = "Option::is_none")]
    unclued_runs: Option<usize>,
    /// The puzzle as it was read, in short tokens.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>)]
    grid: Option<&'a Puzzle>,
    /// The puzzle as a puzz.link URL.
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
    /// What is missing or unfinished because the time or the work for it ran out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(inline)]
    incomplete: Vec<Include>,
    #[schema(value_type = Timing)]
    timing: Pending,
}

/// The fields that only a solved puzzle has.
#[derive(Default, Serialize, ToSchema)]
struct Fill {
    /// The fill of a solved puzzle, with null for each block and clue.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<Option<u8>>>>)]
    digits: Option<DigitRows>,
    /// Whether this is the only fill under these rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    unique: Option<bool>,
    /// Another fill, where `unique` is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<Option<u8>>>>)]
    alternative: Option<DigitRows>,
    /// Like `digits`, with null where solutions differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<Option<u8>>>>)]
    forced: Option<DigitRows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Difficulty>,
    /// A step for each blank, in an order that a person could follow.
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Step>>,
}

impl Fill {
    fn new(
        puzzle: &Puzzle,
        mut solution: Solution<'_>,
        wanted: &Wanted<Include>,
        incomplete: &mut Vec<Include>,
        budget: &Budget,
    ) -> Result<Self, Problem> {
        let mut fill =
            Self { digits: Some(DigitRows(solution.digits().clone())), ..Self::default() };
        if wanted.include.iter().any(|part| *part == Include::Unique || part.is_for_players()) {
            let other = solution.alternative(budget).map_err(|_| incomplete.push(Include::Unique));
            fill.unique = other.as_ref().ok().map(Option::is_none);
            fill.alternative = other.ok().flatten().map(DigitRows);
        }
        let forced = || Ok(DigitRows(solution.forced(budget)?));
        fill.forced = wanted.work_out(Include::Forced, incomplete, forced)?;
        if fill.unique != Some(false) {
            let difficulty = || kakuro::difficulty(puzzle, budget);
            fill.difficulty = wanted.work_out(Include::Difficulty, incomplete, difficulty)?;
            fill.steps =
                wanted.work_out(Include::Steps, incomplete, || kakuro::steps(puzzle, budget))?;
        }
        Ok(fill)
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Status {
    Solved,
    Unsolvable,
}

/// Kakuro, under these rules or else under `auto`.
pub struct Kakuro(pub(super) Option<Rules>);

fn solve<'p>(
    puzzle: &'p Puzzle,
    rules: Option<Rules>,
    budget: &Budget,
) -> Result<Auto<'p>, Problem> {
    let Some(rules) = rules else {
        return kakuro::solve_auto(puzzle, budget).map_err(|error| match error {
            AutoError::Interrupted(interrupted) => interrupted.into(),
            AutoError::Ambiguous(ambiguity) => ask_for_rules(&ambiguity),
        });
    };
    Ok(Auto { rules, outcome: kakuro::solve(puzzle, rules, budget)?, fallback: None })
}

fn ask_for_rules(ambiguity: &Ambiguity) -> Problem {
    let classic = match ambiguity {
        Ambiguity::Slip(_) => "Otherwise it has a mistake, which rules=classic shows",
        Ambiguity::OutOfWork => "Otherwise rules=classic searches until the time limit",
    };
    let detail = format!(
        "this puzzle has a fill with repeated digits, and none was found without them. \
         If digits may repeat, use rules=repeats (--rules repeats). {classic}: {ambiguity}"
    );
    Problem::new(Code::AmbiguousRules, detail)
}

/// About the most memory that it takes to hold `puzzle`, solve it and write the answer.
pub(super) fn footprint(puzzle: &Puzzle, rules: Option<Rules>, include: &[Include]) -> usize {
    let (rows, cols) = (puzzle.rows(), puzzle.cols());
    let cells = rows * cols;
    // What a classic search learns grows with its time, and far less than with the grid.
    let search =
        if rules == Some(Rules::Repeats) { 0 } else { cells * 88 + (cells * 2048).min(48 << 20) };
    let extras = include.iter().map(|part| match part {
        Include::Steps => 1024,
        Include::Difficulty => 200,
        _ => 40,
    });
    cells * (40 + extras.max().unwrap_or(0)) + (rows + cols) * 48 + search
}

impl Game for Kakuro {
    type Grammar = Tokens;
    type Include = Include;
    const GRID: Include = Include::Grid;
    const UNIQUE: Include = Include::Unique;
    const NAME: &'static str = "kakuro";

    fn grammar(&self) -> &Tokens {
        &Tokens
    }

    fn answer(
        &self,
        read: &read::Kakuro,
        label: Label,
        wanted: &Wanted<Include>,
        mut task: Task<'_>,
    ) -> Result<Reply, Problem> {
        let puzzle = &read.puzzle;
        let rules = self.0.or(read.implied_rules);
        task.reserve(puzzle.rows(), puzzle.cols(), footprint(puzzle, rules, &wanted.include))?;
        let link = wanted.include.contains(&Include::Link).then(|| puzzle.link()).transpose()?;
        let Auto { rules, outcome, fallback } = solve(puzzle, rules, task.job.budget)?;
        let mut incomplete = Vec::new();
        let (status, fill, conflict) = match outcome {
            Outcome::Solved(solution) => {
                let fill = Fill::new(puzzle, solution, wanted, &mut incomplete, task.job.budget)?;
                (Status::Solved, fill, None)
            }
            Outcome::Unsolvable(conflict) => {
                incomplete.extend(conflict.shrinking_interrupted.then_some(Include::Conflict));
                incomplete.extend(conflict.repairs_incomplete.then_some(Include::Repairs));
                (Status::Unsolvable, Fill::default(), Some(conflict))
            }
        };
        let answer = KakuroAnswer {
            status,
            label,
            rules,
            fallback,
            conflict,
            fill,
            unclued_runs: Some(puzzle.unclued_runs()).filter(|&runs| runs > 0),
            grid: wanted.include.contains(&Include::Grid).then_some(puzzle),
            link,
            incomplete,
            timing: Pending,
        };
        task.solved();
        answer.write(puzzle, wanted, task)
    }

    fn text(squares: &Grid<Square>) -> String {
        squares.to_string()
    }

    fn picture(squares: &Grid<Square>) -> Vec<u8> {
        svg::kakuro(squares, svg::Fill::Empty, 0)
    }
}

impl KakuroAnswer<'_> {
    fn write(
        self,
        puzzle: &Puzzle,
        wanted: &Wanted<Include>,
        task: Task<'_>,
    ) -> Result<Reply, Problem> {
        let Fill { digits, alternative, forced, unique, .. } = &self.fill;
        let unclued_runs = self.unclued_runs.unwrap_or(0);
        let body = match (task.format, digits, &self.conflict) {
            (Format::Text, Some(digits), _) => text::fill(&digits.0),
            (Format::Text, _, Some(conflict)) => {
                format!("no solution: {}\n", conflict.message).into()
            }
            (Format::Svg, Some(digits), _) => {
                let shown = svg::Answer {
                    first: &digits.0,
                    alternative: wanted.drawn(alternative).map(|digits| &digits.0),
                    forced: forced.as_ref().map(|digits| &digits.0),
                    unique: *unique,
                    is_incomplete: !self.incomplete.is_empty(),
                };
                svg::kakuro(&puzzle.squares(), svg::Fill::Solved(self.rules, shown), unclued_runs)
            }
            (Format::Svg, _, Some(conflict)) => {
                let fill = svg::Fill::Unsolvable(self.rules, conflict);
                svg::kakuro(&puzzle.squares(), fill, unclued_runs)
            }
            _ => {
                let grids = digits.iter().chain(alternative).chain(forced).count();
                let clues = self.conflict.as_ref().map_or(0, |conflict| conflict.clues.len());
                let size = 5 * grids * puzzle.rows() * puzzle.cols() + 60 * clues;
                return task.json(&self, size, digits.is_some());
            }
        };
        let notes = Notes::new(self.rules, self.fallback, unclued_runs);
        Ok(Reply { notes, ..task.reply(body, digits.is_some()) })
    }
}
