//! Standard output and standard error during a run.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

/// Answers go out this long after they are ready, as a write for each costs more than most solves.
const DELAY: Duration = Duration::from_millis(1);
/// A run that is over sooner shows no progress.
const PROGRESS_AFTER: Duration = Duration::from_millis(200);
/// Threads that have run this far ahead of a slow puzzle wait for it.
const MOST_BYTES_AHEAD: usize = 16 << 20;
const ERASE_LINE: &str = "\r\x1b[K";

/// Like `eprintln`, but a closed standard error is no reason to panic.
pub fn say(text: impl std::fmt::Display) {
    let _ = write!(io::stderr(), "{text}");
}

/// Prints answers in order, whichever thread finds them first.
pub struct Terminal {
    output: Arc<Mutex<Output>>,
    flusher: Thread,
}

struct Output {
    out: BufWriter<Stdout>,
    printed: usize,
    /// The answers that wait for an earlier one, by case.
    ahead: BTreeMap<usize, Vec<u8>>,
    bytes_ahead: usize,
    shows_progress: bool,
}

impl Terminal {
    pub fn new() -> Self {
        let output = Arc::new(Mutex::new(Output {
            out: BufWriter::with_capacity(64 << 10, io::stdout()),
            printed: 0,
            ahead: BTreeMap::new(),
            bytes_ahead: 0,
            shows_progress: false,
        }));
        let started = Instant::now();
        let shared = Arc::downgrade(&output);
        let flusher = thread::spawn(move || {
            while let Some(output) = {
                thread::park();
                thread::sleep(DELAY);
                shared.upgrade()
            } {
                let output = &mut *output.lock().unwrap();
                or_exit(output.out.flush());
                if started.elapsed() > PROGRESS_AFTER && io::stderr().is_terminal() {
                    say(format_args!("{ERASE_LINE}puzzles done: {}", output.printed));
                    output.shows_progress = true;
                }
            }
        });
        Self { output, flusher: flusher.thread().clone() }
    }

    /// Prints the answer to a `case`, from 1, as soon as those before it are printed.
    pub fn print(&self, case: usize, answer: Vec<u8>) {
        let mut guard = self.output.lock().unwrap();
        let output = &mut *guard;
        output.erase_progress();
        output.bytes_ahead += answer.len();
        output.ahead.insert(case, answer);
        while let Some(next) = output.ahead.remove(&(output.printed + 1)) {
            or_exit(output.out.write_all(&next));
            output.bytes_ahead -= next.len();
            output.printed += 1;
        }
        self.flusher.unpark();
        while guard.bytes_ahead > MOST_BYTES_AHEAD {
            drop(guard);
            thread::sleep(DELAY);
            guard = self.output.lock().unwrap();
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let mut output = self.output.lock().unwrap();
        output.erase_progress();
        or_exit(output.out.flush());
    }
}

impl Output {
    fn erase_progress(&mut self) {
        if std::mem::take(&mut self.shows_progress) {
            say(ERASE_LINE);
        }
    }
}

/// Ends the process if the output cannot be written: quietly, where its reader has left.
fn or_exit(written: io::Result<()>) {
    match written {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            say(format_args!("crossrun: cannot write the output: {error}\n"));
            std::process::exit(2);
        }
    }
}
