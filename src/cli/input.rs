//! Files and standard input, whole or as they arrive.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::problem::{Code, Problem};
use crate::read::{self, Limits};

/// A chunk of records is about this long, which is also what a pipe holds.
const BUFFER_BYTES: usize = 64 << 10;
const BOM: &[u8] = "\u{feff}".as_bytes();

/// Some text that holds whole puzzles.
pub struct Chunk {
    pub text: String,
    /// For a part of a stream of JSON Lines or links, the line that it starts on.
    pub first_line: Option<usize>,
    /// Whether the file is JSON.
    pub is_json: bool,
}

pub fn is_stdin(path: &Path) -> bool {
    path == "-"
}

pub fn whole(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    Ok(bytes)
}

/// Hands JSON Lines or a list of links to `emit` as soon as each chunk has arrived, and any other
/// file in one chunk.
pub fn each_chunk(
    path: &Path,
    limits: Limits,
    emit: &mut impl FnMut(Result<Chunk, Problem>),
) -> Result<(), Problem> {
    let failed = |error| unreadable(path, &error);
    let mut input = open(path)?;
    let mut bytes = Vec::new();
    let mut skipped = 0;
    while input.read_until(b'\n', &mut bytes).map_err(failed)? > 0
        && bytes[skipped..].trim_ascii().is_empty()
    {
        skipped = bytes.len();
    }
    let (first, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
    if read::is_record(&first) {
        let is_json = read::is_json(&first);
        bytes.drain(..if bytes.starts_with(BOM) { BOM.len() } else { 0 });
        return each_run_of_records(bytes, input, is_json, path, limits, emit);
    }
    input.read_to_end(&mut bytes).map_err(failed)?;
    let text = read::decode(&bytes)?.into_owned();
    drop(bytes);
    emit(Ok(Chunk { is_json: read::is_json(&text), text, first_line: None }));
    Ok(())
}

/// Goes on from the first `line` of a stream, and emits whole puzzles before it waits for more.
fn each_run_of_records(
    mut line: Vec<u8>,
    mut input: BufReader<impl Read>,
    is_json: bool,
    path: &Path,
    limits: Limits,
    emit: &mut impl FnMut(Result<Chunk, Problem>),
) -> Result<(), Problem> {
    let mut text = String::new();
    // Where an object that goes on over several lines starts in `text`.
    let mut open_object = None;
    let mut first_line = 1;
    let mut puzzles = 0;
    loop {
        let decoded = str::from_utf8(&line);
        match decoded.map(str::trim_ascii_end) {
            Ok(line) if line.starts_with('{') && !line.ends_with('}') => {
                open_object = Some(text.len())
            }
            Ok(content) if !line.is_empty() && !content.starts_with(['{', '}']) => {}
            _ => open_object = None,
        }
        text += decoded.unwrap_or_default();
        let whole = open_object.unwrap_or(text.len());
        if whole > 0 && (decoded.is_err() || !input.buffer().contains(&b'\n')) {
            let rest = text.split_off(whole);
            let text = std::mem::replace(&mut text, rest);
            open_object = open_object.and(Some(0));
            // Counting cuts the text a second time, so it is only done for a limit.
            if limits.max_items < usize::MAX {
                puzzles += read::records(&text, 1).count();
                if puzzles > limits.max_items {
                    return Err(limits.too_many_items());
                }
            }
            let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).count();
            emit(Ok(Chunk { text, first_line: Some(first_line), is_json }));
            first_line += breaks;
        }
        if decoded.is_err() {
            let detail = "the text is not valid UTF-8: save it as UTF-8";
            emit(Err(Problem::new(Code::MalformedBody, detail).on_line(first_line)));
            first_line += 1;
        }
        if line.is_empty() {
            return Ok(());
        }
        line.clear();
        input.read_until(b'\n', &mut line).map_err(|error| unreadable(path, &error))?;
    }
}

fn open(path: &Path) -> Result<BufReader<Box<dyn Read>>, Problem> {
    let input: Box<dyn Read> = if is_stdin(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(|error| unreadable(path, &error))?)
    };
    Ok(BufReader::with_capacity(BUFFER_BYTES, input))
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    Problem::new(Code::MalformedBody, format!("cannot read {path:?}: {error}"))
}
