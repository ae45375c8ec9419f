//! Tokens that take their meaning from the grid that they stand in.
//!
//! A grid may have a symbol of its own for a block, which is its top left cell; one for a blank,
//! which follows its sums; a mark of its own within its clues; and one for their missing sides.
//! Each is learnt where it first appears, and then the whole grid must bear it out, so that a typo
//! never passes for one.

use super::token::{MAX_TOKEN, sum};
use crate::Cell;
use crate::kakuro::{PuzzleBuilder, Square};
use crate::problem::{Result, excerpt};
use crate::read::sheet::{BLOCK_OR_BLANK, unknown};

const MAX_SYMBOL_BYTES: usize = 8;
const CORNER: Cell = Cell { row: 0, col: 0 };

/// What has been learnt of one grid.
#[derive(Debug, Default)]
pub struct Dialect {
    block: Slot,
    blank: Slot,
    clue: Slot,
    no_sum: Slot,
    pub has_empty_fields: bool,
}

/// Boxed, since most grids have none, and a large dialect slows the reading of small ones.
type Slot = Option<Box<Spelling>>;

/// A new symbol or mark.
#[derive(Debug)]
struct Spelling {
    text: String,
    /// The first token that had it, and its place.
    token: String,
    cell: Cell,
    uses: usize,
}

impl Spelling {
    /// The spelling in `slot`, which becomes `text` if there is none, unless it is another.
    fn learn<'s>(
        slot: &'s mut Slot,
        text: &str,
        token: &str,
        cell: Cell,
    ) -> Result<&'s mut Self, String> {
        let new = || Box::new(Self { text: text.into(), token: token.into(), cell, uses: 0 });
        match &mut **slot.get_or_insert_with(new) {
            known if known.text == text => Ok(known),
            Self { token: first, cell, .. } => {
                Err(format!("{}; it differs from {} at {cell}", advice(token), excerpt(first)))
            }
        }
    }

    /// The error for a spelling that the grid does not bear out.
    fn refuse(&self, because: &str) -> Result<()> {
        Err(unknown(&self.token, self.cell, &format!("{}; {because}", advice(&self.token))))
    }
}

impl Dialect {
    /// What an undocumented `token` means after these `squares`, or what to write.
    #[inline(never)]
    pub fn square(
        &mut self,
        token: &str,
        cell: Cell,
        squares: &PuzzleBuilder,
    ) -> Result<Square, String> {
        let is = |slot: &Slot, text| slot.as_ref().is_some_and(|it| it.text == text);
        if cell == CORNER && is_symbol(token) || is(&self.block, token) {
            Spelling::learn(&mut self.block, token, token, cell)?.uses += 1;
            Ok(Square::BLOCK)
        } else if let Some((clue, sign)) = dashed_clue(token) {
            Spelling::learn(&mut self.no_sum, sign, token, cell)?.uses +=
                usize::from(has_sum(&clue));
            Ok(clue)
        } else if let Some((clue, mark)) = marked_clue(token)
            && (!is_symbol(token) || is(&self.clue, mark))
        {
            Spelling::learn(&mut self.clue, mark, token, cell)?.uses += usize::from(has_sum(&clue));
            Ok(clue)
        } else if is_symbol(token)
            && (self.blank.is_some() || squares.squares().any(|it| has_sum(&it)))
        {
            Spelling::learn(&mut self.blank, token, token, cell)?.uses += 1;
            Ok(Square::Blank)
        } else {
            Err(advice(token).into())
        }
    }

