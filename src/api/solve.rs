//! Solving one puzzle or many, of either kind.

use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::game::Game;
use super::options::{Draw, Format};
use super::request::{Host, Notes, Reply, Request, Verdict};
use super::timing::Stopwatch;
use crate::problem::{Code, Problem};
use crate::read::{self, Limits, Reader, Source};
use crate::write::{json, svg};

/// Room for the fields of a JSON answer that do not grow with the grid.
const JSON_OVERHEAD: usize = 256;

/// An item of a batch that has no answer.
#[derive(Serialize, ToSchema)]
pub struct FailedItem {
    #[schema(inline)]
    status: Failed,
    error: Problem,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Failed {
    Error,
}

/// The answers to a request, as they are written.
struct Answers<'a, G> {
    game: &'a G,
    request: &'a Request<'a>,
    host: &'a mut dyn Host,
    format: Format,
    body: Vec<u8>,
    verdict: Verdict,
    notes: Notes,
}

/// One puzzle, or as many as the format has room for. One that fails takes the request with it.
pub(super) fn plain<G: Game>(
    game: &G,
    request: &Request<'_>,
    text: &str,
    watch: &Stopwatch,
    host: &mut dyn Host,
) -> Result<Reply, Problem> {
    use Format::{Json, Svg, Text};
    let format = request.format(if read::is_json(text) {
        &[Json, Text, Svg]
    } else {
        &[Text, Json, Svg]
    })?;
    if format == Text && !request.options.include.is_empty() {
        let detail = "judge text has no room for include: add format=json (--format json), or post several puzzles to";
        return Err(Problem::new(Code::InvalidOption, format!("{detail} /{}/batch", G::NAME)));
    }
    let sources = game.reader().split(text, request.budget)?;
    let (mut answers, total) = (Answers::new(game, request, host, format), sources.len());
    if format == Json && total != 1 && request.json_lines {
        answers.items(&sources, watch);
        return Ok(answers.reply(watch));
    } else if format != Text && total != 1 {
        let code = if request.options.format.is_some() {
            Code::InvalidOption
        } else {
            Code::MalformedBody
        };
        let detail = format!(
            "this format takes one puzzle, but there are {total}: send one, or post them to /{}/batch",
            G::NAME
        );
        return Err(Problem::new(code, detail));
    }
    for (case, source) in (1..).zip(&sources) {
        let name_case = |problem: Problem| {
            if total > 1 { problem.within(format_args!("case {case}")) } else { problem }
        };
        answers.add(case, source, watch).map_err(name_case)?;
        answers.host.progress(case, total, None);
    }
    Ok(if format == Json {
        Reply::json(answers.body, answers.verdict, watch)
    } else {
        answers.reply(watch)
    })
}

/// Many puzzles, of which a bad one spoils only its own item.
pub(super) fn batch<G: Game>(
    game: &G,
    request: &Request<'_>,
    text: &str,
    watch: &Stopwatch,
    host: &mut dyn Host,
) -> Result<Reply, Problem> {
    let mut answers = Answers::new(game, request, host, request.format(&[Format::Json])?);
    let sources = game.reader().split(text, request.budget)?;
    if request.json_lines {
        answers.items(&sources, watch);
        return Ok(answers.reply(watch));
    }
    // Any item may turn into an error, which reserves nothing of its own.
    answers.host.reserve(2 * JSON_OVERHEAD * sources.len())?;
    answers.body.extend_from_slice(br#"{"results":["#);
    let failed = answers.items(&sources, watch);
    let Answers { mut body, verdict, .. } = answers;
    body.pop_if(|last| *last == b',');
    body.extend_from_slice(format!(r#"],"failed":{failed},"timing":"#).as_bytes());
    json::write(watch, &mut body);
    body.push(b'}');
    Ok(Reply::json(body, verdict, watch))
}

impl<'a, G: Game> Answers<'a, G> {
    fn new(game: &'a G, request: &'a Request<'a>, host: &'a mut dyn Host, format: Format) -> Self {
        Self {
            game,
            request,
            host,
            format,
            body: Vec::new(),
            verdict: Verdict::Yes,
            notes: Notes::default(),
        }
    }

    /// Reads and solves one puzzle, and writes its answer.
    fn add(&mut self, case: usize, source: &Source<'_>, watch: &Stopwatch) -> Result<(), Problem> {
        let Request { options, budget, .. } = self.request;
        budget.spend(1)?;
        if options.draw == Some(Draw::Puzzle) {
            return self.add_unsolved(source, watch);
        }
        let puzzle = self.game.reader().parse(source, budget)?;
        let (rows, cols) = G::size(&puzzle);
        let picture = if self.format == Format::Svg { svg::check_size(rows, cols)? } else { 0 };
        // While the reply grows, it is held twice.
        self.host.reserve(2 * self.body.capacity() + G::footprint(&puzzle, options) + picture)?;
        watch.parsed();
        let answer = G::solve(&puzzle, options, budget, watch)?;
        watch.solved();
        self.verdict = self.verdict.max(Verdict::of(G::is_solved(&answer)));
        match self.format {
            Format::Json => {
                self.body.reserve(G::json_size(&answer) + JSON_OVERHEAD);
                json::write(&answer, &mut self.body);
                return Ok(());
            }
            Format::Text => G::write_text(&answer, &mut self.body),
            Format::Svg => G::write_svg(&puzzle, &answer, options, &mut self.body),
        }
        G::note(&answer, case, &mut self.notes);
        watch.written();
        Ok(())
    }

    /// Draws one grid as it is written, be it a valid puzzle or not.
    fn add_unsolved(&mut self, source: &Source<'_>, watch: &Stopwatch) -> Result<(), Problem> {
        let Reader { grammar, limits } = self.game.reader();
        let max_cells = limits.max_cells.min(svg::MAX_CELLS);
        let reader = Reader { grammar: grammar.clone(), limits: Limits { max_cells, ..*limits } };
        let cells = reader.cells(source, self.request.budget).map_err(|problem| {
            let is_past_picture = problem.code == Code::TooLarge && max_cells == svg::MAX_CELLS;
            if is_past_picture { svg::too_large() } else { problem }
        })?;
        self.host.reserve(svg::check_size(cells.rows(), cells.cols())?)?;
        watch.parsed();
        G::write_unsolved_svg(&cells, &mut self.body);
        Ok(())
    }

    /// Writes an answer or an error for each puzzle, and a separator. Returns how many failed.
    fn items(&mut self, sources: &[Source<'_>], watch: &Stopwatch) -> usize {
        let (lines, mut failed) = (self.request.json_lines, 0);
        watch.parsed();
        for (case, source) in (1..).zip(sources) {
            let item_watch = Stopwatch::start(Duration::ZERO);
            if let Err(error) = self.add(case, source, &item_watch) {
                failed += 1;
                self.verdict = self.verdict.max(Verdict::from(&error));
                json::write(&FailedItem { status: Failed::Error, error }, &mut self.body);
            }
            watch.add(&item_watch);
            self.body.push(if lines { b'\n' } else { b',' });
            self.host.progress(case, sources.len(), lines.then_some(&mut self.body));
        }
        failed
    }

    fn reply(self, watch: &Stopwatch) -> Reply {
        let Self { body, format, verdict, notes, .. } = self;
        Reply { body, format, verdict, notes, timing: watch.stop() }
    }
}
