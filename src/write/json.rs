//! JSON, with quick paths for the lists that grow with the grid.
//!
//! Those lists are spelt out a piece at a time and handed to serde as bytes, which [`write`]
//! copies as they are. So they are right only when written through it.

use std::io;

use serde::ser::{Serialize, SerializeSeq, Serializer};

use crate::battleship::Ships;
use crate::kakuro::Digits;
use crate::{Direction, Run};

struct BytesAreJson;

impl serde_json::ser::Formatter for BytesAreJson {
    fn write_byte_array<W: ?Sized + io::Write>(
        &mut self,
        out: &mut W,
        json: &[u8],
    ) -> io::Result<()> {
        out.write_all(json)
    }
}

pub fn write(value: &impl Serialize, out: &mut Vec<u8>) {
    let mut serializer = serde_json::Serializer::with_formatter(out, BytesAreJson);
    value.serialize(&mut serializer).expect("replies have string keys, and a Vec takes any write");
}

struct Spelt<'a>(&'a [u8]);

impl Serialize for Spelt<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

/// An array, from `spell`, which writes the elements of a group with a comma after each.
fn array<S: Serializer, T>(
    serializer: S,
    groups: impl Iterator<Item = T>,
    mut spell: impl FnMut(T, &mut Vec<u8>),
) -> Result<S::Ok, S::Error> {
    let (mut array, mut text) = (serializer.serialize_seq(None)?, Vec::with_capacity(1024));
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
struct Piece<const ROOM: usize> {
    padded: [u8; ROOM],
    len: u8,
}

impl<const ROOM: usize> Piece<ROOM> {
    #[inline(always)]
    fn new(before: &str, number: usize, after: &str) -> Self {
        let (mut padded, mut len) = ([0; ROOM], 0);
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
pub struct ShipList(pub Ships);

impl Serialize for ShipList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /// Columns past this many are too rarely used to be worth spelling in advance.
        const SPELT_COLUMNS: usize = 4096;
        let ending = |col| Piece::<16>::new("", col, "},");
        let mut endings = Vec::with_capacity(64);
        array(serializer, self.0.rows().enumerate(), |(row, columns), text| {
            let opening = Piece::<32>::new(r#"{"row":"#, row, r#","col":"#);
            columns.for_each(|col| {
                opening.append_to(text);
                if let Some(known) = endings.get(col) {
                    return Piece::append_to(known, text);
                }
                endings.extend((endings.len()..SPELT_COLUMNS.min(col + 1)).map(ending));
                ending(col).append_to(text);
            });
        })
    }
}

/// Runs as an array of objects.
pub struct RunList(pub Vec<Run>);

impl Serialize for RunList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        array(serializer, self.0.chunks(256), |runs, text| {
            for run in runs {
                let mut number = itoa::Buffer::new();
                text.extend_from_slice(br#"{"row":"#);
                text.extend_from_slice(number.format(run.row).as_bytes());
                text.extend_from_slice(br#","col":"#);
                text.extend_from_slice(number.format(run.col).as_bytes());
                text.extend_from_slice(match run.direction {
                    Direction::Across => br#","direction":"across","length":"#,
                    Direction::Down => br#","direction":"down","length":"#,
                });
                text.extend_from_slice(number.format(run.length).as_bytes());
                text.extend_from_slice(b"},");
            }
        })
    }
}

/// Digits as an array of rows, with null for 0.
pub struct DigitRows(pub Digits);

impl Serialize for DigitRows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const NULL: u64 = u64::from_le_bytes(*b"null,\0\0\0");
        const ZERO: u64 = u64::from_le_bytes(*b"0,\0\0\0\0\0\0");
        array(serializer, self.0.lines(), |line, text| {
            text.resize(5 * line.len() + 8, b'[');
            let (room, mut len) = (&mut text[..], 1);
            for &digit in line {
                let (word, step) = std::hint::select_unpredictable(
                    digit == 0,
                    (NULL, 5),
                    (ZERO + u64::from(digit), 2),
                );
                room[len..len + 8].copy_from_slice(&word.to_le_bytes());
                len += step;
            }
            text.truncate(len - 1);
            text.extend_from_slice(b"],");
        })
    }
}
