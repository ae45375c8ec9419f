//! Judging a contestant's output for HDU 3338.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::answer::footprint;
use super::options::JudgeOptions;
use crate::api::solver::no_puzzle;
use crate::api::task::Task;
use crate::api::{Job, Reply, Timing};
use crate::kakuro::{self, FillReport, Puzzle, Rules};
use crate::problem::Problem;
use crate::read::{self, Claim, JudgeOutput, Reader, Tokens};
use crate::write::json::Pending;
use crate::{Budget, Interrupted, Violations};

/// What a listed cell and a message take, each held once as a value and once as JSON.
const BYTES_A_CELL: usize = 48;
const BYTES_A_MESSAGE: usize = 320;

/// The verdict on an output for HDU 3338.
#[derive(Serialize, ToSchema)]
pub struct KakuroJudgement {
    /// Whether every case is valid and complete, with no output left over.
    accepted: bool,
    /// The first reason that it is not accepted.
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    /// The verdict on each case. A true `no solution` is valid and complete.
    cases: Vec<FillReport>,
    #[schema(value_type = Timing)]
    timing: Pending,
}

/// Judges `{"input", "output"}`.
pub fn judge(text: &str, options: &JudgeOptions, job: &Job<'_>) -> Result<Reply, Problem> {
    let (input, output) = read::submission(text)?;
    judge_cases(&input, &output, options, None, job)
}

/// Judges an input and an output that come as two files, with `time_each` for each case.
pub fn judge_files(
    input: &[u8],
    output: &[u8],
    options: &JudgeOptions,
    time_each: Duration,
    job: &Job<'_>,
) -> Result<Reply, Problem> {
    let input = read::decode(input).map_err(|problem| problem.within("input"))?;
    // An output that is not even text is a wrong answer, not the setter's error.
    let output = read::decode(output).unwrap_or("\u{fffd}".into());
    judge_cases(&input, &output, options, Some(time_each), job)
}

fn judge_cases(
    input: &str,
    output: &str,
    options: &JudgeOptions,
    time_each: Option<Duration>,
    job: &Job<'_>,
) -> Result<Reply, Problem> {
    let mut task = Task::in_json(job, options.format)?;
    let rules = options.rules.unwrap_or(Rules::Repeats);
    let reader = Reader { grammar: Tokens, limits: job.limits };
    let sources = reader.split(input, job.budget).map_err(|problem| problem.within("input"))?;
    if sources.is_empty() {
        return Err(no_puzzle().within("input"));
    }
    let mut held = input.len() + output.len();
    let mut output = JudgeOutput::new(output);
    let mut cases = Vec::new();
    for (case, source) in (1..).zip(&sources) {
        time_each.inspect(|&limit| job.budget.restart(limit));
        let name_case = |problem: Problem| problem.within(format_args!("input case {case}"));
        let puzzle = reader.parse(source, job.budget).map_err(name_case)?.puzzle;
        job.reserve(held + footprint(&puzzle, Some(rules), &[]))?;
        let claim = output.next_answer(puzzle.rows(), puzzle.cols(), job.budget)?;
        task.parsed();
        let report = judge_case(&puzzle, claim, rules, job.budget);
        let report = report.map_err(|interrupted| name_case(interrupted.into()))?;
        task.solved();
        for violation in &report.violations.listed {
            held += BYTES_A_MESSAGE + BYTES_A_CELL * violation.cells.len();
        }
        cases.push(report);
    }
    let left_over = || output.has_more().then(|| "the output goes on after the last case".into());
    let message = first_reason(&cases).or_else(left_over);
    let accepted = message.is_none();
    task.json(&KakuroJudgement { accepted, message, cases, timing: Pending }, 0, accepted)
}

fn judge_case(
    puzzle: &Puzzle,
    claim: Claim,
    rules: Rules,
    budget: &Budget,
) -> Result<FillReport, Interrupted> {
    Ok(match claim {
        Claim::Fill(digits) => kakuro::check(puzzle, &digits, rules, budget)?,
        Claim::Unreadable(reason) => FillReport::rejection(format_args!("{reason}")),
        Claim::NoSolution if kakuro::find_solution(puzzle, rules, budget)?.is_some() => {
            FillReport::rejection(format_args!("the output says no solution, but there is one"))
        }
        Claim::NoSolution => {
            FillReport { valid: true, complete: true, violations: Violations::default() }
        }
    })
}

fn first_reason(cases: &[FillReport]) -> Option<String> {
    let (case, report) = (1..).zip(cases).find(|(_, report)| !(report.valid && report.complete))?;
    let violation = report.violations.listed.first();
    let reason = violation.map_or("some blanks are not filled", |violation| &violation.message);
    Some(format!("case {case}: {reason}"))
}