    /// Checks what was learnt against all the `squares`, which make rows of `cols`.
    pub fn check(&self, squares: &PuzzleBuilder, cols: usize) -> Result<()> {
        let count = |is_wanted: fn(&Square) -> bool| squares.squares().filter(is_wanted).count();
        if let Some(blank) = &self.blank {
            if blank.uses < count(|square| *square == Square::Blank) {
                return blank.refuse("other blanks are written in another way");
            }
            if blank.uses == 1 && count(is_open) > 1 {
                return blank.refuse("it is alone among givens");
            }
        }
        if let Some(no_sum) = self.no_sum.as_ref().filter(|it| it.uses < count(has_one_sum)) {
            return no_sum.refuse("other clues write a missing side in another way");
        }
        // A block could be written in either of these ways too.
        if (self.has_empty_fields || self.blank.is_some())
            && let Some(cell) = squares.first_unclued(cols)
        {
            let token = self.blank.as_ref().map_or("", |blank| &blank.token);
            return Err(unknown(token, cell, BLOCK_OR_BLANK));
        }
        let left_column = (0..squares.len()).step_by(cols.max(1)).map(|index| squares.get(index));
        let mut border = squares.squares().take(cols).chain(left_column.clone());
        match (&self.clue, &self.block) {
            (Some(clue), _) if clue.uses < count(has_sum).max(1) => {
                clue.refuse("other clues are written in another way")
            }
            (_, Some(own)) | (Some(own), _) if border.any(|square| is_open(&square)) => {
                own.refuse("new tokens need blocks or clues all along the top row and left column")
            }
            (_, Some(block)) if count(is_open) == 0 => {
                block.refuse("blocks and blanks cannot share a symbol")
            }
            (_, Some(block))
                if block.uses == left_column.len()
                    && left_column.clone().all(|square| square == Square::BLOCK) =>
            {
                block.refuse("it starts every line, so it may be no cell at all")
            }
            _ => Ok(()),
        }
    }
}

fn is_open(square: &Square) -> bool {
    !matches!(square, Square::Wall { .. })
}

fn has_sum(square: &Square) -> bool {
    !is_open(square) && *square != Square::BLOCK
}

fn has_one_sum(square: &Square) -> bool {
    matches!(*square, Square::Wall { down, across } if (down == 0) != (across == 0))
}

/// Whether `token` could stand for a block or a blank: it holds no sum or given.
pub fn is_symbol(token: &str) -> bool {
    let is_plain = |letter: char| !matches!(letter, '1'..='9') && !letter.is_control();
    token == "-1" || token.len() <= MAX_SYMBOL_BYTES && token.chars().all(is_plain)
}

/// The clue that `token` would be with a sign for its missing side, as in `-\14`, and that sign.
pub fn dashed_clue(token: &str) -> Option<(Square, &str)> {
    let (down, across) = token.split_once(['\\', '/'])?;
    let sign = [down, across].into_iter().find(|&side| matches!(side, "-" | "*" | "-1"))?;
    let side = |side: &str| if side == sign { Some(0) } else { sum(side.as_bytes()) };
    Some((Square::Wall { down: side(down)?, across: side(across)? }, sign))
}

/// The clue that `token` would be with a mark of its own, as in `17:7`, and that mark. In `C17F7`,
/// the letters stand for the Spanish and Catalan words for column and row.
pub fn marked_clue(token: &str) -> Option<(Square, &str)> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    if token.len() > MAX_TOKEN || !token.contains(is_digit) {
        return None;
    }
    let token = token.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(token);
    let (down, mark, across) = if token.starts_with(['C', 'F']) {
        let second = token[1..].find(['C', 'F']).map_or(token.len(), |at| at + 1);
        let sides = token.split_at(second);
        let (down, across) = if token.starts_with('C') { sides } else { (sides.1, sides.0) };
        (down.strip_prefix('C').unwrap_or(down), "CF", across.strip_prefix('F').unwrap_or(across))
    } else {
        let (down, rest) = token.split_at(token.find(|letter| !is_digit(letter))?);
        let (mark, across) = rest.split_at(rest.find(is_digit).unwrap_or(rest.len()));
        (down, Some(mark).filter(|mark| mark.chars().count() == 1 || *mark == r"\\")?, across)
    };
    Some((Square::Wall { down: sum(down.as_bytes())?, across: sum(across.as_bytes())? }, mark))
}

/// What to write in place of `token`.
#[cold]
fn advice(token: &str) -> &'static str {
    let parts = token.splitn(4, ['\\', '/', '-', '.', ':']);
    let is_number = |part: &&str| part.parse::<u128>().is_ok();
    let is_month = |part: &&str| part.len() == 3 && part.chars().all(char::is_alphabetic);
    let numbers = parts.clone().filter(is_number).count();
    match (parts.clone().count(), numbers, parts.filter(is_month).count()) {
        (3, 3, _) | (3, 2, 1) | (2, 1, 1) if !token.contains('\\') => {
            r"a spreadsheet has turned a clue such as 4/3 into a date; type it again as 4\3"
        }
        (2, 1.., _) if token.bytes().filter(u8::is_ascii_digit).count() > 9 => {
            "the sum is too large; it can be at most 4294967295"
        }
        _ => {
            "unknown token; write `#` for a block, `.` for a blank, 1 to 9 for a given, or a clue \
             as down\\across"
        }
    }
}
