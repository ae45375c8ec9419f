//! The rows of a grid. They go straight onto a sheet, with no tree in between.

use super::cursor::{Cursor, after};
use crate::problem::{Result, invalid};
use crate::read::body::{Sums, whole};
use crate::read::lines::is_indent;
use crate::read::{Draft, Notation, Sheet};

/// Reads rows, each a string or an array of cells, from within their array.
pub fn rows<N: Notation>(json: &mut Cursor, mut sheet: Sheet<N>) -> Result<Draft<N>> {
    let mut joined = Vec::new();
    json.items("]", |json| {
        let clean = match after(json.rest, "\"") {
            Some(text) => {
                memchr::memchr(b'"', text.as_bytes()).map(|end| (&text[..end], &text[end + 1..]))
            }
            None => after(json.rest, "[").and_then(|cells| join_cells(cells, &mut joined)),
        };
        if let Some((row, rest)) = clean
            && sheet.push_clean(row, true)
        {
            json.rest = rest;
        } else if json.is_at("\"") {
            sheet.push_row(json.string()?.trim_end_matches(['\n', '\r']))?;
        } else {
            json.expect("[", format_args!("row {} as a string or an array", sheet.next.row))?;
            json.items("]", |json| cell(json, &mut sheet))?;
        }
        sheet.end_row()
    })?;
    sheet.finish()
}

#[inline]
fn cell(json: &mut Cursor, sheet: &mut Sheet<impl Notation>) -> Result<()> {
    let cell = sheet.next;
    let text = after(json.rest, "").unwrap_or_default();
    match text.as_bytes() {
        // The commonest cells skip serde, which saves a quarter on a grid of clue objects.
        [b'0'..=b'9', b',' | b']', ..] => {
            json.rest = &text[1..];
            sheet.push(&text[..1])
        }
        _ if json.take(r#"".""#) => sheet.push("."),
        [b'0'..=b'9' | b'-', ..] => sheet.push(&json.value::<f64>()?.to_string()),
        [b'"', ..] => sheet.push(json.string()?.trim_matches(is_indent)),
        [b'{', ..] => {
            let Sums { down, across } = json.value()?;
            let sum = |side: Option<f64>| {
                side.map_or(Some(0), whole).ok_or_else(|| {
                    invalid(format!("a sum at {cell} is not a whole number up to {}", u32::MAX))
                        .at(cell)
                })
            };
            sheet.push_clue(sum(down)?, sum(across)?)
        }
        _ => {
            json.expect("null", format_args!("a cell at {cell}"))?;
            sheet.push("null")
        }
    }
}

/// Writes the inside of an array of strings as one row, with a space after each, and gives that
/// row and what follows the array. A string that is empty or has a space would not stay one cell.
fn join_cells<'s, 't>(json: &'t str, row: &'s mut Vec<u8>) -> Option<(&'s str, &'t str)> {
    // These bound the copy, and the time between two polls of the budget.
    const MAX_ROW_BYTES: usize = 1 << 20;
    const MAX_CELL_BYTES: usize = 64;
    let mut rest = after(json, "\"")?.as_bytes();
    row.clear();
    while row.len() < MAX_ROW_BYTES {
        let len = rest.iter().take(MAX_CELL_BYTES).position(|byte| matches!(byte, b'"' | b' '));
        let (cell, end) = rest.split_at(len.filter(|&len| len > 0)?);
        cell.iter().for_each(|&byte| row.push(byte));
        row.push(b' ');
        rest = match end {
            [b'"', b',', b'"', next @ ..] | [b'"', b',', b' ', b'"', next @ ..] => next,
            _ => {
                let end = json[json.len() - end.len()..].strip_prefix('"')?;
                match after(end, ",") {
                    Some(next) => after(next, "\"")?.as_bytes(),
                    None => return str::from_utf8(row).ok().zip(after(end, "]")),
                }
            }
        };
    }
    None
}
