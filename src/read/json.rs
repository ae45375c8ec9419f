//! Puzzles as JSON. Rows and cells go straight onto a sheet, with no tree in between.

use serde::de::{Error, MapAccess, SeqAccess};
use serde_json::value::RawValue;

use super::lines::{Separators, is_indent, offset};
use super::shape::{Fault, Seed, Shape, each_field, required};
use super::sheet::{Grammar, Limits, Notation, Sheet};
use super::source::{Form, Source, Sources};
use super::tokens::MAX_TOKEN;
use super::{Reader, counted, invalid, malformed};
use crate::Budget;
use crate::problem::{Problem, excerpt};

/// Cuts JSON into objects.
pub fn split<'t>(
    text: &'t str,
    limits: Limits,
    budget: &Budget,
) -> Result<Vec<Source<'t>>, Problem> {
    let mut sources = Sources::new(text, limits, budget);
    if text.trim_ascii_start().starts_with('[') {
        let fault = Fault::default();
        fault.read(&Source::whole(text, Form::Json), Batch(&mut sources, &fault))?;
        let items = &sources.found;
        if !items.is_empty() && items.iter().all(|item| item.text.starts_with(['"', '['])) {
            return Err(malformed(
                r#"the body is an array of rows, not of puzzles: send it as {"grid": [...]}"#,
            ));
        }
    } else if has_many_objects(text) {
        let mut lines = Separators::Whitespace.lines(text);
        while let Some(first) = lines.next() {
            // An indented object runs until the next one starts a line.
            while !first.trim_ascii_end().ends_with('}')
                && let Some(line) = lines.peek()
                && !(line.starts_with('{') && text[..offset(text, line)].ends_with(['\n', '\r']))
            {
                lines.next();
                sources.pass_line()?;
            }
            sources.push(&text[offset(text, first)..offset(text, lines.rest)], Form::Json)?;
        }
    } else {
        sources.push(text, Form::Json)?;
    }
    Ok(sources.found)
}

/// Whether one line ends an object and the next starts one, as no single JSON value can.
fn has_many_objects(text: &str) -> bool {
    memchr::memchr_iter(b'}', text.as_bytes()).any(|at| {
        let next = text[at + 1..].trim_ascii_start();
        next.starts_with('{') && text[at..offset(text, next)].contains(['\n', '\r'])
    })
}

impl<G: Grammar> Reader<G> {
    /// Reads `{"grid"}`.
    pub(super) fn parse_object(
        &self,
        source: &Source<'_>,
        budget: &Budget,
    ) -> Result<G::Puzzle, Problem> {
        if let Some((store, cols)) = self.clean_object(source.text, budget) {
            return G::build(store, cols);
        }
        let fault = Fault::default();
        fault.read(
            source,
            Object(GridField { reader: self, json: source.text, budget, fault: &fault }),
        )
    }

    /// The fast way through the usual `{"grid": ["…", …]}` and `{"grid": [["…", …], …]}`, where
    /// serde would cost more than the cells do. Anything else, and any fault, is left to it.
    fn clean_object(&self, json: &str, budget: &Budget) -> Option<(G::Store, usize)> {
        let mut rest = ["{", r#""grid""#, ":", "["].into_iter().try_fold(json, after)?;
        let (mut sheet, mut spaced) =
            (Sheet::new(&self.grammar, json, self.limits, budget), Vec::new());
        loop {
            let row;
            (row, rest) = match after(rest, "\"") {
                Some(text) => memchr::memchr(b'"', text.as_bytes())
                    .map(|end| (&text[..end], &text[end + 1..]))?,
                None => join_cells(after(rest, "[")?, &mut spaced)?,
            };
            sheet.push_clean(row, true).then(|| sheet.end_row([false; 2]))?.ok()?;
            let Some(more) = after(rest, ",") else { break };
            rest = more;
        }
        ["]", "}", ""].into_iter().try_fold(rest, after)?.is_empty().then(|| sheet.finish())?.ok()
    }

    /// Reads a grid that came as one string.
    fn parse_string(&self, text: &str, budget: &Budget) -> Result<G::Puzzle, Problem> {
        if self.grammar.separators().lines(text).next().is_none() {
            return Err(invalid(crate::ShapeError::Empty.to_string()));
        }
        let puzzle = self.split_text(text, budget).and_then(|sources| match &sources[..] {
            [source] => self.parse(source, budget),
            many => Err(invalid(format!(
                "it holds {}: give each an object of its own",
                counted(many.len(), "puzzle")
            ))),
        });
        // Its lines are not lines of the body.
        puzzle.map_err(|problem| Problem { line: None, ..problem }.within("`grid`"))
    }
}

/// What follows `token`, if that comes next in `json`.
fn after<'t>(json: &'t str, token: &str) -> Option<&'t str> {
    json.trim_start_matches([' ', '\n', '\r', '\t']).strip_prefix(token)
}

/// Writes the inside of an array of strings as one row, with a space after each, and gives that
/// row and what follows the array. A string that is empty or has a space would not stay one cell.
fn join_cells<'s, 't>(json: &'t str, row: &'s mut Vec<u8>) -> Option<(&'s str, &'t str)> {
    /// Bounds the copy, and the time between two polls of the budget.
    const MAX_ROW_BYTES: usize = 1 << 20;
    let mut rest = after(json, "\"")?.as_bytes();
    row.clear();
    while row.len() < MAX_ROW_BYTES {
        let len = rest.iter().take(MAX_TOKEN).position(|byte| matches!(byte, b'"' | b' '));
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

struct Batch<'a, 't, 'b>(&'a mut Sources<'t, 'b>, &'a Fault);

impl<'t> Shape<'t> for Batch<'_, 't, '_> {
    type Value = ();
    const EXPECTED: &'static str = "an array of puzzles";

    fn array<A: SeqAccess<'t>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            self.1.keep(self.0.push(item.get(), Form::Json))?;
        }
        Ok(())
    }
}

