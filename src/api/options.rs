//! The options of each task. One table serves the query string, the flags and the OpenAPI spec.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use crate::kakuro::Rules;
use crate::problem::{Code, Problem, excerpt};
use crate::read::Symbols;

/// What a route or a subcommand does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    Battleship,
    BattleshipBatch,
    BattleshipCheck,
    Kakuro,
    KakuroBatch,
    KakuroCheck,
    KakuroJudge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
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

/// Something more that a reply can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Include {
    Proof,
    Unique,
    Forced,
    Grid,
}

/// What a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Draw {
    Answer,
    Alternative,
    Puzzle,
}

/// One option.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub name: &'static str,
    pub help: &'static str,
    /// The values that it takes, where they can be listed.
    pub choices: &'static [&'static str],
    pub required: bool,
}

const fn setting(
    name: &'static str,
    choices: &'static [&'static str],
    help: &'static str,
) -> Setting {
    Setting { name, help, choices, required: false }
}

const FORMAT: Setting = setting(
    "format",
    &["json", "text", "svg"],
    "The form of the answer. By default JSON in gives JSON, and text gives the judge's output",
);
const JSON_ONLY: Setting =
    setting("format", &["json"], "The form of the answer, which is always JSON here");
const INCLUDE: Setting = setting(
    "include",
    &["proof", "unique", "forced", "grid"],
    "More about the answer: a proof that it is best, whether it is unique, what all answers share, the grid as it was read",
);
const DRAW: Setting = setting(
    "draw",
    &["answer", "alternative", "puzzle"],
    "What the picture shows: the answer, another where there is one, or the grid as written, neither checked nor solved. It implies format=svg",
);
const TIMEOUT: Setting = setting("timeout_ms", &[], "The time limit in milliseconds");
const RULES: Setting = setting(
    "rules",
    &["auto", "classic", "repeats"],
    "Whether a digit may repeat in a run. The default, auto, gives a classic fill where there is one",
);
const CHECK_RULES: Setting = Setting {
    required: true,
    ..setting("rules", &["classic", "repeats"], "Whether a digit may repeat in a run")
};
const JUDGE_RULES: Setting = setting(
    "rules",
    &["classic", "repeats"],
    "Whether a digit may repeat in a run. The default is repeats, as in HDU 3338",
);
const SEA: Setting = setting("sea", &[], "The symbol for sea, in place of *");
const ICE: Setting = setting("ice", &[], "The symbol for floating ice, in place of o");
const ICEBERG: Setting = setting("iceberg", &[], "The symbol for an iceberg, in place of #");
const SHIP: Setting =
    setting("ship", &[], "The symbol for a ship that is already placed, in place of S");

impl Task {
    pub fn settings(self) -> &'static [Setting] {
        match self {
            Self::Battleship => &[FORMAT, INCLUDE, DRAW, TIMEOUT, SEA, ICE, ICEBERG, SHIP],
            Self::BattleshipBatch => &[JSON_ONLY, INCLUDE, TIMEOUT, SEA, ICE, ICEBERG, SHIP],
            Self::BattleshipCheck => &[JSON_ONLY, TIMEOUT, SEA, ICE, ICEBERG, SHIP],
            Self::Kakuro => &[RULES, FORMAT, INCLUDE, DRAW, TIMEOUT],
            Self::KakuroBatch => &[RULES, JSON_ONLY, INCLUDE, TIMEOUT],
            Self::KakuroCheck => &[CHECK_RULES, JSON_ONLY, TIMEOUT],
            Self::KakuroJudge => &[JUDGE_RULES, JSON_ONLY, TIMEOUT],
        }
    }
}

/// A task with valid options for it.
#[derive(Clone, Debug)]
pub struct Options {
    pub task: Task,
    pub format: Option<Format>,
    pub timeout: Option<Duration>,
    /// `None` is `auto`.
    pub rules: Option<Rules>,
    pub(super) include: Vec<Include>,
    pub(super) draw: Option<Draw>,
    pub(super) symbols: Option<Box<Symbols>>,
}

