//! Puts a step into a puzzler's words. Cells on the way are named briefly, as in `r2c3`.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::position::Position;
use super::proof::{Deduction, Goal, Proof};
use super::tutor::Reason;
use super::{Step, Technique};
use crate::kakuro::bits::bits;
use crate::kakuro::classic::digits::{self, ANY, Domain, LONGEST, UNCLUED, is_open, lowest};
use crate::kakuro::runs::SumRun;
use crate::{Cell, Direction};

const NUMBERS: [&str; LONGEST + 1] =
    ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// The step that puts `digit` in `cell`.
pub fn step(position: &Position<'_>, cell: usize, digit: u8, reason: &Reason) -> Step {
    let place = position.digits.cell_at(cell);
    let mut teller = Teller { position, known: BTreeMap::new(), sentences: Vec::new() };
    let (technique, runs) = match reason {
        Reason::Proofs(proofs) => {
            let deductions = proofs.iter().flat_map(|proof| &proof.deductions);
            let runs: Vec<u32> = deductions.clone().map(|deduction| deduction.run).collect();
            let technique = match runs[..] {
                _ if proofs.len() > 1 => Some(Technique::Trial),
                [run] if position.empty_cells(run).count() == 1 => Some(Technique::LastCell),
                _ => deductions.map(|deduction| deduction.technique).max(),
            };
            proofs.iter().for_each(|proof| teller.proof(proof));
            (technique.unwrap_or(Technique::DigitSets), runs)
        }
        Reason::Totals(runs) => {
            teller.totals(cell, runs);
            (Technique::Totals, runs.clone())
        }
        Reason::Search(runs) => {
            teller.sentences.push(format!(
                "No short argument is left: it takes trials within trials to see that only one \
                 digit in {} lets the {} runs around it be filled",
                teller.name(cell),
                runs.len()
            ));
            (Technique::Search, runs.clone())
        }
    };
    let mut clues: Vec<_> =
        runs.iter().filter_map(|&run| teller.run(run).clue(position.puzzle)).collect();
    clues.sort_unstable();
    clues.dedup();
    let message = format!("{}, so {place} is {digit}.", teller.sentences.join(". "));
    let Cell { row, col } = place;
    Step { row, col, digit, level: technique.level(), technique, clues, message }
}

struct Teller<'a> {
    position: &'a Position<'a>,
    /// What the reader has been told that each cell may hold.
    known: BTreeMap<usize, Domain>,
    /// The last of them leads up to the digit.
    sentences: Vec<String>,
}

