//! Tokens that take their meaning from the grid that they stand in.
//!
//! A grid may have a symbol of its own for a block, which is its top left cell; one for a blank,
//! which follows its sums; and a mark of its own within its clues. Each is learnt where it first
//! appears, and then the whole grid must bear it out, so that a typo never passes for one.

use super::token::{MAX_TOKEN, sum};
use crate::Cell;
use crate::kakuro::{PuzzleBuilder, Square};
use crate::problem::{Problem, excerpt};
use crate::read::sheet::{BLOCK_OR_BLANK, unknown};

const MAX_SYMBOL_BYTES: usize = 8;
const CORNER: Cell = Cell { row: 0, col: 0 };

/// What has been learnt of one grid.
#[derive(Debug, Default)]
pub struct Dialect {
    block: Option<Spelling>,
    blank: Option<Spelling>,
    clue: Option<Spelling>,
    /// Whether each square so far is an empty field or the new blank, which a block could be too.
    is_doubtful: Vec<bool>,
}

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
        slot: &'s mut Option<Self>,
        text: &str,
        token: &str,
        cell: Cell,
    ) -> Result<&'s mut Self, String> {
        let new = || Self { text: text.into(), token: token.into(), cell, uses: 0 };
        match slot.get_or_insert_with(new) {
            known if known.text == text => Ok(known),
            Self { token: first, cell, .. } => {
                Err(format!("{}; it differs from {} at {cell}", advice(token), excerpt(first)))
            }
        }
    }

    /// The error for a spelling that the grid does not bear out.
    fn refusal(&self, because: &str) -> Problem {
        unknown(&self.token, self.cell, &format!("{}; {because}", advice(&self.token)))
    }
}

impl Dialect {
    /// What an empty or undocumented `token` means after these `squares`, or what to write.
    #[inline]
    pub fn square(
        &mut self,
        token: &str,
        cell: Cell,
        squares: &PuzzleBuilder,
    ) -> Result<Square, String> {
        let square =
            if token.is_empty() { Square::Blank } else { self.learn(token, cell, squares)? };
        if square == Square::Blank {
            self.is_doubtful.resize(squares.len(), false);
            self.is_doubtful.push(true);
        }
        Ok(square)
    }

    fn learn(
        &mut self,
        token: &str,
        cell: Cell,
        squares: &PuzzleBuilder,
    ) -> Result<Square, String> {
        let is = |slot: &Option<Spelling>, text| slot.as_ref().is_some_and(|it| it.text == text);
        if cell == CORNER && is_symbol(token) || is(&self.block, token) {
            Spelling::learn(&mut self.block, token, token, cell)?.uses += 1;
            Ok(Square::BLOCK)
        } else if let Some((clue, mark)) = marked_clue(token)
            && (token != "-1" || is(&self.clue, "-"))
        {
            Spelling::learn(&mut self.clue, mark, token, cell)?.uses += usize::from(has_sum(clue));
            Ok(clue)
        } else if is_symbol(token) && (self.blank.is_some() || squares.squares().any(has_sum)) {
            Spelling::learn(&mut self.blank, token, token, cell)?.uses += 1;
            Ok(Square::Blank)
        } else {
            Err(advice(token))
        }
    }

