use crate::Run;
use crate::battleship::{Board, Ships};
use crate::kakuro::{Conflict, Digits, Puzzle};
use crate::problem::Problem;

pub fn check_size(_rows: usize, _cols: usize) -> Result<(), Problem> {
    Ok(())
}

pub fn battleship(
    _: &Board,
    _: &Ships,
    _proof: Option<&[Run]>,
    _forced: Option<&Ships>,
    _unique: Option<bool>,
    _: &mut Vec<u8>,
) {
    unimplemented!()
}

pub fn kakuro(
    _: &Puzzle,
    _: Result<&Digits, &Conflict>,
    _forced: Option<&Digits>,
    _unique: Option<bool>,
    _: &mut Vec<u8>,
) {
    unimplemented!()
}
