//! Solving one puzzle or many, of either kind: read, reserve memory, solve, write.

use serde::Serialize;
use utoipa::ToSchema;

use super::game::PuzzleOf;
use super::id::Id;
use super::options::{Draw, invalid};
use super::timing::Stopwatch;
use super::{Format, Game, Job, Notes, ProblemDetails, Reply, Timing, Verdict};
use crate::problem::{Code, Problem};
use crate::read::{self, Limits, Reader, Source};
use crate::write::{json, svg};

/// About what an error takes as an item of a batch.
const FAILED_ITEM_BYTES: usize = 256;

/// Answers puzzles as the options ask.
pub struct Solver<G> {
    pub(super) game: G,
    /// The format that the options name.
    pub format: Option<Format>,
    pub(super) draw: Option<Draw>,
}

/// An item of a batch that has no answer.
#[derive(Serialize, ToSchema)]
pub struct FailedItem {
    #[schema(inline)]
    status: Failed,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    id: Option<Id>,
    error: ProblemDetails,
    /// With `include=grid`: the cells as they were read, if they could be.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    grid: Option<Vec<String>>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Failed {
    Error,
}

impl FailedItem {
    /// For a fault that belongs to no one puzzle.
    pub fn reply(problem: Problem) -> Reply {
        Self::about(problem, None, None)
    }

    fn about(problem: Problem, id: Option<Id>, grid: Option<Vec<String>>) -> Reply {
        let verdict = Verdict::from(&problem);
        let mut body = Vec::with_capacity(FAILED_ITEM_BYTES);
        json::write(&Self { status: Failed::Error, id, error: problem.into(), grid }, &mut body);
        body.push(b'\n');
        Reply {
            body,
            format: Format::Json,
            verdict,
            notes: Notes::default(),
            timing: Timing::default(),
        }
    }
}

impl<G: Game> Solver<G> {
    pub(super) fn new(
        mut game: G,
        mut format: Option<Format>,
        draw: Option<Draw>,
    ) -> Result<Self, Problem> {
        if draw.is_some() && *format.get_or_insert(Format::Svg) != Format::Svg {
            return Err(invalid("the option draw is for pictures: drop it, or use format=svg"));
        }
        if draw == Some(Draw::Alternative) {
            game.include_unique();
        }
        Ok(Self { game, format, draw })
    }

    /// One puzzle, or in judge text any number.
    pub fn solve(&self, text: &str, job: &Job<'_>) -> Result<Reply, Problem> {
        let format = self.format_for(read::is_json(text), job)?;
        let sources = self.split(text, job)?;
        if let [source] = &sources[..] {
            return self.answer(source, format, job);
        }
        self.require_text(text, sources.len(), job)?;
        let mut watch = Stopwatch::new(job);
        watch.parsed();
        Reply::joined((1..).zip(&sources), watch, |(case, source), written| {
            let answer = self.answer(source, Format::Text, &job.after(written));
            answer.map_err(|problem| problem.within(format_args!("case {case}")))
        })
    }

