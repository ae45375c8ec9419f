//! Puts an argument into a puzzler's words. Cells on the way are named briefly, as in `r2c3`.

use std::collections::BTreeMap;

use super::argument::Argument;
use super::position::Position;
use super::proof::{Deduction, Goal, Proof};
use super::{Step, Technique};
use crate::kakuro::bits::bits;
use crate::kakuro::classic::digits::{self, ANY, Domain, LONGEST, is_open, lowest};
use crate::kakuro::runs::SumRun;
use crate::{Cell, Direction};

const NUMBERS: [&str; LONGEST] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
/// The most sets of digits that are taken in at a glance.
const FEW: usize = 4;

pub fn step(position: &Position<'_>, argument: &Argument, digit: u8) -> Step {
    let Argument { cell, technique, ref runs, ref proofs } = *argument;
    let mut teller = Teller { position, known: BTreeMap::new() };
    let reasoning = match (technique, &runs[..]) {
        (Technique::DigitSets, &[first, second]) => {
            let [first, second] = [first, second].map(|run| teller.introduce(run, usize::MAX));
            format!("{first}. {second}. The cell that they share must suit both")
        }
        (Technique::Totals, _) => teller.totals(cell, runs),
        (Technique::Search, _) => format!(
            "No short argument is left. It takes trials within trials to see that just one digit \
             in {} lets the {} runs around it be filled",
            teller.name(cell),
            runs.len()
        ),
        _ => Vec::from_iter(proofs.iter().flat_map(|proof| teller.proof(proof))).join(". "),
    };
    let mut clues =
        Vec::from_iter(runs.iter().flat_map(|&run| teller.run(run).clue(position.puzzle)));
    clues.sort_unstable();
    clues.dedup();
    let place @ Cell { row, col } = position.digits.cell_at(cell);
    let message = format!("{reasoning}, so {place} is {digit}.");
    Step { row, col, digit, level: technique.level(), technique, clues, message }
}

struct Teller<'a> {
    position: &'a Position<'a>,
    /// What the reader has been told that each cell may hold.
    known: BTreeMap<usize, Domain>,
}

