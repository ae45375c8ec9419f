//! The two forms of the puzz.link player: its links, which are never fetched, and pzprv3 files.
//!
//! Both give a size that leaves out the top row and the left column.

use super::lines::Separators;
use super::sheet::Limits;
use super::source::{Form, Source};
use super::tokens::{Kakuro, build};
use super::{counted, invalid};
use crate::kakuro::{PuzzleBuilder, Rules, Square};
use crate::problem::{Problem, excerpt};
use crate::{Budget, Cell};

/// A link says what it is within this many bytes.
const MAX_LINK_PREFIX: usize = 256;

/// If `line` is a link to a puzzle, its `kind/width/height/cells`.
pub fn link_path(line: &str) -> Option<&str> {
    let prefix = &line[..line.floor_char_boundary(MAX_LINK_PREFIX)];
    let (site, path) = prefix.split_once('?').filter(|(site, _)| !site.contains(' '))?;
    let is_sized = path.split_once('/').is_some_and(|(kind, size)| {
        kind.starts_with(char::is_alphabetic)
            && size.starts_with(|letter: char| letter.is_ascii_digit())
    });
    (is_sized || site.contains("puzz.link/") || site.contains("pzv.jp/"))
        .then(|| &line[site.len() + 1..])
}

/// Whether `line` starts a pzprv3 file.
pub fn is_file(line: &str) -> bool {
    line.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("pzprv3"))
}

/// The kind of puzzle that a link or a file holds.
fn kind<'t>(source: &Source<'t>) -> Option<&'t str> {
    match source.form {
        Form::Link => link_path(source.text)?.split(['/', '%']).next(),
        _ => Separators::Whitespace.lines(source.text).nth(1).map(str::trim),
    }
}

/// The error for a link or a file that does not hold the `wanted` kind of puzzle.
pub fn wrong_kind(source: &Source<'_>, wanted: &str) -> Problem {
    let form = if source.form == Form::Link { "link" } else { "pzprv3 file" };
    let detail = match kind(source) {
        Some(kind) => {
            format!("this is a {form} for another kind of puzzle, {}, not {wanted}", excerpt(kind))
        }
        None => format!("this is not a whole {form}"),
    };
    invalid(detail).on_line(source.line)
}

/// Reads a link or a file.
pub fn kakuro(source: &Source<'_>, limits: Limits, budget: &Budget) -> Result<Kakuro, Problem> {
    let is_kakuro = |kind: &str| {
        ["kakuro", "kakuro_edit", "kakuro_play"].iter().any(|name| kind.eq_ignore_ascii_case(name))
    };
    if !kind(source).is_some_and(is_kakuro) {
        return Err(wrong_kind(source, "Kakuro: send one for `kakuro`"));
    }
    match link_path(source.text).filter(|_| source.form == Form::Link) {
        Some(path) => link(path, limits, budget).map_err(|problem| problem.on_line(source.line)),
        None => file(source, limits, budget),
    }
}

/// The two sides of the grid, with its border.
fn size(sides: [Option<&str>; 2], limits: Limits) -> Result<[usize; 2], Problem> {
    let side = |text: Option<&str>| {
        let text = text.unwrap_or_default().trim();
        let inner = text.parse::<usize>().ok().filter(|&inner| inner > 0);
        inner.and_then(|inner| inner.checked_add(1)).ok_or_else(|| {
            invalid(format!("the size has {} where a number from 1 belongs", excerpt(text)))
        })
    };
    let sides = [side(sides[0])?, side(sides[1])?];
    if sides[0].saturating_mul(sides[1]) > limits.max_cells {
        return Err(limits.too_many_cells());
    }
    Ok(sides)
}

