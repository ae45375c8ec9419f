//! The command line: a thin door onto [`crate::api`].

mod command;
mod healthcheck;
mod input;
mod run;
mod terminal;

use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, Subcommand};

use crate::api::kakuro::RulesChoice;
use crate::api::{self, Job, ProblemDetails, Verdict};
use crate::problem::Result;
use crate::read::Limits;
use crate::{Budget, server};
use command::{Battleship, Command, Kakuro, OnFile, Puzzle};
use terminal::say;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let cli = command::parse();
    ExitCode::from(match cli.command.unwrap_or(Command::Serve(cli.settings.into())) {
        Command::Serve(settings) => {
            server::serve(*settings).map_or_else(|error| fail(error, 2), |()| 0)
        }
        Command::Healthcheck(listen) => {
            healthcheck::probe(&listen).map_or_else(|error| fail(error, 1), |()| 0)
        }
        Command::Completions { shell } => {
            terminal::print(&command::completions(shell));
            0
        }
        Command::Battleship(call) => work(*call, false, |operation, solve, job| match operation {
            None => run::solve(solve, job),
            Some(Battleship::Batch(call)) => run::batch(call, job),
            Some(Battleship::Check(call)) => run::once(call, api::battleship::check, job),
            Some(Battleship::Generate(options)) => run::generate(options, job),
        }),
        Command::Kakuro(call) => {
            let is_auto = call.operation.is_none() && call.solve.options.rules == RulesChoice::Auto;
            work(*call, is_auto, |operation, solve, job| match operation {
                None => run::solve(solve, job),
                Some(Kakuro::Batch(call)) => run::batch(call, job),
                Some(Kakuro::Check(call)) => run::once(call, api::kakuro::check, job),
                Some(Kakuro::Hint(call)) => run::once(call, api::kakuro::hint, job),
                Some(Kakuro::Judge(call)) => run::judge(call, job),
                Some(Kakuro::Generate(options)) => run::generate(options, job),
            })
        }
    })
}

/// Gives `operate` a job, tells the notes on its answers, and returns the exit status.
fn work<Operation: Subcommand, Solve: Args>(
    call: Puzzle<Operation, Solve>,
    tells_rules: bool,
    operate: fn(Option<Operation>, OnFile<Solve>, &mut Job) -> Result<()>,
) -> u8 {
    let budget = Budget::unlimited();
    let limits = Limits { max_cells: call.cells, max_items: call.puzzles.unwrap_or(usize::MAX) };
    let mut job = Job::new(&budget, limits, call.delivery);
    job.time_each = call.delivery.timeout().or(Some(DEFAULT_TIMEOUT));
    let outcome = operate(call.operation, call.solve, &mut job);
    let status = match outcome.as_ref().map_or_else(Verdict::from, |()| job.reply.verdict) {
        Verdict::Yes => 0,
        Verdict::No => 1,
        Verdict::BadInput => 2,
        Verdict::OutOfTime => 3,
    };
    let has_answered = outcome.is_ok() || job.case > 1;
    for (name, note) in job.reply.notes() {
        if has_answered && (name != "rules" || tells_rules) {
            say(format_args!("{name}: {note}"));
        }
    }
    outcome.map_or_else(|problem| fail(ProblemDetails::from(problem).problem, status), |()| status)
}

fn fail(error: impl std::fmt::Display, status: u8) -> u8 {
    say(format_args!("crossrun: {error}"));
    status
}
