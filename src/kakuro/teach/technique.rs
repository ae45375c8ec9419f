//! The ladder of techniques, and what each of them does to the pencil marks of one run.

use std::fmt;
use std::ops::BitOr;

use serde::{Deserialize, Serialize};

use crate::kakuro::classic::digits::{self, ANY, Domain, UNCLUED, is_open};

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
    pub(super) const IN_A_RUN: [Self; 6] = [
        Self::LastCell,
        Self::DigitSets,
        Self::Pair,
        Self::PencilMarks,
        Self::OnlyPlace,
        Self::Arrangements,
    ];

    /// The level that it belongs to.
    pub fn level(self) -> Level {
        match self {
            Self::LastCell | Self::DigitSets => Level::Easy,
            Self::Pair | Self::PencilMarks | Self::OnlyPlace => Level::Medium,
            Self::Arrangements => Level::Hard,
            Self::Totals | Self::Trial | Self::Search => Level::Expert,
        }
    }

    /// Drops the `marks` of a run that this technique rules out, and all of them if the run is seen
    /// to have no fill. A cell with one mark counts as filled.
    #[inline]
    pub(super) fn narrow(self, marks: &mut [Domain], sum: u8) {
        let taken = marks.iter().filter(|&&cell| !is_open(cell)).fold(0, BitOr::bitor);
        let open = marks.iter().filter(|&&cell| is_open(cell)).count();
        if self == Self::Arrangements && open > 2 || self >= Self::Pair && open == 2 {
            digits::filter(marks, sum, 0);
        } else if self > Self::LastCell || open <= 1 {
            marks.iter_mut().filter(|cell| is_open(**cell)).for_each(|cell| *cell &= !taken);
            if sum != UNCLUED {
                self.narrow_by_sets(marks, sum, taken);
            }
        }
        if taken.count_ones() as usize + open < marks.len() || marks.contains(&0) {
            marks.fill(0);
        }
    }

    fn narrow_by_sets(self, marks: &mut [Domain], sum: u8, taken: Domain) {
        let (mut marked, mut marked_twice) = (0, 0);
        for &cell in &*marks {
            marked_twice |= marked & cell;
            marked |= cell;
        }
        let can_be_made =
            |set: Domain| set & !marked == 0 && marks.iter().all(|cell| cell & set != 0);
        let (mut in_some, mut in_all) = (0, ANY);
        for &set in digits::sets(marks.len(), sum).iter().take_while(|&&set| set != 0) {
            if set & taken == taken && (self < Self::PencilMarks || can_be_made(set)) {
                in_some |= set;
                in_all &= set;
            }
        }
        for cell in marks {
            *cell &= in_some;
            let due = *cell & in_all & !marked_twice;
            if self >= Self::OnlyPlace && due != 0 {
                *cell = if is_open(due) { 0 } else { due };
            }
        }
    }
}
