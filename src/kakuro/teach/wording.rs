//! Puts an argument into a puzzler's words, with a sentence for each deduction. The cell at row 2,
//! column 3 is `r2c3`.

use std::collections::BTreeMap;
use std::iter::zip;

use super::argument::Argument;
use super::position::Position;
use super::proof::{Deduction, Goal, Proof};
use super::{Step, Technique};
use crate::kakuro::bits::bits;
use crate::kakuro::classic::digits::{self, ANY, Domain, LONGEST};
use crate::kakuro::runs::SumRun;
use crate::{Cell, Direction};

const NUMBERS: [&str; LONGEST] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

pub fn step(position: &Position<'_>, argument: &Argument, digit: u8) -> Step {
    let Argument { cell, technique, ref runs, ref proofs } = *argument;
    let mut teller = Teller { position, known: BTreeMap::new(), sentences: Vec::new() };
    let name = teller.name(cell);
    proofs.iter().for_each(|proof| teller.proof(proof));
    let mut sentences = std::mem::take(&mut teller.sentences);
    match (technique, &runs[..]) {
        (Technique::DigitSets, &[first, second]) => {
            sentences =
                [first, second].map(|run| format!("The {}", teller.needs(run, |_| true))).into();
            sentences
                .push(format!("The cell that they share must suit both, so {name} is {digit}"));
        }
        (Technique::Totals, _) => sentences.push(format!(
            "One region of empty cells meets the rest only at {name}. Less the digits placed, it \
             needs {}. These totals cover the same cells but for that one, so {name} is {digit}",
            Direction::BOTH.map(|direction| teller.total(runs, direction)).join(", and ")
        )),
        (Technique::Trial, _) => sentences.push(format!("So {name} is {digit}")),
        (Technique::Search, _) => sentences.push(format!(
            "No short argument is left. It takes trials within trials to see that {name} is {digit}"
        )),
        _ => {}
    }
    let clued = runs.iter().filter(|&&run| teller.run(run).sum > 0);
    let mut clues = Vec::from_iter(clued.map(|&run| position.marks.runs.clue(run)));
    clues.sort_unstable();
    clues.dedup();
    let Cell { row, col } = position.digits.cell_at(cell);
    let message = sentences.join(". ") + ".";
    Step { row, col, digit, level: technique.level(), technique, clues, message }
}

struct Teller<'a> {
    position: &'a Position<'a>,
    /// What the reader has been told that each cell may hold.
    known: BTreeMap<usize, Domain>,
    sentences: Vec<String>,
}

