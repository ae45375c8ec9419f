//! The subcommands. Their flags are the options of [`crate::api`].

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};

use super::terminal::say;
use crate::api::{Delivery, battleship, kakuro};
use crate::read::Limits;
use crate::server;

const EXIT_STATUS: &str = "Each puzzle has the time limit to itself: 10 s by default.\n\
    Exit status: 0 solved or right, 1 no solution or a wrong answer, 2 bad input, 3 out of time.";

/// Solves Battleship placement and Kakuro exactly. Without a command, starts the HTTP server
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub settings: server::Settings,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start the HTTP server (the default)
    Serve(Box<server::Settings>),
    /// Place as many ships as possible (HDU 5093)
    Battleship(Box<Puzzle<Battleship, battleship::SolveOptions>>),
    /// Fill a Kakuro, of the newspaper kind or with repeats (HDU 3338)
    Kakuro(Box<Puzzle<Kakuro, kakuro::SolveOptions>>),
    /// Exit with 0 if the server at this address is alive, and 1 if not
    Healthcheck(server::Listen),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true, after_help = EXIT_STATUS)]
pub struct Puzzle<Operation: Subcommand, Solve: Args> {
    #[command(subcommand)]
    pub operation: Option<Operation>,
    #[command(flatten)]
    pub solve: OnFile<Solve>,
    #[command(flatten)]
    pub delivery: Delivery,
    // These two are not named as the server's are, or clap would give them the server's defaults.
    /// The most cells in a grid
    #[arg(long = "max-cells", global = true, env = "CROSSRUN_MAX_CELLS")]
    #[arg(default_value_t = Limits::default().max_cells)]
    pub cells: usize,
    /// The most puzzles in an input [default: no limit]
    #[arg(long = "max-items", global = true, env = "CROSSRUN_MAX_ITEMS")]
    pub puzzles: Option<usize>,
}

#[derive(Subcommand)]
pub enum Battleship {
    /// Solve many boards, and print a line of JSON for each
    Batch(OnFiles<battleship::SolveOptions>),
    /// Check that {"grid", "placements"} is valid and best
    Check(OnFile<battleship::Renames>),
    /// Make an input for HDU 5093
    Generate(battleship::GenerateOptions),
}

#[derive(Subcommand)]
pub enum Kakuro {
    /// Solve many puzzles, and print a line of JSON for each
    Batch(OnFiles<kakuro::SolveOptions>),
    /// Check that {"grid", "digits"} is valid and complete
    Check(OnFile<kakuro::CheckOptions>),
    /// Judge an output for HDU 3338 against its input
    Judge(Judge),
    /// Give the easiest next digit of a puzzle, or of {"grid", "digits"}
    Hint(OnFile<kakuro::HintOptions>),
    /// Make a classic puzzle with one solution, or an input for HDU 3338
    Generate(kakuro::GenerateOptions),
}

#[derive(Args)]
pub struct OnFile<Options: Args> {
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct OnFiles<Options: Args> {
    /// The inputs, or - for standard input
    #[arg(default_value = "-", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// How many puzzles to solve at once [default: one for each CPU]
    #[arg(long)]
    pub jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Judge {
    /// The judge's input
    pub input: PathBuf,
    /// The output to judge, or - for standard input
    #[arg(default_value = "-")]
    pub output: PathBuf,
    #[command(flatten)]
    pub options: kakuro::JudgeOptions,
}

/// Reads the arguments of the process, or ends it with help or an error.
pub fn parse() -> Cli {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    put_operation_first(&mut words);
    Cli::try_parse_from(words).unwrap_or_else(|error| {
        if !matches!(error.kind(), ErrorKind::InvalidValue | ErrorKind::ValueValidation) {
            error.exit()
        }
        // A bad value takes one line, as a container's log shows that best.
        let text = error.to_string();
        let lines: Vec<_> =
            text.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
        say(format_args!("crossrun: {}", lines.join(" ").trim_start_matches("error: ")));
        std::process::exit(2)
    })
}

/// Turns `kakuro --rules classic batch` into `kakuro batch --rules classic`, where clap would take
/// `batch` for a file. Every flag of a puzzle's command has a value.
fn put_operation_first(words: &mut [OsString]) {
    let [_, puzzle, rest @ ..] = words else { return };
    let mut first = 0;
    while let Some(flag) = rest.get(first).and_then(|word| word.to_str()?.strip_prefix("--")) {
        first += if flag.contains('=') { 1 } else { 2 };
    }
    let is_operation = |word: &OsString| match puzzle.to_str() {
        Some("battleship") => word.to_str().is_some_and(Battleship::has_subcommand),
        Some("kakuro") => word.to_str().is_some_and(Kakuro::has_subcommand),
        _ => false,
    };
    if rest.get(first).is_some_and(is_operation) {
        rest[..=first].rotate_right(1);
    }
}

/// A script that completes the commands and flags in `shell`.
pub fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "crossrun", &mut script);
    script
}
