//! What is said about a puzzle that has no solution. Every message is one line of ASCII.

use super::repeats::Cut;
use super::{Clue, Conflict, Puzzle, Square};
use crate::{Direction, Run};

/// The conflict that a cut shows, with the count that explains it.
pub fn of_cut(puzzle: &Puzzle, cut: Cut) -> Conflict {
    let message = match cut.clues[..] {
        [clue] => out_of_reach(puzzle, clue),
        _ => shortfall(&cut),
    };
    Conflict { message, clues: cut.clues, ..Conflict::default() }
}

/// Of a clue that its run cannot add up to, even if digits repeat.
fn out_of_reach(puzzle: &Puzzle, clue: Clue) -> String {
    let Clue { row, col, direction, sum } = clue;
    let ray = Run { row, col, direction, length: usize::MAX }.cells().skip(1);
    let (mut length, mut blanks, mut given) = (0, 0, 0);
    for cell in ray.take_while(|&cell| puzzle.marks().get(cell).is_some()) {
        match puzzle.square(cell) {
            Square::Wall { .. } => break,
            Square::Blank => blanks += 1,
            Square::Given(digit) => given += u32::from(digit),
        }
        length += 1;
    }
    let (least, most) = (given + blanks, given + 9 * blanks);
    let reach = if sum > most { format!("at most {most}") } else { format!("at least {least}") };
    let cells = if length == 1 { "cell holds".into() } else { format!("{length} cells hold") };
    let givens = if given > 0 { ", givens included" } else { "" };
    let place = clue.cell();
    format!("the {direction} clue at {place} needs {sum}, but its {cells} {reach}{givens}")
}

fn shortfall(cut: &Cut) -> String {
    let direction = cut.raising;
    let needy = cut.clues.iter().filter(|clue| clue.direction == direction);
    let count = needy.clone().count();
    let need: i64 = needy.clone().map(|clue| i64::from(clue.sum)).sum();
    let places: Vec<_> = needy.take(2).map(|clue| clue.cell().to_string()).collect();
    let places = places.join("; ");
    let subject = match count {
        1 => format!("the {direction} clue at {places} needs"),
        2 => format!("these {direction} clues ({places}) need"),
        _ => format!("these {direction} clues ({places}; and {} more) need", count - 2),
    };
    let other = if direction == Direction::Across { Direction::Down } else { Direction::Across };
    let them = if count == 1 { "it" } else { "them" };
    let crossing = match cut.clues.len() - count {
        1 => format!("clue that crosses {them} allows"),
        _ => format!("clues that cross {them} allow"),
    };
    format!("{subject} {need}, but the {other} {crossing} at most {}", need - cut.excess)
}
