//! What the request path needs of each puzzle.

use serde::Serialize;

use super::options::{Include, Options};
use super::request::Notes;
use super::timing::Stopwatch;
use crate::read::{Grammar, Reader};
use crate::{Budget, Grid, Interrupted};

pub(super) type PuzzleOf<G> = <<G as Game>::Grammar as Grammar>::Puzzle;

pub(super) trait Game {
    type Grammar: Grammar + Clone;
    /// Serialises as the JSON reply.
    type Answer<'w>: Serialize;
    const NAME: &'static str;

    fn reader(&self) -> &Reader<Self::Grammar>;

    /// Rows and columns.
    fn size(puzzle: &PuzzleOf<Self>) -> (usize, usize);

    /// About the most memory that it takes to hold `puzzle`, solve it and write the answer.
    fn footprint(puzzle: &PuzzleOf<Self>, options: &Options) -> usize;

    fn solve<'w>(
        puzzle: &PuzzleOf<Self>,
        options: &Options,
        budget: &Budget,
        timing: &'w Stopwatch,
    ) -> Result<Self::Answer<'w>, Interrupted>;

    fn is_solved(answer: &Self::Answer<'_>) -> bool;

    /// About the most that its JSON takes, so that the reply need not grow by copying.
    fn json_size(answer: &Self::Answer<'_>) -> usize;

    fn write_text(answer: &Self::Answer<'_>, out: &mut Vec<u8>);

    fn write_svg(
        puzzle: &PuzzleOf<Self>,
        answer: &Self::Answer<'_>,
        options: &Options,
        out: &mut Vec<u8>,
    );

    fn write_unsolved_svg(cells: &Grid<<Self::Grammar as Grammar>::Cell>, out: &mut Vec<u8>);

    fn note(_answer: &Self::Answer<'_>, _case: usize, _notes: &mut Notes) {}
}

/// Works out `what` if it was asked for. If time runs out, it is added to `incomplete`.
pub(super) fn extra<T>(
    what: Include,
    options: &Options,
    incomplete: &mut Vec<Include>,
    work: impl FnOnce() -> Result<T, Interrupted>,
) -> Option<T> {
    options.includes(what).then(work)?.map_err(|Interrupted| incomplete.push(what)).ok()
}
