//! The grammar of Battleship: one symbol a cell.

use std::hint::select_unpredictable;

use super::lines::is_indent;
use super::{Draft, Grammar, Limits, Notation, Separators, Source, pzpr};
use crate::battleship::{Board, Tile};
use crate::problem::{Result, bad_option, excerpt, invalid};
use crate::{Budget, Cell, Grid};

/// Each tile, with its name.
const TILES: [(Tile, &str); 4] =
    [(Tile::Sea, "sea"), (Tile::Ice, "ice"), (Tile::Iceberg, "iceberg"), (Tile::Ship, "ship")];

/// Keyboards put this after some emoji, to ask for them in colour.
const EMOJI_STYLE: &str = "\u{fe0f}";

/// The symbols of a Battleship board. Letters match in either case, unless both are symbols.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    /// In the order of `TILES`, each in both its cases. A tile may have lost its symbol.
    letters: [Option<[char; 2]>; 4],
    /// The same where they are ASCII, or else a byte that UTF-8 never holds.
    bytes: [[u8; 2]; 4],
    separators: Separators,
}

impl Default for Symbols {
    fn default() -> Self {
        Self::with([None; 4])
    }
}

impl Symbols {
    /// Renames some symbols, each to any one character. A tile whose usual symbol is given to
    /// another is left with none.
    pub fn new(
        sea: Option<&str>,
        ice: Option<&str>,
        iceberg: Option<&str>,
        ship: Option<&str>,
    ) -> Result<Self> {
        let mut renamed = [None; 4];
        for (index, value) in [sea, ice, iceberg, ship].into_iter().enumerate() {
            let Some(value) = value else { continue };
            let fault = match value.trim_end_matches(EMOJI_STYLE).parse::<char>() {
                Err(_) => format!("is {}: give one character", excerpt(value)),
                Ok(letter) if letter.is_control() || is_indent(letter) => {
                    "is a space or is invisible: in a URL, write `+` as %2B".into()
                }
                Ok(letter) => match renamed.iter().position(|&other| other == Some(letter)) {
                    Some(other) => {
                        format!("is the same as `{}`: give each its own symbol", TILES[other].1)
                    }
                    None => {
                        renamed[index] = Some(letter);
                        continue;
                    }
                },
            };
            return Err(bad_option(format!("the symbol for `{}` {fault}", TILES[index].1)));
        }
        Ok(Self::with(renamed))
    }

    fn with(renamed: [Option<char>; 4]) -> Self {
        let is_taken = |letter| renamed.contains(&Some(letter));
        let letters = std::array::from_fn(|index| match renamed[index] {
            Some(letter) if is_taken(other_case(letter)) => Some([letter; 2]),
            Some(letter) => Some([letter, other_case(letter)]),
            None => Some(TILES[index].0.symbol())
                .map(|usual| [usual, other_case(usual)])
                .filter(|cases| !cases.iter().copied().any(is_taken)),
        });
        let byte = |letter: char| if letter.is_ascii() { letter as u8 } else { u8::MAX };
        let bytes = letters.map(|cases| cases.map_or([u8::MAX; 2], |cases| cases.map(byte)));
        // Where a stroke is a symbol, the rule of a table would look like a row.
        let separators =
            Separators::except(|mark| is_taken(mark) || mark == '|' && "+-=:".contains(is_taken));
        Self { letters, bytes, separators }
    }

    fn tile(&self, letter: char) -> Option<Tile> {
        let mut known = self.letters.iter().zip(TILES);
        known.find_map(|(cases, (tile, _))| cases.as_ref()?.contains(&letter).then_some(tile))
    }

    #[inline]
    fn token_tile(&self, token: &str) -> Option<Tile> {
        self.tile(token.strip_suffix(EMOJI_STYLE).unwrap_or(token).parse().ok()?)
    }

