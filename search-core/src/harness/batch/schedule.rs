//! Which job comes next, and which results may be written.
//!
//! Jobs and results are keyed by their position in the input, and the earliest goes first. So
//! reading runs only just ahead of solving, and a new file is opened only when there is nothing
//! else to do. When too many results wait for a slow case or a slow reader, only the job that they
//! all wait for is handed out.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::work::{Batch, Output};
use crate::harness::input::{Chunk, FileReader};

const MOST_WAITING_BYTES: usize = 16 << 20;
/// A job should last about this long: long enough to pay for its lock, short enough to share.
pub const JOB_TIME: Duration = Duration::from_millis(2);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub file: usize,
    pub item: u64,
}

impl Position {
    pub fn after(self, items: usize) -> Self {
        Self { item: self.item + items as u64, ..self }
    }

    pub fn next_file(self) -> Self {
        Self { file: self.file + 1, item: 0 }
    }
}

pub enum Job {
    Open,
    Read(Box<FileReader>),
    Solve(Arc<Chunk>, Range<usize>),
}

/// A result, and the position of the one that follows it.
pub struct Done<T> {
    pub batch: Batch<T>,
    pub next: Position,
}

pub struct Schedule<T> {
    files: Range<usize>,
    jobs: BTreeMap<Position, Job>,
    done: BTreeMap<Position, Done<T>>,
    waiting_bytes: usize,
    /// The first result that is not yet written.
    head: Position,
    /// How many items go into one job.
    grain: usize,
}

impl<T: Output> Schedule<T> {
    pub fn new(files: usize) -> Self {
        let (jobs, done, head) = Default::default();
        Self { files: 0..files, jobs, done, waiting_bytes: 0, head, grain: 1 }
    }

    pub fn has_job(&self) -> bool {
        let unopened = self.files.clone().next().map(|file| Position { file, item: 0 });
        let first = self.jobs.keys().next().copied().or(unopened);
        first.is_some_and(|at| at == self.head || self.waiting_bytes < MOST_WAITING_BYTES)
    }

    pub fn take_job(&mut self) -> Option<(Position, Job)> {
        if !self.has_job() {
            return None;
        }
        let Some((at, mut job)) = self.jobs.pop_first() else {
            return Some((Position { file: self.files.next()?, item: 0 }, Job::Open));
        };
        if let Job::Solve(chunk, items) = &mut job
            && items.len() > self.grain
        {
            let split = items.start + self.grain;
            self.add_job(at.after(self.grain), Job::Solve(chunk.clone(), split..items.end));
            items.end = split;
        }
        Some((at, job))
    }

    pub fn add_job(&mut self, at: Position, job: Job) {
        self.jobs.insert(at, job);
    }

    /// Fits the grain to the news that `items` took this long.
    pub fn learn(&mut self, items: usize, time: Duration) {
        if time > 2 * JOB_TIME {
            self.grain = items.div_ceil(4);
        } else if time < JOB_TIME {
            self.grain = self.grain.max(items * 2);
        }
    }

    pub fn add_result(&mut self, at: Position, done: Done<T>) {
        self.waiting_bytes += done.batch.bytes();
        self.done.insert(at, done);
    }

    /// The next result to write, if it is ready.
    pub fn take_result(&mut self) -> Option<(Position, Done<T>)> {
        let (at, done) = self.done.remove_entry(&self.head)?;
        self.waiting_bytes -= done.batch.bytes();
        self.head = done.next;
        Some((at, done))
    }

    pub fn is_finished(&self) -> bool {
        self.head.file == self.files.end
    }

    pub fn stop(&mut self) {
        self.jobs.clear();
        self.files.start = self.files.end;
        self.waiting_bytes = usize::MAX / 2;
    }
}
