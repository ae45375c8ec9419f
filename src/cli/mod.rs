//! The command line: a thin door onto [`crate::api`].

mod command;
mod healthcheck;
mod input;
mod run;
mod stream;
mod terminal;

use std::process::ExitCode;

use crate::api::kakuro::RulesChoice;
use crate::api::{self, ProblemDetails, Verdict};
use crate::problem::Problem;
use crate::server;
use command::{Battleship, Command, Kakuro, OnFile, OnFiles, Puzzle};
use run::Run;
use terminal::{Terminal, say};

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let cli = command::parse();
    let mut terminal = Terminal::new();
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.settings.into())) {
        Command::Serve(settings) => return ended(server::serve(*settings), 2),
        Command::Healthcheck(listen) => return ended(healthcheck::probe(&listen), 1),
        Command::Completions { shell } => {
            terminal.print(&command::completions(shell));
            Ok(())
        }
        Command::Battleship(call) => battleship(*call, &mut terminal),
        Command::Kakuro(call) => kakuro(*call, &mut terminal),
    };
    let mut verdict = terminal.finish();
    if let Err(problem) = outcome {
        verdict = Verdict::from(&problem);
        say(format_args!("crossrun: {}", ProblemDetails::from(problem).problem));
    }
    ExitCode::from(match verdict {
        Verdict::Yes => 0,
        Verdict::No => 1,
        Verdict::BadInput => 2,
        Verdict::OutOfTime => 3,
    })
}

fn battleship(
    call: Puzzle<Battleship, api::battleship::SolveOptions>,
    terminal: &mut Terminal,
) -> Result<(), Problem> {
    let run = Run::new(call.limits.into(), terminal);
    match call.operation {
        None => {
            let OnFile { file, options } = call.solve;
            run.within(options.timeout_ms).solve(options.solver()?, file)
        }
        Some(Battleship::Batch(OnFiles { files, jobs, options })) => {
            run.within(options.timeout_ms).batch(options.solver()?, files, jobs)
        }
        Some(Battleship::Check(OnFile { file, options })) => {
            run.within(options.timeout_ms).once(&file, &options, api::battleship::check)
        }
        Some(Battleship::Generate(options)) => {
            run.within(options.timeout_ms).generate(&options.generator()?)
        }
    }
}

fn kakuro(
    call: Puzzle<Kakuro, api::kakuro::SolveOptions>,
    terminal: &mut Terminal,
) -> Result<(), Problem> {
    terminal.tells_rules =
        call.operation.is_none() && call.solve.options.rules == RulesChoice::Auto;
    let run = Run::new(call.limits.into(), terminal);
    match call.operation {
        None => {
            let OnFile { file, options } = call.solve;
            run.within(options.timeout_ms).solve(options.solver()?, file)
        }
        Some(Kakuro::Batch(OnFiles { files, jobs, options })) => {
            run.within(options.timeout_ms).batch(options.solver()?, files, jobs)
        }
        Some(Kakuro::Check(OnFile { file, options })) => {
            run.within(options.timeout_ms).once(&file, &options, api::kakuro::check)
        }
        Some(Kakuro::Hint(OnFile { file, options })) => {
            run.within(options.timeout_ms).once(&file, &options, api::kakuro::hint)
        }
        Some(Kakuro::Generate(options)) => {
            run.within(options.timeout_ms).generate(&options.generator()?)
        }
        Some(Kakuro::Judge(judge)) => run.within(judge.options.timeout_ms).judge(&judge),
    }
}

/// The exit status of a command that prints no answers.
fn ended(outcome: std::io::Result<()>, failure: u8) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    say(format_args!("crossrun: {error}"));
    ExitCode::from(failure)
}
