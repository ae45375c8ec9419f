//! The two forms of the puzz.link player: its links, which are never fetched, and pzprv3 files.
//!
//! Both give a size that leaves out the top row and the left column.

use super::lines::head;
use super::{Form, Limits, Separators, Source};
use crate::kakuro::{PuzzleBuilder, Square};
use crate::problem::{Problem, Result, dimensions, excerpt, invalid, malformed};
use crate::{Budget, Cell};

/// A link or a file says what it is within this many bytes.
const MAX_PREFIX: usize = 256;

/// If `line` is a link to a puzzle, what follows its options.
fn link_path(line: &str) -> Option<&str> {
    let (site, query) = head(line, MAX_PREFIX).split_once('?')?;
    let first = query.split('/').next()?;
    let options = first.rfind('&').filter(|_| first.len() < query.len()).map_or(0, |at| at + 1);
    let mut parts = query[options..].split('/');
    let is_sized = parts.next()?.starts_with(char::is_alphabetic)
        && parts.take(2).any(|size| size.starts_with(|letter: char| letter.is_ascii_digit()));
    let is_known = |name| site.contains(name);
    let is_link = is_sized || ["puzz.link/", "pzv.jp/", "kanpen.net/"].into_iter().any(is_known);
    (is_link && !site.contains([' ', '{'])).then(|| &line[site.len() + 1 + options..])
}

pub fn is_link(line: &str) -> bool {
    link_path(line).is_some()
}

/// Whether `line` starts a pzprv3 file, whose line breaks may be written as slashes.
pub fn is_file(line: &str) -> bool {
    let is_version = |letter: char| letter == '.' || letter.is_ascii_digit();
    line.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("pzprv3"))
        && matches!(
            line[6..].trim_start_matches(is_version).trim().chars().next(),
            None | Some('/')
        )
}

/// Whether `part` of a link or a file says that the rules are not the usual ones.
pub fn is_variant(part: &str) -> bool {
    part.starts_with("v:")
}

/// A whole file, or the part of a link that says as much.
pub fn path<'t>(source: &Source<'t>) -> Result<&'t str> {
    if source.form != Form::Link {
        return Ok(source.text);
    }
    link_path(source.text).ok_or_else(|| {
        malformed(format!("{} is neither a link nor a JSON object", excerpt(source.text)))
    })
}

/// Reads a link or a file: its squares, and how many make a row.
pub fn kakuro(source: &Source, limits: Limits, budget: &Budget) -> Result<(PuzzleBuilder, usize)> {
    let text = path(source)?;
    let parts = head(text, MAX_PREFIX).split(['/', '%', '\n', '\r']).map(str::trim);
    let mut parts = parts.filter(|part| !part.is_empty() && !is_file(part));
    let kind = parts.next().unwrap_or_default();
    if is_variant(kind) || parts.next().is_some_and(is_variant) {
        return Err(invalid(
            "`v:` marks a variant of the rules: if the usual ones hold, remove it",
        ));
    }
    if !["kakuro", "kakuro_edit", "kakuro_play"].iter().any(|name| kind.eq_ignore_ascii_case(name))
    {
        return Err(if source.text.contains("kanpen.net/") {
            invalid("this is a Kanpen link: load it at puzz.link, and send the link that it gives")
        } else {
            invalid(format!("this is another kind of puzzle, {}, not Kakuro", excerpt(kind)))
        });
    }
    let (mut squares, cols) = match head(text, MAX_PREFIX).split_once('/') {
        Some((first, _)) if is_file(first) => {
            let text = text.split_once("/info%3A").map_or(text, |(board, _comments)| board);
            let text = text.replace('/', "\n").replace("%20", " ").replace("%2C", ",");
            // Its lines are not lines of the body.
            let unplaced = |problem| Problem { line: None, ..problem }.within("in its file");
            file(&Source::object(&text), limits, budget).map_err(unplaced)?
        }
        _ if source.form == Form::Link => link(text, limits, budget)?,
        _ => file(source, limits, budget)?,
    };
    // The player keeps, hides and ignores a sum whose run was blocked after it was typed.
    squares.erase_idle_sums(cols);
    Ok((squares, cols))
}

