//! What the options of both puzzles share.
//!
//! A struct of options is declared once: serde reads it from a query string, clap reads it from
//! flags, and utoipa writes it into the spec.

use std::num::NonZeroU64;
use std::time::Duration;

use clap::{Args, ValueEnum};
use itertools::Itertools;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use utoipa::{IntoParams, ToSchema};

use crate::problem::{Code, Result, bad_option};

// Every operation takes these beside its own options.
#[derive(Clone, Copy, Deserialize, Args, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Delivery {
    /// The form of the answer. Only solving and generating have text and svg
    #[arg(long, global = true)]
    #[param(inline)]
    pub format: Option<Format>,
    /// What a picture shows: the answer, another where there is one, or the grid unsolved. It
    /// implies format=svg
    #[arg(long, global = true)]
    #[param(inline)]
    pub draw: Option<Draw>,
    /// The time limit in milliseconds
    #[arg(long, global = true, value_name = "MS")]
    #[param(value_type = Option<usize>, minimum = 1)]
    timeout_ms: Option<NonZeroU64>,
}

impl Delivery {
    pub const NAMES: [&str; 3] = ["format", "draw", "timeout_ms"];

    pub fn timeout(self) -> Option<Duration> {
        self.timeout_ms.map(|ms| Duration::from_millis(ms.get()))
    }

    /// The format that these options name or imply.
    pub fn named_format(self) -> Result<Option<Format>> {
        match (self.format, self.draw) {
            (format, None) => Ok(format),
            (None | Some(Format::Svg), _) => Ok(Some(Format::Svg)),
            _ => Err(bad_option("the option draw is for pictures: drop it, or use format=svg")),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, ValueEnum, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Json,
    Text,
    Svg,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Json, Self::Text, Self::Svg];

    pub fn content_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Text => "text/plain; charset=utf-8",
            Self::Svg => "image/svg+xml",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, ValueEnum, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Draw {
    Answer,
    Alternative,
    Puzzle,
}

/// The parts of an answer that are `wanted`, and those for which time ran out.
pub struct Extras<Include> {
    pub wanted: Vec<Include>,
    pub incomplete: Vec<Include>,
}

impl<Include: PartialEq + ValueEnum> Extras<Include> {
    pub fn new(asked: &[Include], implied: Option<Include>) -> Self {
        let is_wanted = |part: &&Include| asked.iter().chain(&implied).contains(part);
        let wanted = Include::value_variants().iter().filter(is_wanted).cloned().collect();
        Self { wanted, incomplete: Vec::new() }
    }

    pub fn work_out<T>(
        &mut self,
        part: Include,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<Option<T>> {
        match self.wanted.contains(&part).then(work).transpose() {
            Err(problem) if problem.code == Code::DeadlineExceeded => {
                self.incomplete.push(part);
                Ok(None)
            }
            outcome => outcome,
        }
    }
}

/// Reads `include=a,b&include=c` as one list.
pub fn comma_separated<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    let list = Vec::<String>::deserialize(input)?.join(",");
    let words = list.split(',').map(str::trim).filter(|word| !word.is_empty());
    words.map(|word| T::deserialize(word.into_deserializer())).collect()
}
