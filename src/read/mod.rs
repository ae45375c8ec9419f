//! Bytes to puzzles: JSON and the judges' text.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::battleship::{Board, Tile};
use crate::kakuro::{Digits, Puzzle, Rules, Square};
use crate::problem::{Code, Problem, excerpt};
use crate::{Budget, Cell, Grid, Interrupted};

/// The text of a body.
pub fn decode(body: &[u8]) -> Result<Cow<'_, str>, Problem> {
    match encoding_rs::UTF_8.decode(body) {
        (text, _, false) => Ok(text),
        _ => Err(Problem::new(Code::MalformedBody, "the body is not text: save it as UTF-8")),
    }
}

/// Whether a body is JSON.
pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}

/// How much one request may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Cells in one grid.
    pub max_cells: usize,
    /// Puzzles in one body.
    pub max_items: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_cells: 4_194_304, max_items: 100_000 }
    }
}

/// How one kind of puzzle is written.
pub trait Grammar {
    /// What it reads.
    type Puzzle;
    #[doc(hidden)]
    fn rows(&self, rows: &[&str]) -> Result<Self::Puzzle, Problem>;
}

/// The symbols of a Battleship board.
#[derive(Clone, Debug)]
pub struct Symbols([char; 4]);

impl Default for Symbols {
    fn default() -> Self {
        Self(['*', 'o', '#', 'S'])
    }
}

impl Symbols {
    /// Renames some symbols.
    pub fn new(
        sea: Option<&str>,
        ice: Option<&str>,
        iceberg: Option<&str>,
        ship: Option<&str>,
    ) -> Result<Self, Problem> {
        let mut symbols = Self::default();
        for (symbol, name) in symbols.0.iter_mut().zip([sea, ice, iceberg, ship]) {
            if let Some(name) = name {
                *symbol = name.parse().map_err(|_| {
                    Problem::new(Code::InvalidOption, "a symbol is one character: write # as %23")
                })?;
            }
        }
        Ok(symbols)
    }
}

fn invalid(error: impl ToString) -> Problem {
    Problem::new(Code::InvalidPuzzle, error.to_string())
}

fn from_json<'t, T: Deserialize<'t>>(json: &'t str) -> Result<T, Problem> {
    serde_json::from_str(json).map_err(|error| Problem::new(Code::MalformedBody, error.to_string()))
}

fn cells<T>(rows: impl Iterator<Item = Result<Vec<T>, Problem>>) -> Result<Grid<T>, Problem> {
    let rows = rows.collect::<Result<Vec<_>, _>>()?;
    let cols = rows.first().map_or(0, Vec::len);
    if rows.iter().any(|row| row.len() != cols) {
        return Err(invalid("the rows are ragged"));
    }
    Grid::new(cols, rows.into_iter().flatten().collect()).map_err(invalid)
}

impl Grammar for Symbols {
    type Puzzle = Board;
    fn rows(&self, rows: &[&str]) -> Result<Board, Problem> {
        let tile = |symbol| match self.0.iter().position(|&known| known == symbol) {
            Some(at) => Ok([Tile::Sea, Tile::Ice, Tile::Iceberg, Tile::Ship][at]),
            None => Err(invalid("unknown symbol")),
        };
        Board::new(cells(rows.iter().map(|row| row.chars().map(tile).collect()))?).map_err(invalid)
    }
}

/// The tokens of a Kakuro.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tokens;

/// A Kakuro, with the rules that its form implies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kakuro {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The rules, where the form settles them.
    pub implied_rules: Option<Rules>,
}

impl Grammar for Tokens {
    type Puzzle = Kakuro;
    fn rows(&self, rows: &[&str]) -> Result<Kakuro, Problem> {
        let side = |side: &str| {
            if matches!(side, "" | "XXX") { Ok(0) } else { side.parse().map_err(invalid) }
        };
        let square = |token: &str| match (token, token.split_once('\\')) {
            ("#" | "XXXXXXX", _) => Ok(Square::BLOCK),
            ("." | ".......", _) => Ok(Square::Blank),
            (_, Some((down, across))) => {
                Ok(Square::Wall { down: side(down)?, across: side(across)? })
            }
            _ => token.parse().map(Square::Given).map_err(|_| invalid(excerpt(token))),
        };
        let grid = cells(rows.iter().map(|row| row.split_whitespace().map(square).collect()))?;
        let puzzle = Puzzle::new(grid.cols(), grid.cells().iter().copied()).map_err(invalid)?;
        let judge =
            rows.iter().flat_map(|row| row.split_whitespace()).all(|token| token.len() == 7);
        Ok(Kakuro { puzzle, implied_rules: judge.then_some(Rules::Repeats) })
    }
}

