//! The caller's name for a puzzle.

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::openapi::schema::{ObjectBuilder, OneOfBuilder, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::read::Source;

/// The `id` of a JSON puzzle, exactly as it was written.
#[derive(Debug, Serialize)]
pub struct Id(Box<RawValue>);

impl Id {
    pub(super) fn of(source: &Source<'_>) -> Option<Self> {
        source.id().map(|id| Self(id.to_owned()))
    }
}

impl PartialSchema for Id {
    fn schema() -> RefOr<Schema> {
        OneOfBuilder::new()
            .item(ObjectBuilder::new().schema_type(Type::String))
            .item(ObjectBuilder::new().schema_type(Type::Number))
            .description(Some("The puzzle's `id`, as it was written."))
            .into()
    }
}

impl ToSchema for Id {}
