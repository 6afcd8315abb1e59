//! Which job comes next, and which results may be written.
//!
//! Jobs and results are keyed by their position in the input, and the earliest goes first. So
//! reading runs only just ahead of solving, and a new file is opened only when there is nothing
//! else to do. When too many results wait for a slow case or a slow reader, only the job that they
//! all wait for is handed out. A task that overruns loses the cases that it has not begun.
//!
//! A case that earlier runs have stopped on is retried only when no other job is left. Otherwise a
//! run that is killed after a fixed time would spend that time on the same hard cases again.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::task::Task;
use super::work::{Batch, Output};
use crate::harness::input::{Chunk, FileReader, Item};
use crate::harness::output::Longest;
use crate::harness::results::Retry;

const MOST_WAITING_BYTES: usize = 16 << 20;
/// A job should last about this long: long enough to pay for its lock, short enough to share.
const JOB_TIME: Duration = Duration::from_millis(2);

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
    Solve(Arc<Task>),
}

enum Waiting {
    Read(Box<FileReader>),
    Solve(Arc<Chunk>, Range<usize>),
}

struct Running {
    task: Arc<Task>,
    /// The item at which it was cut.
    last: Option<usize>,
}

/// A result, and the position of the one that follows it.
pub struct Done<T> {
    pub batch: Batch<T>,
    pub next: Position,
}

pub struct Schedule<T> {
    files: Range<usize>,
    /// How many files have not been read to their end.
    unread_files: usize,
    jobs: BTreeMap<Position, Waiting>,
    /// The cases to retry, ordered by how often they were stopped.
    retries: BTreeMap<(usize, Position), Waiting>,
    running: BTreeMap<Position, Running>,
    done: BTreeMap<Position, Done<T>>,
    waiting_bytes: usize,
    most_waiting_bytes: usize,
    /// The first result that is not yet written.
    head: Position,
    /// How many items go into one job.
    grain: usize,
}

impl<T: Output> Schedule<T> {
    /// If it `runs_ahead`, any number of results may wait.
    pub fn new(files: usize, runs_ahead: bool) -> Self {
        let (jobs, running, done, head, waiting_bytes) = Default::default();
        let most_waiting_bytes = if runs_ahead { usize::MAX } else { MOST_WAITING_BYTES };
        Self {
            files: 0..files,
            unread_files: files,
            jobs,
            retries: BTreeMap::new(),
            running,
            done,
            waiting_bytes,
            most_waiting_bytes,
            head,
            grain: 1,
        }
    }

    pub fn has_job(&self) -> bool {
        let unopened = self.files.clone().next().map(|file| Position { file, item: 0 });
        let first = self.jobs.keys().next().copied().or(unopened);
        let has_room = self.waiting_bytes < self.most_waiting_bytes;
        !self.is_finished()
            && first.map_or_else(|| self.may_retry(), |at| at == self.head || has_room)
    }

    /// Whether there is a case to retry, and every other case has been started.
    fn may_retry(&self) -> bool {
        let is_on_last_item = |it: &Running| it.last.is_some() || it.task.items.len() == 1;
        !self.retries.is_empty()
            && self.unread_files == 0
            && self.jobs.is_empty()
            && self.running.values().all(is_on_last_item)
    }

    pub fn take_job(&mut self) -> Option<(Position, Job)> {
        if !self.has_job() {
            return None;
        }
        if self.may_retry() {
            self.jobs.extend(self.retries.pop_first().map(|((_, at), job)| (at, job)));
        }
        Some(match self.jobs.pop_first() {
            None => (Position { file: self.files.next()?, item: 0 }, Job::Open),
            Some((at, Waiting::Read(reader))) => (at, Job::Read(reader)),
            Some((at, Waiting::Solve(chunk, items))) => {
                let split = items.end.min(items.start + self.grain);
                self.add_items(at.after(self.grain), &chunk, split..items.end);
                let task = Arc::new(Task::new(chunk, items.start..split));
                self.running.insert(at, Running { task: task.clone(), last: None });
                (at, Job::Solve(task))
            }
        })
    }

    /// Adds a chunk to solve, and the reader of what follows it.
    pub fn add_chunk(
        &mut self,
        at: Position,
        chunk: Chunk,
        retries: &[Retry],
        reader: Box<FileReader>,
    ) {
        let (items, chunk, mut next) = (chunk.items.len(), Arc::new(chunk), 0);
        for &Retry { item, stops } in retries {
            self.add_items(at.after(next), &chunk, next..item);
            next = item + 1;
            self.retries.insert((stops, at.after(item)), Waiting::Solve(chunk.clone(), item..next));
        }
        self.add_items(at.after(next), &chunk, next..items);
        self.jobs.insert(at.after(items), Waiting::Read(reader));
    }

    fn add_items(&mut self, at: Position, chunk: &Arc<Chunk>, items: Range<usize>) {
        if !items.is_empty() {
            self.jobs.insert(at, Waiting::Solve(chunk.clone(), items));
        }
    }

    /// Takes back the items that the task at `at` has not begun. Tells where they start.
    fn cut(&mut self, at: Position, task: &Task) -> usize {
        let rest = task.cut();
        self.add_items(at.after(rest.start - task.items.start), &task.chunk, rest.clone());
        rest.start
    }

    /// Frees the cases that wait behind slow ones, and names the slowest.
    pub fn cut_overruns(&mut self) -> Option<Longest> {
        let mut running = std::mem::take(&mut self.running);
        let overruns =
            running.iter_mut().filter(|(_, it)| it.task.started.elapsed() > 2 * JOB_TIME);
        let slow = overruns.filter_map(|(&at, Running { task, last })| {
            let last = *last.get_or_insert_with(|| self.cut(at, task) - 1);
            let Item::Case(span) = &task.chunk.items[last] else { return None };
            let states = task.gauge.map_or(0, |gauge| gauge.states());
            Some(Longest { file: at.file, case: span.number, time: task.started.elapsed(), states })
        });
        let longest = slow.max_by_key(|case| case.time);
        self.running = running;
        longest
    }

    /// How many items are done, but held by a task that has gone on to a slow one.
    pub fn held(&self) -> u64 {
        self.running.values().filter_map(|it| Some((it.last? - it.task.items.start) as u64)).sum()
    }

    /// Ends a task that has done so many `items`, and fits the grain to its time.
    pub fn finish(&mut self, at: Position, task: &Task, items: usize) {
        self.running.remove(&at);
        self.cut(at, task);
        let time = task.started.elapsed();
        if time > 2 * JOB_TIME {
            self.grain = items.div_ceil(4);
        } else if time < JOB_TIME {
            self.grain = self.grain.max(items * 2);
        }
    }

    pub fn add_result(&mut self, at: Position, done: Done<T>) {
        self.unread_files -= done.next.file - at.file;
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
        self.head = Position { file: self.files.end, item: 0 };
    }
}
