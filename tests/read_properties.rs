//! Random puzzles, written in random forms, read back as they were; damaged, they keep their shape.

mod read_support;

use crossrun::kakuro::Square;
use crossrun::problem::Problem;
use crossrun::read::{Symbols, Tokens};
use fastrand::Rng;
use read_support::{board_rows, boards, kakuros, read_with, token};

type Table<T = String> = Vec<Vec<T>>;

const ROUNDS: u64 = 3000;

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn map<T: Copy>(table: &Table<T>, mut write: impl FnMut(T) -> String) -> Table {
    table.iter().map(|row| row.iter().map(|&cell| write(cell)).collect()).collect()
}

fn joined(table: &Table, separator: &str) -> Vec<String> {
    table.iter().map(|row| row.join(separator)).collect()
}

/// Mostly narrow, where sizes and titles look most like rows; else past several vectors.
fn shape(rng: &mut Rng, least: usize) -> (usize, usize) {
    let widest = pick(rng, &[4, 4, 80]);
    (rng.usize(least..5), rng.usize(least..widest))
}

/// Indexes into sea, ice and iceberg.
fn random_board(rng: &mut Rng) -> Table<usize> {
    let (rows, cols) = shape(rng, 1);
    (0..rows).map(|_| (0..cols).map(|_| rng.usize(..3)).collect()).collect()
}

fn random_kakuro(rng: &mut Rng, max_sum: u32, has_givens: bool) -> Table<Square> {
    let (rows, cols) = shape(rng, 2);
    let open: Table<bool> = (0..=rows)
        .map(|row| {
            (0..=cols).map(|col| row % rows > 0 && col % cols > 0 && rng.u8(..4) > 0).collect()
        })
        .collect();
    let mut square = |row: usize, col: usize| {
        let [down, across] = [open[row + 1][col], open[row][col + 1]]
            .map(|has_run| u32::from(has_run) * rng.u32(1..=max_sum));
        match open[row][col] {
            true if has_givens && rng.u8(..4) == 0 => Square::Given(rng.u8(1..=9)),
            true => Square::Blank,
            false => Square::Wall { down, across },
        }
    };
    (0..rows).map(|row| (0..cols).map(|col| square(row, col)).collect()).collect()
}

/// Writes tables of cells as one body. `border` is how much a size may leave out.
fn write(rng: &mut Rng, tables: &[Table], separator: &str, border: usize) -> String {
    let quoted = |cell: &str| serde_json::to_string(cell).unwrap();
    let form = rng.u8(..10);
    if form < 3 {
        let object = |table: &Table| {
            let rows = joined(table, separator);
            let grid = [serde_json::json!(table), serde_json::json!(rows)];
            format!(
                r#"{{"grid": {}}}"#,
                grid.get(form as usize)
                    .map_or_else(|| quoted(&rows.join("\n")), ToString::to_string)
            )
        };
        let objects: Vec<String> = tables.iter().map(object).collect();
        return if rng.bool() { objects.join("\n") } else { format!("[{}]", objects.join(",")) };
    }
    let mut lines = Vec::new();
    if rng.bool() {
        // Longer than any row, in letters and in words.
        lines.push("A title ".repeat(50));
    }
    let is_sized = tables.len() > 1 || rng.bool();
    if is_sized && rng.bool() {
        lines.push(tables.len().to_string());
    }
    let is_quoted = !separator.is_empty() && rng.u8(..4) == 0;
    for table in tables {
        if is_sized {
            let (less, between) = (rng.usize(..=border), pick(rng, &[" ", "\n", ",", " x "]));
            lines.push(format!("{}{between}{}", table.len() - less, table[0].len() - less));
        }
        for row in table {
            let cells =
                row.iter().map(|cell| if is_quoted { format!("\"{cell}\"") } else { cell.clone() });
            lines.push(cells.collect::<Vec<_>>().join(separator));
            lines.extend((is_sized && rng.u8(..8) == 0).then(String::new));
        }
    }
    let end = pick(rng, &["\n", "\r\n", "  \n", "\r"]);
    lines.join(end) + if lines.len() > 1 && rng.bool() { "" } else { end }
}

/// Spoils one cell, and checks that whatever is read has the same shape.
fn check_damage(rng: &mut Rng, mut tables: Vec<Table>, separator: &str, is_kakuro: bool) {
    let shapes: Vec<_> = tables.iter().map(|table| (table.len(), table[0].len())).collect();
    let case = rng.usize(..tables.len());
    let (rows, cols) = shapes[case];
    let junk = ["?", "q", "0", "1", "7", "-", "é", "oops", "", "44"];
    // A lone row has nothing to show that a symbol was lost or gained, nor a lone column a row.
    let junk = if rows > 1 && cols > 1 { pick(rng, &junk) } else { pick(rng, &junk[..7]) };
    tables[case][rng.usize(..rows)][rng.usize(..cols)] = junk.into();
    let text = write(rng, &tables, separator, usize::from(is_kakuro));
    let read = if is_kakuro { kakuros(&text) } else { boards(&text) };
    if let Ok(read) = read {
        let width = |row: &str| if is_kakuro { row.split(' ').count() } else { row.len() };
        let read: Vec<_> = read.iter().map(|rows| (rows.len(), width(&rows[0]))).collect();
        assert_eq!(read, shapes, "{text:?}");
    }
}