/// One puzzle, not yet parsed.
#[derive(Clone, Debug)]
pub struct Source<'t>(Result<&'t str, Vec<&'t str>>);

/// Reads one kind of puzzle.
#[derive(Clone, Debug, Default)]
pub struct Reader<G> {
    /// How it is written.
    pub grammar: G,
    /// How much to accept.
    pub limits: Limits,
}

#[derive(Deserialize)]
struct Body<T> {
    grid: Vec<String>,
    #[serde(alias = "placements")]
    digits: Option<Vec<T>>,
}

impl<G: Grammar> Reader<G> {
    /// Cuts a body into puzzles.
    pub fn split<'t>(&self, text: &'t str) -> Result<Vec<Source<'t>>, Problem> {
        if text.trim_start().starts_with('[') {
            return Ok(from_json::<Vec<&RawValue>>(text)?
                .iter()
                .map(|raw| Source(Ok(raw.get())))
                .collect());
        } else if is_json(text) {
            return Ok(vec![Source(Ok(text))]);
        }
        let mut cases: Vec<Vec<&str>> = Vec::new();
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            if line.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ') {
                cases.extend(line.contains(' ').then(Vec::new));
            } else {
                cases.last_mut().ok_or_else(|| invalid("the size is missing"))?.push(line);
            }
        }
        Ok(cases.into_iter().map(|rows| Source(Err(rows))).collect())
    }

    /// Reads one puzzle.
    pub fn parse(&self, source: &Source<'_>, budget: &Budget) -> Result<G::Puzzle, Problem> {
        match &source.0 {
            Ok(json) => Ok(self.object::<()>(json, budget)?.0),
            Err(rows) => self.grammar.rows(rows),
        }
    }

    fn object<'t, T: Deserialize<'t>>(
        &self,
        json: &'t str,
        budget: &Budget,
    ) -> Result<(G::Puzzle, Vec<T>), Problem> {
        budget.spend(json.len())?;
        let body: Body<T> = from_json(json)?;
        let rows: Vec<&str> = body.grid.iter().map(String::as_str).collect();
        Ok((self.grammar.rows(&rows)?, body.digits.unwrap_or_default()))
    }
}

impl Reader<Symbols> {
    /// Reads `{"grid", "placements"}`.
    pub fn placed(&self, json: &str, budget: &Budget) -> Result<(Board, Vec<Cell>), Problem> {
        self.object(json, budget)
    }
}

impl Reader<Tokens> {
    /// Reads `{"grid", "digits"}`.
    pub fn filled(&self, json: &str, budget: &Budget) -> Result<(Puzzle, Digits), Problem> {
        let (kakuro, rows) = self.object::<Vec<Option<i64>>>(json, budget)?;
        let digit = |number: &Option<i64>| {
            number
                .map_or(0, |number| if (1..=9).contains(&number) { number as u8 } else { u8::MAX })
        };
        Ok((kakuro.puzzle, cells(rows.iter().map(|row| Ok(row.iter().map(digit).collect())))?))
    }
}

/// Reads `{"input", "output"}`.
pub fn submission(json: &str) -> Result<(String, String), Problem> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Submission {
        input: String,
        output: String,
    }
    from_json(json).map(|Submission { input, output }| (input, output))
}

/// What an output says of one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// A fill.
    Fill(Digits),
    /// That there is no solution.
    NoSolution,
    /// Nothing that can be read, and why.
    Unreadable(String),
}

/// A student's output.
#[derive(Clone, Debug)]
pub struct JudgeOutput<'t>(&'t str);

impl<'t> JudgeOutput<'t> {
    /// Starts at its first case.
    pub fn new(text: &'t str) -> Self {
        Self(text)
    }

    /// Reads the next case.
    pub fn next_answer(
        &mut self,
        rows: usize,
        cols: usize,
        budget: &Budget,
    ) -> Result<Claim, Interrupted> {
        budget.spend(rows * cols)?;
        let mut digits = Vec::new();
        for _ in 0..rows {
            let text = self.0.trim_start();
            let (line, rest) = text.split_once('\n').unwrap_or((text, ""));
            self.0 = rest;
            if line.starts_with("no solution") {
                return Ok(Claim::NoSolution);
            }
            digits.extend(line.split_whitespace().map(|token| token.parse().unwrap_or(0u8)));
        }
        Ok(Grid::new(cols, digits)
            .map_or_else(|error| Claim::Unreadable(error.to_string()), Claim::Fill))
    }

    /// Whether any text is left.
    pub fn has_more(&self) -> bool {
        !self.0.trim().is_empty()
    }
}
