//! Solving a Kakuro, and the forms of its answer.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::game::Extras;
use crate::api::id::Id;
use crate::api::options::invalid;
use crate::api::{Game, Notes, Timing};
use crate::kakuro::{
    self, Ambiguity, Auto, AutoError, Conflict, Difficulty, Digits, Fallback, Outcome, Puzzle,
    Rules, Solution, Square, Step,
};
use crate::problem::{Code, Problem};
use crate::read::{self, Tokens};
use crate::write::json::{DigitRows, Pending};
use crate::write::{svg, text};
use crate::{Budget, Grid};

/// What solving as a person does takes, beside the solver.
pub(super) const ENGINE_BYTES_A_CELL: usize = 200;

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

/// A fill, or the reason that there is none.
#[derive(Serialize, ToSchema)]
pub struct KakuroAnswer {
    #[schema(inline)]
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    id: Option<Id>,
    /// Of a generated puzzle: the seed that makes it again.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    seed: Option<String>,
    rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    fallback: Option<Fallback>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    conflict: Option<Conflict>,
    #[serde(flatten)]
    #[schema(inline)]
    fill: Fill,
    /// How many runs have no clue, where there are any. They may have any sum.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    unclued_runs: Option<usize>,
    /// The puzzle as it was read, in short tokens.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>, nullable = false)]
    grid: Option<Puzzle>,
    /// The puzzle as a puzz.link URL.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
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
    #[schema(value_type = Option<Vec<Vec<Option<u8>>>>, nullable = false)]
    digits: Option<DigitRows>,
    /// Whether this is the only fill under these rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    unique: Option<bool>,
    /// Another fill, where `unique` is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<Option<u8>>>>, nullable = false)]
    alternative: Option<DigitRows>,
    /// Like `digits`, with null where solutions differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<Option<u8>>>>, nullable = false)]
    forced: Option<DigitRows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    difficulty: Option<Difficulty>,
    /// A step for each blank, in an order that a person could follow.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    steps: Option<Vec<Step>>,
}

