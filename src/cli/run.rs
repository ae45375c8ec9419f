//! Calling an operation on files, and printing what it gives.

use std::iter;
use std::mem::take;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Instant;

use rayon::prelude::*;

use super::command::{Judge, OnFile, OnFiles};
use super::{input, terminal};
use crate::Budget;
use crate::api::{self, Format, Game, Generate, Job, Solver};
use crate::problem::{Result, bad_option};
use crate::read::{self, SharedSource, Source};

/// Calls `operation` on the whole of one file.
pub fn once<Options: clap::Args>(
    OnFile { file, options }: OnFile<Options>,
    operation: fn(&str, Options, &mut Job) -> Result<()>,
    job: &mut Job,
) -> Result<()> {
    let bytes = input::whole(&file)?;
    job.begin_case(1);
    let text = read::decode(&bytes)?;
    job.identify_body(&text);
    operation(&text, options, job)?;
    terminal::print(&job.reply.body);
    Ok(())
}

/// Solves the puzzles of one file. A failure ends the run, unless it is one of several in JSON.
pub fn solve(call: OnFile<impl Game + clap::Args>, job: &mut Job) -> Result<()> {
    if job.delivery.named_format()? == Some(Format::Svg) {
        return once(call, api::solve, job);
    }
    let solver = Solver::new(call.options, job)?;
    let (is_json, puzzles) = input::puzzles(&call.file, &solver, job.limits)?;
    let format = solver.choose_format(is_json, job)?;
    let mut puzzles = (1..).zip(puzzles).peekable();
    let mut answers = iter::from_fn(|| {
        let (case, puzzle) = puzzles.next()?;
        if let Err(problem) = answer(&solver, case, &puzzle, job) {
            if case == 1 && puzzles.peek().is_none() {
                return Some(Err(problem));
            } else if format != Format::Json {
                return Some(Err(problem.within(format!("case {case}"))));
            }
            solver.write_failure(source(&puzzle).ok(), problem, job);
        }
        Some(Ok(take(&mut job.reply.body)))
    });
    // The printing thread would add a fifth to a run of one puzzle.
    terminal::print(&answers.next().ok_or_else(api::no_puzzle)??);
    let Some(second) = answers.next() else { return Ok(()) };
    terminal::print_in_order(|print| {
        // The first case is printed already, and only counts.
        let all = [Ok(Vec::new()), second].into_iter().chain(answers);
        (1..).zip(all).try_for_each(|(case, answer)| answer.map(|answer| print(case, answer)))
    })
}

/// Prints a line of JSON for each puzzle of the files, and for each file that cannot be read.
pub fn batch(call: OnFiles<impl Game + clap::Args>, job: &mut Job) -> Result<()> {
    let OnFiles { files, jobs, options } = call;
    job.choose_json()?;
    let solver = Solver::new(options, job)?;
    let Job { limits, delivery, time_each, .. } = *job;
    let puzzles = files.iter().flat_map(|file| {
        let puzzles = input::puzzles(file, &solver, limits).map(|(_, puzzles)| puzzles);
        iter::repeat(file).zip(puzzles.unwrap_or_else(|problem| Box::new(iter::once(Err(problem)))))
    });
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).build();
    let pool = pool.map_err(|error| bad_option(format!("cannot start the threads: {error}")))?;
    let worst = terminal::print_in_order(|print| {
        let verdicts = (1..).zip(puzzles).par_bridge().map(|(case, (file, puzzle))| {
            let budget = Budget::unlimited();
            let mut job = Job::new(&budget, limits, delivery);
            job.time_each = time_each;
            job.label.file = (files.len() > 1).then(|| file.to_string_lossy().into());
            if let Err(problem) = answer(&solver, case, &puzzle, &mut job) {
                solver.write_failure(source(&puzzle).ok(), problem, &mut job);
            }
            print(case, job.reply.body);
            job.reply.verdict
        });
        pool.install(|| verdicts.max())
    });
    job.reply.verdict = worst.unwrap_or_default();
    Ok(())
}

/// A panic spoils only its own case, or the later answers would wait for it for ever.
fn answer(
    solver: &Solver<impl Game>,
    case: usize,
    puzzle: &Result<SharedSource>,
    job: &mut Job,
) -> Result<()> {
    job.begin_case(case);
    let source = source(puzzle)?;
    catch_unwind(AssertUnwindSafe(|| solver.answer(&source, job))).map_err(|_| api::bug())?
}

fn source(puzzle: &Result<SharedSource>) -> Result<Source<'_>> {
    puzzle.as_ref().map(SharedSource::get).map_err(Clone::clone)
}

pub fn generate(options: impl Generate, job: &mut Job) -> Result<()> {
    job.choose_format(&[Format::Text])?;
    terminal::print_in_order(|print| {
        for case in 1..=options.count() {
            job.begin_case(case);
            options.make(job)?;
            print(case, take(&mut job.reply.body));
        }
        Ok(())
    })
}

pub fn judge(Judge { input, output, options }: Judge, job: &mut Job) -> Result<()> {
    if input == output && input == Path::new("-") {
        return Err(bad_option("the input and the output cannot both be standard input"));
    }
    let (input, output) = (input::whole(&input)?, input::whole(&output)?);
    // The wait for a contestant's program is not the judge's time.
    job.arrived = Instant::now();
    let input = read::decode(&input).map_err(|problem| problem.within("input"))?;
    // An output that is not even text is a wrong answer, not the setter's error.
    let output = read::decode(&output).unwrap_or("\u{fffd}".into());
    api::kakuro::judge_cases(&input, &output, options, job)?;
    terminal::print(&job.reply.body);
    Ok(())
}