    /// Adds a tile for the first byte of each cell, and says whether they all are symbols. It has
    /// no branch, so it vectorises.
    #[inline]
    fn push_ascii<const WIDTH: usize>(&self, tiles: &mut Vec<Tile>, cells: &[[u8; WIDTH]]) -> bool {
        let known = self.bytes;
        let start = tiles.len();
        tiles.resize(start + cells.len(), Tile::Ice);
        let mut are_symbols = true;
        for (tile, cell) in tiles[start..].iter_mut().zip(cells) {
            let is = |index: usize| (cell[0] == known[index][0]) | (cell[0] == known[index][1]);
            let open = select_unpredictable(is(0), Tile::Sea, Tile::Ice);
            let solid = select_unpredictable(is(2), Tile::Iceberg, Tile::Ship);
            *tile = select_unpredictable(is(2) | is(3), solid, open);
            are_symbols &= is(0) | is(1) | is(2) | is(3);
        }
        are_symbols
    }
}

fn other_case(letter: char) -> char {
    let mut cases = letter.to_lowercase().chain(letter.to_uppercase());
    if cases.clone().count() > 2 {
        letter
    } else {
        cases.find(|&case| case != letter).unwrap_or(letter)
    }
}

impl Notation for Symbols {
    type Store = Vec<Tile>;

    fn separators(&self) -> Separators {
        self.separators
    }

    fn tokens(row: &str, separators: Separators) -> impl Iterator<Item = &str> {
        let row = separators.unpadded(row.trim_start_matches(is_indent));
        separators.fields(row).flat_map(|field| {
            let symbols = field.split_inclusive(|_| true).filter(|&symbol| symbol != EMOJI_STYLE);
            symbols.chain(field.is_empty().then_some(""))
        })
    }

    fn store(text: &str, max_cells: usize) -> Vec<Tile> {
        Vec::with_capacity(text.len().min(max_cells))
    }

    #[inline]
    fn push(&self, tiles: &mut Vec<Tile>, token: &str, _: Cell) -> Result<(), String> {
        let advice = || {
            let known = self.letters.iter().zip(TILES).filter_map(|(cases, (_, name))| {
                cases.map(|[letter, _]| format!("`{letter}` for {name}, "))
            });
            let known = String::from_iter(known);
            format!("unknown symbol; write {known}or rename sea, ice, iceberg and ship")
        };
        tiles.push(self.token_tile(token).ok_or_else(advice)?);
        Ok(())
    }

    fn push_clean(
        &self,
        tiles: &mut Vec<Tile>,
        row: &str,
        is_escaped: bool,
        max_cells: usize,
    ) -> Option<usize> {
        let bytes = row.as_bytes();
        let start = tiles.len();
        let is_clean = match *bytes {
            // JSON writes neither of these as it is.
            _ if is_escaped && (self.is_mark('\\') || bytes.get(1) == Some(&b'\t')) => false,
            // One separator between every two symbols. Bars are for the top row to decide on.
            [_, gap, ..] if gap == b' ' || gap != b'|' && self.separators.divides(gap.into()) => {
                let (pairs, last) = bytes.as_chunks::<2>();
                bytes.len().div_ceil(2) <= max_cells
                    && pairs.iter().fold(true, |all, pair| all & (pair[1] == gap))
                    && self.push_ascii(tiles, pairs)
                    && self.push_ascii(tiles, last.as_chunks::<1>().0)
            }
            _ => bytes.len() <= max_cells && self.push_ascii(tiles, bytes.as_chunks::<1>().0),
        };
        if !is_clean {
            tiles.truncate(start);
        }
        is_clean.then(|| tiles.len() - start)
    }
}

impl Grammar for Symbols {
    type Cell = Tile;
    type Puzzle = Board;

    fn is_cell(&self, token: &str) -> bool {
        self.token_tile(token).is_some()
    }

    fn is_mark(&self, letter: char) -> bool {
        self.tile(letter).is_some()
    }

    fn shared(source: &Source, _: Limits, _: &Budget) -> Result<Draft<Self>> {
        pzpr::path(source)?;
        Err(invalid("this link or file holds another kind of puzzle: send the board's rows"))
    }

    fn cells((tiles, cols): Draft<Self>) -> Result<Grid<Tile>> {
        Ok(Grid::new(cols, tiles)?)
    }

    fn puzzle(draft: Draft<Self>) -> Result<Board> {
        Board::new(Self::cells(draft)?).map_err(|clash| invalid(clash.to_string()).at(clash.second))
    }
}
