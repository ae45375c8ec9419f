//! JSON, with quick paths for the lists that grow with the grid.
//!
//! Those lists are spelt out by hand, several times as fast as serde writes them, and handed to
//! it as bytes. Only this module's writers copy bytes as they are, so answers leave `api` already
//! written, and never as values that another serializer could be given.

use std::io;
use std::time::{Duration, Instant};

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use crate::battleship::Ships;
use crate::kakuro::Digits;
use crate::{Budget, Cell, Direction, Interrupted, Run};

/// An answer that was found in time may still be written for this long after the deadline.
const GRACE: Duration = Duration::from_millis(20);
/// The work counted for an element of an array, which may be a whole row.
const ELEMENT_WORK: usize = 64;
/// What the fields that do not grow with the grid take.
const OVERHEAD: usize = 256;

/// Appends a small `value` to `out`.
pub fn write(value: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(out, value).expect("it has string keys, and a Vec takes any write");
}

/// Appends one object of about `size` bytes, with the fields of `label` and of `answer`. It writes
/// nothing if that goes on too long after `budget` ends.
pub fn write_joined<L: Serialize, A: Serialize>(
    label: L,
    answer: A,
    size: usize,
    out: &mut Vec<u8>,
    budget: &Budget,
) -> Result<(), Interrupted> {
    #[derive(Serialize)]
    struct Joined<L, A> {
        #[serde(flatten)]
        label: L,
        #[serde(flatten)]
        answer: A,
    }

    let start = out.len();
    out.reserve(size + OVERHEAD);
    let format = Polling { budget, late_since: None };
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, format);
    Joined { label, answer }.serialize(&mut serializer).map_err(|_| {
        out.truncate(start);
        Interrupted
    })
}

/// Copies bytes as they are, and fails once its budget and the grace are over.
struct Polling<'b> {
    budget: &'b Budget,
    late_since: Option<Instant>,
}

impl serde_json::ser::Formatter for Polling<'_> {
    fn write_byte_array<W: ?Sized + io::Write>(
        &mut self,
        out: &mut W,
        json: &[u8],
    ) -> io::Result<()> {
        out.write_all(json)
    }

    fn end_array_value<W: ?Sized + io::Write>(&mut self, _: &mut W) -> io::Result<()> {
        let is_late = self.budget.spend(ELEMENT_WORK).is_err();
        if is_late && self.late_since.get_or_insert_with(Instant::now).elapsed() > GRACE {
            return Err(io::ErrorKind::TimedOut.into());
        }
        Ok(())
    }
}

struct Spelt<'a>(&'a [u8]);

impl Serialize for Spelt<'_> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_bytes(self.0)
    }
}

/// An array, from `spell`, which writes the elements of a group with a comma after each.
fn array<S: Serializer, T>(
    output: S,
    groups: impl Iterator<Item = T>,
    mut spell: impl FnMut(T, &mut Vec<u8>),
) -> Result<S::Ok, S::Error> {
    let mut array = output.serialize_seq(None)?;
    let mut text = Vec::with_capacity(1024);
    for group in groups {
        text.clear();
        spell(group, &mut text);
        if text.pop().is_some() {
            array.serialize_element(&Spelt(&text))?;
        }
    }
    array.end()
}

/// Short text, padded so that copying it is one move and takes no branch.
#[derive(Clone, Copy)]
struct Padded<const WIDTH: usize> {
    padded: [u8; WIDTH],
    len: u8,
}

impl<const WIDTH: usize> Padded<WIDTH> {
    #[inline(always)]
    fn new(before: &str, number: usize, after: &str) -> Self {
        let mut padded = [0; WIDTH];
        let mut len = 0;
        for part in [before, itoa::Buffer::new().format(number), after] {
            padded[len..][..part.len()].copy_from_slice(part.as_bytes());
            len += part.len();
        }
        Self { padded, len: len as u8 }
    }

    #[inline(always)]
    fn append_to(&self, text: &mut Vec<u8>) {
        let end = text.len() + usize::from(self.len);
        text.extend_from_slice(&self.padded);
        text.truncate(end);
    }
}

/// Ships as an array of cells.
#[derive(ToSchema)]
#[schema(value_type = Vec<Cell>)]
pub struct ShipList<'a>(pub &'a Ships);

impl Serialize for ShipList<'_> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        /// Columns past this many are too rarely used to be worth spelling in advance.
        const SPELT_COLUMNS: usize = 4096;
        let ending = |col| Padded::<16>::new("", col, "},");
        let mut endings = Vec::with_capacity(64);
        array(output, self.0.rows().enumerate(), |(row, columns), text| {
            let opening = Padded::<32>::new(r#"{"row":"#, row, r#","col":"#);
            columns.for_each(|col| {
                opening.append_to(text);
                if let Some(known) = endings.get(col) {
                    return Padded::append_to(known, text);
                }
                endings.extend((endings.len()..SPELT_COLUMNS.min(col + 1)).map(ending));
                ending(col).append_to(text);
            });
        })
    }
}

/// Runs as an array of objects.
#[derive(ToSchema)]
pub struct RunList(pub Vec<Run>);

impl Serialize for RunList {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        array(output, self.0.chunks(256), |runs, text| {
            for run in runs {
                let direction = match run.direction {
                    Direction::Across => r#","direction":"across","length":"#,
                    Direction::Down => r#","direction":"down","length":"#,
                };
                for (name, number) in
                    [(r#"{"row":"#, run.row), (r#","col":"#, run.col), (direction, run.length)]
                {
                    text.extend(name.as_bytes());
                    text.extend(itoa::Buffer::new().format(number).as_bytes());
                }
                text.extend(b"},");
            }
        })
    }
}

/// Digits as an array of rows, with null for 0.
#[derive(ToSchema)]
#[schema(value_type = Vec<Vec<Option<u8>>>)]
pub struct DigitRows(pub Digits);

impl Serialize for DigitRows {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        const NULL: u64 = u64::from_le_bytes(*b"null,\0\0\0");
        const ZERO: u64 = u64::from_le_bytes(*b"0,\0\0\0\0\0\0");
        array(output, self.0.lines(), |line, text| {
            text.resize(5 * line.len() + 8, b'[');
            let line_text = &mut text[..];
            let mut len = 1;
            for &digit in line {
                let (word, step) = std::hint::select_unpredictable(
                    digit == 0,
                    (NULL, 5),
                    (ZERO + u64::from(digit), 2),
                );
                line_text[len..len + 8].copy_from_slice(&word.to_le_bytes());
                len += step;
            }
            text.truncate(len - 1);
            text.extend_from_slice(b"],");
        })
    }
}