/// The two sides of the grid, with its border.
fn size(sides: [Option<&str>; 2], limits: Limits) -> Result<[usize; 2]> {
    let side = |text: Option<&str>| {
        let text = text.unwrap_or_default().trim();
        let inner = text.parse::<usize>().ok().filter(|&inner| inner > 0);
        inner.and_then(|inner| inner.checked_add(1)).ok_or_else(|| {
            invalid(format!("the size has {} where a number from 1 belongs", excerpt(text)))
        })
    };
    let sides = [side(sides[0])?, side(sides[1])?];
    limits.check_cells(sides[0].saturating_mul(sides[1]))?;
    Ok(sides)
}

/// The inner cells come row by row: `k` to `z` is 1 to 16 blanks, `.` a block, and any other two
/// letters a clue. Then come the sums above the top inner row and left of the first inner column.
fn link(path: &str, limits: Limits, budget: &Budget) -> Result<(PuzzleBuilder, usize)> {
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
    let sum = |letter: Option<char>| match letter.ok_or_else(cut_short)? {
        '-' => Ok(0),
        letter @ ('0'..='9' | 'a'..='j') => Ok(letter.to_digit(20).unwrap_or_default()),
        letter @ 'A'..='Z' => Ok(letter as u32 - 'A' as u32 + 20),
        other => Err(invalid(format!("the link has {other:?} where a sum belongs: copy it again"))),
    };
    if letters.as_str().len().saturating_mul(MOST_BLANKS) < (rows - 1).saturating_mul(cols - 1) {
        return Err(cut_short());
    }

    let mut builder = PuzzleBuilder::default();
    builder.resize(rows * cols);
    let mut blanks = 0;
    for row in 1..rows {
        budget.spend(cols)?;
        for index in row * cols + 1..(row + 1) * cols {
            if blanks > 0 {
                blanks -= 1;
                continue;
            }
            match letters.next() {
                Some(letter @ 'k'..='z') => blanks = letter as u8 - b'k',
                Some('.') => builder.set(index, Square::BLOCK),
                down => {
                    builder.set(
                        index,
                        Square::Wall { down: sum(down)?, across: sum(letters.next())? },
                    );
                }
            }
        }
    }
    let mut border_sum = |has_run| if has_run { sum(letters.next()) } else { Ok(0) };
    builder.set(0, Square::BLOCK);
    for col in 1..cols {
        builder
            .set(col, Square::Wall { down: border_sum(builder.is_open(cols + col))?, across: 0 });
    }
    for index in (cols..rows * cols).step_by(cols) {
        builder
            .set(index, Square::Wall { down: 0, across: border_sum(builder.is_open(index + 1))? });
    }
    if blanks > 0 || letters.next().is_some() {
        return Err(invalid("the link holds more than its size allows: copy it again, alone"));
    }
    Ok((builder, cols))
}

/// After `pzprv3`, `kakuro`, the rows and the columns comes the grid: a lone sum on the border,
/// and within it `.` or `across,down`. Then come the player's entries, which are not givens.
fn file(source: &Source, limits: Limits, budget: &Budget) -> Result<(PuzzleBuilder, usize)> {
    let mut lines = Separators::except(|_| true).lines(source.text);
    let sides = [lines.nth(2), lines.next()];
    let [rows, cols] = size(sides, limits)
        .map_err(|problem| source.place(sides[0].unwrap_or(source.text), problem))?;
    let mut builder = PuzzleBuilder::default();
    let sum = |text: &str| if matches!(text, "-1" | ".") { Some(0) } else { text.parse().ok() };
    for row in 0..rows {
        let line = lines.next().unwrap_or(lines.rest);
        let mut tokens = line.split_ascii_whitespace();
        let fault = |col, token: Option<&str>| {
            let cell = Cell { row, col };
            let found = token.map_or("missing".into(), excerpt);
            let size = dimensions(rows, cols);
            let detail = format!(
                "the cell at {cell} is {found}: this pzprv3 file needs {size}, with a sum on the \
                 border and `.` or across,down within it"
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
    let row = lines.peek().filter(is_row).filter(|line| !line.contains('{'));
    // The word may also stand in a comment, which is quoted.
    let starts_file = |line: &&str| line.contains("pzprv3") && !line.contains('"');
    if let Some(line) = row.or_else(|| lines.find(starts_file)) {
        let detail = "is left over after the grid: correct the size, or send one file at a time";
        return Err(source.place(line, invalid(format!("{} {detail}", excerpt(line)))));
    }
    Ok((builder, cols))
}