/// The inner cells come row by row: `k` to `z` is 1 to 16 blanks, `.` a block, and any other two
/// letters a clue. Then come the sums above the top inner row and left of the first inner column.
fn link(path: &str, limits: Limits, budget: &Budget) -> Result<Kakuro, Problem> {
    const MOST_BLANKS: usize = 16;
    // Sites add a query or a fragment, and mail and spreadsheets put marks around a link.
    let path = &path[..memchr::memchr2(b'&', b'#', path.as_bytes()).unwrap_or(path.len())];
    if path.contains('%') {
        return Err(invalid("the link is percent-encoded: copy it from the address bar"));
    }
    let mut parts =
        path.trim_end_matches(['/', '\t', '=', '>', '"', ',', ';']).splitn(4, '/').skip(1);
    let [cols, rows] = size([parts.next(), parts.next()], limits)?;
    let mut letters = parts.next().unwrap_or_default().chars();
    let cut_short = || invalid("the link ends before its grid does: copy the whole of it");
    let too_long = || invalid("the link holds more than its size allows: copy it again, alone");
    let sum = |letter: Option<char>| match letter.ok_or_else(cut_short)? {
        '-' => Ok(0),
        letter @ ('0'..='9' | 'a'..='j') => Ok(letter.to_digit(20).unwrap_or_default()),
        letter @ 'A'..='Z' => Ok(letter as u32 - 'A' as u32 + 20),
        other => Err(invalid(format!(
            "the link has {} where a sum belongs: copy it again",
            excerpt(&other.to_string())
        ))),
    };
    if letters.as_str().len().saturating_mul(MOST_BLANKS) < (rows - 1) * (cols - 1) {
        return Err(cut_short());
    }

    let mut builder = PuzzleBuilder::default();
    builder.reserve(rows * cols);
    (0..cols).for_each(|_| builder.push(Square::BLOCK));
    let mut blanks = 0;
    for _ in 1..rows {
        builder.push(Square::BLOCK);
        for _ in 1..cols {
            budget.spend(1)?;
            if blanks == 0 {
                match letters.next() {
                    Some(letter @ 'k'..='z') => blanks = letter as u8 - b'j',
                    Some('.') => builder.push(Square::BLOCK),
                    down => builder
                        .push(Square::Wall { down: sum(down)?, across: sum(letters.next())? }),
                }
            }
            if blanks > 0 {
                blanks -= 1;
                builder.push(Square::Blank);
            }
        }
    }
    for col in 1..cols {
        if builder.is_blank(cols + col) {
            builder.set(col, Square::Wall { down: sum(letters.next())?, across: 0 });
        }
    }
    for row in 1..rows {
        if builder.is_blank(row * cols + 1) {
            builder.set(row * cols, Square::Wall { down: 0, across: sum(letters.next())? });
        }
    }
    if blanks > 0 || letters.next().is_some() {
        return Err(too_long());
    }
    build(builder, cols, Some(Rules::Classic))
}

