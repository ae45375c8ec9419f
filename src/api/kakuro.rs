//! Kakuro on the request path.

use serde::Serialize;
use utoipa::ToSchema;

use super::game::{Game, extra};
use super::options::{Draw, Include, Options};
use super::request::{Notes, Request};
use super::timing::{Stopwatch, Timing};
use crate::kakuro::{self, Auto, Conflict, Digits, Fallback, Outcome, Puzzle, Rules, Square};
use crate::read::{self, Reader, Tokens};
use crate::write::json::DigitRows;
use crate::write::{svg, text};
use crate::{Budget, Grid, Interrupted};

/// A fill, or the reason that there is none.
#[derive(Serialize, ToSchema)]
pub struct KakuroAnswer<'w> {
    #[schema(inline)]
    status: Status,
    rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    fallback: Option<Fallback>,
    /// The fill of a solved puzzle, with null for each block and clue.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<Option<u8>>>>, nullable = false)]
    digits: Option<DigitRows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    conflict: Option<Conflict>,
    /// How many runs have no clue, where there are any. They may have any sum.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    unclued_runs: Option<usize>,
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
    /// The puzzle as it was read, in short tokens.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    grid: Option<Vec<String>>,
    /// What was asked for, but left out because time ran out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    incomplete: Vec<Include>,
    #[schema(value_type = Timing)]
    timing: &'w Stopwatch,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Status {
    Solved,
    Unsolvable,
}

impl KakuroAnswer<'_> {
    fn outcome(&self) -> Result<&Digits, &Conflict> {
        let conflict = || self.conflict.as_ref().expect("an answer without digits has a conflict");
        self.digits.as_ref().map(|digits| &digits.0).ok_or_else(conflict)
    }
}

pub(super) struct Kakuro(Reader<Tokens>);

impl Kakuro {
    pub fn new(request: &Request<'_>) -> Self {
        Self(Reader { grammar: Tokens, limits: request.limits })
    }
}

/// About the most memory that it takes to hold `puzzle`, solve it and write the digits.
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
    type Answer<'w> = KakuroAnswer<'w>;
    const NAME: &'static str = "kakuro";

    fn reader(&self) -> &Reader<Tokens> {
        &self.0
    }

    fn size(read: &read::Kakuro) -> (usize, usize) {
        (read.puzzle.rows(), read.puzzle.cols())
    }

    fn footprint(read: &read::Kakuro, options: &Options) -> usize {
        let (rows, cols) = Self::size(read);
        let extra = if options.include.is_empty() { 0 } else { 40 };
        footprint(&read.puzzle, options.rules.or(read.implied_rules)) + rows * cols * extra
    }

    fn solve<'w>(
        read: &read::Kakuro,
        options: &Options,
        budget: &Budget,
        timing: &'w Stopwatch,
    ) -> Result<KakuroAnswer<'w>, Interrupted> {
        let puzzle = &read.puzzle;
        let Auto { rules, outcome, fallback } = match options.rules.or(read.implied_rules) {
            Some(rules) => {
                Auto { rules, outcome: kakuro::solve(puzzle, rules, budget)?, fallback: None }
            }
            None => kakuro::solve_auto(puzzle, budget).map_err(|_| Interrupted)?,
        };
        let mut incomplete = Vec::new();
        let (status, digits, conflict, alternative, forced) = match outcome {
            Outcome::Unsolvable(conflict) => (Status::Unsolvable, None, Some(conflict), None, None),
            Outcome::Solved(mut solution) => {
                let alternative = extra(Include::Unique, options, &mut incomplete, || {
                    solution.alternative(budget)
                });
                let forced =
                    extra(Include::Forced, options, &mut incomplete, || solution.forced(budget));
                (Status::Solved, Some(solution.digits().clone()), None, alternative, forced)
            }
        };
        Ok(KakuroAnswer {
            status,
            rules,
            fallback,
            digits: digits.map(DigitRows),
            conflict,
            unclued_runs: Some(puzzle.unclued_runs()).filter(|&runs| runs > 0),
            unique: alternative.as_ref().map(Option::is_none),
            alternative: alternative.flatten().map(DigitRows),
            forced: forced.map(DigitRows),
            grid: options.includes(Include::Grid).then(|| text::puzzle_rows(puzzle)),
            incomplete,
            timing,
        })
    }

    fn is_solved(answer: &KakuroAnswer<'_>) -> bool {
        answer.digits.is_some()
    }

    fn json_size(answer: &KakuroAnswer<'_>) -> usize {
        let grids = [&answer.digits, &answer.alternative, &answer.forced].into_iter().flatten();
        grids.map(|DigitRows(grid)| 5 * grid.cells().len()).sum()
    }

    fn write_text(answer: &KakuroAnswer<'_>, out: &mut Vec<u8>) {
        text::fill(answer.outcome(), out);
    }

    fn write_svg(
        read: &read::Kakuro,
        answer: &KakuroAnswer<'_>,
        options: &Options,
        out: &mut Vec<u8>,
    ) {
        let alternative =
            answer.alternative.as_ref().filter(|_| options.draw == Some(Draw::Alternative));
        let fill = match answer.outcome() {
            Err(conflict) => svg::Fill::Unsolvable(answer.rules, conflict),
            Ok(first) => svg::Fill::Solved(
                answer.rules,
                svg::Answer {
                    first,
                    alternative: alternative.map(|digits| &digits.0),
                    forced: answer.forced.as_ref().map(|digits| &digits.0),
                    unique: answer.unique,
                    is_incomplete: !answer.incomplete.is_empty(),
                },
            ),
        };
        svg::kakuro(&read.puzzle.squares(), fill, out);
    }

    fn write_unsolved_svg(squares: &Grid<Square>, out: &mut Vec<u8>) {
        svg::kakuro(squares, svg::Fill::Empty, out);
    }

    fn note(answer: &KakuroAnswer<'_>, case: usize, notes: &mut Notes) {
        notes.add(case, answer.rules, answer.fallback.as_ref());
    }
}