impl Teller<'_> {
    fn run(&self, run: u32) -> SumRun {
        self.position.marks.runs.all()[run as usize]
    }

    fn name(&self, cell: usize) -> String {
        let Cell { row, col } = self.position.digits.cell_at(cell);
        format!("r{row}c{col}")
    }

    /// Says that `cell` holds one of `marks`, and remembers having said so.
    fn tell(&mut self, cell: usize, marks: Domain) -> String {
        self.known.insert(cell, marks);
        let (count, least) = (marks.count_ones() as u8, lowest(marks));
        let digits = match count {
            ..=5 => list(each(marks), "or"),
            ..8 if marks >> (least - 1) < 1 << count => format!("{least} to {}", least + count - 1),
            _ => format!("not {}", list(each(ANY & !marks), "or")),
        };
        format!("{} is {digits}", self.name(cell))
    }

    /// Recalls enough about `cell` to narrow it to `marks`, with any placed digits that this takes.
    fn recall(&mut self, cell: usize, marks: Domain) -> String {
        let mut known = self.known.get(&cell).copied().unwrap_or(ANY);
        let mut reasons = String::new();
        for run in self.position.marks.runs.through(cell) {
            let placed = self.position.placed(run) & known & !marks;
            if placed != 0 {
                let direction = self.run(run).direction;
                reasons += &format!(" (its {direction} run has {})", list(each(placed), "and"));
                known &= !placed;
            }
        }
        self.tell(cell, known) + &reasons
    }

    fn proof(&mut self, proof: &Proof) -> Vec<String> {
        self.known.clear();
        let mut sentences = Vec::new();
        match proof.goal {
            Goal::Refutes(digit) => {
                sentences.push(format!("Suppose {}", self.tell(proof.cell, digit)))
            }
            Goal::Holds(marks) if proof.deductions.is_empty() => {
                sentences.push(format!("So far, {}", self.recall(proof.cell, marks)));
            }
            Goal::Holds(_) => {}
        }
        for (count, deduction) in (1..).zip(&proof.deductions) {
            let (reasoning, conclusions) = self.deduction(deduction);
            sentences.push(match proof.goal {
                _ if count < proof.deductions.len() => format!("{reasoning}, so {conclusions}"),
                Goal::Holds(marks) if is_open(marks) => format!("{reasoning}, so {conclusions}"),
                Goal::Holds(_) => reasoning,
                Goal::Refutes(_) => reasoning + ", which leaves no way to fill it",
            });
        }
        sentences
    }

    /// The reasoning of a deduction, and its conclusions.
    fn deduction(&mut self, deduction: &Deduction) -> (String, String) {
        let Deduction { run, technique, mut premises, conclusions } = *deduction;
        let cells = self.position.marks.cells_of(run);
        let sum = self.position.marks.sums[run as usize];
        let mut facts = Vec::new();
        for (cell, marks) in cells.clone().zip(&mut premises) {
            if self.position.is_empty(cell) && *marks != ANY {
                facts.push(self.recall(cell, *marks));
                *marks = self.known[&cell];
            }
        }
        let premises = &premises[..cells.len()];
        let most_listed = if facts.is_empty() { usize::MAX } else { FEW };
        let mut reasoning = self.introduce(run, most_listed);
        if !facts.is_empty() {
            reasoning += &format!(". But {}", list(facts, "and"));
        }
        let Some(conclusions) = conclusions else { return (reasoning, String::new()) };

        let placed = self.position.placed(run);
        let mut sets = self.sets(run);
        let before = sets.len();
        sets.retain(|set| {
            digits::filter(
                &mut Vec::from_iter(premises.iter().map(|cell| cell & (set | placed))),
                sum,
            )
        });
        if sets.len() < before || before > most_listed {
            reasoning += &format!(", which leaves {}", sums(&sets));
        }
        let in_sets = sets.iter().fold(0, |digits, set| digits | set);
        let mut found = Vec::new();
        let mut after = premises.to_vec();
        technique.narrow(&mut after, sum);
        for (at, cell) in cells.enumerate().filter(|&(at, _)| conclusions[at] != ANY) {
            let is_due = sets.iter().all(|set| set & after[at] != 0) && !is_open(after[at]);
            let places = premises.iter().filter(|&marks| marks & after[at] != 0).count();
            let dropped = premises[at] & in_sets & !after[at];
            let name = self.name(cell);
            if technique >= Technique::OnlyPlace && is_due && places == 1 {
                reasoning += &format!(". Only {name} can take the {}", lowest(after[at]));
            } else if technique == Technique::Arrangements && dropped != 0 {
                let dropped = list(each(dropped), "or");
                reasoning += &format!(". No arrangement puts {dropped} in {name}");
            }
            found.push(self.tell(cell, after[at]));
        }
        (reasoning, list(found, "and"))
    }

    /// The sets of digits that can fill the empty cells of a run.
    fn sets(&self, run: u32) -> Vec<Domain> {
        let placed = self.position.placed(run);
        let sets = digits::sets(self.position.count_empty(run), self.position.rest(run));
        sets.iter().copied().filter(|&set| set != 0 && set & placed == 0).collect()
    }

    /// Says what a run still needs, with its sets if there are at most `most` of them.
    fn introduce(&self, run: u32, most: usize) -> String {
        let SumRun { sum, direction, first, .. } = self.run(run);
        let placed = list(each(self.position.placed(run)), "and");
        let rest = self.position.rest(run);
        let empty = self.position.count_empty(run);
        let sets = self.sets(run);
        let ways = match sets.len() {
            count if count > most => format!("can be made in {count} ways"),
            _ => format!("is {}", sums(&sets)),
        };
        let cells = NUMBERS[empty - 1];
        match (&*placed, empty) {
            _ if sum == 0 => {
                format!("No digit repeats in the {direction} run of {}", self.name(first as usize))
            }
            ("", 1) => format!("The {sum} {direction} has just one cell"),
            ("", _) => format!("The {sum} {direction} in {cells} cells {ways}"),
            (_, 1) => {
                format!("The {sum} {direction} has {placed}, which leaves {rest} for its last cell")
            }
            _ => format!(
                "The {sum} {direction} has {placed}, and the other {rest} in {cells} cells {ways}"
            ),
        }
    }

    fn totals(&self, cell: usize, runs: &[u32]) -> String {
        let [across, down] = Direction::BOTH.map(|direction| {
            let runs = runs.iter().filter(|&&run| self.run(run).direction == direction);
            let total: u32 = runs.clone().map(|&run| u32::from(self.position.rest(run))).sum();
            let sums = list(runs.map(|&run| self.run(run).sum.to_string()), "and");
            format!("{total} for the {sums} {direction}")
        });
        format!(
            "One region of empty cells meets the rest only at {}. Less the digits placed, it needs \
             {across}, and {down}. These totals cover the same cells but for that one",
            self.name(cell)
        )
    }
}

fn each(digits: Domain) -> impl Iterator<Item = String> {
    bits(digits).map(|bit| (bit + 1).to_string())
}

/// As in "1+4 or 2+3".
fn sums(sets: &[Domain]) -> String {
    list(sets.iter().map(|&set| Vec::from_iter(each(set)).join("+")), "or")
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
