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

/// What a grid may spell in its own way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Block,
    Blank,
    /// What divides a clue, as in `17:7`.
    Mark,
    /// What stands for a missing side, as in `-\14`.
    NoSum,
}

impl Role {
    /// Whether `square` must be written with the grid's own spelling for this.
    fn covers(self, square: Square) -> bool {
        match (self, square) {
            (Self::Blank, Square::Blank) => true,
            (Self::Mark, Square::Wall { .. }) => square != Square::BLOCK,
            (Self::NoSum, Square::Wall { down, across }) => (down == 0) != (across == 0),
            _ => false,
        }
    }
}

/// What a token means, if that text within it has that role.
type Reading<'t> = (Square, &'t str, Role);

/// What has been learnt of one grid.
#[derive(Debug, Default)]
pub struct Dialect {
    /// By role. Boxed, since most grids have none, and a large dialect slows small ones.
    spellings: [Option<Box<Spelling>>; 4],
    pub has_empty_fields: bool,
}

#[derive(Debug)]
struct Spelling {
    role: Role,
    text: String,
    /// The first token that had it, and its place.
    token: String,
    cell: Cell,
    /// How many of the squares that its role covers have it; for a block, how many have it.
    uses: usize,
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
        let is_known = |text, role: Role| {
            self.spellings[role as usize].as_ref().is_some_and(|own| own.text == text)
        };
        let follows_sum = || squares.squares().any(|square| Role::Mark.covers(square));
        let is_corner = cell == Cell { row: 0, col: 0 };
        let (square, text, role) = match own_clue(token) {
            _ if is_corner && is_symbol(token) || is_known(token, Role::Block) => {
                (Square::BLOCK, token, Role::Block)
            }
            // `-1` and `0.0` are clues only in a grid that has their marks.
            Some(clue @ (_, text, role))
                if !is_symbol(token) || role == Role::NoSum || is_known(text, role) =>
            {
                clue
            }
            _ if is_symbol(token) && (is_known(token, Role::Blank) || follows_sum()) => {
                (Square::Blank, token, Role::Blank)
            }
            _ => return Err(advice(token).into()),
        };
        let own = self.spellings[role as usize].get_or_insert_with(|| {
            Box::new(Spelling { role, text: text.into(), token: token.into(), cell, uses: 0 })
        });
        if own.text != text {
            let first = excerpt(&own.token);
            return Err(format!("{}; it differs from {first} at {}", advice(token), own.cell));
        }
        own.uses += usize::from(role == Role::Block || role.covers(square));
        Ok(square)
    }

    /// Checks what was learnt against all the `squares`, which make rows of `cols`.
    pub fn check(&self, squares: &PuzzleBuilder, cols: usize) -> Result<()> {
        let is_open = |square: &Square| !matches!(square, Square::Wall { .. });
        for own in self.spellings.iter().flatten() {
            let Spelling { role, token, cell, uses, .. } = &**own;
            let covered = squares.squares().filter(|&square| role.covers(square)).count();
            let open = squares.squares().filter(is_open).take(2).count();
            let mut left = squares.squares().step_by(cols);
            let mut border = squares.squares().take(cols).chain(left.clone());
            let because = match role {
                _ if *uses < covered.max(1) => "other cells of its kind are written in another way",
                Role::Block | Role::Mark if border.any(|square| is_open(&square)) => {
                    "new tokens need blocks or clues all along the top row and left column"
                }
                Role::Block if open == 0 => "blocks and blanks cannot share a symbol",
                Role::Block
                    if uses * cols == squares.len() && left.all(|it| it == Square::BLOCK) =>
                {
                    "it starts every line, so it may be no cell at all"
                }
                Role::Blank if *uses == 1 && open > 1 => "it is alone among givens",
                _ => continue,
            };
            return Err(unknown(token, *cell, &format!("{}; {because}", advice(token))));
        }
        // A block could be written in either of these ways too.
        let own_blank = self.spellings[Role::Blank as usize].as_ref();
        if (self.has_empty_fields || own_blank.is_some())
            && let Some(cell) = squares.first_unclued(cols)
        {
            return Err(unknown(own_blank.map_or("", |own| &own.token), cell, BLOCK_OR_BLANK));
        }
        Ok(())
    }
}

/// Whether `token` could stand for a block or a blank: it holds no sum or given.
pub fn is_symbol(token: &str) -> bool {
    let is_plain = |letter: char| !matches!(letter, '1'..='9') && !letter.is_control();
    token == "-1" || token.len() <= MAX_SYMBOL_BYTES && token.chars().all(is_plain)
}

/// The clue that `token` would be, with a mark or a sign for a missing side of its own. In `C17F7`,
/// the letters stand for the Spanish and Catalan words for column and row.
pub fn own_clue(token: &str) -> Option<Reading<'_>> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let clue = |role, text, (down, across)| {
        let is_missing = |side| role == Role::NoSum && side == text;
        let side = |side| if is_missing(side) { Some(0) } else { sum(str::as_bytes(side)) };
        Some((Square::Wall { down: side(down)?, across: side(across)? }, text, role))
    };
    if let Some(sides) = token.split_once(['\\', '/'])
        && let Some(sign) = [sides.0, sides.1].into_iter().find(|it| ["-", "*", "-1"].contains(it))
    {
        return clue(Role::NoSum, sign, sides);
    }
    if token.len() > MAX_TOKEN || !token.contains(is_digit) {
        return None;
    }
    let token = token.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(token);
    if let Some(sides) = token.strip_prefix('C') {
        clue(Role::Mark, "CF", sides.split_once('F').unwrap_or((sides, "")))
    } else if let Some(sides) = token.strip_prefix('F') {
        let (across, down) = sides.split_once('C').unwrap_or((sides, ""));
        clue(Role::Mark, "CF", (down, across))
    } else {
        let mark = token.trim_matches(is_digit);
        let sides = token.split_once(mark).filter(|_| mark.chars().count() == 1 || mark == r"\\");
        clue(Role::Mark, mark, sides?)
    }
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
        _ if token.contains(['(', ')']) => r"write each clue without a space, as (4,3) or 4\3",
        _ => {
            "unknown token; write `#` for a block, `.` for a blank, 1 to 9 for a given, or a clue \
             as down\\across"
        }
    }
}
