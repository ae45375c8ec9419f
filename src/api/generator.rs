//! Making one puzzle or many, of either kind.

use std::num::NonZeroUsize;

use super::game::{CellsOf, PuzzleOf};
use super::label::Label;
use super::options::{Draw, invalid};
use super::task::Task;
use super::{Format, Game, Job, Reply, Solver};
use crate::Budget;
use crate::problem::Problem;

/// What the request path needs of each puzzle's recipe.
pub trait Generate {
    type Game: Game;
    /// Whether a file of its puzzles starts with their count.
    const IS_COUNTED: bool;

    /// Rows and columns.
    fn size(&self) -> (usize, usize);

    /// About the most memory that making it takes.
    fn bytes_a_cell(&self) -> usize;

    fn generate(&self, seed: &str, budget: &Budget) -> Result<PuzzleOf<Self::Game>, Problem>;

    fn cells(puzzle: &PuzzleOf<Self::Game>) -> CellsOf<Self::Game>;

    /// The rows as a file holds them.
    fn text(&self, cells: &CellsOf<Self::Game>) -> String {
        Self::Game::text(cells)
    }
}

/// Makes puzzles as the options ask.
pub struct Generator<R: Generate> {
    recipe: R,
    /// For the answer that JSON or a picture gives with the puzzle.
    pub solver: Solver<R::Game>,
    seed: String,
    seed_is_drawn: bool,
    pub count: usize,
}

impl<R: Generate> Generator<R> {
    pub(super) fn new(
        recipe: R,
        solver: Solver<R::Game>,
        seed: Option<String>,
        count: Option<NonZeroUsize>,
    ) -> Self {
        let seed_is_drawn = seed.is_none();
        let seed = seed.unwrap_or_else(|| format!("{:012x}", fastrand::u64(..1 << 48)));
        Self { recipe, solver, seed, seed_is_drawn, count: count.map_or(1, usize::from) }
    }

    /// All the puzzles in one reply.
    pub fn generate(&self, job: &Job<'_>) -> Result<Reply, Problem> {
        use Format::{Json, Svg, Text};
        match job.accept.choose(self.solver.format, &[Json, Text, Svg])? {
            Text => Task::join(job, self.count, |case, job| self.puzzle(case, Text, job)),
            Json if self.count > 1 => Err(too_many()),
            format => self.puzzle(1, format, job),
        }
    }

    /// Makes and writes puzzle number `case`, from 1.
    pub fn puzzle(&self, case: usize, format: Format, job: &Job<'_>) -> Result<Reply, Problem> {
        let (rows, cols) = self.recipe.size();
        if format == Format::Svg && self.count > 1 {
            return Err(too_many());
        } else if self.count > job.limits.max_items {
            return Err(job.limits.too_many_items());
        } else if rows.saturating_mul(cols) > job.limits.max_cells {
            return Err(job.limits.too_many_cells());
        }
        let mut task = Task::new(job, format);
        task.reserve(rows, cols, rows * cols * self.recipe.bytes_a_cell())?;
        // Each has a seed of its own, so that it can be made again alone.
        let seed = if case == 1 { self.seed.clone() } else { format!("{}/{case}", self.seed) };
        let puzzle = self.recipe.generate(&seed, job.budget)?;
        task.solved();
        let Solver { game, wanted, .. } = &self.solver;
        let mut reply = match format {
            Format::Text => {
                let mut text = format!("{rows} {cols}\n{}", self.recipe.text(&R::cells(&puzzle)));
                if R::IS_COUNTED && case == 1 {
                    text = format!("{}\n{text}", self.count);
                }
                task.reply(format!("{}\n", text.trim_end()).into(), true)
            }
            Format::Svg if wanted.draw.is_none_or(|draw| draw == Draw::Puzzle) => {
                task.reply(R::Game::picture(&R::cells(&puzzle)), true)
            }
            _ => game.answer(&puzzle, Label { id: None, seed: Some(seed) }, wanted, task)?,
        };
        if self.seed_is_drawn && case == 1 && format != Format::Json {
            reply.notes.drawn_seed = Some(self.seed.clone());
        }
        Ok(reply)
    }
}

fn too_many() -> Problem {
    invalid("JSON and SVG hold one puzzle: drop count, or use format=text")
}
