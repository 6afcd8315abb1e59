//! Decides which job comes next, and which results may be written.
//!
//! Jobs and results are keyed by their position in the input, and the earliest job goes first. So
//! reading stays only just ahead of solving, and a new file is opened only when there is nothing
//! else to do.
//!
//! Results must be written in order, so they pile up behind a slow case, or when the output is read
//! slowly. Once they take too much memory, the only job that may start is the one whose result must
//! be written next.
//!
//! Quick cases are handed out in groups, called tasks. A task that takes too long is *cut*: the
//! cases that it has not begun go back to the schedule, for other threads to take.
//!
//! A case that was stopped in earlier runs is retried only when no other job is left. Otherwise a
//! run that is killed after a fixed time would spend that time on the same hard cases again.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::task::Task;
use super::work::{Batch, Output};
use crate::harness::input::{Chunk, FileReader, Item};
use crate::harness::output::Longest;
use crate::harness::puzzle::Gauge;
use crate::harness::results::Retry;

const MOST_WAITING_BYTES: usize = 16 << 20;
/// The time that a task should take. Shorter tasks would spend too much of their time on the lock,
/// and longer ones would be shared unevenly among the threads.
const JOB_TIME: Duration = Duration::from_millis(2);

/// The place of an item, which is a case or a message, in the run's input. Both indices start at 0.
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

/// A job that no thread has taken yet. `Solve` has a range of items, from which tasks are split
/// off.
enum Waiting {
    Read(Box<FileReader>),
    Solve(Arc<Chunk>, Range<usize>),
}

struct Running {
    task: Arc<Task>,
    /// If the task was cut, the item that it was working on.
    last: Option<usize>,
}

/// A result, and the position of the one that follows it.
pub struct Done<T> {
    pub batch: Batch<T>,
    pub next: Position,
}

pub struct Schedule<T> {
    /// The files that have not been opened yet.
    files: Range<usize>,
    /// How many files have not been read to their end.
    unread_files: usize,
    jobs: BTreeMap<Position, Waiting>,
    /// The cases to retry, ordered by how often they were stopped.
    retries: BTreeMap<(usize, Position), Waiting>,
    running: BTreeMap<Position, Running>,
    done: BTreeMap<Position, Done<T>>,
    /// The memory that the results in `done` take.
    waiting_bytes: usize,
    most_waiting_bytes: usize,
    /// The position of the next result to write.
    head: Position,
    /// How many items go into one task. It is adjusted so that a task takes about [`JOB_TIME`].
    grain: usize,
}

impl<T: Output> Schedule<T> {
    /// With `runs_ahead`, any number of results may wait to be written.
    pub fn new(files: usize, runs_ahead: bool) -> Self {
        let most_waiting_bytes = if runs_ahead { usize::MAX } else { MOST_WAITING_BYTES };
        Self {
            files: 0..files,
            unread_files: files,
            jobs: BTreeMap::new(),
            retries: BTreeMap::new(),
            running: BTreeMap::new(),
            done: BTreeMap::new(),
            waiting_bytes: 0,
            most_waiting_bytes,
            head: Position::default(),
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

    /// `gauge` is that of the solver that will do the job.
    pub fn take_job(&mut self, gauge: Option<&'static Gauge>) -> Option<(Position, Job)> {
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
                let task = Arc::new(Task::new(chunk, items.start..split, gauge));
                self.running.insert(at, Running { task: task.clone(), last: None });
                (at, Job::Solve(task))
            }
        })
    }

    /// Adds the jobs that solve `chunk`, and the job that reads the next chunk.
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

    /// Takes back the items that the task at `at` has not begun, and returns the index of the
    /// first.
    fn cut(&mut self, at: Position, task: &Task) -> usize {
        let rest = task.cut();
        self.add_items(at.after(rest.start - task.items.start), &task.chunk, rest.clone());
        rest.start
    }

    /// Cuts every task that has run for too long, and returns the case that has run longest.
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

    /// How many items are done but not yet counted, because their task is still on a slow case.
    pub fn held(&self) -> u64 {
        self.running.values().filter_map(|it| Some((it.last? - it.task.items.start) as u64)).sum()
    }

    /// Ends a task that has done this many `items`, and adjusts the size of later tasks.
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

    /// Makes the run count as finished, so that no more jobs start.
    pub fn stop(&mut self) {
        self.head = Position { file: self.files.end, item: 0 };
    }
}