impl Options {
    pub fn new(
        task: Task,
        pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, Problem> {
        let mut options = Self {
            task,
            format: None,
            timeout: None,
            rules: None,
            include: Vec::new(),
            draw: None,
            symbols: None,
        };
        let mut given: Vec<(&str, _)> = Vec::new();
        for (name, value) in pairs {
            let setting = find(task, name.as_ref())?;
            let (name, text) = (setting.name, value.as_ref());
            match name {
                "include" => {
                    for word in text.split(',').map(str::trim).filter(|word| !word.is_empty()) {
                        let all = [Include::Proof, Include::Unique, Include::Forced, Include::Grid];
                        options.include.push(all[setting.choose(word)?]);
                    }
                    continue;
                }
                _ if given.iter().any(|(earlier, _)| *earlier == name) => {
                    return Err(invalid(format!("the option {name} is given twice: keep one")));
                }
                "format" => options.format = Some(Format::ALL[setting.choose(text)?]),
                "rules" => {
                    let chosen = setting.choices[setting.choose(text)?];
                    options.rules = [Rules::Classic, Rules::Repeats]
                        .into_iter()
                        .find(|rules| rules.name() == chosen);
                }
                "draw" => {
                    let all = [Draw::Answer, Draw::Alternative, Draw::Puzzle];
                    options.draw = Some(all[setting.choose(text)?]);
                }
                "timeout_ms" => options.timeout = Some(milliseconds(text)?),
                _ => {}
            }
            given.push((name, value));
        }
        let value = |wanted: &Setting| {
            given.iter().find(|(name, _)| *name == wanted.name).map(|(_, value)| value.as_ref())
        };
        if let Some(missing) =
            task.settings().iter().find(|setting| setting.required && value(setting).is_none())
        {
            return Err(invalid(format!(
                "the option {} is required: give one of {}",
                missing.name,
                missing.choices.join(", ")
            )));
        }
        if options.draw.is_some() && *options.format.get_or_insert(Format::Svg) != Format::Svg {
            return Err(invalid(
                "the option draw is for pictures: drop it, or use format=svg".into(),
            ));
        }
        if options.draw == Some(Draw::Alternative) {
            options.include.push(Include::Unique);
        }
        let renamed @ [sea, ice, iceberg, ship] = [SEA, ICE, ICEBERG, SHIP].each_ref().map(value);
        if renamed != [None; 4] {
            options.symbols = Some(Box::new(Symbols::new(sea, ice, iceberg, ship)?));
        }
        Ok(options)
    }

    pub(super) fn includes(&self, what: Include) -> bool {
        self.include.contains(&what)
    }
}

impl Setting {
    fn choose(&self, text: &str) -> Result<usize, Problem> {
        self.choices.iter().position(|&choice| choice == text).ok_or_else(|| {
            invalid(format!(
                "the option {} cannot be {}: it takes {}",
                self.name,
                excerpt(text),
                self.choices.join(", ")
            ))
        })
    }
}

fn find(task: Task, name: &str) -> Result<&'static Setting, Problem> {
    task.settings().iter().find(|setting| setting.name == name).ok_or_else(|| {
        let known: Vec<_> = task.settings().iter().map(|setting| setting.name).collect();
        invalid(format!(
            "unknown option {}: the options here are {}",
            excerpt(name),
            known.join(", ")
        ))
    })
}

fn milliseconds(text: &str) -> Result<Duration, Problem> {
    text.parse::<std::num::NonZeroU64>().map(|limit| Duration::from_millis(limit.get())).map_err(|_| {
        invalid(format!("the option timeout_ms cannot be {}: it takes a whole number of milliseconds, from 1", excerpt(text)))
    })
}

fn invalid(detail: String) -> Problem {
    Problem::new(Code::InvalidOption, detail)
}
