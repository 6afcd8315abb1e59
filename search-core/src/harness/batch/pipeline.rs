//! The threads of a run.
//!
//! Every worker does whatever the schedule has next: open, read, solve or write. None ever waits
//! for another. With nothing to do it returns to rayon, where it can help a parallel search, and it
//! is spawned again when there is a job. The calling thread only draws the progress bar.

use std::io;
use std::ops::{ControlFlow, Range};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::schedule::{Done, JOB_TIME, Job, Position, Schedule};
use super::work::{Batch, Output, Work};
use super::writer::{Sink, Writer};
use crate::harness::input::{Chunk, FileReader, Framing, Input, Strictness};
use crate::harness::output::{Console, Progress, TICK, Tally};
use crate::harness::panics;

const STACK_BYTES: usize = 8 << 20;
/// A job gives back its remaining cases once it has written this much.
const MOST_JOB_OUTPUT: usize = 1 << 20;
/// How much effort, in cases and states, may pass between two looks at the clock.
const EFFORT_PER_LOOK: u64 = 4096;

#[derive(Debug)]
pub struct Plan {
    pub inputs: Vec<Input>,
    pub framing: Framing,
    pub threads: usize,
    pub strictness: Strictness,
    pub is_quiet: bool,
}

/// Takes every input through `work` and into `sink`. After an error of the sink it returns at
/// once, and leaves the workers to the end of the process.
pub fn run<S: Sink>(
    plan: Plan,
    work: impl Work<S::Output>,
    sink: S,
    console: &Console,
) -> io::Result<(S, Tally)> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(plan.threads).stack_size(STACK_BYTES);
    let pool = pool
        .build()
        .map_err(|error| io::Error::other(format!("cannot start the threads: {error}")))?;
    let (finished, ending) = mpsc::channel();
    let state = State {
        schedule: Schedule::new(plan.inputs.len()),
        idle: vec![work.clone(); plan.threads - 1],
        writer: Some(Writer::new(sink, console, plan.is_quiet)),
        solved: Tally::default(),
    };
    let shared = Arc::new(Shared { plan, state: Mutex::new(state), finished });
    let worker = shared.clone();
    pool.spawn(move || worker.take_jobs(work));

    let mut progress =
        Progress::new(&console.bar, &shared.plan.inputs).filter(|_| !shared.plan.is_quiet);
    loop {
        match ending.recv_timeout(TICK) {
            Ok(result) => return result.map(|writer| (writer.sink, writer.total)),
            Err(RecvTimeoutError::Disconnected) => return Err(io::ErrorKind::Other.into()),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Some(progress) = &mut progress {
            let solved = shared.lock().solved;
            progress.update(&solved);
        }
    }
}

struct Shared<W, S: Sink> {
    plan: Plan,
    state: Mutex<State<W, S>>,
    finished: Sender<io::Result<Writer<S>>>,
}

struct State<W, S: Sink> {
    schedule: Schedule<S::Output>,
    /// One for each worker that is not running.
    idle: Vec<W>,
    /// `None` while a worker is writing.
    writer: Option<Writer<S>>,
    solved: Tally,
}

impl<W: Work<S::Output>, S: Sink> Shared<W, S> {
    fn lock(&self) -> MutexGuard<'_, State<W, S>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_jobs(self: Arc<Self>, mut work: W) {
        let mut state = self.lock();
        // Rayon may start a worker on top of a case that waits in a parallel search. A read that
        // blocked there would hold that case's answer back.
        while !panics::is_in_puzzle()
            && let Some((at, job)) = state.schedule.take_job()
        {
            self.recruit(&mut state);
            drop(state);
            let (file, started) = (&self.plan.inputs[at.file], Instant::now());
            let done = match job {
                Job::Open => match file.open(self.plan.framing, self.plan.strictness) {
                    Ok(reader) => self.read(at, reader.into()),
                    Err(error) => {
                        Some(Done { batch: Batch::unreadable(&error), next: at.next_file() })
                    }
                },
                Job::Read(reader) => self.read(at, reader),
                Job::Solve(chunk, items) => {
                    let (batch, taken) = solve(&file.name, &chunk, items.clone(), &mut work);
                    let mut state = self.lock();
                    state.solved += batch.report.tally;
                    state.schedule.learn(taken, started.elapsed());
                    if taken < items.len() {
                        let rest = items.start + taken..items.end;
                        state.schedule.add_job(at.after(taken), Job::Solve(chunk, rest));
                    }
                    Some(Done { batch, next: at.after(taken) })
                }
            };
            state = self.lock();
            if let Some(done) = done {
                state.schedule.add_result(at, done);
            }
            state = self.write(state);
        }
        state.idle.push(work);
    }

    /// Starts one more worker, if there is a job for it.
    fn recruit(self: &Arc<Self>, state: &mut State<W, S>) {
        if let Some(work) = state.idle.pop_if(|_| state.schedule.has_job()) {
            let worker = self.clone();
            rayon::spawn(move || worker.take_jobs(work));
        }
    }

    /// Schedules the next chunk of a file, or else gives the file's end.
    fn read(&self, at: Position, mut reader: Box<FileReader>) -> Option<Done<S::Output>> {
        let Some(chunk) = reader.next() else {
            return Some(Done { batch: Batch::default(), next: at.next_file() });
        };
        let (items, mut state) = (chunk.items.len(), self.lock());
        state.schedule.add_job(at, Job::Solve(chunk.into(), 0..items));
        state.schedule.add_job(at.after(items), Job::Read(reader));
        None
    }

    /// Writes every result that is ready, unless another worker is doing so.
    fn write<'a>(
        self: &'a Arc<Self>,
        mut state: MutexGuard<'a, State<W, S>>,
    ) -> MutexGuard<'a, State<W, S>> {
        let Some(mut writer) = state.writer.take() else { return state };
        while let Some((at, Done { batch, next })) = state.schedule.take_result() {
            self.recruit(&mut state);
            drop(state);
            let result = writer.write(&self.plan.inputs[at.file], &batch, next.file > at.file);
            drop(batch);
            state = self.lock();
            if result.is_err() || state.schedule.is_finished() {
                state.schedule.stop();
                _ = self.finished.send(result.map(|()| writer));
                return state;
            }
        }
        state.writer = Some(writer);
        state
    }
}

/// Works on `items` until the job has run too long or written too much. Tells how many it took.
fn solve<T: Output>(
    file: &str,
    chunk: &Chunk,
    items: Range<usize>,
    work: &mut impl Work<T>,
) -> (Batch<T>, usize) {
    let (started, mut batch) = (Instant::now(), Batch::default());
    let (mut cases, mut next_look) = (0, EFFORT_PER_LOOK);
    let end = batch.feed(file, chunk, items.clone(), |case, batch| {
        work(case, batch);
        cases += 1;
        let effort = 64 * cases + batch.report.tally.stats.expanded;
        if effort >= next_look {
            if started.elapsed() > 2 * JOB_TIME || batch.bytes() > MOST_JOB_OUTPUT {
                return ControlFlow::Break(());
            }
            next_look = effort + EFFORT_PER_LOOK;
        }
        ControlFlow::Continue(())
    });
    let end = end.break_value().unwrap_or(items.end);
    let share = |items: usize| chunk.file_bytes * items as u64 / chunk.items.len() as u64;
    batch.report.tally.file_bytes = share(end) - share(items.start);
    (batch, end - items.start)
}
