//! What is said about a puzzle that has no solution. Every message is one line of ASCII.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::repeats::Cut;
use super::runs::{self, SumRun};
use super::shrink::Core;
use super::{Clue, Conflict, Puzzle, Repair};
use crate::grid::Sides;
use crate::{Cell, Direction};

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
    let run = SumRun::starting(puzzle, clue.first_cell(), clue.direction);
    let marks = run.cells(puzzle.cols()).map(|cell| u32::from(puzzle.marks().cells()[cell]));
    let given: u32 = marks.clone().sum();
    let blanks = marks.filter(|&mark| mark == 0).count() as u32;
    let reach = reach(clue, given + blanks, given + 9 * blanks);
    let cells = if run.len == 1 { "cell holds".into() } else { format!("{} cells hold", run.len) };
    let givens = if given > 0 { ", givens included" } else { "" };
    format!("{}, but its {cells} {reach}{givens}", needs(clue))
}

fn shortfall(cut: &Cut) -> String {
    let direction = cut.raising;
    let needy = cut.clues.iter().filter(|clue| clue.direction == direction);
    let count = needy.clone().count();
    let need: i64 = needy.clone().map(|clue| i64::from(clue.sum)).sum();
    let places = list(needy.map(|clue| clue.cell()), 2);
    let subject = match count {
        1 => format!("the {direction} clue at {places} needs"),
        _ => format!("these {direction} clues ({places}) need"),
    };
    let other = if direction == Direction::Across { Direction::Down } else { Direction::Across };
    let them = if count == 1 { "it" } else { "them" };
    let crossing = match cut.clues.len() - count {
        1 => format!("clue that crosses {them} allows"),
        _ => format!("clues that cross {them} allow"),
    };
    format!("{subject} {need}, but the {other} {crossing} at most {}", need - cut.excess)
}

/// Of a run that has too many cells for different digits, or a sum that they cannot make.
pub fn unfillable(puzzle: &Puzzle, run: SumRun) -> String {
    let length = run.len;
    match run.clue(puzzle.cols()) {
        Some(clue) if length == 1 => out_of_reach(puzzle, clue),
        Some(clue) if length <= 9 => {
            let reach = reach(clue, (1..=length).sum(), (10 - length..=9).sum());
            format!("{}, but {length} different digits add up to {reach}", needs(clue))
        }
        _ => {
            let run = name(puzzle, run);
            format!("{run} has {length} cells, but there are only 9 different digits")
        }
    }
}

pub fn repeated_given(puzzle: &Puzzle, run: SumRun, given: u8) -> String {
    format!("the given {given} repeats in {}, whatever the clues are", name(puzzle, run))
}

/// Of clues that have no classic fill, for no reason that a count gives.
pub fn clash(clues: &[Clue]) -> String {
    match clues {
        [] => "the givens leave no way to fill the grid without a repeat, whatever the clues are"
            .into(),
        [clue] => format!("the clue {clue} cannot be met with these givens unless a digit repeats"),
        _ => format!("these {} clues cannot all be met ({})", clues.len(), list(clues.iter(), 4)),
    }
}

/// How far the totals of the region of `cell` differ, if they do.
pub fn totals(core: &Core, cell: Cell) -> Option<String> {
    let Sides([across, down]) = core.totals?;
    let place = if core.is_whole { String::new() } else { format!(" in the region of {cell}") };
    let difference = across.abs_diff(down);
    (difference > 0)
        .then(|| format!("the totals differ by {difference}{place} ({across} across, {down} down)"))
}

/// The likeliest repair to each of the first three clues, if there are any.
pub fn repairs(repairs: &[Repair]) -> Option<String> {
    let mut clues = BTreeSet::new();
    let likeliest = repairs.iter().filter(|repair| clues.insert(repair.clue)).take(3);
    let named =
        Vec::from_iter(likeliest.map(|Repair { clue, to, .. }| format!("{clue} could be {to}")));
    let text = named.join(", or ");
    match repairs.len() {
        0 => None,
        count if count > named.len() => Some(format!("{text} ({count} repairs found)")),
        _ => Some(text),
    }
}

/// Why a puzzle that has a fill with repeats has no classic one.
pub fn needs_repeats(puzzle: &Puzzle, near: usize) -> String {
    let near = puzzle.marks().cell_at(near);
    match runs::scan(puzzle).find(|run| !run.is_classic()) {
        Some(run) => unfillable(puzzle, run),
        None => format!("every fill repeats a digit: the contradiction came to light at {near}"),
    }
}

/// The first `most` of `items`, and how many are left.
fn list(mut items: impl Iterator<Item = impl Display>, most: usize) -> String {
    let mut named = Vec::from_iter(items.by_ref().take(most).map(|item| item.to_string()));
    if let more @ 1.. = items.count() {
        named.push(format!("and {more} more"));
    }
    named.join("; ")
}

fn name(puzzle: &Puzzle, run: SumRun) -> String {
    format!("the {} run from {}", run.direction, puzzle.marks().cell_at(run.first as usize))
}

fn needs(clue: Clue) -> String {
    format!("the {} clue at {} needs {}", clue.direction, clue.cell(), clue.sum)
}

/// The bound that `clue` is beyond.
fn reach(clue: Clue, least: u32, most: u32) -> String {
    if clue.sum > most { format!("at most {most}") } else { format!("at least {least}") }
}
