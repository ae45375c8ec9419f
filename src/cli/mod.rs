//! The command line: a thin door onto [`crate::api`].

mod command;
mod healthcheck;
mod input;
mod stream;
mod terminal;

use std::num::NonZeroU64;
use std::process::ExitCode;
use std::time::Duration;

use crate::api::{
    self, Format, Game, Generator, Job, ProblemDetails, Recipe, Reply, Solver, Verdict,
};
use crate::problem::{Code, Problem};
use crate::{Budget, read, server};
use command::{Battleship, Command, Judge, Kakuro, Making, OnFile, OnFiles};
use stream::Stream;
use terminal::{Terminal, say};

const DEFAULT_TIMEOUT_MS: u64 = 10_000;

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
        Command::Battleship { operation, solve } => battleship(operation, &solve, &mut terminal),
        Command::Kakuro { operation, solve } => kakuro(operation, &solve, &mut terminal),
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
    operation: Option<Box<Battleship>>,
    on: &OnFile<api::battleship::SolveOptions>,
    terminal: &mut Terminal,
) -> Result<(), Problem> {
    match operation.as_deref() {
        None => solve(on.options.solver()?, on, on.options.timeout_ms, terminal),
        Some(Battleship::Batch(on)) => {
            batch(on.options.solver()?, on, on.options.timeout_ms, terminal)
        }
        Some(Battleship::Check(on)) => {
            once(api::battleship::check, on, on.options.timeout_ms, terminal)
        }
        Some(Battleship::Generate(on)) => {
            generate(&on.options.generator()?, on, on.options.timeout_ms, terminal)
        }
    }
}

fn kakuro(
    operation: Option<Box<Kakuro>>,
    on: &OnFile<api::kakuro::SolveOptions>,
    terminal: &mut Terminal,
) -> Result<(), Problem> {
    terminal.tells_rules =
        operation.is_none() && on.options.rules == api::kakuro::RulesChoice::Auto;
    match operation.as_deref() {
        None => solve(on.options.solver()?, on, on.options.timeout_ms, terminal),
        Some(Kakuro::Batch(on)) => batch(on.options.solver()?, on, on.options.timeout_ms, terminal),
        Some(Kakuro::Check(on)) => once(api::kakuro::check, on, on.options.timeout_ms, terminal),
        Some(Kakuro::Hint(on)) => once(api::kakuro::hint, on, on.options.timeout_ms, terminal),
        Some(Kakuro::Generate(on)) => {
            generate(&on.options.generator()?, on, on.options.timeout_ms, terminal)
        }
        Some(Kakuro::Judge(on)) => judge(on, terminal),
    }
}

/// Runs an `operation` on the whole of one file.
fn once<Options: clap::Args>(
    operation: impl Fn(&str, &Options, &Job<'_>) -> Result<Reply, Problem>,
    on: &OnFile<Options>,
    timeout_ms: Option<NonZeroU64>,
    terminal: &mut Terminal,
) -> Result<(), Problem> {
    let bytes = input::whole(&on.file)?;
    let budget = Budget::within(time_limit(timeout_ms));
    let job = Job::new(&budget, on.limits.into());
    terminal.show(operation(&read::decode(&bytes)?, &on.options, &job)?);
    Ok(())
}

/// Solves the puzzles of one file, in the format that the options or the file call for.
fn solve<G: Game>(
    solver: Solver<G>,
    on: &OnFile<impl clap::Args>,
    timeout_ms: Option<NonZeroU64>,
    terminal: &mut Terminal,
) -> Result<(), Problem> {
    if solver.format == Some(Format::Svg) {
        return once(|text, _, job| solver.solve(text, job), on, timeout_ms, terminal);
    }
    let stream = Stream { solver, limits: on.limits.into(), time_each: time_limit(timeout_ms) };
    stream.solve(on.file.clone(), terminal)
}

fn batch<G: Game>(
    solver: Solver<G>,
    on: &OnFiles<impl clap::Args>,
    timeout_ms: Option<NonZeroU64>,
    terminal: &mut Terminal,
) -> Result<(), Problem> {
    let stream = Stream { solver, limits: on.limits.into(), time_each: time_limit(timeout_ms) };
    stream.batch(on.files.clone(), on.jobs, terminal)
}

fn generate(
    generator: &Generator<impl Recipe>,
    on: &Making<impl clap::Args>,
    timeout_ms: Option<NonZeroU64>,
    terminal: &mut Terminal,
) -> Result<(), Problem> {
    let format = generator.solver.format.unwrap_or(Format::Text);
    for case in 1..=generator.count {
        let budget = Budget::within(time_limit(timeout_ms));
        terminal.show(generator.puzzle(case, format, &Job::new(&budget, on.limits.into()))?);
        terminal.update();
    }
    Ok(())
}

fn judge(on: &Judge, terminal: &mut Terminal) -> Result<(), Problem> {
    if on.input == on.output && input::is_stdin(&on.input) {
        let detail = "the input and the output cannot both be standard input: name a file for one";
        return Err(Problem::new(Code::InvalidOption, detail));
    }
    let input = input::whole(&on.input)?;
    let output = input::whole(&on.output)?;
    let budget = Budget::unlimited();
    let job = Job::new(&budget, on.limits.into());
    let time_each = time_limit(on.options.timeout_ms);
    terminal.show(api::kakuro::judge_files(&input, &output, &on.options, time_each, &job)?);
    Ok(())
}

fn time_limit(timeout_ms: Option<NonZeroU64>) -> Duration {
    Duration::from_millis(timeout_ms.map_or(DEFAULT_TIMEOUT_MS, NonZeroU64::get))
}

/// The exit status of a command that prints no answers.
fn ended(outcome: std::io::Result<()>, failure: u8) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    say(format_args!("crossrun: {error}"));
    ExitCode::from(failure)
}
