//! A puzzle's level and score.

use serde::Serialize;

use super::Level;
use super::marks::Marks;
use crate::Interrupted;

/// An easy puzzle scores 1.5 when its mean blank waits this many sweeps.
const MIDDLING_WAIT: f64 = 4.0;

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
pub fn grade(marks: &mut Marks<'_>) -> Result<Difficulty, Interrupted> {
    let blanks = marks.open_cells().count();
    let mut open = blanks;
    let mut left_open = 0;
    let mut waited = 0;
    let mut level = Level::Expert;
    for tried in [Level::Easy, Level::Medium, Level::Hard] {
        marks.wake_all();
        while !marks.is_idle() {
            marks.sweep(tried.technique())?;
            open -= marks.take_settled().count();
            waited += open;
        }
        if open == 0 {
            level = tried;
            break;
        }
        left_open = open;
    }
    let fraction = match level {
        Level::Easy => waited as f64 / (waited as f64 + MIDDLING_WAIT * blanks.max(1) as f64),
        _ => left_open as f64 / blanks as f64,
    };
    let thousandths = 1000 * (level as u32 + 1) + (fraction * 999.0) as u32;
    Ok(Difficulty { level, score: f64::from(thousandths) / 1000.0 })
}