impl Fill {
    fn new(
        puzzle: &Puzzle,
        mut solution: Solution<'_>,
        extras: &mut Extras<'_, Include>,
        budget: &Budget,
    ) -> Result<Self, Problem> {
        let alternative = extras.get(Include::Unique, || solution.alternative(budget))?;
        let mut fill = Self {
            digits: Some(DigitRows(solution.digits().clone())),
            unique: alternative.as_ref().map(Option::is_none),
            alternative: alternative.flatten().map(DigitRows),
            forced: extras.get(Include::Forced, || solution.forced(budget))?.map(DigitRows),
            ..Self::default()
        };
        if fill.unique != Some(false) {
            fill.difficulty =
                extras.get(Include::Difficulty, || kakuro::difficulty(puzzle, budget))?;
            fill.steps = extras.get(Include::Steps, || kakuro::steps(puzzle, budget))?;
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

impl KakuroAnswer {
    fn outcome(&self) -> Result<&Digits, &Conflict> {
        let conflict = || self.conflict.as_ref().expect("an answer without digits has a conflict");
        self.fill.digits.as_ref().map(|digits| &digits.0).ok_or_else(conflict)
    }
}

/// The rules to solve a puzzle under, and what to say of it.
pub struct Kakuro {
    /// `None` is `auto`.
    rules: Option<Rules>,
    include: Vec<Include>,
}

impl Kakuro {
    pub(super) fn new(
        mut rules: Option<Rules>,
        mut include: Vec<Include>,
    ) -> Result<Self, Problem> {
        if include.contains(&Include::Difficulty) || include.contains(&Include::Steps) {
            include.push(Include::Unique);
            if rules.replace(Rules::Classic) == Some(Rules::Repeats) {
                let detail = "difficulty and steps are for classic Kakuro: drop rules=repeats";
                return Err(invalid(detail));
            }
        }
        Ok(Self { rules, include })
    }

    fn outcome<'p>(&self, read: &'p read::Kakuro, budget: &Budget) -> Result<Auto<'p>, Problem> {
        let Some(rules) = self.rules.or(read.implied_rules) else {
            return kakuro::solve_auto(&read.puzzle, budget).map_err(|error| match error {
                AutoError::Interrupted(interrupted) => interrupted.into(),
                AutoError::Ambiguous(ambiguity) => ask_for_rules(&ambiguity),
            });
        };
        Ok(Auto { rules, outcome: kakuro::solve(&read.puzzle, rules, budget)?, fallback: None })
    }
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
pub(super) fn footprint(puzzle: &Puzzle, rules: Option<Rules>) -> usize {
    let (rows, cols) = (puzzle.rows(), puzzle.cols());
    let cells = rows * cols;
    // What a classic search learns grows with its time, and far less than with the grid.
    let search =
        if rules == Some(Rules::Repeats) { 0 } else { cells * 88 + (cells * 2048).min(48 << 20) };
    cells * 40 + (rows + cols) * 48 + search
}

impl Game for Kakuro {
    type Grammar = Tokens;
    type Answer = KakuroAnswer;
    const NAME: &'static str = "kakuro";

    fn grammar(&self) -> &Tokens {
        &Tokens
    }

    fn include_unique(&mut self) {
        self.include.push(Include::Unique);
    }

    fn has_includes(&self) -> bool {
        !self.include.is_empty()
    }

    fn includes_grid(&self) -> bool {
        self.include.contains(&Include::Grid)
    }

    fn size(read: &read::Kakuro) -> (usize, usize) {
        (read.puzzle.rows(), read.puzzle.cols())
    }

    fn footprint(&self, read: &read::Kakuro) -> usize {
        let (rows, cols) = Self::size(read);
        let bytes_a_cell = self.include.iter().map(|part| match part {
            Include::Steps => 1024,
            Include::Difficulty => ENGINE_BYTES_A_CELL,
            _ => 40,
        });
        let extra = rows * cols * bytes_a_cell.max().unwrap_or(0);
        footprint(&read.puzzle, self.rules.or(read.implied_rules)) + extra
    }

    fn solve(
        &self,
        read: &read::Kakuro,
        id: Option<Id>,
        budget: &Budget,
    ) -> Result<KakuroAnswer, Problem> {
        let puzzle = &read.puzzle;
        let mut extras = Extras { asked: &self.include, incomplete: Vec::new() };
        let link = extras.get(Include::Link, || puzzle.link())?;
        let Auto { rules, outcome, fallback } = self.outcome(read, budget)?;
        let (status, fill, conflict) = match outcome {
            Outcome::Solved(solution) => {
                (Status::Solved, Fill::new(puzzle, solution, &mut extras, budget)?, None)
            }
            Outcome::Unsolvable(conflict) => {
                extras
                    .incomplete
                    .extend(conflict.shrinking_interrupted.then_some(Include::Conflict));
                extras.incomplete.extend(conflict.repairs_incomplete.then_some(Include::Repairs));
                (Status::Unsolvable, Fill::default(), Some(conflict))
            }
        };
        Ok(KakuroAnswer {
            status,
            id,
            seed: None,
            rules,
            fallback,
            conflict,
            fill,
            unclued_runs: Some(puzzle.unclued_runs()).filter(|&runs| runs > 0),
            grid: self.includes_grid().then(|| puzzle.clone()),
            link,
            incomplete: extras.incomplete,
            timing: Pending,
        })
    }

    fn set_seed(answer: &mut KakuroAnswer, seed: String) {
        answer.seed = Some(seed);
    }

    fn is_solved(answer: &KakuroAnswer) -> bool {
        answer.conflict.is_none()
    }

    fn json_size(answer: &KakuroAnswer) -> usize {
        let Fill { digits, alternative, forced, .. } = &answer.fill;
        let grids = [digits, alternative, forced].into_iter().flatten();
        let clues = answer.conflict.as_ref().map_or(0, |conflict| conflict.clues.len());
        grids.map(|DigitRows(grid)| 5 * grid.cells().len()).sum::<usize>() + 60 * clues
    }

    fn text(answer: &KakuroAnswer) -> Vec<u8> {
        text::fill(answer.outcome())
    }

    fn picture(read: &read::Kakuro, answer: &KakuroAnswer, alternative: bool) -> Vec<u8> {
        let fill = &answer.fill;
        let shown = |first| svg::Answer {
            first,
            alternative: fill.alternative.as_ref().filter(|_| alternative).map(|digits| &digits.0),
            forced: fill.forced.as_ref().map(|digits| &digits.0),
            unique: fill.unique,
            is_incomplete: !answer.incomplete.is_empty(),
        };
        let fill = match answer.outcome() {
            Ok(digits) => svg::Fill::Solved(answer.rules, shown(digits)),
            Err(conflict) => svg::Fill::Unsolvable(answer.rules, conflict),
        };
        let mut picture = Vec::new();
        svg::kakuro(&read.puzzle.squares(), fill, &mut picture);
        picture
    }

    fn unsolved_text(squares: &Grid<Square>) -> String {
        squares.to_string()
    }

    fn unsolved_picture(squares: &Grid<Square>) -> Vec<u8> {
        let mut picture = Vec::new();
        svg::kakuro(squares, svg::Fill::Empty, &mut picture);
        picture
    }

    fn notes(answer: KakuroAnswer) -> Notes {
        Notes::new(answer.rules, answer.fallback, answer.unclued_runs.unwrap_or(0))
    }
}
