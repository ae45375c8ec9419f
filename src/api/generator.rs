//! Making one puzzle or many, of either kind.

use super::options::Draw;
use super::{Format, Job};
use crate::problem::{Problem, Result, bad_option};

/// The options for making one kind of puzzle.
pub trait Generate {
    fn count(&self) -> usize;

    /// Makes and writes the puzzle that is the job's case.
    fn make(&self, job: &mut Job) -> Result<()>;
}

/// Makes all the puzzles in one reply.
pub fn generate(_: &str, options: impl Generate, job: &mut Job) -> Result<()> {
    if job.choose_format(&Format::ALL)? == Format::Text {
        for case in 1..=options.count() {
            job.begin_case(case);
            options.make(job)?;
        }
        job.end_cases();
        job.finish(true)
    } else if options.count() > 1 {
        Err(too_many())
    } else {
        options.make(job)
    }
}

impl Job<'_> {
    /// Checks the limits for one of `count` puzzles, reserves its memory, and gives its seed.
    pub fn prepare_to_make(
        &mut self,
        [rows, cols]: [usize; 2],
        bytes_a_cell: usize,
        count: usize,
        seed: Option<&str>,
    ) -> Result<String> {
        if self.reply.format == Format::Svg && count > 1 {
            return Err(too_many());
        }
        self.limits.check_items(count)?;
        self.limits.check_cells(rows.saturating_mul(cols))?;
        self.reserve(rows, cols, rows * cols * bytes_a_cell)?;
        let draw = || format!("{:012x}", fastrand::u64(..1 << 48));
        let seed = seed.unwrap_or_else(|| self.reply.drawn_seed.get_or_insert_with(draw));
        // Each has a seed of its own, so that it can be made again alone.
        let seed = if self.case == 1 { seed.into() } else { format!("{seed}/{}", self.case) };
        Ok(self.label.seed.insert(seed).clone())
    }

    /// Whether the picture of a new puzzle is to have no answer on it.
    pub fn draws_unsolved(&self) -> bool {
        self.delivery.draw.is_none_or(|draw| draw == Draw::Puzzle)
    }
}

fn too_many() -> Problem {
    bad_option("JSON and SVG hold one puzzle: drop count, or use format=text")
}
