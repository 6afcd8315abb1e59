//! The parent's workers, and what a case's result is if its worker dies.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::process::{Death, Process};
use super::protocol::Settings;
use super::relay::Crash;
use crate::harness::input::Case;
use crate::harness::output::{Attempt, Console};
use crate::harness::parse::Diagnostic;
use crate::harness::puzzle::{Failure, FinishedPart, Solver};
use crate::model::Reason;

/// Ctrl-C and job schedulers signal the parent and its workers together, and a worker may die first.
/// The parent waits this long for its own signal, so that it does not print an error for the case.
const WAIT_FOR_OWN_SIGNAL: Duration = Duration::from_millis(500);

/// The worker processes of a run. A worker is started only when all the others are busy.
#[derive(Debug)]
pub struct Workers {
    idle: Mutex<Vec<Process>>,
    settings: Settings,
    console: Console,
}

impl Workers {
    pub fn new(settings: Settings, console: &Console) -> Self {
        Self { idle: Mutex::default(), settings, console: console.clone() }
    }

    /// Solves `case` in a worker, and waits for the result. `solver` only describes the puzzle.
    pub fn attempt(&self, solver: &Solver, case: &Case<'_>) -> Attempt {
        let (started, mut parts) = (Instant::now(), Vec::new());
        let death = match self.solve(case, &mut parts) {
            Ok(attempt) => return attempt,
            Err(death) => death,
        };
        let mut attempt =
            Attempt::cut_short(solver, case, parts, &failure(&death), started.elapsed());
        attempt.is_accident = matches!(
            death,
            Death::Killed(_) | Death::Unusable(_) | Death::Crashed(_, Some(Crash::OutOfMemory))
        );
        if let Death::Killed(_) = death {
            std::thread::sleep(WAIT_FOR_OWN_SIGNAL);
        }
        attempt
    }

    /// Ends the idle workers, and waits until they are gone. If the parent exits without this call,
    /// each worker exits when it sees its standard input close.
    pub fn close(&self) {
        self.idle().clear();
    }

    fn solve(&self, case: &Case<'_>, parts: &mut Vec<FinishedPart>) -> Result<Attempt, Death> {
        if let Some(worker) = self.take_idle() {
            match self.solve_in(worker, case, parts) {
                // The memory may be left over from earlier cases. A result must not depend on which
                // worker had the case, so only a new worker can stop it for memory.
                Err(Death::OverLimit(Reason::Memory)) => {}
                result => return result,
            }
        }
        self.solve_in(self.start()?, case, parts)
    }

    fn solve_in(
        &self,
        mut worker: Process,
        case: &Case<'_>,
        parts: &mut Vec<FinishedPart>,
    ) -> Result<Attempt, Death> {
        let attempt = worker.solve(case, parts).map_err(|death| match death {
            // The system refused an allocation before the watchdog could see the memory in use.
            Death::Crashed(_, Some(Crash::OutOfMemory))
                if self.settings.limits.max_memory.is_some() =>
            {
                Death::OverLimit(Reason::Memory)
            }
            death => death,
        })?;
        self.idle().push(worker);
        Ok(attempt)
    }

    fn take_idle(&self) -> Option<Process> {
        std::iter::from_fn(|| self.idle().pop()).find_map(Process::if_alive)
    }

    fn start(&self) -> Result<Process, Death> {
        // On macOS, a process that starts while a pipe is being created can inherit that pipe and
        // keep it open. Holding the lock starts the workers one at a time.
        let lock = self.idle();
        let mut worker = Process::spawn(&self.console).map_err(Death::Unusable)?;
        drop(lock);
        worker.greet(&self.settings)?;
        Ok(worker)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn failure(death: &Death) -> Failure {
    let error = |message: String| Diagnostic::at("", message);
    match death {
        Death::OverLimit(reason) => (*reason).into(),
        Death::Crashed(status, crash) => {
            let cause = match crash {
                Some(Crash::StackOverflow) => "stack overflow, ",
                Some(Crash::OutOfMemory) => "out of memory, ",
                None => "",
            };
            error(format!("the solver crashed on this case: {cause}{status}")).into()
        }
        Death::Killed(status) => error(format!("the solver was killed on this case: {status}"))
            .hint("the system may have run out of memory; --max-memory sets a limit for each case")
            .into(),
        Death::Unusable(cause) => error(format!("cannot run a worker process: {cause}")).into(),
    }
}
