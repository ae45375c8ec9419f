//! Standard output and standard error during a run.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::time::{Duration, Instant};

use crate::api::{Notes, Reply, Verdict};

/// A run that is over sooner shows no progress.
const PROGRESS_AFTER: Duration = Duration::from_millis(200);
const ERASE_LINE: &str = "\r\x1b[K";

/// Like `eprintln`, but a closed standard error is no reason to panic.
pub fn say(line: std::fmt::Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Prints answers, and keeps what is to be said of them at the end.
pub struct Terminal {
    out: BufWriter<StdoutLock<'static>>,
    /// Whether the rules are news to the caller.
    pub tells_rules: bool,
    /// How many it has shown.
    pub answers: usize,
    verdict: Verdict,
    notes: Notes,
    progress_due: Instant,
    shows_progress: bool,
}

impl Terminal {
    pub fn new() -> Self {
        Self {
            out: BufWriter::with_capacity(64 << 10, io::stdout().lock()),
            tells_rules: false,
            answers: 0,
            verdict: Verdict::Yes,
            notes: Notes::default(),
            progress_due: Instant::now() + PROGRESS_AFTER,
            shows_progress: false,
        }
    }

    pub fn show(&mut self, reply: Reply) {
        self.print(&reply.body);
        self.answers += 1;
        self.verdict = self.verdict.max(reply.verdict);
        self.notes.append(reply.notes);
    }

    pub fn print(&mut self, bytes: &[u8]) {
        self.erase_progress();
        or_exit(self.out.write_all(bytes));
    }

    /// Sends out what was printed, and in a long run counts the answers on a terminal.
    pub fn update(&mut self) {
        or_exit(self.out.flush());
        if Instant::now() >= self.progress_due && io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "{ERASE_LINE}puzzles done: {}", self.answers);
            self.shows_progress = true;
        }
    }

    /// Tells the notes, and gives the verdict on all the answers.
    pub fn finish(mut self) -> Verdict {
        self.erase_progress();
        or_exit(self.out.flush());
        for (name, note) in self.notes.lines() {
            if name != "rules" || self.tells_rules {
                say(format_args!("{name}: {note}"));
            }
        }
        self.verdict
    }

    fn erase_progress(&mut self) {
        if std::mem::take(&mut self.shows_progress) {
            let _ = write!(io::stderr(), "{ERASE_LINE}");
        }
    }
}

/// Ends the process if the output cannot be written: quietly, where its reader has left.
fn or_exit(written: io::Result<()>) {
    match written {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            say(format_args!("crossrun: cannot write the output: {error}"));
            std::process::exit(2);
        }
    }
}
