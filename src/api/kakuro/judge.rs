//! Judging a contestant's output for HDU 3338.

use clap::Args;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::solve::reserve;
use crate::Violations;
use crate::api::{Job, no_puzzle};
use crate::kakuro::{self, FillReport, Rules};
use crate::problem::Result;
use crate::read::{self, Claim, JudgeOutput, Source, Tokens};

/// What a listed cell and a message take, each held once as a value and once as JSON.
const BYTES_A_CELL: usize = 48;
const BYTES_A_MESSAGE: usize = 320;

#[derive(Deserialize, Args, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct JudgeOptions {
    /// Whether a digit may repeat in a run. The default is repeats, as in HDU 3338
    #[arg(long)]
    #[param(inline)]
    rules: Option<Rules>,
}

/// The verdict on an output for HDU 3338.
#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct KakuroJudgement {
    /// Whether every case is valid and complete, with no output left over.
    accepted: bool,
    /// The first reason that it is not accepted.
    message: Option<String>,
    /// The verdict on each case. A true `no solution` is valid and complete.
    cases: Vec<FillReport>,
}

/// Judges `{"input", "output"}`.
pub fn judge(text: &str, options: JudgeOptions, job: &mut Job) -> Result<()> {
    let (input, output) = read::submission(text)?;
    judge_cases(&input, &output, options, job)
}

pub fn judge_cases(input: &str, output: &str, options: JudgeOptions, job: &mut Job) -> Result<()> {
    job.choose_json()?;
    let rules = options.rules.unwrap_or(Rules::Repeats);
    let sources = job.reader(Tokens).split(input, job.budget);
    let sources = sources.map_err(|problem| problem.within("input"))?;
    if sources.is_empty() {
        return Err(no_puzzle().within("input"));
    }
    job.held += input.len() + output.len();
    let mut output = JudgeOutput::new(output);
    let mut cases = Vec::new();
    let mut message = None;
    for (case, source) in (1..).zip(&sources) {
        job.begin_case(case);
        let report = judge_case(source, &mut output, rules, job);
        let report = report.map_err(|problem| problem.within(format!("input case {case}")))?;
        job.solved();
        for violation in &report.violations.listed {
            job.held += BYTES_A_MESSAGE + BYTES_A_CELL * violation.cells.len();
            message.get_or_insert_with(|| format!("case {case}: {}", violation.message));
        }
        if !report.complete {
            message.get_or_insert_with(|| format!("case {case}: some blanks are not filled"));
        }
        cases.push(report);
    }
    if output.has_more() {
        message.get_or_insert("the output goes on after the last case".into());
    }
    job.end_cases();
    let accepted = message.is_none();
    job.write_json(&KakuroJudgement { accepted, message, cases }, 0, accepted)
}

fn judge_case(
    source: &Source<'_>,
    output: &mut JudgeOutput<'_>,
    rules: Rules,
    job: &mut Job,
) -> Result<FillReport> {
    let puzzle = job.reader(Tokens).parse(source, job.budget)?.puzzle;
    reserve(&puzzle, Some(rules), &[], job)?;
    let claim = output.next_answer(puzzle.rows(), puzzle.cols(), job.budget)?;
    job.parsed();
    Ok(match claim {
        Claim::Fill(digits) => kakuro::check(&puzzle, &digits, rules, job.budget)?,
        Claim::Unreadable(reason) => FillReport::rejection(&reason),
        Claim::NoSolution if kakuro::find_solution(&puzzle, rules, job.budget)?.is_some() => {
            FillReport::rejection("the output says no solution, but there is one")
        }
        Claim::NoSolution => {
            FillReport { valid: true, complete: true, violations: Violations::default() }
        }
    })
}
