//! The ladder of techniques, and what each of them does to the pencil marks of one run.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::kakuro::classic::digits::{self, Domain, UNCLUED, is_open};

/// What a person needs to know. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema, clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The digit sets of a cell's two sums.
    Easy,
    /// Pencil marks.
    Medium,
    /// Every arrangement of one run.
    Hard,
    /// Reasoning across runs.
    Expert,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Level {
    /// Its strongest technique that looks at one run at a time.
    pub(in crate::kakuro) fn technique(self) -> Technique {
        match self {
            Self::Easy => Technique::DigitSets,
            Self::Medium => Technique::OnlyPlace,
            Self::Hard | Self::Expert => Technique::Arrangements,
        }
    }
}

/// A way to find a digit, easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Technique {
    /// A run's last cell takes what is left of its sum.
    LastCell,
    /// A cell's digit is in a set that makes each of its sums.
    DigitSets,
    /// The marks in one of a run's last two cells give those in the other.
    Pair,
    /// A set that the marks cannot make is dropped.
    PencilMarks,
    /// A digit that a run needs fits only one of its cells.
    OnlyPlace,
    /// A mark that is in no arrangement of its run is dropped.
    Arrangements,
    /// The across and down totals of a region differ by one cell.
    Totals,
    /// Each other digit leads to a contradiction.
    Trial,
    /// Trials within trials leave one digit.
    Search,
}

impl Technique {
    /// Those that look at one run. Each includes the ones before it.
    pub(super) const IN_A_RUN: [Self; 5] =
        [Self::DigitSets, Self::Pair, Self::PencilMarks, Self::OnlyPlace, Self::Arrangements];

    /// The level that it belongs to.
    pub fn level(self) -> Level {
        match self {
            Self::LastCell | Self::DigitSets => Level::Easy,
            Self::Pair | Self::PencilMarks | Self::OnlyPlace => Level::Medium,
            Self::Arrangements => Level::Hard,
            Self::Totals | Self::Trial | Self::Search => Level::Expert,
        }
    }

    /// Drops the `marks` of a run that this technique rules out. A cell with one mark counts as
    /// filled. False if the run is seen to have no fill, and then `marks` mean nothing.
    #[inline]
    pub(super) fn narrow(self, marks: &mut [Domain], sum: u8) -> bool {
        let taken = marks.iter().fold(0, |taken, &cell| taken | keep(cell, !is_open(cell)));
        let open = marks.iter().filter(|&&cell| is_open(cell)).count();
        if self == Self::Arrangements && open > 2 || self >= Self::Pair && open == 2 {
            return digits::filter(marks, sum);
        }
        marks.iter_mut().for_each(|cell| *cell &= !keep(taken, is_open(*cell)));
        if sum != UNCLUED {
            self.narrow_by_sets(marks, sum, taken);
        }
        taken.count_ones() as usize + open == marks.len() && !marks.contains(&0)
    }

    #[inline]
    fn narrow_by_sets(self, marks: &mut [Domain], sum: u8, taken: Domain) {
        let mut sets = digits::sets(marks.len(), sum).map(|set| keep(set, set & taken == taken));
        let (mut marked, mut marked_twice) = (0, 0);
        if self >= Self::PencilMarks {
            for &cell in &*marks {
                sets = sets.map(|set| keep(set, set & cell != 0));
                marked_twice |= marked & cell;
                marked |= cell;
            }
            sets = sets.map(|set| keep(set, set & !marked == 0));
        }
        let in_some = sets.iter().fold(0, |digits, set| digits | set);
        let not_in_all = sets.iter().fold(0, |digits, &set| digits | keep(!set, set != 0));
        let with_one_place = keep(!not_in_all & !marked_twice, self >= Self::OnlyPlace);
        for cell in marks {
            *cell &= in_some;
            let due = *cell & with_one_place;
            if due != 0 {
                *cell = keep(due, !is_open(due));
            }
        }
    }
}

/// `digits` or none, without a branch, which would often be mispredicted.
fn keep(digits: Domain, is_kept: bool) -> Domain {
    digits * Domain::from(is_kept)
}
