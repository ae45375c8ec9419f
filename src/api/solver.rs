//! Solving one puzzle or many, of either kind.

use std::cell::LazyCell;
use std::fmt::Display;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use utoipa::ToSchema;

use super::options::Draw;
use super::{Format, Job, ProblemDetails, Verdict};
use crate::problem::{Code, Problem, Result, bad_option, malformed};
use crate::read::{self, Grammar, Reader, Source};
use crate::write::{json, svg};
use crate::{Budget, Grid, Interrupted};

/// About what an error takes as an item of a batch.
const FAILED_ITEM_BYTES: usize = 256;

/// The options for solving one kind of puzzle, and what is particular to that kind.
pub trait Game: Sync {
    type Grammar: Grammar<Cell = Self::Cell> + Clone + Sync;
    type Cell;
    const NAME: &str;

    /// Checks the options, and tells how the cells are written.
    fn grammar(&self) -> Result<Self::Grammar>;

    fn has_includes(&self) -> bool;

    fn includes_grid(&self) -> bool;

    /// Reserves memory for `puzzle`, solves it and writes the answer.
    fn answer(&self, puzzle: &<Self::Grammar as Grammar>::Puzzle, job: &mut Job) -> Result<()>;

    fn text(cells: &Grid<Self::Cell>) -> impl Display;

    /// A picture with no answer on it.
    fn picture(cells: &Grid<Self::Cell>) -> Vec<u8>;
}

/// Solves one puzzle, or in judge text any number. One that fails takes the request with it.
pub fn solve<G: Game>(text: &str, options: G, job: &mut Job) -> Result<()> {
    let solver = Solver::new(options, job)?;
    let is_json = read::is_json(text);
    let format = solver.choose_format(is_json, job)?;
    let sources = solver.split(text, job.budget)?;
    let code = match &sources[..] {
        [] => return Err(no_puzzle()),
        [source] => return solver.answer(source, job),
        _ if format == Format::Text => None,
        _ if job.delivery.named_format()?.is_some() || solver.game.has_includes() => {
            Some(Code::InvalidOption)
        }
        _ if is_json => Some(Code::MalformedBody),
        _ => job.choose_format(&[Format::Text]).err().map(|problem| problem.code),
    };
    if let Some(code) = code {
        let detail = format!(
            "JSON and SVG hold one answer, but there are {} puzzles: \
             send one, or use batch (POST /{}/batch)",
            sources.len(),
            G::NAME
        );
        return Err(Problem::new(code, detail));
    }
    for (case, source) in (1..).zip(&sources) {
        job.begin_case(case);
        solver
            .answer(source, job)
            .map_err(|problem| job.cause(problem).within(format!("case {case}")))?;
    }
    job.end_cases();
    job.finish(true)
}

