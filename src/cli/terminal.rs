//! Standard output and standard error during a run.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{process, thread};

/// Answers gather for this long between writes, as a write for each costs more than most solves.
const GATHERING: Duration = Duration::from_millis(1);
/// A run that is over sooner shows no progress.
const PROGRESS_AFTER: Duration = Duration::from_millis(200);
/// Threads that have run this far ahead of the output wait for it.
const MOST_BYTES_WAITING: usize = 16 << 20;

/// Like `eprintln`, but a closed standard error is no reason to panic.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Takes answers from any thread, each with its case, and prints them in order.
pub struct Printer<'a> {
    answers: Sender<(usize, Vec<u8>)>,
    bytes_waiting: &'a AtomicUsize,
}

impl Printer<'_> {
    /// Returns once all that `work` gave its printer has been written.
    pub fn run<T>(work: impl FnOnce(Printer<'_>) -> T) -> T {
        let (answers, received) = mpsc::channel();
        let bytes_waiting = &AtomicUsize::new(0);
        thread::scope(|scope| {
            let writer = scope.spawn(|| or_exit(write_in_order(received, bytes_waiting)));
            let outcome = work(Printer { answers, bytes_waiting });
            writer.thread().unpark();
            outcome
        })
    }

    pub fn print(&self, case: usize, answer: Vec<u8>) {
        self.bytes_waiting.fetch_add(footprint(&answer), Relaxed);
        let _ = self.answers.send((case, answer));
        while self.bytes_waiting.load(Relaxed) > MOST_BYTES_WAITING {
            thread::sleep(GATHERING);
        }
    }
}

/// The memory that a waiting answer takes, of which a short one's text is the least part.
fn footprint(answer: &Vec<u8>) -> usize {
    answer.capacity() + 64
}

/// In a long run, it also counts the answers on a terminal.
fn write_in_order(answers: Receiver<(usize, Vec<u8>)>, waiting: &AtomicUsize) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    let started = Instant::now();
    let mut early = HashMap::new();
    let mut printed = 0;
    let mut erase_progress = "";
    while let Ok(first) = answers.recv() {
        early.extend([first].into_iter().chain(answers.try_iter()));
        let _ = write!(io::stderr(), "{erase_progress}");
        while let Some(answer) = early.remove(&(printed + 1)) {
            out.write_all(&answer)?;
            waiting.fetch_sub(footprint(&answer), Relaxed);
            printed += 1;
        }
        out.flush()?;
        if started.elapsed() > PROGRESS_AFTER && io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "puzzles done: {printed}");
            erase_progress = "\r\x1b[K";
        }
        thread::park_timeout(GATHERING);
    }
    let _ = write!(io::stderr(), "{erase_progress}");
    Ok(())
}

/// Prints the only answer of a run.
pub fn print(answer: &[u8]) {
    or_exit(io::stdout().write_all(answer));
}

/// Ends the process if the output cannot be written: quietly, where its reader has left.
fn or_exit(written: io::Result<()>) {
    match written {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => {
            say(format_args!("crossrun: cannot write the output: {error}"));
            process::exit(2);
        }
    }
}
