//! A puzzle's level and score.

use serde::Serialize;

use super::Level;
use super::marks::Marks;
use crate::Interrupted;
use crate::kakuro::classic::digits::is_open;

/// An easy puzzle scores 1.5 when its mean blank waits this many sweeps.
const MIDDLING_WAIT: usize = 4;

/// How hard a puzzle is for a person.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Difficulty {
    /// The first level whose techniques finish the puzzle.
    pub level: Level,
    /// From 1 to just under 5. The whole part is the level, with 1 for `easy`.
    pub score: f64,
}

/// Grades the puzzle of `marks`, which must be fresh.
///
/// The score's fraction is the share of the blanks that the level below leaves open. For an easy
/// puzzle it grows with the sweeps for which the mean blank stays open. Neither depends on size.
pub fn grade(mut marks: Marks<'_>) -> Result<Difficulty, Interrupted> {
    let blanks = marks.open_cells().count();
    let mut open = blanks;
    let mut waited = 0;
    let mut time = 0;
    let mut thousandths = 0;
    let mut level = Level::Expert;
    for tried in [Level::Easy, Level::Medium, Level::Hard] {
        marks.revise_all(tried.technique())?;
        while let pending @ [_, ..] = &marks.trail[time..] {
            open -= pending.iter().filter(|change| !is_open(change.after)).count();
            waited += open;
            time = marks.sweep(time, tried.technique())?;
        }
        if open == 0 {
            level = tried;
            break;
        }
        thousandths = 999 * open / blanks;
    }
    if level == Level::Easy {
        thousandths = 999 * waited / (waited + MIDDLING_WAIT * blanks.max(1));
    }
    Ok(Difficulty { level, score: (1000 * (level as usize + 1) + thousandths) as f64 / 1000.0 })
}
