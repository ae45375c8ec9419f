//! The puzzles of a file or of standard input: whole, or each as it arrives.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::mem::take;
use std::path::Path;
use std::sync::Arc;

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
        let is_json = read::is_json(&first);
        let stream = Stream { path, input, limits, bytes, line: 1, count: 0, has_ended: false };
        return Ok((is_json, Box::new(stream.flatten())));
    }
    input.read_to_end(&mut bytes).map_err(unreadable(path))?;
    let text = Arc::new(read::decode(&bytes)?.into_owned());
    drop(bytes);
    let sources = solver.split(&text, &Budget::unlimited())?;
    let shared = Vec::from_iter(sources.iter().map(|source| source.shared(&text)));
    Ok((read::is_json(&text), Box::new(shared.into_iter().map(Ok))))
}

/// JSON Lines or a list of links, which is read no further than the puzzle in hand.
struct Stream<'a> {
    path: &'a Path,
    input: Input,
    limits: Limits,
    /// What has been read and not handed on, and the line that it starts on.
    bytes: Vec<u8>,
    line: usize,
    count: usize,
    has_ended: bool,
}

impl Stream<'_> {
    /// Reads a line, and the rest of an object that goes on over several.
    fn read_record(&mut self) -> io::Result<()> {
        let Self { input, bytes, .. } = self;
        input.read_until(b'\n', bytes)?;
        if bytes.trim_ascii_start().starts_with(b"{") && !bytes.trim_ascii_end().ends_with(b"}") {
            while let Some(&first) = input.fill_buf()?.first().filter(|&&first| first != b'{') {
                input.read_until(b'\n', bytes)?;
                if first == b'}' {
                    break;
                }
            }
        }
        Ok(())
    }
}

impl Iterator for Stream<'_> {
    type Item = Vec<Result<SharedSource>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.bytes.is_empty()
            && !self.has_ended
            && let Err(error) = self.read_record()
        {
            self.has_ended = true;
            return Some(vec![Err(unreadable(self.path)(error))]);
        }
        let bytes =
            Some(take(&mut self.bytes)).filter(|bytes| !bytes.is_empty() && !self.has_ended)?;
        let line = self.line;
        self.line += memchr::memchr_iter(b'\n', &bytes).count();
        let Ok(text) = String::from_utf8(bytes).map(Arc::new) else {
            let problem = malformed("the text is not valid UTF-8: save it as UTF-8");
            return Some(vec![Err(problem.on_line(line))]);
        };
        let puzzles = read::records(&text, line).map(|source| {
            self.count += 1;
            self.limits.check_items(self.count).inspect_err(|_| self.has_ended = true)?;
            Ok(source.shared(&text))
        });
        Some(puzzles.collect())
    }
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
