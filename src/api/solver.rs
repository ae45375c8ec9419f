//! Solving one puzzle or many, of either kind.

use serde::Serialize;
use utoipa::ToSchema;

use super::game::Wanted;
use super::label::Label;
use super::options::{Draw, JsonOnly, invalid};
use super::task::Task;
use super::{Format, Game, Job, Notes, ProblemDetails, Reply, Timing, Verdict};
use crate::problem::{Code, Problem};
use crate::read::{self, Limits, Reader, Source};
use crate::write::{json, svg};

/// About what an error takes as an item of a batch.
const FAILED_ITEM_BYTES: usize = 256;

/// Answers puzzles as the options ask.
pub struct Solver<G: Game> {
    pub(super) game: G,
    pub(super) wanted: Wanted<G::Include>,
    /// The format that the options name.
    pub format: Option<Format>,
}

impl<G: Game> Solver<G> {
    pub(super) fn new(
        game: G,
        include: &[G::Include],
        mut format: Option<Format>,
        draw: Option<Draw>,
    ) -> Result<Self, Problem> {
        if draw.is_some() && *format.get_or_insert(Format::Svg) != Format::Svg {
            return Err(invalid("the option draw is for pictures: drop it, or use format=svg"));
        }
        let mut include = include.to_vec();
        include.extend((draw == Some(Draw::Alternative)).then_some(G::UNIQUE));
        Ok(Self { game, wanted: Wanted { include, draw }, format })
    }

    /// One puzzle, or in judge text any number.
    pub fn solve(&self, text: &str, job: &Job<'_>) -> Result<Reply, Problem> {
        let is_json = read::is_json(text);
        let format = self.format_for(is_json, job)?;
        let sources = self.split(text, job)?;
        let takes_text = || job.accept.choose(None, &[Format::Text]).is_ok();
        let code = match &sources[..] {
            [] => return Err(no_puzzle()),
            [source] => return self.answer(source, format, job),
            _ if format == Format::Text => None,
            _ if self.format.is_some() || !self.wanted.include.is_empty() => {
                Some(Code::InvalidOption)
            }
            _ if is_json => Some(Code::MalformedBody),
            _ => (!takes_text()).then_some(Code::NotAcceptable),
        };
        if let Some(code) = code {
            let detail = format!(
                "JSON and SVG hold one answer, but there are {} puzzles: \
                 send one, or post them to /{}/batch",
                sources.len(),
                G::NAME
            );
            return Err(Problem::new(code, detail));
        }
        Task::join(job, sources.len(), |case, job| {
            let answer = self.answer(&sources[case - 1], Format::Text, job);
            answer.map_err(|problem| problem.within(format_args!("case {case}")))
        })
    }

