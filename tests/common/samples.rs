//! Small request bodies whose answers are known.

/// Ships go at (0, 0), (1, 1), and one of (0, 2) and (0, 3).
pub const BOARD: &str = r#"{"grid": ["S#**", "o*oo"]}"#;
/// Its one classic fill is 9 7 above 8 9.
pub const PUZZLE: &str = r##"{"grid": ["# 17\\ 16\\", "\\16 . .", "\\17 . ."]}"##;
pub const NEEDS_REPEATS: &str = r#"{"grid": ["\\2 . ."]}"#;
pub const UNSOLVABLE: &str = r##"{"grid": ["# 3\\ 4\\", "\\8 . ."]}"##;
/// A puzzle with one solution, in which two sums were then raised. Only repeats fill it.
pub const MISTYPED: &str = r"# 24\ 28\ 12\ # 24\ 8\
\14 . . . 17\7 . .
\35 . . . . . .
\13 . . 9\15 . . 23\
# 4\8 . . 3\8 . .
\25 . . . . . .
\8 . . \19 . . .
";
pub const HDU5093: &str = include_str!("../../examples/hdu5093.txt");
pub const HDU5093_OUT: &str = "4\n3\n";
pub const HDU3338: &str = include_str!("../../examples/hdu3338.txt");
pub const HDU3338_OUT: &str = "_ _ _\n_ 1 8\n_ 1 9\n_ _ _ _\n_ 9 9 4\n";

/// A lattice of icebergs, whose augmenting paths are long: it takes a tenth of a second or more.
pub fn slow_board() -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut tile = |place| {
        if place % 5 == 0 {
            '#'
        } else if rng.u8(..10) == 0 {
            'o'
        } else {
            '*'
        }
    };
    let grid: Vec<String> =
        (0..1200).map(|row| (0..1200).map(|col| tile(row + 2 * col)).collect()).collect();
    serde_json::json!({"grid": grid}).to_string()
}
