//! Checking somebody's answer.

use serde::Serialize;
use utoipa::ToSchema;

use super::battleship::Battleship;
use super::game::Game;
use super::kakuro::{Kakuro, footprint};
use super::options::Format;
use super::request::{Host, Reply, Request, Verdict};
use super::timing::{Stopwatch, Timing};
use crate::battleship::{self, PlacementReport};
use crate::kakuro::{self, FillReport, Outcome, Puzzle, Rules};
use crate::problem::Problem;
use crate::read::{self, Claim, JudgeOutput};
use crate::write::json;
use crate::{Budget, Interrupted, Violations};

/// The verdict on a placement.
#[derive(Serialize, ToSchema)]
pub struct BattleshipCheck<'w> {
    #[serde(flatten)]
    report: PlacementReport,
    #[schema(value_type = Timing)]
    timing: &'w Stopwatch,
}

/// The verdict on a fill.
#[derive(Serialize, ToSchema)]
pub struct KakuroCheck<'w> {
    #[serde(flatten)]
    report: FillReport,
    #[schema(value_type = Timing)]
    timing: &'w Stopwatch,
}

/// The verdict on an output for HDU 3338.
#[derive(Serialize, ToSchema)]
pub struct KakuroJudgement<'w> {
    /// Whether every case is valid and complete, with no output left over.
    accepted: bool,
    /// The first reason that it is not accepted.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    message: Option<String>,
    /// The verdict on each case. A true `no solution` is valid and complete.
    cases: Vec<FillReport>,
    #[schema(value_type = Timing)]
    timing: &'w Stopwatch,
}

pub(super) fn placement(
    request: &Request<'_>,
    text: &str,
    timing: &Stopwatch,
    host: &mut dyn Host,
) -> Result<Reply, Problem> {
    request.format(&[Format::Json])?;
    let (board, placements) = Battleship::new(request).reader().placed(text, request.budget)?;
    host.reserve(Battleship::footprint(&board, request.options) + size_of_val(&placements[..]))?;
    timing.parsed();
    let report = battleship::check(&board, &placements, request.budget)?;
    Ok(conclude(report.optimal, &BattleshipCheck { report, timing }, timing))
}

pub(super) fn fill(
    request: &Request<'_>,
    text: &str,
    timing: &Stopwatch,
    host: &mut dyn Host,
) -> Result<Reply, Problem> {
    request.format(&[Format::Json])?;
    let (puzzle, digits) = Kakuro::new(request).reader().filled(text, request.budget)?;
    host.reserve(footprint(&puzzle, Some(Rules::Repeats)))?;
    timing.parsed();
    let rules = request.options.rules.expect("the option is required");
    let report = kakuro::check(&puzzle, &digits, rules, request.budget)?;
    Ok(conclude(report.valid && report.complete, &KakuroCheck { report, timing }, timing))
}

pub(super) fn submission(
    request: &Request<'_>,
    text: &str,
    timing: &Stopwatch,
    host: &mut dyn Host,
) -> Result<Reply, Problem> {
    request.format(&[Format::Json])?;
    let (input, output) = read::submission(text)?;
    judge_text(request, [&input, &output], timing, host)
}

/// Judges an input and an output that come as two files.
pub fn judge(
    request: &Request<'_>,
    input: &[u8],
    output: &[u8],
    host: &mut dyn Host,
) -> Result<Reply, Problem> {
    let timing = Stopwatch::start(request.queued);
    let input = read::decode(input).map_err(|problem| problem.within("input"))?;
    // An output that is not even text is a wrong answer, not the setter's error.
    let output = read::decode(output).unwrap_or("\u{fffd}".into());
    judge_text(request, [&input, &output], &timing, host)
}

fn judge_text(
    request: &Request<'_>,
    texts @ [input, output]: [&str; 2],
    timing: &Stopwatch,
    host: &mut dyn Host,
) -> Result<Reply, Problem> {
    /// A listed cell is held once as a value and once as JSON; so is a message.
    const BYTES_A_CELL: usize = 48;
    const BYTES_A_MESSAGE: usize = 320;
    let (game, rules) = (Kakuro::new(request), request.options.rules.unwrap_or(Rules::Repeats));
    let sources =
        game.reader().split(input, request.budget).map_err(|problem| problem.within("input"))?;
    let (mut output, mut cases, mut message) = (JudgeOutput::new(output), Vec::new(), None);
    let mut held: usize = texts.map(str::len).iter().sum();
    for (case, source) in (1..).zip(&sources) {
        let name_case = |problem: Problem| problem.within(format_args!("input case {case}"));
        let puzzle = game.reader().parse(source, request.budget).map_err(name_case)?.puzzle;
        host.reserve(held + footprint(&puzzle, Some(rules)))?;
        let claim = output.next_answer(puzzle.rows(), puzzle.cols(), request.budget)?;
        timing.parsed();
        let report = judge_case(&puzzle, claim, rules, request.budget)
            .map_err(|late| name_case(late.into()))?;
        timing.solved();
        let listed = &report.violations.listed;
        if message.is_none() && !(report.valid && report.complete) {
            let reason =
                listed.first().map_or("some blanks are not filled", |first| &first.message);
            message = Some(format!("case {case}: {reason}"));
        }
        held += listed
            .iter()
            .map(|broken| BYTES_A_MESSAGE + BYTES_A_CELL * broken.cells.len())
            .sum::<usize>();
        cases.push(report);
        host.progress(case, sources.len(), None);
    }
    let message = message
        .or_else(|| output.has_more().then(|| "the output goes on after the last case".into()));
    let accepted = message.is_none();
    Ok(conclude(accepted, &KakuroJudgement { accepted, message, cases, timing }, timing))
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
        Claim::NoSolution => match kakuro::solve(puzzle, rules, budget)? {
            Outcome::Solved(_) => {
                FillReport::rejection(format_args!("the output says no solution, but there is one"))
            }
            Outcome::Unsolvable(_) => {
                FillReport { valid: true, complete: true, violations: Violations::default() }
            }
        },
    })
}

fn conclude(right: bool, reply: &impl Serialize, watch: &Stopwatch) -> Reply {
    watch.solved();
    let mut body = Vec::new();
    json::write(reply, &mut body);
    Reply::json(body, Verdict::of(right), watch)
}
