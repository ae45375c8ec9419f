//! The command line: a thin door onto [`crate::api`].

mod command;
mod healthcheck;
mod terminal;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{ArgMatches, FromArgMatches};

use crate::api::{self, Format, Options, Request, Task, Verdict};
use crate::problem::{Code, Problem};
use crate::read::Limits;
use crate::{Budget, server};
use terminal::{Terminal, say};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let matches =
        command::command().try_get_matches().unwrap_or_else(|error| command::exit(&error));
    let outcome = match command::chosen(&matches) {
        (Some(task), matches) => {
            perform(task, matches).map_err(|problem| (Verdict::from(&problem), problem.detail))
        }
        (None, probe) if matches.subcommand_name() == Some("healthcheck") => {
            let listen =
                server::Listen::from_arg_matches(probe).unwrap_or_else(|error| error.exit());
            healthcheck::probe(&listen)
                .map(|()| Verdict::Yes)
                .map_err(|error| (Verdict::No, error.to_string()))
        }
        (None, matches) => {
            let settings =
                server::Settings::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
            server::serve(settings)
                .map(|()| Verdict::Yes)
                .map_err(|error| (Verdict::BadInput, error.to_string()))
        }
    };
    let verdict = outcome.unwrap_or_else(|(verdict, message)| {
        say(format_args!("crossrun: {message}"));
        verdict
    });
    ExitCode::from(match verdict {
        Verdict::Yes => 0,
        Verdict::No => 1,
        Verdict::BadInput => 2,
        Verdict::OutOfTime => 3,
    })
}

fn perform(task: Task, matches: &ArgMatches) -> Result<Verdict, Problem> {
    let values = |name| {
        matches.get_many::<String>(name).into_iter().flatten().map(move |value| (name, value))
    };
    let options =
        Options::new(task, task.settings().iter().flat_map(|setting| values(setting.name)))?;
    let limit = |name, default| matches.get_one(name).copied().unwrap_or(default);
    let limits = Limits {
        max_cells: limit("max-cells", Limits::default().max_cells),
        max_items: limit("max-items", usize::MAX),
    };
    let file =
        |name| contents(matches.get_one::<PathBuf>(name).expect("it is required or has a default"));
    let (input, output) =
        (file("FILE")?, (task == Task::KakuroJudge).then(|| file("OUTPUT")).transpose()?);

    let timeout = options.timeout.unwrap_or(DEFAULT_TIMEOUT);
    let budget = Budget::within(timeout);
    let request = Request {
        options: &options,
        accept: &Format::ALL,
        json_lines: true,
        limits,
        queued: Duration::ZERO,
        budget: &budget,
    };
    let mut terminal = Terminal::new(&budget, timeout);
    let reply = match output {
        Some(output) => api::judge(&request, &input, &output, &mut terminal),
        None => api::respond(&request, &input, &mut terminal),
    };
    terminal.clear_progress();
    let reply = reply?;
    if let (None, Some(rules)) = (options.rules, reply.notes.rules()) {
        say(format_args!("rules: {rules}"));
    }
    reply.notes.fallbacks().for_each(|fallback| say(format_args!("fallback: {fallback}")));
    terminal.print(&reply.body);
    Ok(reply.verdict)
}

fn contents(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let read = if path == "-" {
        std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        std::fs::read(path)
    };
    read.map_err(|error| {
        Problem::new(Code::MalformedBody, format!("cannot read {path:?}: {error}"))
    })
}