impl Teller<'_> {
    fn run(&self, run: u32) -> SumRun {
        self.position.marks.runs[run]
    }

    fn name(&self, cell: usize) -> String {
        let Cell { row, col } = self.position.digits.cell_at(cell);
        format!("r{row}c{col}")
    }

    fn known(&self, cell: usize) -> Domain {
        self.known.get(&cell).copied().unwrap_or(ANY)
    }

    /// Says that `cell` holds one of `marks`, and remembers having said so.
    fn tell(&mut self, cell: usize, marks: Domain) -> String {
        self.known.insert(cell, marks);
        let (verb, digits) =
            if marks.count_ones() > 5 { ("is not", ANY & !marks) } else { ("is", marks) };
        format!("{} {verb} {}", self.name(cell), list(each(digits), "or"))
    }

    /// Points out those of `digits` that are placed in the runs of `cell`, if there are any.
    fn rule_out(&mut self, cell: usize, digits: Domain) {
        for run in self.position.marks.runs.through(cell) {
            let placed = list(each(self.position.placed(run) & digits), "or");
            if !placed.is_empty() {
                let (name, direction) = (self.name(cell), self.run(run).direction);
                self.sentences
                    .push(format!("Cell {name} cannot repeat the {placed} in its {direction} run"));
            }
        }
    }

    fn proof(&mut self, &Proof { cell, goal, ref deductions }: &Proof) {
        self.known.clear();
        let opening = match goal {
            Goal::Refutes(digit) => Some(format!("Suppose {}", self.tell(cell, digit))),
            Goal::Holds(marks) => deductions.is_empty().then(|| {
                self.rule_out(cell, !marks);
                format!("So {}", self.tell(cell, marks))
            }),
        };
        self.sentences.extend(opening);
        let marks = &self.position.marks;
        for (done, &deduction) in (1..).zip(deductions) {
            let later = &deductions[done..];
            let is_in_later =
                |at| later.iter().any(|next| marks.runs.through(at).contains(&next.run));
            let sentence = self.deduction(deduction, |at| match later {
                [] if at == cell => ANY,
                _ if is_in_later(at) => marks.cells[at],
                _ => 0,
            });
            self.sentences.push(sentence);
        }
    }

    /// As in "Then the 7 across in two cells is 2+5, so r9c2 is 5". It tells only what becomes of
    /// the digits that are `at_stake` in each cell.
    fn deduction(&mut self, deduction: Deduction, at_stake: impl Fn(usize) -> Domain) -> String {
        let Deduction { run, technique } = deduction;
        let position = self.position;
        let cells = Vec::from_iter(position.marks.cells_of(run));
        let sum = position.marks.sums[run as usize];
        let outcome = |marks: &[Domain]| {
            let mut after = marks.to_vec();
            let has_fill = technique.narrow(&mut after, sum);
            has_fill.then(|| {
                Vec::from_iter(zip(&cells, after).map(|(&cell, left)| left & at_stake(cell)))
            })
        };
        let mut marks =
            Vec::from_iter(cells.iter().map(|&cell| self.known(cell) & position.marks.cells[cell]));
        let left = outcome(&marks);

        // A placed digit is pointed out only if the outcome needs it.
        let mut premises = Vec::new();
        for (at, &cell) in cells.iter().enumerate().filter(|&(_, &cell)| position.is_empty(cell)) {
            for bit in bits(self.known(cell) & !marks[at]) {
                marks[at] ^= 1 << bit;
                if outcome(&marks) != left {
                    marks[at] ^= 1 << bit;
                }
            }
            self.rule_out(cell, self.known(cell) & !marks[at]);
            premises.extend((marks[at] != ANY).then(|| self.tell(cell, marks[at])));
        }
        let Some(left) = left else {
            let needs = self.needs(run, |_| true);
            return format!("The {needs}, but {}: a contradiction", list(premises, "and"));
        };
        let placed = position.placed(run);
        let needs = self.needs(run, |set| {
            digits::filter(&mut Vec::from_iter(marks.iter().map(|cell| cell & (set | placed))), sum)
        });
        let mut after = marks.clone();
        technique.narrow(&mut after, sum);
        let changed = (0..cells.len()).filter(|&at| marks[at] & at_stake(cells[at]) != left[at]);
        let found = changed.map(|at| {
            let places = marks.iter().filter(|&other| other & after[at] != 0).count();
            let is_only_place = technique == Technique::OnlyPlace && places == 1;
            self.tell(cells[at], after[at])
                + if is_only_place { " (the only place for that digit)" } else { "" }
        });
        let opening = if premises.is_empty() { "The" } else { "Then the" };
        let link =
            if technique == Technique::Arrangements { "and in every arrangement" } else { "so" };
        format!("{opening} {needs}, {link} {}", list(found, "and"))
    }

    /// Says what a run still needs, with those of its sets of digits that are `possible`.
    fn needs(&self, run: u32, possible: impl Fn(Domain) -> bool) -> String {
        let SumRun { sum, direction, first, .. } = self.run(run);
        let placed = self.position.placed(run);
        let rest = self.position.rest(run);
        let empty = self.position.empty_cells(run).count();
        let sets = digits::sets(empty, rest).iter().copied();
        let sets = sets.filter(|&set| set != 0 && set & placed == 0 && possible(set));
        let sets = list(sets.map(|set| Vec::from_iter(each(set)).join("+")), "or");
        let cells = NUMBERS[empty - 1];
        if sum == 0 {
            format!("{direction} run of {} repeats no digit", self.name(first as usize))
        } else if empty == 1 {
            format!("{sum} {direction} needs {rest} in its only empty cell")
        } else if placed == 0 {
            format!("{sum} {direction} in {cells} cells is {sets}")
        } else {
            format!("rest of the {sum} {direction}, {rest} in {cells} cells, is {sets}")
        }
    }

    /// What those of `runs` that go in one direction still need.
    fn total(&self, runs: &[u32], direction: Direction) -> String {
        let runs = runs.iter().filter(|&&run| self.run(run).direction == direction);
        let total: u32 = runs.clone().map(|&run| u32::from(self.position.rest(run))).sum();
        let sums = list(runs.map(|&run| self.run(run).sum.to_string()), "and");
        format!("{total} for the {sums} {direction}")
    }
}

fn each(digits: Domain) -> impl Iterator<Item = String> {
    bits(digits).map(|bit| (bit + 1).to_string())
}

/// As in "1, 2 or 3".
fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    match &Vec::from_iter(items)[..] {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        items => items.concat(),
    }
}
