//! How the checkers report broken rules.

use serde::Serialize;

use crate::Cell;

/// A report lists no more violations than this, and a violation no more cells.
const LISTED: usize = 100;

/// One broken rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Violation {
    /// What is wrong, and where.
    pub message: String,
    /// The cells at fault; the first 100, where there are more.
    pub cells: Vec<Cell>,
}

/// The rules that an answer breaks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Violations {
    /// The first 100.
    #[serde(rename = "violations")]
    pub listed: Vec<Violation>,
    /// How many there are, listed or not.
    #[serde(rename = "total_violations")]
    pub total: usize,
}

impl Violations {
    /// Whether no rule is broken.
    pub fn is_empty(&self) -> bool {
        self.total == 0
    }

    pub(crate) fn add(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        message: std::fmt::Arguments<'_>,
    ) {
        self.total += 1;
        if self.listed.len() < LISTED {
            let cells = cells.into_iter().take(LISTED).collect();
            self.listed.push(Violation { message: message.to_string(), cells });
        }
    }
}
