//! Making one puzzle or many, of either kind.

use std::num::NonZeroUsize;

use super::game::{CellsOf, PuzzleOf};
use super::options::{Draw, invalid};
use super::timing::Stopwatch;
use super::{Format, Game, Job, Reply, Solver, Verdict};
use crate::Budget;
use crate::problem::Problem;

/// What kind of puzzle to make.
pub trait Recipe {
    type Game: Game;

    /// Rows and columns.
    fn size(&self) -> (usize, usize);

    /// About the most memory that making it takes.
    fn bytes_a_cell(&self) -> usize;

    fn generate(&self, seed: &str, budget: &Budget) -> Result<PuzzleOf<Self::Game>, Problem>;

    fn cells(puzzle: &PuzzleOf<Self::Game>) -> CellsOf<Self::Game>;

    /// What a file of `count` puzzles starts with.
    fn heading(_count: usize) -> String {
        String::new()
    }

    /// The rows as a file holds them.
    fn text(&self, cells: &CellsOf<Self::Game>) -> String {
        Self::Game::unsolved_text(cells)
    }
}

/// Makes puzzles as the options ask.
pub struct Generator<R: Recipe> {
    recipe: R,
    /// For the answer that JSON or a picture gives with the puzzle.
    pub solver: Solver<R::Game>,
    seed: String,
    seed_is_drawn: bool,
    pub count: usize,
}

impl<R: Recipe> Generator<R> {
    pub(super) fn new(
        recipe: R,
        solver: Solver<R::Game>,
        seed: Option<String>,
        count: Option<NonZeroUsize>,
    ) -> Result<Self, Problem> {
        let count = count.map_or(1, usize::from);
        if count > 1 && solver.format == Some(Format::Svg) {
            return Err(invalid("a picture holds one puzzle: drop count, or use format=text"));
        }
        let seed_is_drawn = seed.is_none();
        let seed = seed.unwrap_or_else(|| format!("{:012x}", fastrand::u64(..1 << 48)));
        Ok(Self { recipe, solver, seed, seed_is_drawn, count })
    }

    /// All the puzzles in one reply.
    pub fn generate(&self, job: &Job<'_>) -> Result<Reply, Problem> {
        use Format::{Json, Svg, Text};
        let format = job.accept.choose(self.solver.format, &[Json, Text, Svg])?;
        match (self.count, format) {
            (1, _) => self.puzzle(1, format, job),
            (_, Text) => Reply::joined(1..=self.count, Stopwatch::new(job), |case, written| {
                self.puzzle(case, Text, &job.after(written))
            }),
            _ => Err(invalid("JSON and SVG hold one puzzle: drop count, or use format=text")),
        }
    }

    /// Makes and writes puzzle number `case`, from 1.
    pub fn puzzle(&self, case: usize, format: Format, job: &Job<'_>) -> Result<Reply, Problem> {
        let mut watch = Stopwatch::new(job);
        self.reserve(format, job)?;
        watch.parsed();
        // Each has a seed of its own, so that it can be made again alone.
        let seed = if case == 1 { self.seed.clone() } else { format!("{}/{case}", self.seed) };
        let puzzle = self.recipe.generate(&seed, job.budget)?;
        let shows_answer = matches!(self.solver.draw, Some(Draw::Answer | Draw::Alternative));
        let mut reply = if format == Format::Json || shows_answer {
            self.solver.reserve(&puzzle, format, job)?;
            let mut answer = self.solver.game.solve(&puzzle, None, job.budget)?;
            R::Game::set_seed(&mut answer, seed);
            watch.solved();
            self.solver.write(&puzzle, answer, format, job, watch)?
        } else {
            watch.solved();
            Reply::new(self.unsolved(&R::cells(&puzzle), case, format), format, Verdict::Yes, watch)
        };
        if self.seed_is_drawn && case == 1 && format != Format::Json {
            reply.notes.drawn_seed = Some(self.seed.clone());
        }
        Ok(reply)
    }

    fn reserve(&self, format: Format, job: &Job<'_>) -> Result<(), Problem> {
        let (rows, cols) = self.recipe.size();
        if rows.saturating_mul(cols) > job.limits.max_cells {
            return Err(job.limits.too_many_cells());
        }
        if self.count > job.limits.max_items {
            return Err(job.limits.too_many_items());
        }
        job.reserve(rows * cols * self.recipe.bytes_a_cell() + format.picture_bytes(rows, cols)?)
    }

    fn unsolved(&self, cells: &CellsOf<R::Game>, case: usize, format: Format) -> Vec<u8> {
        if format == Format::Svg {
            return R::Game::unsolved_picture(cells);
        }
        let heading = if case == 1 { R::heading(self.count) } else { String::new() };
        let rows = self.recipe.text(cells);
        format!("{heading}{} {}\n{}\n", cells.rows(), cells.cols(), rows.trim_end()).into()
    }
}
