//! JSON Lines and lists of links, in which each puzzle starts a line.

use super::lines::{is_indent, offset};
use super::pzpr::is_link;
use super::{Form, Limits, Lines, Separators, Source, Sources};
use crate::problem::Result;

/// Whether `line` is a puzzle by itself: a whole JSON object, or a link.
pub fn is_record(line: &str) -> bool {
    let line = line.trim_ascii();
    let count = |byte| memchr::memchr_iter(byte, line.as_bytes()).count();
    let is_object = line.starts_with('{') && line.ends_with('}') && count(b'{') == count(b'}');
    is_object || is_link(line)
}

/// Cuts part of a stream of JSON Lines, or of a list of links, into puzzles. It starts on line
/// `first_line` of the stream. A bad line is a source too, which fails when it is parsed.
pub fn records(text: &str, first_line: usize) -> impl Iterator<Item = Source<'_>> {
    let mut sources = Sources::new(text, Limits::NONE);
    sources.rest.line = first_line;
    let lines = Separators::except(|_| false).lines(text);
    split(lines, &mut sources).expect("there is no limit to pass");
    sources.found.into_iter()
}

pub fn split<'t>(mut lines: Lines<'t>, sources: &mut Sources<'t>) -> Result<()> {
    let text = lines.rest;
    let opens_with = |line: &str, brace| {
        line.starts_with(brace) && text[..offset(text, line)].ends_with(['\n', '\r'])
    };
    while let Some(first) = lines.next() {
        if !first.trim_start_matches(is_indent).starts_with('{') {
            sources.push(first, Form::Link)?;
            continue;
        }
        // An indented object runs until a brace starts a line: its own, or the next object's.
        let mut last = first;
        while !first.trim_ascii_end().ends_with('}')
            && !opens_with(last, '}')
            && let Some(line) = lines.peek().filter(|line| !opens_with(line, '{'))
        {
            lines.next();
            last = line;
        }
        sources.push(&text[offset(text, first)..offset(text, last) + last.len()], Form::Json)?;
    }
    Ok(())
}
