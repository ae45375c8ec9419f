//! The operations on Kakuro puzzles.

mod check;
mod generate;
mod judge;
mod solve;

pub use check::{CheckOptions, HintOptions, check, hint};
pub use generate::GenerateOptions;
pub use judge::{JudgeOptions, KakuroJudgement, judge, judge_cases};
pub use solve::{KakuroAnswer, RulesChoice, SolveOptions};
