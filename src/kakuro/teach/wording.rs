//! Puts a proof into a puzzler's words, with a sentence for each deduction. The cell at row 2,
//! column 3 is `r2c3`.
//!
//! A chain is played through on the position's marks. A mark that has been struck out is mentioned
//! only if the rest of the chain would fail with it put back.

use std::collections::BTreeSet;

use super::marks::Change;
use super::position::Position;
use super::proof::{Chain, Proof};
use super::{Step, Technique};
use crate::kakuro::bits::bits;
use crate::kakuro::classic::digits::{self, ANY, Domain, LONGEST};
use crate::kakuro::runs::SumRun;
use crate::{Cell, Direction, Interrupted};

const NUMBERS: [&str; LONGEST] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

pub fn step(position: &mut Position<'_>, proof: &Proof) -> Result<Step, Interrupted> {
    let Cell { row, col } = position.digits.cell_at(proof.cell());
    let digit = position.solution[proof.cell()];
    let technique = proof.technique();
    let mut sentences = Vec::new();
    match technique {
        Technique::Totals => sentences.push(format!(
            "One region of empty cells meets the rest only at r{row}c{col}. Less the digits \
             placed, it needs {}. These totals cover the same cells but for that one",
            Direction::BOTH.map(|direction| position.total(proof, direction)).join(", and ")
        )),
        Technique::Search => {
            sentences.push("No short argument is left, and it takes trials within trials".into());
        }
        _ => proof.0.iter().try_for_each(|chain| position.tell(chain, &mut sentences))?,
    }
    if technique > Technique::Arrangements {
        sentences.push(format!("So r{row}c{col} is {digit}"));
    }
    let runs = &position.marks.runs;
    let clued = proof.runs().filter(|&run| runs[run].sum > 0);
    let clues = BTreeSet::from_iter(clued.map(|run| runs.clue(run))).into_iter().collect();
    let message = sentences.join(". ") + ".";
    Ok(Step { row, col, digit, level: technique.level(), technique, clues, message })
}

impl Position<'_> {
    fn tell(&mut self, chain: &Chain, sentences: &mut Vec<String>) -> Result<(), Interrupted> {
        if chain.supposed != ANY {
            sentences.push(format!("Suppose {}", self.claim(chain.cell, chain.supposed)));
        }
        let cells = chain.deductions.iter().flat_map(|&(run, _)| self.empty_cells(run));
        for cell in BTreeSet::from_iter(cells.chain([chain.cell])) {
            for bit in bits(ANY & !self.marks.cells[cell]) {
                self.needs_struck(cell, 1 << bit, chain, 0)?;
            }
            for run in self.marks.runs.through(cell) {
                let placed = list(each(self.placed(run) & !self.marks.cells[cell]), "or");
                let (name, direction) = (self.name(cell), self.marks.runs[run].direction);
                if !placed.is_empty() {
                    sentences.push(format!(
                        "Cell {name} cannot repeat the {placed} in its {direction} run"
                    ));
                }
            }
        }
        self.marks.set(chain.cell, self.marks.cells[chain.cell] & chain.supposed);
        for at in 0..chain.deductions.len() {
            sentences.push(self.deduction(chain, at)?);
        }
        if chain.deductions.is_empty() {
            sentences.push(format!("So {}", self.claim(chain.cell, chain.goal)));
        }
        self.marks.undo(0);
        Ok(())
    }

    /// Whether `chain`, after `done` deductions, needs `struck` to stay out of the marks of `cell`.
    /// If not, they are put back.
    fn needs_struck(
        &mut self,
        cell: usize,
        struck: Domain,
        chain: &Chain,
        done: usize,
    ) -> Result<bool, Interrupted> {
        let left = self.marks.cells[cell];
        self.marks.set(cell, left | struck);
        let is_needed = !chain.is_sound(done, &mut self.marks)?;
        if is_needed {
            self.marks.set(cell, left);
        }
        Ok(is_needed)
    }

    /// As in "Then the 7 across in two cells is 2+5, so r9c2 is 5".
    fn deduction(&mut self, chain: &Chain, at: usize) -> Result<String, Interrupted> {
        let (run, technique) = chain.deductions[at];
        let marks = Vec::from_iter(self.empty_cells(run).map(|cell| self.marks.cells[cell]));
        let opening = if marks.iter().all(|&cell| cell == ANY) { "The" } else { "Then the" };
        let time = self.marks.trail.len();
        self.marks.revise(run, technique)?;
        let mut claims = Vec::new();
        let mut is_contradiction = false;
        for change in time..self.marks.trail.len() {
            let Change { cell, before, after } = self.marks.trail[change];
            is_contradiction = after == 0;
            if is_contradiction {
                let is_told = before != ANY && self.is_empty(cell);
                claims.extend(is_told.then(|| self.claim(cell, before)));
            } else if self.needs_struck(cell, before, chain, at + 1)? {
                let places = marks.iter().filter(|&other| other & after != 0).count();
                let is_only_place = technique == Technique::OnlyPlace && places == 1;
                let remark = if is_only_place { " (the only place for that digit)" } else { "" };
                claims.push(self.claim(cell, after) + remark);
            }
        }
        let claims = list(claims, "and");
        let needs = self.needs(run, |set| {
            let mut within = Vec::from_iter(marks.iter().map(|cell| cell & set));
            is_contradiction || digits::filter(&mut within, self.rest(run), 0)
        });
        Ok(match technique {
            _ if is_contradiction => format!("The {needs}, but {claims}: a contradiction"),
            Technique::Arrangements => {
                format!("{opening} {needs}, and in every arrangement {claims}")
            }
            _ => format!("{opening} {needs}, so {claims}"),
        })
    }

    /// Says what a run still needs, with those of its sets of digits that are `possible`.
    fn needs(&self, run: u32, possible: impl Fn(Domain) -> bool) -> String {
        let SumRun { sum, direction, first, .. } = self.marks.runs[run];
        let placed = self.placed(run);
        let rest = self.rest(run);
        let empty = self.empty_cells(run).count();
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

    /// What those of a proof's runs that go in one direction still need.
    fn total(&self, proof: &Proof, direction: Direction) -> String {
        let runs = &self.marks.runs;
        let facing = || proof.runs().filter(|&run| runs[run].direction == direction);
        let total: u32 = facing().map(|run| u32::from(self.rest(run))).sum();
        let sums = list(facing().map(|run| runs[run].sum.to_string()), "and");
        format!("{total} for the {sums} {direction}")
    }

    /// Says that `cell` holds one of `marks`.
    fn claim(&self, cell: usize, marks: Domain) -> String {
        let (verb, digits) =
            if marks.count_ones() > 5 { ("is not", ANY & !marks) } else { ("is", marks) };
        format!("{} {verb} {}", self.name(cell), list(each(digits), "or"))
    }

    fn name(&self, cell: usize) -> String {
        let Cell { row, col } = self.digits.cell_at(cell);
        format!("r{row}c{col}")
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
