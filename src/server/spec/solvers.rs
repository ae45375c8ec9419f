//! The table of solver routes, from which both the router and the spec are built.

use super::schemas::{self, Named, named};
use crate::api::{self, Task};

pub struct Solver {
    pub path: &'static str,
    pub task: Task,
    pub(super) id: &'static str,
    pub(super) summary: &'static str,
    pub(super) description: &'static str,
    pub(super) request: Named,
    pub(super) reply: Named,
    /// Names and bodies, as JSON or text. The first by name is shown first.
    pub(super) examples: &'static [(&'static str, &'static str)],
}

const BOARDS_TEXT: &str = "2\n3 4\n**#*\no*o*\n*#**\n1 3\n*#*\n";
const KAKUROS_TEXT: &str = r"3 3
XXXXXXX 004\XXX 006\XXX
XXX\003 ....... .......
XXX\007 ....... .......
2 3
XXXXXXX 009\XXX 009\XXX
XXX\018 ....... .......
";

pub static SOLVERS: [Solver; 7] = [
    Solver {
        path: "/battleship",
        task: Task::Battleship,
        id: "solve_battleship",
        summary: "Place as many ships as possible",
        description: "No two ships may share a row or column unless an iceberg lies between them (HDU 5093). JSON in gives JSON. Text may hold many boards, and gives one count a line.",
        request: named::<schemas::BattleshipPuzzle>,
        reply: named::<api::BattleshipAnswer>,
        examples: &[
            ("board", r##"{"grid": ["**#*", "o*o*", "*#**"]}"##),
            ("fixed ship", r##"{"grid": [["*", "S", "#", "*"], ["*", "*", "o", "*"]]}"##),
            ("judge input", BOARDS_TEXT),
        ],
    },
    Solver {
        path: "/battleship/batch",
        task: Task::BattleshipBatch,
        id: "solve_battleship_batch",
        summary: "Solve many boards",
        description: "Answers come in order. A board that is bad or out of time spoils only its own item.",
        request: named::<schemas::BattleshipPuzzles>,
        reply: named::<schemas::BattleshipBatch>,
        examples: &[
            ("boards", r##"[{"grid": ["**#*", "o*o*"]}, {"grid": ["*#*"]}]"##),
            ("judge input", BOARDS_TEXT),
        ],
    },
    Solver {
        path: "/battleship/check",
        task: Task::BattleshipCheck,
        id: "check_battleship",
        summary: "Check a placement",
        description: "Tells whether it keeps the rules, and whether any placement has more ships.",
        request: named::<schemas::Placement>,
        reply: named::<api::BattleshipCheck>,
        examples: &[
            (
                "best",
                r##"{"grid": ["*#*"], "placements": [{"row": 0, "col": 0}, {"row": 0, "col": 2}]}"##,
            ),
            (
                "ships in sight",
                r##"{"grid": ["*o*"], "placements": [{"row": 0, "col": 0}, {"row": 0, "col": 2}]}"##,
            ),
        ],
    },
    Solver {
        path: "/kakuro",
        task: Task::Kakuro,
        id: "solve_kakuro",
        summary: "Fill a Kakuro",
        description: "Every run must add up to its clue: without repeats as in newspapers, or with them as in HDU 3338. A puzzle without a solution is an answer too, with a conflict. JSON in gives JSON. Text may hold many puzzles, and gives the judge's output.",
        request: named::<schemas::KakuroPuzzle>,
        reply: named::<api::KakuroAnswer>,
        examples: &[
            ("classic", r##"{"grid": ["# 16\\ 11\\", "\\17 . .", "\\10 . ."]}"##),
            (
                "clues as objects",
                r##"{"grid": [["#", {"down": 4}, {"down": 6}], [{"across": 3}, 1, "."], [{"across": 7}, ".", "."]]}"##,
            ),
            ("no solution", r##"{"grid": ["# 4\\ 7\\", "\\3 . .", "\\7 . ."]}"##),
            ("judge input", KAKUROS_TEXT),
        ],
    },
    Solver {
        path: "/kakuro/batch",
        task: Task::KakuroBatch,
        id: "solve_kakuro_batch",
        summary: "Fill many Kakuros",
        description: "Answers come in order. A puzzle that is bad or out of time spoils only its own item.",
        request: named::<schemas::KakuroPuzzles>,
        reply: named::<schemas::KakuroBatch>,
        examples: &[
            (
                "puzzles",
                r##"[{"grid": ["# 16\\ 11\\", "\\17 . .", "\\10 . ."]}, {"grid": ["# 9\\ 9\\", "\\18 . ."]}]"##,
            ),
            ("judge input", KAKUROS_TEXT),
        ],
    },
    Solver {
        path: "/kakuro/check",
        task: Task::KakuroCheck,
        id: "check_kakuro",
        summary: "Check a fill",
        description: "The fill may be partial: `valid` then means that no rule is broken so far.",
        request: named::<schemas::Fill>,
        reply: named::<api::KakuroCheck>,
        examples: &[(
            "right",
            r##"{"grid": ["# 16\\ 11\\", "\\17 . .", "\\10 . ."], "digits": [[null, null, null], [null, 9, 8], [null, 7, 3]]}"##,
        )],
    },
    Solver {
        path: "/kakuro/judge",
        task: Task::KakuroJudge,
        id: "judge_kakuro",
        summary: "Judge an output for HDU 3338",
        description: "A Kakuro may have many right fills, so an output cannot be compared with a model answer. This checks each case.",
        request: named::<schemas::Submission>,
        reply: named::<api::KakuroJudgement>,
        examples: &[(
            "accepted",
            r#"{"input": "2 3\nXXXXXXX 009\\XXX 009\\XXX\nXXX\\018 ....... .......\n", "output": "_ _ _\n_ 9 9\n"}"#,
        )],
    },
];
