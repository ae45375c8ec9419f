//! The subcommands and their flags.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, value_parser};

use super::terminal::say;
use crate::api::{Setting, Task};
use crate::server;

const EXIT_STATUS: &str =
    "Exit status: 0 solved or right, 1 no solution or a wrong answer, 2 bad input, 3 out of time.";

/// The words that call each task, and what it does.
const TASKS: [(&[&str], Task, &str); 7] = [
    (&["battleship"], Task::Battleship, "Place as many ships as possible (HDU 5093)"),
    (
        &["battleship", "batch"],
        Task::BattleshipBatch,
        "Solve many boards, and print a line of JSON for each",
    ),
    (
        &["battleship", "check"],
        Task::BattleshipCheck,
        r#"Check that {"grid", "placements"} is valid and best"#,
    ),
    (&["kakuro"], Task::Kakuro, "Fill a Kakuro, of the newspaper kind or with repeats (HDU 3338)"),
    (
        &["kakuro", "batch"],
        Task::KakuroBatch,
        "Solve many puzzles, and print a line of JSON for each",
    ),
    (
        &["kakuro", "check"],
        Task::KakuroCheck,
        r#"Check that {"grid", "digits"} is valid and complete"#,
    ),
    (&["kakuro", "judge"], Task::KakuroJudge, "Judge an output for HDU 3338 against its input"),
];

pub(super) fn command() -> Command {
    let serve = server::Settings::augment_args(Command::new("serve"))
        .about("Start the HTTP server (the default)");
    let healthcheck = server::Listen::augment_args(Command::new("healthcheck"))
        .about("Exit with 0 if the server at this address is alive, and 1 if not");
    server::Settings::augment_args(Command::new("crossrun"))
        .version(env!("CARGO_PKG_VERSION"))
        .about("Solves Battleship placement and Kakuro exactly. Without a command, starts the HTTP server.")
        .after_help(EXIT_STATUS)
        .args_conflicts_with_subcommands(true)
        .subcommand(serve)
        .subcommands(subcommands(&[])).subcommand(healthcheck)
}

/// The task that was called, or none for the server, with its arguments.
pub(super) fn chosen(mut matches: &ArgMatches) -> (Option<Task>, &ArgMatches) {
    let mut words = Vec::new();
    while let Some((word, inner)) = matches.subcommand() {
        words.push(word);
        matches = inner;
    }
    (TASKS.iter().find(|(call, ..)| *call == words).map(|&(_, task, _)| task), matches)
}

fn subcommands(parent: &[&str]) -> Vec<Command> {
    let children = TASKS.iter().filter(|(call, ..)| call[..call.len() - 1] == *parent);
    let subcommand = |&(call, task, about): &(&[&'static str], Task, &'static str)| {
        let limit = |name, help| {
            Arg::new(name).long(name).value_name("N").value_parser(value_parser!(usize)).help(help)
        };
        Command::new(call[parent.len()])
            .about(about)
            .after_help(format!(
                "Each puzzle has the time limit to itself: 10 s by default.\n{EXIT_STATUS}"
            ))
            .args_conflicts_with_subcommands(true)
            .args(files(task))
            .args(task.settings().iter().map(flag))
            .arg(
                limit("max-cells", "The most cells in a grid [default: 4194304]")
                    .env("CROSSRUN_MAX_CELLS"),
            )
            .arg(
                limit("max-items", "The most puzzles in the input [default: no limit]")
                    .env("CROSSRUN_MAX_ITEMS"),
            )
            .subcommands(subcommands(call))
    };
    children.map(subcommand).collect()
}

fn files(task: Task) -> Vec<Arg> {
    let file = |name, help| {
        Arg::new(name).value_parser(value_parser!(PathBuf)).default_value("-").help(help)
    };
    match task {
        Task::KakuroJudge => vec![
            file("FILE", "The judge's input")
                .value_name("INPUT")
                .default_value(None)
                .required(true),
            file("OUTPUT", "The output to judge, or - for standard input"),
        ],
        _ => vec![file("FILE", "The input, or - for standard input")],
    }
}

/// Values are checked where the server's are, so that both give the same errors.
fn flag(setting: &Setting) -> Arg {
    let (long, value_name) = match setting.name {
        "timeout_ms" => ("timeout-ms", "MS"),
        name if setting.choices.is_empty() => (name, "SYMBOL"),
        name => (name, "VALUE"),
    };
    let help = match setting.choices {
        [] => setting.help.into(),
        choices => format!("{} [values: {}]", setting.help, choices.join(", ")),
    };
    Arg::new(setting.name).long(long).value_name(value_name).action(ArgAction::Append).help(help)
}

/// Like [`clap::Error::exit`], but a bad value takes one line, as a container's log shows it best.
pub(super) fn exit(error: &clap::Error) -> ! {
    if !matches!(error.kind(), ErrorKind::InvalidValue | ErrorKind::ValueValidation) {
        error.exit()
    }
    let text = error.to_string();
    let lines: Vec<_> = text.lines().take_while(|line| !line.is_empty()).map(str::trim).collect();
    say(format_args!("crossrun: {}", lines.join(" ").trim_start_matches("error: ")));
    std::process::exit(2)
}
