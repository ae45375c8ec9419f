//! The one synchronous path that the server and the command line share: bytes → parse → solve →
//! bytes.

mod battleship;
mod check;
mod game;
mod kakuro;
mod options;
mod request;
mod solve;
mod timing;

pub use battleship::BattleshipAnswer;
pub use check::{BattleshipCheck, KakuroCheck, KakuroJudgement, judge};
pub use kakuro::KakuroAnswer;
pub use options::{Format, Options, Setting, Task};
pub use request::{Host, Reply, Request, Verdict};
pub use solve::FailedItem;
pub use timing::Timing;

use crate::problem::Problem;
use crate::read;
use battleship::Battleship;
use kakuro::Kakuro;
use timing::Stopwatch;

/// Does what `request` asks with `body`.
pub fn respond(request: &Request<'_>, body: &[u8], host: &mut dyn Host) -> Result<Reply, Problem> {
    let watch = Stopwatch::start(request.queued);
    let text = &read::decode(body)?;
    match request.options.task {
        Task::Battleship => solve::plain(&Battleship::new(request), request, text, &watch, host),
        Task::Kakuro => solve::plain(&Kakuro::new(request), request, text, &watch, host),
        Task::BattleshipBatch => {
            solve::batch(&Battleship::new(request), request, text, &watch, host)
        }
        Task::KakuroBatch => solve::batch(&Kakuro::new(request), request, text, &watch, host),
        Task::BattleshipCheck => check::placement(request, text, &watch, host),
        Task::KakuroCheck => check::fill(request, text, &watch, host),
        Task::KakuroJudge => check::submission(request, text, &watch, host),
    }
}
