//! Answers to many puzzles: worked out in parallel, and printed in order as soon as they can be.
//!
//! One thread reads chunks of input, rayon's threads answer their puzzles, and the main thread
//! prints. Only a few chunks are under way at once, which bounds the memory.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use rayon::prelude::*;

use super::input::{self, Chunk};
use super::terminal::Terminal;
use crate::Budget;
use crate::api::{Format, Game, Job, Reply, Solver};
use crate::problem::{Code, Problem};
use crate::read::{self, Limits};

/// Enough to keep the threads busy while one chunk is slow.
const CHUNKS_A_THREAD: usize = 4;
/// The printer looks for answers this often, as waking it for each costs more than most solves.
const PRINT_EVERY: Duration = Duration::from_millis(5);

/// How to answer each puzzle.
pub struct Stream<G: Game> {
    pub solver: Solver<G>,
    pub limits: Limits,
    pub time_each: Duration,
}

pub type Outcome = Result<Reply, Box<Failure>>;

pub struct Failure {
    pub problem: Problem,
    /// What stands for it among JSON Lines.
    pub line: Reply,
    /// Whether its puzzle was to be answered in JSON.
    pub is_in_json: bool,
}

/// The printer's end of a chunk that is under way.
struct Pending {
    file: usize,
    /// In any order, each with its place in the chunk.
    outcomes: Receiver<(usize, Outcome)>,
    /// Nothing is sent on this: it closes when the chunk is done.
    done: Receiver<()>,
}

impl<G: Game> Stream<G> {
    /// Gives `print` each outcome in order, with the number of its file, until it fails.
    pub fn run(
        self,
        files: Vec<PathBuf>,
        threads: Option<NonZeroUsize>,
        terminal: &mut Terminal,
        mut print: impl FnMut(usize, Outcome, &mut Terminal) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        for chunk in self.start(files, threads)? {
            // A slot for each puzzle from the next to print, which is number `printed`.
            let mut slots = VecDeque::new();
            let mut printed = 0;
            let mut is_done = false;
            while !is_done {
                is_done = chunk.done.recv_timeout(PRINT_EVERY) != Err(RecvTimeoutError::Timeout);
                for (place, outcome) in chunk.outcomes.try_iter() {
                    slots.resize_with(slots.len().max(place - printed + 1), || None);
                    slots[place - printed] = Some(outcome);
                    while let Some(next) = slots.pop_front_if(|slot| slot.is_some()).flatten() {
                        print(chunk.file, next, terminal)?;
                        printed += 1;
                    }
                }
                terminal.update();
            }
        }
        Ok(())
    }

    /// Starts the threads. They are not joined, so that a failure ends the process at once.
    fn start(
        self,
        files: Vec<PathBuf>,
        threads: Option<NonZeroUsize>,
    ) -> Result<Receiver<Pending>, Problem> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
        let pool = pool.build().map_err(|error| {
            Problem::new(Code::InvalidOption, format!("cannot start the threads: {error}"))
        })?;
        let (queue, chunks) = mpsc::sync_channel(CHUNKS_A_THREAD * pool.current_num_threads());
        let stream = Arc::new(self);
        std::thread::spawn(move || {
            for (file, path) in files.iter().enumerate() {
                let mut emit = |chunk| {
                    let (sender, outcomes) = mpsc::channel();
                    let (working, done) = mpsc::channel();
                    let stream = stream.clone();
                    pool.spawn_fifo(move || {
                        if let Err(problem) = stream.answer(chunk, &sender) {
                            let unlimited = Budget::unlimited();
                            let job = Job::new(&unlimited, stream.limits);
                            let line = stream.solver.failed_item(None, problem.clone(), &job);
                            let failure = Failure { problem, line, is_in_json: false };
                            let _ = sender.send((0, Err(failure.into())));
                        }
                        drop(working);
                    });
                    let _ = queue.send(Pending { file, outcomes, done });
                };
                if let Err(problem) = input::each_chunk(path, stream.limits, &mut emit) {
                    emit(Err(problem));
                }
            }
        });
        Ok(chunks)
    }

    /// Sends an outcome for each puzzle of `chunk`, unless they cannot be told apart.
    fn answer(
        &self,
        chunk: Result<Chunk, Problem>,
        outcomes: &Sender<(usize, Outcome)>,
    ) -> Result<(), Problem> {
        let Chunk { text, first_line, is_json } = chunk?;
        let unlimited = Budget::unlimited();
        let job = Job::new(&unlimited, self.limits);
        let format = self.solver.format_for(is_json, &job)?;
        let sources = match first_line {
            Some(line) => read::records(&text, line).collect(),
            None => self.solver.split(&text, &job)?,
        };
        sources.par_iter().enumerate().for_each(|(place, source)| {
            let budget = Budget::within(self.time_each);
            let job = Job::new(&budget, self.limits);
            let outcome = self.solver.answer(source, format, &job).map_err(|problem| {
                let line = self.solver.failed_item(Some(source), problem.clone(), &job);
                Failure { problem, line, is_in_json: format == Format::Json }.into()
            });
            let _ = outcomes.send((place, outcome));
        });
        Ok(())
    }
}
