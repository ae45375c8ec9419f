//! The puzzles of a file or of standard input: whole, or each as it arrives.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::iter;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use crate::Budget;
use crate::api::{Game, Solver};
use crate::problem::{Problem, Result, malformed};
use crate::read::{self, Limits, SharedSource};

/// What a pipe holds.
const BUFFER_BYTES: usize = 64 << 10;

type Input = BufReader<Box<dyn Read + Send>>;
pub type Puzzles<'a> = Box<dyn Iterator<Item = Result<SharedSource>> + Send + 'a>;

pub fn whole(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes).map_err(unreadable(path))?;
    Ok(bytes)
}

/// Whether the file is JSON, and its puzzles. JSON Lines and lists of links are streamed.
pub fn puzzles<'a>(
    path: &'a Path,
    solver: &Solver<impl Game>,
    limits: Limits,
) -> Result<(bool, Puzzles<'a>)> {
    let mut input = open(path)?;
    let mut bytes = Vec::new();
    let mut start = 0;
    while input.read_until(b'\n', &mut bytes).map_err(unreadable(path))? > 0
        && bytes[start..].trim_ascii().is_empty()
    {
        start = bytes.len();
    }
    let (first, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
    if read::is_record(&first) {
        return Ok((read::is_json(&first), stream(path, bytes, input, limits)));
    }
    input.read_to_end(&mut bytes).map_err(unreadable(path))?;
    let text = Arc::new(read::decode(&bytes)?.into_owned());
    drop(bytes);
    let sources = solver.split(&text, &Budget::unlimited())?;
    let shared = Vec::from_iter(sources.iter().map(|source| source.shared(&text)));
    Ok((read::is_json(&text), Box::new(shared.into_iter().map(Ok))))
}

/// JSON Lines or a list of links from its `first` record on, read only as far as is needed.
fn stream(path: &Path, first: Vec<u8>, mut input: Input, limits: Limits) -> Puzzles<'_> {
    let rest = iter::from_fn(move || read_record(&mut input).map_err(unreadable(path)).transpose());
    let records = iter::once(Ok(first)).chain(rest).take_while_inclusive(Result::is_ok);
    let mut line = 1;
    let puzzles = records.flat_map(move |record| {
        record
            .and_then(|record| cut(record, &mut line))
            .unwrap_or_else(|problem| vec![Err(problem)])
    });
    let checked =
        puzzles.zip(1..).map(move |(puzzle, count)| limits.check_items(count).and(puzzle));
    Box::new(checked.take(limits.max_items.saturating_add(1)))
}

/// Reads a line, and the rest of an object that goes on over several.
fn read_record(input: &mut Input) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    input.read_until(b'\n', &mut bytes)?;
    if bytes.trim_ascii_start().starts_with(b"{") && !bytes.trim_ascii_end().ends_with(b"}") {
        while let Some(&first) = input.fill_buf()?.first().filter(|&&first| first != b'{') {
            input.read_until(b'\n', &mut bytes)?;
            if first == b'}' {
                break;
            }
        }
    }
    Ok((!bytes.is_empty()).then_some(bytes))
}

/// The puzzles of a `record` that starts on `line`, which moves past it.
fn cut(record: Vec<u8>, line: &mut usize) -> Result<Vec<Result<SharedSource>>> {
    let start = *line;
    *line += memchr::memchr_iter(b'\n', &record).count();
    let not_text = |_| malformed("the text is not valid UTF-8: save it as UTF-8").on_line(start);
    let text = Arc::new(String::from_utf8(record).map_err(not_text)?);
    Ok(read::records(&text, start).map(|source| Ok(source.shared(&text))).collect())
}

fn open(path: &Path) -> Result<Input> {
    let input: Box<dyn Read + Send> = if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(unreadable(path))?)
    };
    Ok(BufReader::with_capacity(BUFFER_BYTES, input))
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| malformed(format!("cannot read {path:?}: {error}"))
}
