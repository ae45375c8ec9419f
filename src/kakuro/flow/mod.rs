use super::{Conflict, Digits, Puzzle};
use crate::{Budget, Interrupted};

pub(super) fn solve(_: &Puzzle, _: &Budget) -> Result<Result<Digits, Conflict>, Interrupted> {
    unimplemented!()
}

pub(super) fn alternative(
    _: &Puzzle,
    _: &Digits,
    _: &Budget,
) -> Result<Option<Digits>, Interrupted> {
    unimplemented!()
}

pub(super) fn forced(_: &Puzzle, _: &Digits, _: &Budget) -> Result<Digits, Interrupted> {
    unimplemented!()
}