    /// Checks what was learnt against all the `squares`, which make rows of `cols`.
    pub fn check(&self, squares: &PuzzleBuilder, cols: usize) -> Result<(), Problem> {
        let count =
            |is_wanted: fn(Square) -> bool| squares.squares().filter(|&it| is_wanted(it)).count();
        let blanks = count(|square| square == Square::Blank);
        if let Some(blank) = &self.blank {
            if blank.uses < blanks {
                return Err(blank.refusal("other blanks are written in another way"));
            }
            if blank.uses == 1 && count(|square| matches!(square, Square::Given(_))) > 0 {
                return Err(blank.refusal("it is alone among givens"));
            }
        }
        if let Some(cell) = self.first_possible_block(squares, cols) {
            let token = self.blank.as_ref().map_or("", |blank| &blank.token);
            return Err(unknown(token, cell, BLOCK_OR_BLANK));
        }

        let left_column = || (0..squares.len()).step_by(cols).map(|index| squares.get(index));
        let is_bordered = (squares.squares().take(cols).chain(left_column()))
            .all(|square| matches!(square, Square::Wall { .. }));
        let unbordered = "a grid with tokens of its own needs blocks or clues all along its top row \
                          and left column";
        match (&self.clue, &self.block) {
            (Some(clue), _) if clue.uses < count(has_sum) || clue.uses == 0 => {
                Err(clue.refusal("other clues are written in another way"))
            }
            (_, Some(own)) | (Some(own), _) if !is_bordered => Err(own.refusal(unbordered)),
            (_, Some(block))
                if block.uses * cols == squares.len() && !left_column().any(has_sum) =>
            {
                Err(block.refusal("it starts every line, so it may be no cell at all"))
            }
            (_, Some(block)) if blanks == 0 && has_clue_before_wall(squares) => {
                Err(block.refusal("blocks and blanks cannot share a symbol"))
            }
            _ => Ok(()),
        }
    }

    /// The first doubtful blank that no sum reaches.
    fn first_possible_block(&self, squares: &PuzzleBuilder, cols: usize) -> Option<Cell> {
        let mut has_sum_above = vec![false; cols];
        let mut squares = squares.squares();
        for (row, line) in self.is_doubtful.chunks(cols.max(1)).enumerate() {
            let mut has_sum_left = false;
            for (col, (&is_doubtful, square)) in line.iter().zip(&mut squares).enumerate() {
                if let Square::Wall { down, across } = square {
                    has_sum_above[col] = down > 0;
                    has_sum_left = across > 0;
                }
                if is_doubtful & !(has_sum_above[col] | has_sum_left) {
                    return Some(Cell { row, col });
                }
            }
        }
        None
    }
}

fn has_sum(square: Square) -> bool {
    matches!(square, Square::Wall { down, across } if down | across != 0)
}

fn has_clue_before_wall(squares: &PuzzleBuilder) -> bool {
    let mut pairs = squares.squares().zip(squares.squares().skip(1));
    pairs.any(|pair| matches!(pair, (Square::Wall { across: 1.., .. }, Square::BLOCK)))
}

/// Whether `token` could stand for a block or a blank: it holds no sum or given.
pub fn is_symbol(token: &str) -> bool {
    let is_plain = |letter: char| !matches!(letter, '1'..='9') && !letter.is_control();
    token == "-1" || token.len() <= MAX_SYMBOL_BYTES && token.chars().all(is_plain)
}

/// The clue that `token` would be with a mark of its own, as in `17:7`, and that mark. In `C17F7`,
/// the letters stand for the Spanish and Catalan words for column and row.
pub fn marked_clue(token: &str) -> Option<(Square, &str)> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    if token.len() > MAX_TOKEN || !token.contains(is_digit) {
        return None;
    }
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
fn advice(token: &str) -> String {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_month = |text: &str| text.len() == 3 && text.chars().all(char::is_alphabetic);
    let parts: Vec<&str> = token.splitn(4, ['\\', '/', '-', '.', ':']).collect();
    let numbers = parts.iter().filter(|part| is_number(part)).count();
    let months = parts.iter().filter(|part| is_month(part)).count();
    match (parts.len(), numbers, months) {
        (1, 1, _) => {
            r"a given is 1 to 9; write `.` for a blank, `#` for a block, and a clue as down\across"
                .into()
        }
        (3, 3, _) | (3, 2, 1) | (2, 1, 1) => {
            r"a spreadsheet has turned a clue such as 4/3 into a date; type it again as 4\3".into()
        }
        (2, 1.., _)
            if token.contains(['\\', '/'])
                && parts.iter().any(|part| part.len() > 9 && is_number(part)) =>
        {
            format!("the sum is too large; it can be at most {}", u32::MAX)
        }
        _ => {
            "unknown token; write `#` for a block, `.` for a blank, 1 to 9 for a given, or a clue \
              as down\\across"
                .into()
        }
    }
}
