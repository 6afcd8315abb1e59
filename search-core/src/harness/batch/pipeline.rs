//! The threads of a run.
//!
//! Each thread of the pool takes the next job from the schedule: to open a file, to read a chunk,
//! or to solve some cases. After each job, it writes the results that are next in order. A thread
//! waits for another only while that thread prepares a file's header.
//!
//! A thread that finds no job returns to rayon, where it can help with a parallel search. It is
//! spawned again when there is a job. The calling thread only watches for slow cases, and draws the
//! progress bar.

use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::schedule::{Done, Job, Position, Schedule};
use super::selection::Selection;
use super::task::Task;
use super::work::{Batch, Output, Work};
use super::writer::{Sink, Writer};
use crate::harness::input::{FileReader, Framing, Input, Item, Probe, Strictness};
use crate::harness::output::{Console, Progress, Tally};
use crate::harness::panics;
use crate::harness::puzzle::Solver;
use crate::harness::results::Resume;

/// The size of the stack of each thread that runs a puzzle's code.
pub const STACK_BYTES: usize = 8 << 20;
/// How often the calling thread looks for slow cases.
const TICK: Duration = Duration::from_millis(20);
/// A task that has produced this many bytes of output returns its remaining cases to the schedule.
const MOST_TASK_OUTPUT: usize = 1 << 20;
const CASES_PER_SIZE_CHECK: u32 = 64;

/// What a run reads, and how.
#[derive(Debug)]
pub struct Plan {
    pub inputs: Vec<Input>,
    pub framing: Framing,
    pub threads: usize,
    pub strictness: Strictness,
    pub is_quiet: bool,
    pub selection: Selection,
    /// With a log, any number of results may wait to be written, and retried cases are solved last.
    pub resume: Option<Resume>,
}

/// Calls `work` on every case, and passes the results to `sink` in input order.
///
/// If the sink fails, this returns at once. It does not wait for the threads that are still solving
/// or reading, which end with the process.
pub fn run<S: Sink>(
    plan: Plan,
    solver: Solver,
    work: impl Work<S::Output>,
    sink: S,
    console: &Console,
) -> io::Result<(S, Tally)> {
    let shows_progress = !plan.is_quiet && Progress::is_wanted(&plan.inputs);
    let pool = ThreadPoolBuilder::new()
        .num_threads(plan.threads)
        .stack_size(STACK_BYTES)
        .build()
        .map_err(|error| io::Error::other(format!("cannot start the threads: {error}")))?;
    let (finished, ending) = mpsc::channel();
    let probe = solver.probe();
    let mut spare = vec![(solver, work); plan.threads];
    if shows_progress {
        spare.iter_mut().for_each(|(solver, _)| solver.report_to(Box::leak(Box::default())));
    }
    let state = State {
        schedule: Schedule::new(plan.inputs.len(), plan.resume.is_some()),
        spare,
        writer: Some(Writer::new(sink, console, plan.is_quiet)),
        solved: Tally::default(),
    };
    let shared = Arc::new(Shared { plan, probe, pool, state: Mutex::new(state), finished });
    shared.recruit(&mut shared.lock());

    let mut progress = shows_progress.then(|| Progress::new(&console.bar, &shared.plan.inputs));
    loop {
        match ending.recv_timeout(TICK) {
            Ok(result) => return result.map(|writer| (writer.sink, writer.total)),
            Err(RecvTimeoutError::Disconnected) => return Err(io::ErrorKind::Other.into()),
            Err(RecvTimeoutError::Timeout) => {}
        }
        let mut state = shared.lock();
        let (longest, mut solved) = (state.schedule.cut_overruns(), state.solved);
        solved.solved += state.schedule.held();
        shared.recruit(&mut state);
        drop(state);
        progress.iter_mut().for_each(|progress| progress.update(&solved, longest));
    }
}

/// What all the threads of a run share.
struct Shared<W, S: Sink> {
    plan: Plan,
    probe: Probe,
    pool: ThreadPool,
    state: Mutex<State<W, S>>,
    finished: Sender<io::Result<Writer<S>>>,
}

struct State<W, S: Sink> {
    schedule: Schedule<S::Output>,
    /// A solver and a clone of the work for each thread that is not taking jobs now.
    spare: Vec<(Solver, W)>,
    /// `None` while a thread is writing, so that only one thread writes at a time.
    writer: Option<Writer<S>>,
    /// The counts for the progress bar, which include results that are not yet written.
    solved: Tally,
}