#[test]
fn boards_read_back() {
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let tiles: Vec<_> = (0..rng.usize(1..3)).map(|_| random_board(rng)).collect();
        let spelt = |names: [&str; 3]| -> Vec<Table> {
            tiles.iter().map(|board| map(board, |tile| names[tile].into())).collect()
        };
        let expected: Vec<_> =
            spelt(["*", "o", "#"]).iter().map(|table| joined(table, "")).collect();
        let separator = pick(rng, &["", "", " ", "\t", ",", "; "]);

        let names = pick(
            rng,
            &[["*", "O", "#"], ["o", "*", "x"], ["🌊", "·", "█"], ["0", "1", "2"], ["2", "1", "3"]],
        );
        let symbols = Symbols::new(Some(names[0]), Some(names[1]), Some(names[2]), None).unwrap();
        let text = write(rng, &spelt(names), separator, 0);
        match read_with(symbols, &text) {
            Ok(read) => {
                assert_eq!(read.iter().map(board_rows).collect::<Vec<_>>(), expected, "{text:?}")
            }
            Err(Problem { detail, .. }) => {
                assert!(detail.contains("fits both"), "{text:?}: {detail}")
            }
        }
        check_damage(rng, spelt(["*", "o", "#"]), separator, false);
    }
}

#[test]
fn kakuros_read_back() {
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let max_sum = pick(rng, &[9, 45, 999, 20_000, u32::MAX]);
        let squares: Vec<_> =
            (0..rng.usize(1..3)).map(|_| random_kakuro(rng, max_sum, true)).collect();
        let expected: Vec<_> =
            squares.iter().map(|puzzle| joined(&map(puzzle, token), " ")).collect();

        let separator = pick(rng, &[" ", " ", "   ", "\t", ",", "; "]);
        let blank =
            pick(rng, &[".", ".......", "__", if separator.starts_with(' ') { "." } else { "" }]);
        let (block, slash) =
            (pick(rng, &["#", "x", "X", "\\", "XXXXXXX"]), pick(rng, &['\\', '\\', '/']));
        let (none, digits) = pick(rng, &[("", 0), ("0", 0), ("XXX", 3)]);
        let side = |sum| if sum == 0 { none.into() } else { format!("{sum:0digits$}") };
        let spell = |square| match square {
            Square::Blank => blank.into(),
            Square::BLOCK => block.into(),
            Square::Wall { down, across } => format!("{}{slash}{}", side(down), side(across)),
            given => token(given),
        };
        let tables: Vec<_> = squares.iter().map(|puzzle| map(puzzle, spell)).collect();
        let text = write(rng, &tables, separator, 1);
        assert_eq!(kakuros(&text), Ok(expected), "{text:?}");
        check_damage(rng, tables, separator, true);
    }
}

#[test]
fn links_and_pzprv3_files_read_back() {
    let letter = |sum: u32| {
        "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ".as_bytes()[sum as usize] as char
    };
    for seed in 0..ROUNDS {
        let squares = random_kakuro(&mut Rng::with_seed(seed), 45, false);
        let (rows, cols) = (squares.len() - 1, squares[0].len() - 1);
        let (mut inner, mut border) = (String::new(), String::new());
        let mut file = format!("pzprv3\nkakuro\n{rows}\n{cols}");
        for (row, line) in squares.iter().enumerate() {
            file.push('\n');
            for (col, &square) in line.iter().enumerate() {
                match square {
                    Square::Wall { down, across } if row == 0 || col == 0 => {
                        file += &format!("{} ", down + across);
                        border.extend((down + across > 0).then(|| letter(down + across)));
                    }
                    Square::Wall { down, across } => {
                        file += &format!("{across},{down} ");
                        inner.extend(if square == Square::BLOCK {
                            vec!['.']
                        } else {
                            vec![letter(down), letter(across)]
                        });
                    }
                    _ => {
                        file += ". ";
                        let run = inner.pop();
                        match run {
                            Some(run @ 'k'..='y') => inner.push((run as u8 + 1) as char),
                            _ => inner.extend(run.into_iter().chain(['k'])),
                        }
                    }
                }
            }
        }
        for text in [file, format!("https://puzz.link/p?kakuro/{cols}/{rows}/{inner}{border}")] {
            assert_eq!(kakuros(&text), Ok(vec![joined(&map(&squares, token), " ")]), "{text:?}");
        }
    }
}

/// Rows divided by spaces take a fast path, which must accept just what the plain one does.
#[test]
fn a_token_means_the_same_between_spaces_as_between_commas() {
    let rng = &mut Rng::with_seed(0);
    let pieces = ["0", "1", "9", "X", "XXX", "\\", "\\", "/", "#", ".", "_", ":", "\0"];
    for _ in 0..20 * ROUNDS {
        let token: String = (0..rng.usize(1..6)).map(|_| pick(rng, &pieces)).collect();
        let read = |text: &str| read_with(Tokens, text).ok();
        let plain = read(&format!("{token},.,#\n.,1\\1,.\n#,.,#\n"));
        let json =
            serde_json::json!({"grid": [format!("{token} . #"), r". 1\1 .", "# . #"]}).to_string();
        assert_eq!(read(&format!("{token} . #\n. 1\\1 .\n# . #\n")), plain, "{token:?}");
        assert_eq!(read(&json), plain, "{token:?}");
    }
}
