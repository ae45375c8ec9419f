//! Standard output and standard error during a run.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::Budget;
use crate::api::Host;

/// A run that is over sooner shows no progress, and prints all its lines at once.
const UPDATE_EVERY: Duration = Duration::from_millis(200);
const ERASE_LINE: &str = "\r\x1b[K";

/// Like `eprintln`, but a closed standard error is no reason to panic.
pub(super) fn say(line: std::fmt::Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub(super) struct Terminal<'b> {
    budget: &'b Budget,
    timeout: Duration,
    updated: Instant,
    shows_progress: bool,
}

impl<'b> Terminal<'b> {
    /// Gives each puzzle `timeout` of `budget`.
    pub fn new(budget: &'b Budget, timeout: Duration) -> Self {
        Self { budget, timeout, updated: Instant::now(), shows_progress: false }
    }

    pub fn clear_progress(&mut self) {
        if std::mem::take(&mut self.shows_progress) {
            let _ = write!(io::stderr(), "{ERASE_LINE}");
        }
    }

    /// Ends the process if the output cannot be written: quietly, where its reader has left.
    pub fn print(&mut self, bytes: &[u8]) {
        self.clear_progress();
        let mut stdout = io::stdout();
        match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
            Err(error) => {
                say(format_args!("crossrun: cannot write the output: {error}"));
                std::process::exit(2);
            }
        }
    }
}

impl Host for Terminal<'_> {
    fn progress(&mut self, done: usize, total: usize, lines: Option<&mut Vec<u8>>) {
        if done < total && self.updated.elapsed() >= UPDATE_EVERY {
            if let Some(lines) = lines {
                self.print(lines);
                lines.clear();
            }
            self.updated = Instant::now();
            self.shows_progress = io::stderr().is_terminal();
            if self.shows_progress {
                let _ = write!(io::stderr(), "{ERASE_LINE}{done} of {total} puzzles");
            }
        }
        self.budget.restart(self.timeout);
    }
}
