//! Large allocations that keep an eye on the budget.

use crate::{Budget, Interrupted};

/// Like `vec![value; len]`, which for millions of values would keep the budget waiting.
pub(super) fn filled<T: Copy>(
    value: T,
    len: usize,
    budget: &Budget,
) -> Result<Vec<T>, Interrupted> {
    let mut values = Vec::with_capacity(len);
    while values.len() < len {
        let more = (len - values.len()).min(1 << 16);
        budget.spend(more / 16)?;
        values.resize(values.len() + more, value);
    }
    Ok(values)
}
