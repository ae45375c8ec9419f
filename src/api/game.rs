//! What the request path needs of each kind of puzzle.

use serde::Serialize;

use super::Notes;
use super::id::Id;
use crate::problem::{Code, Problem};
use crate::read::Grammar;
use crate::{Budget, Grid};

pub type PuzzleOf<G> = <<G as Game>::Grammar as Grammar>::Puzzle;
pub type CellsOf<G> = Grid<<<G as Game>::Grammar as Grammar>::Cell>;

/// Battleship or Kakuro, with the options that bear on solving it.
pub trait Game: Send + Sync + 'static {
    type Grammar: Grammar + Clone;
    /// Serializes as the JSON reply.
    type Answer: Serialize;
    const NAME: &'static str;

    fn grammar(&self) -> &Self::Grammar;

    /// Has it look for another answer too.
    fn include_unique(&mut self);

    /// Whether anything is to be included in the answer.
    fn has_includes(&self) -> bool;

    /// Whether the grid is to be included in the answer.
    fn includes_grid(&self) -> bool;

    /// Rows and columns.
    fn size(puzzle: &PuzzleOf<Self>) -> (usize, usize);

    /// About the most memory that it takes to hold `puzzle`, solve it and write the answer.
    fn footprint(&self, puzzle: &PuzzleOf<Self>) -> usize;

    fn solve(
        &self,
        puzzle: &PuzzleOf<Self>,
        id: Option<Id>,
        budget: &Budget,
    ) -> Result<Self::Answer, Problem>;

    /// Has `answer` say which seed made its puzzle.
    fn set_seed(answer: &mut Self::Answer, seed: String);

    fn is_solved(answer: &Self::Answer) -> bool;

    /// About the most that its JSON takes, so that the reply need not grow by copying.
    fn json_size(answer: &Self::Answer) -> usize;

    /// The judge's output.
    fn text(answer: &Self::Answer) -> Vec<u8>;

    /// A picture of `answer`, or of its alternative if it has one and that is wanted.
    fn picture(puzzle: &PuzzleOf<Self>, answer: &Self::Answer, alternative: bool) -> Vec<u8>;

    /// The rows in the default symbols, a line each.
    fn unsolved_text(cells: &CellsOf<Self>) -> String;

    fn unsolved_picture(cells: &CellsOf<Self>) -> Vec<u8>;

    fn notes(_answer: Self::Answer) -> Notes {
        Notes::default()
    }
}

/// The parts that were asked for beside an answer, and those that time ran out for.
pub(super) struct Extras<'a, Part> {
    pub asked: &'a [Part],
    pub incomplete: Vec<Part>,
}

impl<Part: PartialEq> Extras<'_, Part> {
    /// Works out `part` if it was asked for.
    pub fn get<T, E: Into<Problem>>(
        &mut self,
        part: Part,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<Option<T>, Problem> {
        match self.asked.contains(&part).then(work).transpose().map_err(E::into) {
            Err(problem) if problem.code == Code::DeadlineExceeded => {
                self.incomplete.push(part);
                Ok(None)
            }
            outcome => outcome,
        }
    }
}
