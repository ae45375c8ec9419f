//! What the request path needs of each kind of puzzle.

use super::Reply;
use super::label::Label;
use super::options::Draw;
use super::task::Task;
use crate::Grid;
use crate::problem::{Code, Problem};
use crate::read::Grammar;

pub type PuzzleOf<G> = <<G as Game>::Grammar as Grammar>::Puzzle;
pub type CellsOf<G> = Grid<<<G as Game>::Grammar as Grammar>::Cell>;

/// Battleship or Kakuro.
pub trait Game: Send + Sync + 'static {
    type Grammar: Grammar + Clone;
    /// Something more that an answer can hold.
    type Include: Clone + PartialEq + Send + Sync;
    const GRID: Self::Include;
    const UNIQUE: Self::Include;
    const NAME: &'static str;

    fn grammar(&self) -> &Self::Grammar;

    /// Reserves memory for `puzzle`, solves it and writes the answer.
    fn answer(
        &self,
        puzzle: &PuzzleOf<Self>,
        label: Label,
        wanted: &Wanted<Self::Include>,
        task: Task<'_>,
    ) -> Result<Reply, Problem>;

    /// The rows in the default symbols, a line each.
    fn text(cells: &CellsOf<Self>) -> String;

    /// A picture with no answer on it.
    fn picture(cells: &CellsOf<Self>) -> Vec<u8>;
}

/// What is wanted beside the answer.
pub struct Wanted<Include> {
    pub include: Vec<Include>,
    pub draw: Option<Draw>,
}

impl<Include: PartialEq> Wanted<Include> {
    /// Works out `part` if it is wanted. If time runs out, it is added to `incomplete`.
    pub fn work_out<T>(
        &self,
        part: Include,
        incomplete: &mut Vec<Include>,
        work: impl FnOnce() -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        match self.include.contains(&part).then(work).transpose() {
            Err(problem) if problem.code == Code::DeadlineExceeded => {
                incomplete.push(part);
                Ok(None)
            }
            outcome => outcome,
        }
    }

    /// The `alternative`, if the picture is to show it.
    pub fn drawn<'a, T>(&self, alternative: &'a Option<T>) -> Option<&'a T> {
        alternative.as_ref().filter(|_| self.draw == Some(Draw::Alternative))
    }
}
