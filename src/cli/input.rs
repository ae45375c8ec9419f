//! Files and standard input, whole or as they arrive.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::problem::{Code, Problem};
use crate::read::{self, Limits};

/// A chunk of records is about this long, which is also what a pipe holds.
const BUFFER_BYTES: usize = 64 << 10;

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
    while bytes.trim_ascii().is_empty() && input.read_until(b'\n', &mut bytes).map_err(failed)? > 0
    {
    }
    let start = str::from_utf8(&bytes).unwrap_or_default().trim_start_matches('\u{feff}');
    if !read::is_record(start) {
        input.read_to_end(&mut bytes).map_err(failed)?;
        let text = read::decode(&bytes)?.into_owned();
        emit(Ok(Chunk { is_json: read::is_json(&text), text, first_line: None }));
        return Ok(());
    }

    let is_json = read::is_json(start);
    let mut text = start.to_owned();
    let mut lines = start.lines().count();
    let mut first_line = 1;
    let mut records = 1;
    let mut ends_with_record = true;
    loop {
        let mut emit_text = |text: &mut String, next_line| {
            let first_line = Some(std::mem::replace(&mut first_line, next_line));
            emit(Ok(Chunk { text: std::mem::take(text), first_line, is_json }));
        };
        // Reading another line could mean waiting, so the puzzles so far go ahead of it.
        if ends_with_record && !input.buffer().contains(&b'\n') {
            emit_text(&mut text, lines + 1);
        }
        let line_start = text.len();
        lines += 1;
        match input.read_line(&mut text) {
            Ok(0) => {
                emit_text(&mut text, lines);
                return Ok(());
            }
            Ok(_) if text[line_start..].trim_ascii().is_empty() => {}
            Ok(_) => {
                let line = &text[line_start..];
                ends_with_record = !line.starts_with([' ', '\t']) && read::is_record(line);
                records += usize::from(ends_with_record);
            }
            Err(error) => {
                emit_text(&mut text, lines + 1);
                if error.kind() != io::ErrorKind::InvalidData {
                    return Err(failed(error));
                }
                let detail = "the text is not valid UTF-8: save it as UTF-8";
                emit(Err(Problem::new(Code::MalformedBody, detail).on_line(lines)));
            }
        }
        if records > limits.max_items {
            return Err(limits.too_many_items());
        }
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