    /// Many puzzles, of which a bad one spoils only its own item.
    pub fn batch(&self, text: &str, job: &Job<'_>) -> Result<Reply, Problem> {
        let mut task = Task::in_json(job, self.format.map(|_| JsonOnly::Json))?;
        let sources = self.split(text, job)?;
        task.parsed();
        let mut body = br#"{"results":["#.to_vec();
        let mut failed = 0;
        for (done, source) in sources.iter().enumerate() {
            // An error reserves nothing, so there must be memory for every later item to be one.
            let job = job.after(body.len() + FAILED_ITEM_BYTES * (sources.len() - done));
            let item = self.answer(source, Format::Json, &job).unwrap_or_else(|problem| {
                failed += 1;
                self.failed_item(Some(source), problem, &job)
            });
            // The first item may have failed before it reserved that.
            if done == 0 {
                job.reserve(0)?;
            }
            task.add(&item.timing);
            body.extend_from_slice(item.body.trim_ascii_end());
            body.push(b',');
        }
        body.pop_if(|last| *last == b',');
        body.extend(format!(r#"],"failed":{failed},"timing":}}"#).bytes());
        Ok(task.reply(body, failed == 0))
    }

    /// The format to answer JSON or text in.
    pub fn format_for(&self, is_json: bool, job: &Job<'_>) -> Result<Format, Problem> {
        use Format::{Json, Svg, Text};
        let has_includes = !self.wanted.include.is_empty();
        let offer: &[_] = match (is_json, has_includes) {
            (true, true) => &[Json, Svg],
            (true, false) => &[Json, Text, Svg],
            (false, _) => &[Text, Json, Svg],
        };
        let format = job.accept.choose(self.format, offer)?;
        if format == Text && has_includes {
            let advice = "add format=json (--format json), or use batch for several puzzles";
            return Err(invalid(format!("judge text has no place for include: {advice}")));
        }
        Ok(format)
    }

    /// Cuts `text` into puzzles.
    pub fn split<'t>(&self, text: &'t str, job: &Job<'_>) -> Result<Vec<Source<'t>>, Problem> {
        require_line_break(text)?;
        self.reader(job.limits.max_cells, job).split(text, job.budget)
    }

    /// Reads and solves one puzzle, and writes its answer.
    pub fn answer(
        &self,
        source: &Source<'_>,
        format: Format,
        job: &Job<'_>,
    ) -> Result<Reply, Problem> {
        job.budget.spend(1)?;
        let mut task = Task::new(job, format);
        let reader = self.reader(job.limits.max_cells, job);
        if self.wanted.draw == Some(Draw::Puzzle) {
            // The grid is drawn as it is written, be it a valid puzzle or not.
            let cells = reader.cells(source, job.budget)?;
            task.reserve(cells.rows(), cells.cols(), 0)?;
            task.parsed();
            return Ok(task.reply(G::picture(&cells), true));
        }
        let puzzle = reader.parse(source, job.budget)?;
        let label = Label::of(source);
        task.parsed();
        self.game.answer(&puzzle, label, &self.wanted, task)
    }

    /// The line of JSON that stands for a puzzle, or a whole file, that had `problem`.
    pub fn failed_item(
        &self,
        source: Option<&Source<'_>>,
        problem: Problem,
        job: &Job<'_>,
    ) -> Reply {
        // The cells are for an editor, and no memory was reserved for more than it can show.
        let reader = self.reader(job.limits.max_cells.min(svg::MAX_CELLS), job);
        let shown = source.filter(|_| self.wanted.include.contains(&G::GRID));
        let cells = shown.and_then(|source| reader.cells(source, job.budget).ok());
        let verdict = Verdict::from(&problem);
        let item = FailedItem {
            status: Failed::Error,
            label: source.map(Label::of).unwrap_or_default(),
            error: problem.into(),
            grid: cells.map(|cells| G::text(&cells).lines().map(String::from).collect()),
        };
        let mut body = Vec::with_capacity(FAILED_ITEM_BYTES);
        json::write(&item, &mut body);
        body.push(b'\n');
        let format = Format::Json;
        Reply { body, format, verdict, notes: Notes::default(), timing: Timing::default() }
    }

    fn reader(&self, max_cells: usize, job: &Job<'_>) -> Reader<G::Grammar> {
        Reader { grammar: self.game.grammar().clone(), limits: Limits { max_cells, ..job.limits } }
    }
}

/// An item of a batch that has no answer.
#[derive(Serialize, ToSchema)]
pub struct FailedItem {
    #[schema(inline)]
    status: Failed,
    #[serde(flatten)]
    label: Label,
    error: ProblemDetails,
    /// With `include=grid`: the cells as they were read, if they could be.
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<Vec<String>>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Failed {
    Error,
}

/// For a list of puzzles where one is needed.
pub fn no_puzzle() -> Problem {
    Problem::new(Code::MalformedBody, "there is no puzzle in the input")
}

/// Without its line breaks, a board would read as one long row.
pub(super) fn require_line_break(text: &str) -> Result<(), Problem> {
    let has_break = memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some();
    if has_break || read::is_json(text) || text.trim_ascii().is_empty() || read::is_record(text) {
        return Ok(());
    }
    let detail = "the text has no line break: end each row with one, and with curl use \
        --data-binary, as -d strips them";
    Err(Problem::new(Code::MalformedBody, detail))
}