/// Solves many puzzles, of which a bad one spoils only its own item.
pub fn batch(text: &str, options: impl Game, job: &mut Job) -> Result<()> {
    let solver = Solver::new(options, job)?;
    job.choose_json()?;
    let sources = solver.split(text, job.budget)?;
    job.reply.body.extend(br#"{"results":["#);
    let mut failed = 0;
    // An error reserves nothing, so there must be memory for every later item to be one.
    job.held += 2 * FAILED_ITEM_BYTES * sources.len();
    // Spelt anew for each item, the errors of 100,000 would make the reply 70 ms late.
    let too_late = LazyCell::new(|| spell(Interrupted.into()));
    for (case, source) in (1..).zip(&sources) {
        job.held -= 2 * FAILED_ITEM_BYTES;
        if job.budget.spend(1).is_err() {
            job.identify(source);
            write_failed_item(&too_late, None, job);
            failed += 1;
        } else {
            job.begin_case(case);
            if let Err(problem) = solver.answer(source, job) {
                solver.write_failure(Some(*source), problem, job);
                failed += 1;
            }
        }
        // The first item may have failed before it reserved memory for those errors. A second
        // reservation also tells a server that there are answers to wait for.
        if case == 1 {
            job.label.id = None;
            job.reserve(0, 0, 0)?;
        }
        job.reply.body.pop();
        job.reply.body.push(b',');
    }
    job.reply.body.pop_if(|last| *last == b',');
    job.reply.body.extend(format!(r#"],"failed":{failed}}}"#).bytes());
    job.end_cases();
    job.finish(true)
}

/// Answers puzzles as the options ask. The command line calls it as each puzzle arrives.
pub struct Solver<G: Game> {
    game: G,
    reader: Reader<G::Grammar>,
}

impl<G: Game> Solver<G> {
    pub fn new(game: G, job: &Job) -> Result<Self> {
        Ok(Self { reader: job.reader(game.grammar()?), game })
    }

    /// By default, JSON is answered in JSON and text in text.
    pub fn choose_format(&self, is_json: bool, job: &mut Job) -> Result<Format> {
        use Format::{Json, Svg, Text};
        let format = job.choose_format(match (is_json, self.game.has_includes()) {
            (true, true) => &[Json, Svg],
            (true, false) => &[Json, Text, Svg],
            (false, _) => &[Text, Json, Svg],
        })?;
        if format == Text && self.game.has_includes() {
            return Err(bad_option(
                "judge text has no place for include: \
                 add format=json (--format json), or use batch for several puzzles",
            ));
        }
        Ok(format)
    }

    /// Cuts `text` into puzzles.
    pub fn split<'t>(&self, text: &'t str, budget: &Budget) -> Result<Vec<Source<'t>>> {
        require_line_break(text)?;
        self.reader.split(text, budget)
    }

    /// Reads and solves one puzzle, and writes its answer.
    pub fn answer(&self, source: &Source<'_>, job: &mut Job) -> Result<()> {
        job.identify(source);
        job.budget.spend(1)?;
        if job.delivery.draw == Some(Draw::Puzzle) {
            // The grid is drawn as it is written, be it a valid puzzle or not.
            let cells = self.reader.cells(source, job.budget)?;
            job.reserve(cells.rows(), cells.cols(), 0)?;
            return job.write(G::picture(&cells), true);
        }
        let puzzle = self.reader.parse(source, job.budget)?;
        self.game.answer(&puzzle, job).inspect_err(|_| job.solved())
    }

    /// Writes the line of JSON that stands for a puzzle, or a whole file, that had `problem`.
    pub fn write_failure(&self, source: Option<Source<'_>>, problem: Problem, job: &mut Job) {
        // The cells are for an editor, and no memory was reserved for more than it can show.
        let mut reader = self.reader.clone();
        reader.limits.max_cells = reader.limits.max_cells.min(svg::MAX_CELLS);
        let shown = source.filter(|_| self.game.includes_grid());
        let cells = shown.and_then(|source| reader.cells(&source, job.budget).ok());
        job.label.id.take_if(|_| source.is_none());
        job.reply.verdict = job.reply.verdict.max(Verdict::from(&problem));
        let grid = cells.map(|cells| G::text(&cells).to_string().lines().map(From::from).collect());
        write_failed_item(&spell(job.cause(problem)), grid, job);
    }
}

fn spell(problem: Problem) -> Box<RawValue> {
    to_raw_value(&ProblemDetails::from(problem)).expect("its keys are strings")
}

fn write_failed_item(error: &RawValue, grid: Option<Vec<String>>, job: &mut Job) {
    let item = FailedItem { status: Failed::Error, label: &job.label, error, grid };
    json::write(&item, &mut job.reply.body);
    job.reply.body.push(b'\n');
}

/// An item of a batch that has no answer.
#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct FailedItem<'a> {
    #[schema(inline)]
    status: Failed,
    #[serde(flatten)]
    label: &'a super::Label,
    #[schema(value_type = ProblemDetails)]
    error: &'a RawValue,
    /// With `include=grid`: the cells as they were read, if they could be.
    grid: Option<Vec<String>>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Failed {
    Error,
}

/// For a list of puzzles where one is needed.
pub fn no_puzzle() -> Problem {
    malformed("there is no puzzle in the input")
}

/// Without its line breaks, a board would read as one long row.
pub fn require_line_break(text: &str) -> Result<()> {
    let has_break = memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some();
    if has_break || read::is_json(text) || text.trim_ascii().is_empty() || read::is_record(text) {
        return Ok(());
    }
    Err(malformed(
        "the text has no line break: end each row with one, and with curl use --data-binary, as \
         -d strips them",
    ))
}
