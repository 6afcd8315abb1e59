//! The threads of a run.
//!
//! Every worker does whatever the schedule has next: open, read, solve or write. None ever waits
//! for another. With nothing to do it returns to rayon, where it can help a parallel search, and it
//! is spawned again when there is a job. The calling thread only draws the progress bar.

use std::io;
use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::progress::{Progress, TICK};
use super::schedule::{Done, JOB_TIME, Job, Position, Schedule};
use super::writer::Writer;
use super::{Batch, Sink, Solver, Tally};
use crate::harness::input::{Chunk, Input, Item, Manner, Reader, is_tidy};
use crate::harness::report::{Console, Message};
use crate::harness::{Puzzle, panics};

const STACK_BYTES: usize = 8 << 20;
/// A job gives back its remaining cases once it has written this much.
const MOST_JOB_OUTPUT: usize = 1 << 20;
/// How much work, in cases and states, may pass between two looks at the clock.
const WORK_PER_LOOK: u64 = 4096;

#[derive(Debug)]
pub struct Plan {
    pub inputs: Vec<Input>,
    pub threads: usize,
    pub manner: Manner,
    pub is_quiet: bool,
}

/// Takes every input through a solver and into `sink`. After an error of the sink it returns at
/// once, and leaves the workers to the end of the process.
pub fn run<P: Puzzle, S: Sink>(
    plan: Plan,
    solver: impl Fn() -> Solver<P>,
    sink: S,
    console: &Console,
) -> io::Result<(S, Tally)> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(plan.threads).stack_size(STACK_BYTES);
    let pool = pool
        .build()
        .map_err(|error| io::Error::other(format!("cannot start the threads: {error}")))?;
    let (finished, ending) = mpsc::channel();
    let board = Board {
        schedule: Schedule::new(plan.inputs.len()),
        idle: std::iter::repeat_with(&solver).take(plan.threads - 1).collect(),
        writer: Some(Writer::new(sink, console, plan.is_quiet)),
        solved: Tally::default(),
    };
    let shared = Arc::new(Shared { plan, board: Mutex::new(board), finished });
    let (worker, solver) = (shared.clone(), solver());
    pool.spawn(move || worker.work(solver));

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

struct Shared<P, S> {
    plan: Plan,
    board: Mutex<Board<P, S>>,
    finished: Sender<io::Result<Writer<S>>>,
}

struct Board<P, S> {
    schedule: Schedule,
    /// One for each worker that is not running.
    idle: Vec<Solver<P>>,
    /// `None` while a worker is writing.
    writer: Option<Writer<S>>,
    solved: Tally,
}

impl<P: Puzzle, S: Sink> Shared<P, S> {
    fn lock(&self) -> MutexGuard<'_, Board<P, S>> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(self: Arc<Self>, mut solver: Solver<P>) {
        let mut board = self.lock();
        // Rayon may start a worker on top of a case that waits in a parallel search. A read that
        // blocked there would hold that case's answer back.
        while !panics::is_in_puzzle()
            && let Some((at, job)) = board.schedule.take_job()
        {
            self.recruit(&mut board);
            drop(board);
            board = match job {
                Job::Open => self.open(at),
                Job::Read(reader) => self.read(at, reader),
                Job::Solve(chunk, items) => self.solve(at, chunk, items, &mut solver),
            };
            board = self.write(board);
        }
        board.idle.push(solver);
    }

    /// Starts one more worker, if there is a job for it.
    fn recruit(self: &Arc<Self>, board: &mut Board<P, S>) {
        if let Some(solver) = board.idle.pop_if(|_| board.schedule.has_job()) {
            let worker = self.clone();
            rayon::spawn(move || worker.work(solver));
        }
    }

    fn open(&self, at: Position) -> MutexGuard<'_, Board<P, S>> {
        let input = &self.plan.inputs[at.file];
        let is_typed = self.plan.manner == Manner::Lenient && input.is_terminal();
        let manner = if is_typed { Manner::Interactive } else { self.plan.manner };
        match input.open() {
            Ok(source) => self.read(at, Reader::new(source, P::FRAMING, manner).into()),
            Err(error) => {
                let mut batch = Batch::default();
                batch.notify(Message::unreadable(&error));
                self.end_file(at, batch)
            }
        }
    }

    fn read(
        &self,
        at: Position,
        mut reader: Box<Reader<Box<dyn io::Read + Send>>>,
    ) -> MutexGuard<'_, Board<P, S>> {
        let Some(chunk) = reader.next() else { return self.end_file(at, Batch::default()) };
        let (items, mut board) = (chunk.items.len(), self.lock());
        board.schedule.add_job(at, Job::Solve(chunk.into(), 0..items));
        board.schedule.add_job(at.after(items), Job::Read(reader));
        board
    }

    fn end_file(&self, at: Position, batch: Batch) -> MutexGuard<'_, Board<P, S>> {
        let mut board = self.lock();
        board.schedule.add_result(at, Done { batch, next: at.next_file() });
        board
    }

    fn solve(
        &self,
        at: Position,
        chunk: Arc<Chunk>,
        items: Range<usize>,
        solver: &mut Solver<P>,
    ) -> MutexGuard<'_, Board<P, S>> {
        let started = Instant::now();
        let (file, job) = (&self.plan.inputs[at.file].name, &chunk.items[items.clone()]);
        let mut spans = job.iter().filter_map(Item::span);
        let text = spans.next().map_or("", |first| {
            &chunk.text[first.bytes.start..spans.next_back().unwrap_or(first).bytes.end]
        });
        solver.is_input_tidy = is_tidy(text, P::FRAMING.ignores_case);

        let (mut batch, mut taken, mut next_look) = (Batch::default(), 0, WORK_PER_LOOK);
        for item in job {
            solver.take(file, &chunk.text, item, &mut batch);
            taken += 1;
            let work = 64 * taken as u64 + batch.tally.stats.expanded;
            if work >= next_look {
                if started.elapsed() > 2 * JOB_TIME || batch.output.len() > MOST_JOB_OUTPUT {
                    break;
                }
                next_look = work + WORK_PER_LOOK;
            }
        }
        let share = |items: usize| chunk.file_bytes * items as u64 / chunk.items.len() as u64;
        batch.tally.file_bytes = share(items.start + taken) - share(items.start);

        let (time, mut board) = (started.elapsed(), self.lock());
        board.solved += batch.tally;
        board.schedule.learn(taken, time);
        board.schedule.add_result(at, Done { batch, next: at.after(taken) });
        if taken < items.len() {
            board
                .schedule
                .add_job(at.after(taken), Job::Solve(chunk, items.start + taken..items.end));
        }
        board
    }

    /// Writes every result that is ready, unless another worker is doing so.
    fn write<'a>(
        self: &'a Arc<Self>,
        mut board: MutexGuard<'a, Board<P, S>>,
    ) -> MutexGuard<'a, Board<P, S>> {
        let Some(mut writer) = board.writer.take() else { return board };
        while let Some((at, Done { batch, next })) = board.schedule.take_result() {
            self.recruit(&mut board);
            drop(board);
            let result = writer.write(&self.plan.inputs[at.file], &batch, next.file > at.file);
            drop(batch);
            board = self.lock();
            if result.is_err() || board.schedule.is_finished() {
                board.schedule.stop();
                _ = self.finished.send(result.map(|()| writer));
                return board;
            }
        }
        board.writer = Some(writer);
        board
    }
}
