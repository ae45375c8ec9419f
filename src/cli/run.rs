//! Calling an operation on files, and printing what it gives.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::command::Judge;
use super::input;
use super::stream::{Failure, Outcome, Stream};
use super::terminal::Terminal;
use crate::api::{self, Format, Game, Generate, Generator, Job, Reply, Solver};
use crate::problem::{Code, Problem};
use crate::read::Limits;
use crate::{Budget, read};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Run<'t> {
    limits: Limits,
    /// The time limit of each puzzle.
    time_each: Duration,
    terminal: &'t mut Terminal,
}

impl<'t> Run<'t> {
    pub fn new(limits: Limits, terminal: &'t mut Terminal) -> Self {
        Self { limits, time_each: DEFAULT_TIMEOUT, terminal }
    }

    pub fn within(self, timeout_ms: Option<NonZeroU64>) -> Self {
        let time_each = timeout_ms.map_or(self.time_each, |ms| Duration::from_millis(ms.get()));
        Self { time_each, ..self }
    }

    /// Calls `operation` on the whole of one file.
    pub fn once<Options>(
        mut self,
        file: &Path,
        options: &Options,
        operation: impl Fn(&str, &Options, &Job<'_>) -> Result<Reply, Problem>,
    ) -> Result<(), Problem> {
        let bytes = input::whole(file)?;
        self.show(|job| operation(&read::decode(&bytes)?, options, job))
    }

    /// Solves the puzzles of one file. A failure ends the run, unless it is one of several lines
    /// of JSON.
    pub fn solve(self, solver: Solver<impl Game>, file: PathBuf) -> Result<(), Problem> {
        if solver.format == Some(Format::Svg) {
            return self.once(&file, &solver, |text, solver, job| solver.solve(text, job));
        }
        let Self { limits, time_each, terminal } = self;
        let mut follows_json = false;
        let mut show = |outcome: Outcome, terminal: &mut Terminal| {
            let reply = match outcome.map_err(|failure| *failure) {
                Ok(reply) => reply,
                Err(Failure { line, is_in_json, .. }) if is_in_json || follows_json => line,
                Err(failure) if failure.problem.code == Code::InvalidOption => {
                    Err(failure.problem)?
                }
                Err(failure) => {
                    return Err(failure
                        .problem
                        .within(format_args!("case {}", terminal.answers + 1)));
                }
            };
            follows_json = reply.format == Format::Json;
            terminal.show(reply);
            Ok(())
        };
        // This waits until it is known whether there are other puzzles.
        let mut first_failure = None;
        let stream = Stream { solver, limits, time_each };
        stream.run(vec![file], NonZeroUsize::new(1), terminal, |_, outcome, terminal| {
            if let Some(first) = first_failure.take() {
                show(Err(first), terminal)?;
            } else if terminal.answers == 0 && outcome.is_err() {
                first_failure = outcome.err();
                return Ok(());
            }
            show(outcome, terminal)
        })?;
        match first_failure {
            Some(only) => Err(only.problem),
            None if terminal.answers == 0 => Err(api::no_puzzle()),
            None => Ok(()),
        }
    }

    /// Prints a line of JSON for each puzzle of `files`, and for each file that cannot be read.
    pub fn batch(
        self,
        mut solver: Solver<impl Game>,
        files: Vec<PathBuf>,
        threads: Option<NonZeroUsize>,
    ) -> Result<(), Problem> {
        solver.format = Some(Format::Json);
        let opening = |file: &PathBuf| {
            format!(r#"{{"file":{},"#, serde_json::Value::from(file.to_string_lossy()))
        };
        let openings: Vec<_> = files.iter().map(opening).collect();
        let stream = Stream { solver, limits: self.limits, time_each: self.time_each };
        stream.run(files, threads, self.terminal, |file, outcome, terminal| {
            let mut reply = outcome.unwrap_or_else(|failure| failure.line);
            if openings.len() > 1 {
                reply.body.splice(..1, openings[file].bytes());
            }
            terminal.show(reply);
            Ok(())
        })
    }

    pub fn generate(mut self, generator: &Generator<impl Generate>) -> Result<(), Problem> {
        let format = generator.solver.format.unwrap_or(Format::Text);
        (1..=generator.count)
            .try_for_each(|case| self.show(|job| generator.puzzle(case, format, job)))
    }

    pub fn judge(mut self, Judge { input, output, options }: &Judge) -> Result<(), Problem> {
        if input == output && input::is_stdin(input) {
            let detail = "the input and the output cannot both be standard input";
            return Err(Problem::new(Code::InvalidOption, detail));
        }
        let input = input::whole(input)?;
        let output = input::whole(output)?;
        let time_each = self.time_each;
        self.show(|job| api::kakuro::judge_files(&input, &output, options, time_each, job))
    }

    fn show(
        &mut self,
        work: impl FnOnce(&Job<'_>) -> Result<Reply, Problem>,
    ) -> Result<(), Problem> {
        let budget = Budget::within(self.time_each);
        self.terminal.show(work(&Job::new(&budget, self.limits))?);
        self.terminal.update();
        Ok(())
    }
}