impl<W: Work<S::Output>, S: Sink> Shared<W, S> {
    fn lock(&self) -> MutexGuard<'_, State<W, S>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes jobs on this thread until the schedule has none.
    fn take_jobs(self: Arc<Self>, mut solver: Solver, mut work: W) {
        let mut state = self.lock();
        // While a case waits inside a parallel search, rayon may run this function on the same
        // thread. It must then take no job, because a read that blocks would delay that case's
        // answer.
        while !panics::is_in_puzzle()
            && let Some((at, job)) = state.schedule.take_job(solver.gauge())
        {
            self.recruit(&mut state);
            drop(state);
            let file = &self.plan.inputs[at.file];
            let done = match job {
                Job::Open => {
                    match file.open(self.plan.framing, self.plan.strictness, self.probe.clone()) {
                        Ok(reader) => self.read(at, reader.into()),
                        Err(error) => {
                            Some(Done { batch: Batch::unreadable(&error), next: at.next_file() })
                        }
                    }
                }
                Job::Read(reader) => self.read(at, reader),
                Job::Solve(task) => {
                    let (mut batch, taken) = solve(&file.name, &task, &mut solver, &mut work);
                    let mut state = self.lock();
                    if let Some(error) = batch.output.take_error() {
                        return self.end(&mut state, Err(error));
                    }
                    state.solved += batch.report.tally;
                    state.schedule.finish(at, &task, taken);
                    Some(Done { batch, next: at.after(taken) })
                }
            };
            state = self.lock();
            if let Some(done) = done {
                state.schedule.add_result(at, done);
            }
            state = self.write(state);
        }
        state.spare.push((solver, work));
    }

    /// Puts one more thread to work, if there is a job for it.
    fn recruit(self: &Arc<Self>, state: &mut State<W, S>) {
        if let Some((solver, work)) = state.spare.pop_if(|_| state.schedule.has_job()) {
            let worker = self.clone();
            self.pool.spawn(move || worker.take_jobs(solver, work));
        }
    }

    fn end(&self, state: &mut State<W, S>, result: io::Result<Writer<S>>) {
        state.schedule.stop();
        _ = self.finished.send(result);
    }

    /// Reads and schedules the next chunk of a file. At the end of the file, returns an empty
    /// result that leads on to the next file.
    fn read(&self, at: Position, mut reader: Box<FileReader>) -> Option<Done<S::Output>> {
        let Some(mut chunk) = reader.next() else {
            return Some(Done { batch: Batch::default(), next: at.next_file() });
        };
        let selection = &self.plan.selection;
        if selection.is_partial() {
            chunk.items.retain(|item| match item {
                Item::Case(span) => selection.takes(at.file, span.number),
                Item::Notice(_) | Item::Unshown(_) => true,
            });
        }
        let retries = self.plan.resume.as_ref().map_or(Vec::new(), |log| log.retries(&chunk));
        let mut state = self.lock();
        if chunk.items.is_empty() {
            state.solved.file_bytes += chunk.file_bytes;
        }
        state.schedule.add_chunk(at, chunk, &retries, reader);
        None
    }

    /// Writes the results that are next in order, unless another thread is already writing.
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
                self.end(&mut state, result.map(|()| writer));
                return state;
            }
        }
        state.writer = Some(writer);
        state
    }
}

/// Solves a task's items until none is left, the task is cut, or its output is too large. Also
/// returns the number of items done.
fn solve<T: Output>(
    file: &str,
    task: &Task,
    solver: &mut Solver,
    work: &mut impl Work<T>,
) -> (Batch<T>, usize) {
    let (chunk, start) = (&*task.chunk, task.items.start);
    let (mut batch, mut end, mut cases) = (Batch::default(), start, 0);
    let claims = std::iter::from_fn(|| {
        let item = if end == start { start } else { task.claim()? };
        end = item + 1;
        Some(item)
    });
    _ = batch.feed(file, chunk, claims, |case, batch| {
        if let Some(gauge) = task.gauge {
            gauge.restart(0);
        }
        work(solver, case, batch);
        cases += 1;
        let is_full = cases % CASES_PER_SIZE_CHECK == 0 && batch.bytes() > MOST_TASK_OUTPUT;
        if is_full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let share = |items: usize| chunk.file_bytes * items as u64 / chunk.items.len() as u64;
    batch.report.tally.file_bytes = share(end) - share(start);
    (batch, end - start)
}
