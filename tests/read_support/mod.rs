//! Reads a body and writes its puzzles back in their plainest form.

use crossrun::battleship::Board;
use crossrun::kakuro::{Puzzle, Square};
use crossrun::problem::Problem;
use crossrun::read::{Grammar, Limits, Reader, Symbols, Tokens};
use crossrun::{Budget, Cell};

pub fn read_with<G: Grammar>(grammar: G, text: &str) -> Result<Vec<G::Puzzle>, Problem> {
    let reader = Reader { grammar, limits: Limits::default() };
    reader
        .split(text, &Budget::unlimited())?
        .iter()
        .map(|source| reader.parse(source, &Budget::unlimited()))
        .collect()
}

pub fn boards(text: &str) -> Result<Vec<Vec<String>>, Problem> {
    Ok(read_with(Symbols::default(), text)?.iter().map(board_rows).collect())
}

pub fn kakuros(text: &str) -> Result<Vec<Vec<String>>, Problem> {
    Ok(read_with(Tokens, text)?.iter().map(|kakuro| puzzle_rows(&kakuro.puzzle)).collect())
}

pub fn board_rows(board: &Board) -> Vec<String> {
    let symbol = |&tile| ['o', '*', '#', 'S'][tile as usize];
    board.tiles().lines().map(|line| line.iter().map(symbol).collect()).collect()
}

pub fn puzzle_rows(puzzle: &Puzzle) -> Vec<String> {
    let row = |row| (0..puzzle.cols()).map(move |col| token(puzzle.square(Cell { row, col })));
    (0..puzzle.rows()).map(|index| row(index).collect::<Vec<_>>().join(" ")).collect()
}

pub fn token(square: Square) -> String {
    let side = |sum: u32| if sum == 0 { String::new() } else { sum.to_string() };
    match square {
        Square::Blank => ".".into(),
        Square::Given(digit) => digit.to_string(),
        Square::BLOCK => "#".into(),
        Square::Wall { down, across } => format!("{}\\{}", side(down), side(across)),
    }
}