    /// Many puzzles, of which a bad one spoils only its own item.
    pub fn batch(&self, text: &str, job: &Job<'_>) -> Result<Reply, Problem> {
        let mut watch = Stopwatch::new(job);
        job.accept.require_json(self.format)?;
        let sources = self.split(text, job)?;
        watch.parsed();
        let mut body = br#"{"results":["#.to_vec();
        let mut failed = 0;
        for (done, source) in sources.iter().enumerate() {
            // An error reserves nothing, so there must be memory for every later item to be one.
            let job = job.after(body.len() + FAILED_ITEM_BYTES * (sources.len() - done));
            let item = self.answer(source, Format::Json, &job).unwrap_or_else(|problem| {
                failed += 1;
                self.failed_item(source, problem, &job)
            });
            if done == 0 {
                job.reserve(0)?;
            }
            watch.add(&item.timing);
            body.extend_from_slice(item.body.trim_ascii_end());
            body.push(b',');
        }
        body.pop_if(|last| *last == b',');
        body.extend(format!(r#"],"failed":{failed},"timing":}}"#).bytes());
        Ok(Reply::timed(body, Verdict::Yes, watch))
    }

    /// The format to answer JSON or text in.
    pub fn format_for(&self, is_json: bool, job: &Job<'_>) -> Result<Format, Problem> {
        use Format::{Json, Svg, Text};
        let offer = if is_json { [Json, Text, Svg] } else { [Text, Json, Svg] };
        let format = job.accept.choose(self.format, &offer)?;
        if format == Text && self.game.has_includes() {
            return Err(invalid(format!(
                "judge text has no place for include: add format=json (--format json), \
                 or post several puzzles to /{}/batch",
                G::NAME
            )));
        }
        Ok(format)
    }

    /// Cuts `text` into puzzles.
    pub fn split<'t>(&self, text: &'t str, job: &Job<'_>) -> Result<Vec<Source<'t>>, Problem> {
        require_line_break(text)?;
        self.reader(job.limits).split(text, job.budget)
    }

    /// Reads and solves one puzzle, and writes its answer.
    pub fn answer(
        &self,
        source: &Source<'_>,
        format: Format,
        job: &Job<'_>,
    ) -> Result<Reply, Problem> {
        let mut watch = Stopwatch::new(job);
        job.budget.spend(1)?;
        if self.draw == Some(Draw::Puzzle) {
            return self.draw_unsolved(source, job, watch);
        }
        let puzzle = self.reader(job.limits).parse(source, job.budget)?;
        let id = Id::of(source);
        self.reserve(&puzzle, format, job)?;
        watch.parsed();
        let answer = self.game.solve(&puzzle, id, job.budget)?;
        watch.solved();
        self.write(&puzzle, answer, format, job, watch)
    }

    /// The line of JSON that stands for a puzzle that had `problem`.
    pub fn failed_item(&self, source: &Source<'_>, problem: Problem, job: &Job<'_>) -> Reply {
        let can_be_fixed = matches!(problem.code, Code::InvalidPuzzle | Code::AmbiguousRules);
        let cells = (can_be_fixed && self.game.includes_grid())
            .then(|| self.reader(picture_limits(job)).cells(source, job.budget).ok());
        let grid = cells
            .flatten()
            .map(|cells| G::unsolved_text(&cells).lines().map(String::from).collect());
        FailedItem::about(problem, Id::of(source), grid)
    }

    pub(super) fn reserve(
        &self,
        puzzle: &PuzzleOf<G>,
        format: Format,
        job: &Job<'_>,
    ) -> Result<(), Problem> {
        let (rows, cols) = G::size(puzzle);
        job.reserve(self.game.footprint(puzzle) + format.picture_bytes(rows, cols)?)
    }

    pub(super) fn write(
        &self,
        puzzle: &PuzzleOf<G>,
        answer: G::Answer,
        format: Format,
        job: &Job<'_>,
        watch: Stopwatch<'_>,
    ) -> Result<Reply, Problem> {
        let verdict = Verdict::of(G::is_solved(&answer));
        let body = match format {
            Format::Json => {
                let body = json::write_within(&answer, G::json_size(&answer), job.budget)?;
                return Ok(Reply::timed(body, verdict, watch));
            }
            Format::Text => G::text(&answer),
            Format::Svg => G::picture(puzzle, &answer, self.draw == Some(Draw::Alternative)),
        };
        Ok(Reply { notes: G::notes(answer), ..Reply::new(body, format, verdict, watch) })
    }

    /// Draws one grid as it is written, be it a valid puzzle or not.
    fn draw_unsolved(
        &self,
        source: &Source<'_>,
        job: &Job<'_>,
        mut watch: Stopwatch<'_>,
    ) -> Result<Reply, Problem> {
        let limits = picture_limits(job);
        let cells = self.reader(limits).cells(source, job.budget).map_err(|problem| {
            let is_past_picture = problem.limit.is_some() && limits.max_cells == svg::MAX_CELLS;
            if is_past_picture { svg::too_large() } else { problem }
        })?;
        job.reserve(svg::check_size(cells.rows(), cells.cols())?)?;
        watch.parsed();
        Ok(Reply::new(G::unsolved_picture(&cells), Format::Svg, Verdict::Yes, watch))
    }

    /// Only judge text holds the answers to any `count` of puzzles.
    fn require_text(&self, text: &str, count: usize, job: &Job<'_>) -> Result<(), Problem> {
        let code = match self.format {
            _ if count == 0 => return Err(no_puzzle()),
            _ if self.format_for(read::is_json(text), job)? == Format::Text => return Ok(()),
            Some(_) => Code::InvalidOption,
            None if read::is_json(text) => Code::MalformedBody,
            None if self.game.has_includes() => Code::InvalidOption,
            None if job.accept.choose(None, &[Format::Text]).is_ok() => return Ok(()),
            None => Code::NotAcceptable,
        };
        let detail = format!(
            "JSON and SVG hold one answer, but there are {count} puzzles: \
             send one, or post them to /{}/batch",
            G::NAME
        );
        Err(Problem::new(code, detail))
    }

    fn reader(&self, limits: Limits) -> Reader<G::Grammar> {
        Reader { grammar: self.game.grammar().clone(), limits }
    }
}

fn picture_limits(job: &Job<'_>) -> Limits {
    Limits { max_cells: job.limits.max_cells.min(svg::MAX_CELLS), ..job.limits }
}

/// For a list of puzzles where one is needed.
pub fn no_puzzle() -> Problem {
    Problem::new(Code::MalformedBody, "there is no puzzle: the list is empty")
}

/// Without its line breaks, a board would read as one long row.
pub(super) fn require_line_break(text: &str) -> Result<(), Problem> {
    let has_break = memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some();
    if has_break || read::is_json(text) || text.trim_ascii().is_empty() || read::is_record(text) {
        return Ok(());
    }
    let detail = "the text has no line break: `curl -d` strips them, so use --data-binary \
        (a grid of one row needs a line break at its end)";
    Err(Problem::new(Code::MalformedBody, detail))
}
