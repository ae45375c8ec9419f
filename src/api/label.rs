//! What ties an answer to its puzzle.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::read::Source;

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Label {
    /// The puzzle's `id`, a string or a number, as it was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<serde_json::Value>)]
    pub id: Option<Box<RawValue>>,
    /// Of a generated puzzle: the seed that makes it again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
}

impl Label {
    pub fn of(source: &Source<'_>) -> Self {
        Self { id: source.id().map(RawValue::to_owned), seed: None }
    }
}
