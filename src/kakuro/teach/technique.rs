//! The ladder of techniques, and what each of them does to the pencil marks of one run.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::kakuro::classic::digits::{self, ANY, Domain, LONGEST, UNCLUED, is_open, lowest};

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
        let (mut open, mut places) = ([0; LONGEST], [0; LONGEST]);
        let (mut count, mut taken, mut total) = (0, 0, 0);
        // Without branches, as they would be mispredicted.
        for (place, &cell) in marks.iter().enumerate() {
            open[count] = cell;
            places[count] = place;
            count += usize::from(is_open(cell));
            taken |= cell * Domain::from(!is_open(cell));
            total += lowest(cell) * u8::from(!is_open(cell));
        }
        if taken.count_ones() as usize + count != marks.len() {
            return false;
        } else if count == 0 || sum != UNCLUED && total >= sum {
            return sum == UNCLUED || count == 0 && total == sum;
        }
        open.iter_mut().for_each(|cell| *cell &= !taken);
        let (open, rest) = (&mut open[..count], sum.saturating_sub(total));
        if self == Self::Arrangements || self >= Self::Pair && count == 2 {
            digits::filter(open, rest);
        } else if sum != UNCLUED {
            self.narrow_by_sets(open, rest, taken);
        }
        open.iter().zip(places).for_each(|(&cell, place)| marks[place] = cell);
        !open.contains(&0)
    }

    #[inline]
    fn narrow_by_sets(self, open: &mut [Domain], sum: u8, taken: Domain) {
        let mut sets = *digits::sets(open.len(), sum);
        let (mut marked, mut marked_twice) = (ANY & !taken, 0);
        if self >= Self::PencilMarks {
            marked = 0;
            for &cell in &*open {
                sets = sets.map(|set| if set & cell == 0 { 0 } else { set });
                marked_twice |= marked & cell;
                marked |= cell;
            }
        }
        sets = sets.map(|set| if set & !marked == 0 { set } else { 0 });
        let in_some = sets.iter().fold(0, |digits, set| digits | set);
        let in_all =
            sets.iter().fold(ANY, |digits, &set| digits & if set == 0 { ANY } else { set });
        let with_one_place = if self >= Self::OnlyPlace { in_all & !marked_twice } else { 0 };
        for cell in open {
            *cell &= in_some;
            let due = *cell & with_one_place;
            if due != 0 {
                *cell = if is_open(due) { 0 } else { due };
            }
        }
    }
}
