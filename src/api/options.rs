//! The values of options that both puzzles take.
//!
//! Each operation's options are one struct, which serde reads from a query string, clap reads from
//! flags, and utoipa writes into the spec.

use clap::ValueEnum;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use crate::problem::{Code, Problem};

/// The form of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ValueEnum, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Json,
    Text,
    Svg,
}

impl Format {
    pub fn content_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Text => "text/plain; charset=utf-8",
            Self::Svg => "image/svg+xml",
        }
    }
}

/// The form of an answer that is always JSON.
#[derive(Clone, Copy, Debug, Deserialize, ValueEnum, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum JsonOnly {
    Json,
}

/// What a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ValueEnum, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Draw {
    Answer,
    Alternative,
    Puzzle,
}

/// Reads `include=a,b&include=c` as one list.
pub(super) fn comma_separated<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    let lists = Vec::<String>::deserialize(deserializer)?;
    let words = lists.iter().flat_map(|list| list.split(',')).map(str::trim);
    words
        .filter(|word| !word.is_empty())
        .map(|word| T::deserialize(word.into_deserializer()))
        .collect()
}

pub(super) fn invalid(detail: impl Into<String>) -> Problem {
    Problem::new(Code::InvalidOption, detail)
}