struct Object<'a, G>(GridField<'a, G>);

impl<'de, G: Grammar> Shape<'de> for Object<'_, G> {
    type Value = G::Puzzle;
    const EXPECTED: &'static str = r#"an object such as {"grid": [...]}"#;

    fn object<A: MapAccess<'de>>(self, fields: A) -> Result<G::Puzzle, A::Error> {
        let mut puzzle = None;
        each_field(fields, ["grid", "id"], |index, fields| {
            if index == 1 {
                return fields.next_value::<&RawValue>().map(drop);
            }
            puzzle = Some(fields.next_value_seed(Seed(&self.0))?);
            Ok(())
        })?;
        required(puzzle, "grid")
    }
}

/// The value of `grid`, somewhere in `json`.
pub struct GridField<'a, G> {
    pub reader: &'a Reader<G>,
    pub json: &'a str,
    pub budget: &'a Budget,
    pub fault: &'a Fault,
}

impl<G> GridField<'_, G> {
    /// Reads an array of rows in any notation: the cells, and how many make a row.
    pub fn rows<'de, N: Notation, A: SeqAccess<'de>>(
        &self,
        notation: &N,
        mut rows: A,
    ) -> Result<(N::Store, usize), A::Error> {
        let mut sheet = Sheet::new(notation, self.json, self.reader.limits, self.budget);
        while let Some(()) = rows
            .next_element_seed(Seed(Row(&mut sheet, self.fault)))
            .inspect_err(|_| self.fault.cell.set(Some(sheet.next)))?
        {}
        self.fault.keep(sheet.finish())
    }
}

impl<'de, G: Grammar> Shape<'de> for &GridField<'_, G> {
    type Value = G::Puzzle;
    const EXPECTED: &'static str = "`grid` as an array of rows or as one string";

    fn text<E: Error>(self, text: &str) -> Result<G::Puzzle, E> {
        self.fault.keep(self.reader.parse_string(text, self.budget))
    }

    fn array<A: SeqAccess<'de>>(self, rows: A) -> Result<G::Puzzle, A::Error> {
        let (store, cols) = self.rows(&self.reader.grammar, rows)?;
        self.fault.keep(G::build(store, cols))
    }
}

struct Row<'a, 's, N: Notation>(&'a mut Sheet<'s, N>, &'a Fault);

impl<'de, N: Notation> Shape<'de> for Row<'_, '_, N> {
    type Value = ();
    const EXPECTED: &'static str = "a row as a string or as an array of cells";

    fn text<E: Error>(self, row: &str) -> Result<(), E> {
        self.1.keep(self.0.row(row.trim_end_matches(['\n', '\r'])))
    }

    fn array<A: SeqAccess<'de>>(self, mut cells: A) -> Result<(), A::Error> {
        while let Some(()) = cells.next_element_seed(Seed(Entry(self.0, self.1)))? {}
        self.1.keep(self.0.end_row([false; 2]))
    }
}

/// One cell of a row that is an array.
struct Entry<'a, 's, N: Notation>(&'a mut Sheet<'s, N>, &'a Fault);

impl<'de, N: Notation> Shape<'de> for Entry<'_, '_, N> {
    type Value = ();
    const EXPECTED: &'static str = "a cell";

    #[inline]
    fn text<E: Error>(self, token: &str) -> Result<(), E> {
        self.number(token.trim_matches(is_indent))
    }

    #[inline]
    fn number<E: Error>(self, token: &str) -> Result<(), E> {
        self.1.keep(self.0.token(token))
    }

    fn null<E: Error>(self) -> Result<(), E> {
        self.number("null")
    }

    fn object<A: MapAccess<'de>>(self, fields: A) -> Result<(), A::Error> {
        let (Self(sheet, fault), mut sums) = (self, [0; 2]);
        each_field(fields, ["down", "across"], |side, fields| {
            sums[side] = fault.keep(fields.next_value_seed(Seed(Sum))?.map_err(|sum| {
                let detail = format!(
                    "the clue at {} has the sum {sum}: use a whole number from 0 to {}",
                    sheet.next,
                    u32::MAX
                );
                invalid(detail).at(sheet.next)
            }))?;
            Ok(())
        })?;
        let clue =
            sheet.notation.clue(sums[0], sums[1]).ok_or_else(|| Self::unexpected("an object"))?;
        fault.keep(sheet.push(clue))
    }
}

/// One side of a clue, or an excerpt of a number that cannot be one.
struct Sum;

impl Shape<'_> for Sum {
    type Value = Result<u32, String>;
    const EXPECTED: &'static str = "a sum as a number";

    fn text<E: Error>(self, sum: &str) -> Result<Self::Value, E> {
        self.number(sum)
    }

    fn number<E: Error>(self, sum: &str) -> Result<Self::Value, E> {
        Ok(sum.parse().map_err(|_| excerpt(sum)))
    }

    fn null<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Ok(0))
    }
}
