//! Standard output and standard error during a run.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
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

/// Gives `work` a function that takes an answer with its case, on any thread, and prints the
/// answers in order. Returns once all have been written.
pub fn print_in_order<T>(work: impl FnOnce(&(dyn Fn(usize, Vec<u8>) + Sync)) -> T) -> T {
    let (answers, received) = mpsc::channel();
    let waiting = &AtomicUsize::new(0);
    thread::scope(|scope| {
        let writer = scope.spawn(|| or_exit(write_in_order(received, waiting)));
        let outcome = work(&move |case, answer| {
            waiting.fetch_add(footprint(&answer), Relaxed);
            let _ = answers.send((case, answer));
            while waiting.load(Relaxed) > MOST_BYTES_WAITING {
                thread::sleep(GATHERING);
            }
        });
        writer.thread().unpark();
        outcome
    })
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