/// After `pzprv3`, `kakuro`, the rows and the columns comes the grid: a lone sum on the border,
/// and within it `.` or `across,down`. Then come the player's entries, which are not givens.
fn file(source: &Source<'_>, limits: Limits, budget: &Budget) -> Result<Kakuro, Problem> {
    let mut lines = Separators::Whitespace.lines(source.text);
    let sides = [lines.nth(2), lines.next()];
    let [rows, cols] = size(sides, limits)
        .map_err(|problem| source.place(sides[0].unwrap_or(source.text), problem))?;
    let (grid, mut builder) = (lines.clone(), PuzzleBuilder::default());
    let sum = |text: &str| if matches!(text, "-1" | ".") { Some(0) } else { text.parse().ok() };
    for row in 0..rows {
        let line = lines.next().unwrap_or(lines.rest);
        let mut tokens = line.split_ascii_whitespace();
        let fault = |col, token: Option<&str>| {
            let cell = Cell { row, col };
            let found = token.map_or("missing".into(), excerpt);
            let size = format!("{} of {}", counted(rows, "row"), counted(cols, "cell"));
            let detail = format!(
                "the cell at {cell} is {found}: this pzprv3 file needs {size}, with a sum on the border and `.` or across,down within it"
            );
            source.place(line, invalid(detail).at(cell))
        };
        for col in 0..cols {
            budget.spend(4)?;
            let token = tokens.next();
            let square = token.and_then(|token| match (row, col, token.split_once(',')) {
                (0, _, _) => Some(Square::Wall { down: sum(token)?, across: 0 }),
                (_, 0, _) => Some(Square::Wall { down: 0, across: sum(token)? }),
                (_, _, Some((across, down))) => {
                    Some(Square::Wall { down: sum(down)?, across: sum(across)? })
                }
                _ => (token == ".").then_some(Square::Blank),
            });
            builder.push(square.ok_or_else(|| fault(col, token))?);
        }
        if let Some(extra) = tokens.next() {
            return Err(fault(cols, Some(extra)));
        }
    }
    // Entries have no border, so a wider line shows that the size is too small.
    let is_row = |line: &&str| line.split_ascii_whitespace().nth(cols - 1).is_some();
    let next_file =
        memchr::memmem::find(lines.rest.as_bytes(), b"pzprv3").map(|at| &lines.rest[at..at + 6]);
    if let Some(line) = next_file.or(lines.next().filter(is_row)) {
        let detail = format!(
            "{} is left over after the grid: mend the size, or send one file at a time",
            excerpt(line)
        );
        return Err(source.place(line, invalid(detail)));
    }
    build(builder, cols, Some(Rules::Classic)).map_err(|problem| source.place_row(grid, problem))
}

/// The letter for each sum in a link. 0 is no clue.
const SUMS: &[u8; 46] = b"-123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ";

impl crate::kakuro::Puzzle {
    /// The puzzle as a link to the puzz.link player.
    ///
    /// It fails where a link cannot hold the puzzle: for a given, a sum above 45, or a blank in
    /// the top row or the left column.
    pub fn link(&self) -> Result<String, Problem> {
        let (rows, cols) = (self.rows(), self.cols());
        if rows.min(cols) < 2 {
            return Err(invalid("a link needs at least 2 rows and 2 columns"));
        }
        let (mut inner, mut border) = (Vec::new(), Vec::new());
        for cell in (0..rows).flat_map(|row| (0..cols).map(move |col| Cell { row, col })) {
            let refusal =
                |what| invalid(format!("a link cannot hold {what}, as at {cell}")).at(cell);
            let letter = |sum| SUMS.get(sum as usize).ok_or_else(|| refusal("a sum above 45"));
            let is_blank = |row, col| self.square(Cell { row, col }) == Square::Blank;
            match (self.square(cell), cell.row, cell.col) {
                (Square::Given(_), ..) => return Err(refusal("a given digit")),
                (Square::Blank, 0, _) | (Square::Blank, _, 0) => {
                    return Err(refusal("a blank in the top row or the left column"));
                }
                (Square::Blank, ..) => match inner.last_mut() {
                    Some(blanks @ b'k'..=b'y') => *blanks += 1,
                    _ => inner.push(b'k'),
                },
                (Square::Wall { down, .. }, 0, col) if is_blank(1, col) => {
                    border.push(*letter(down)?)
                }
                (Square::Wall { across, .. }, row, 0) if is_blank(row, 1) => {
                    border.push(*letter(across)?)
                }
                (_, 0, _) | (_, _, 0) => {}
                (Square::BLOCK, ..) => inner.push(b'.'),
                (Square::Wall { down, across }, ..) => {
                    inner.extend([letter(down)?, letter(across)?])
                }
            }
        }
        let mut link = format!("https://puzz.link/p?kakuro/{}/{}/", cols - 1, rows - 1);
        link.extend(inner.into_iter().chain(border).map(char::from));
        // Chat programs leave a closing `.` or `-` out of a link.
        if link.ends_with(['.', '-']) {
            link.push('/');
        }
        Ok(link)
    }
}