impl Teller<'_> {
    fn run(&self, run: u32) -> SumRun {
        self.position.marks.runs.all()[run as usize]
    }

    fn name(&self, cell: usize) -> String {
        let Cell { row, col } = self.position.digits.cell_at(cell);
        format!("r{row}c{col}")
    }

    fn known(&self, cell: usize) -> Domain {
        self.known.get(&cell).copied().unwrap_or(ANY)
    }

    fn fact(&self, cell: usize, marks: Domain) -> String {
        let name = self.name(cell);
        match marks.count_ones() {
            ..=4 => format!("{name} is {}", list(each(marks), "or")),
            most if marks == ANY >> (9 - most) => format!("{name} is at most {most}"),
            count if marks == ANY << (9 - count) & ANY => {
                format!("{name} is at least {}", lowest(marks))
            }
            _ => format!("{name} is not {}", list(each(ANY & !marks), "or")),
        }
    }

    fn proof(&mut self, proof: &Proof) {
        self.known.clear();
        if let Goal::Refutes(digit) = proof.goal {
            self.sentences.push(format!("Suppose that {}", self.fact(proof.cell, digit)));
            self.known.insert(proof.cell, digit);
        }
        for (count, deduction) in (1..).zip(&proof.deductions) {
            let conclusions = self.deduction(deduction);
            let is_answer = matches!(proof.goal, Goal::Holds(digits) if !is_open(digits));
            if !(conclusions.is_empty() || is_answer && count == proof.deductions.len()) {
                let sentence = self.sentences.last_mut().expect("the deduction made one");
                *sentence += &format!(", so {conclusions}");
            }
        }
        if let Goal::Holds(digits) = proof.goal {
            self.rule_out_placed(proof.cell, digits);
        }
    }

    /// Names the placed digits that it takes to narrow a cell to `marks`, if it takes any.
    fn rule_out_placed(&mut self, cell: usize, marks: Domain) {
        for run in self.position.marks.runs.through(cell) {
            let placed = self.known(cell) & !marks & self.position.taken[run as usize];
            if placed != 0 {
                self.known.insert(cell, self.known(cell) & !placed);
                let (direction, name) = (self.run(run).direction, self.name(cell));
                let placed = list(each(placed), "and");
                self.sentences.push(format!("The {direction} run of {name} already has {placed}"));
            }
        }
    }

    /// Adds a sentence that leads up to the deduction's conclusions, and returns those.
    fn deduction(&mut self, deduction: &Deduction) -> String {
        let Deduction { run, technique, mut premises, conclusions } = *deduction;
        let cells = self.position.marks.cells_of(run);
        let sum = self.position.marks.sums[run as usize];
        let marks = &mut premises[..cells.len()];
        let mut facts = Vec::new();
        for (cell, marks) in cells.clone().zip(&mut *marks) {
            if self.position.is_empty(cell) && *marks != ANY {
                self.rule_out_placed(cell, *marks);
                *marks = self.known(cell);
                facts.push(self.fact(cell, *marks));
            }
        }
        let mut claim = self.sets(run, technique, marks, conclusions.is_some());
        let mut found = Vec::new();
        technique.narrow(marks, sum);
        for ((cell, &left), needed) in cells.zip(&*marks).zip(conclusions.unwrap_or([ANY; 9])) {
            if needed != ANY {
                let told = if left.count_ones() <= 4 { left } else { needed };
                self.known.insert(cell, self.known(cell) & told);
                found.push(self.fact(cell, self.known(cell)));
            }
        }
        match technique {
            _ if conclusions.is_none() => claim += ", which is impossible",
            Technique::OnlyPlace => claim += ", and a digit that it needs has only one place",
            Technique::Arrangements => claim += "; try each arrangement",
            _ => {}
        }
        self.sentences.push(match facts.len() {
            0 => claim,
            _ => format!("As {}, {claim}", list(facts, "and")),
        });
        list(found, "and")
    }

    /// Says which sets of digits can fill the empty cells of a run with these `marks`.
    fn sets(&self, run: u32, technique: Technique, marks: &[Domain], has_fill: bool) -> String {
        let SumRun { sum, direction, first, .. } = self.run(run);
        let (taken, rest) = (self.position.taken[run as usize], self.position.rest(run));
        if sum == u32::from(UNCLUED) {
            return format!(
                "no digit repeats in the {direction} run of {}",
                self.name(first as usize)
            );
        }
        let empty = self.position.empty_cells(run).count();
        let fits = |&&set: &&Domain| {
            let is_counted = |marks: Domain| technique > Technique::DigitSets || !is_open(marks);
            let within =
                |&marks: &Domain| (set | taken) & if is_counted(marks) { marks } else { ANY };
            let mut marks: Vec<Domain> = marks.iter().map(within).collect();
            set != 0 && set & taken == 0 && (!has_fill || digits::filter(&mut marks, sum as u8))
        };
        let mut sets: Vec<_> = digits::sets(empty, rest)
            .iter()
            .filter(fits)
            .map(|&set| each(set).map(|digit| digit.to_string()).collect::<Vec<_>>().join("+"))
            .collect();
        sets.sort_unstable();
        let (sets, cells, placed) = (list(sets, "or"), NUMBERS[empty], list(each(taken), "and"));
        match (taken, empty) {
            (0, 1) => format!("{sum} {direction} has just one cell"),
            (0, _) => format!("{sum} {direction} in {cells} cells is {sets}"),
            (_, 1) => {
                format!("{sum} {direction} has {placed}, which leaves {rest} for its last cell")
            }
            _ => format!(
                "{sum} {direction} has {placed}, and the other {rest} in {cells} cells is {sets}"
            ),
        }
    }

    fn totals(&mut self, cell: usize, runs: &[u32]) {
        let total = |direction: Direction| {
            let runs = runs.iter().filter(|&&run| self.run(run).direction == direction);
            let total: u32 = runs.clone().map(|&run| u32::from(self.position.rest(run))).sum();
            let sums = list(runs.map(|&run| self.run(run).sum), "and");
            format!("{total} for {sums} {direction}")
        };
        let [across, down] = Direction::BOTH.map(total);
        let name = self.name(cell);
        self.sentences.push(format!(
            "One region of empty cells meets the rest only at {name}. Less the digits placed, its \
             cells must make {across}, and {down}. The two totals cover the same cells but for {name}"
        ));
    }
}

fn each(digits: Domain) -> impl Iterator<Item = usize> {
    bits(digits).map(|bit| bit + 1)
}

/// "1, 2 or 3"
fn list(items: impl IntoIterator<Item = impl Display>, last_joint: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} {last_joint} {last}", most.join(", ")),
        _ => items.concat(),
    }
}
