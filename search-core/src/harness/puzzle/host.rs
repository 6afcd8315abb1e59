//! How the harness follows a run that it has handed to a puzzle.

use std::fmt::Debug;

use crate::audit::Audit;
use crate::engine::{Ledger, Observer, Stats, Subject};
use crate::harness::analysis::Analyst;
use crate::harness::explain::{Auditor, Tracer};
use crate::model::{Cost, Error, Path, Reason, Successors};

/// The observer of every run that a context starts. It keeps the case's notes up to date.
pub struct Host<'a, 'm, M: Successors, C> {
    /// The work of all the case's searches.
    pub total: &'a mut Stats,
    /// The part of this run's work that is in the total already.
    pub reported: Stats,
    /// Set when the case's budget cuts the run short. The searcher's own limits do not set it,
    /// since those are the puzzle's business.
    pub stop: &'a mut Option<Reason>,
    pub inspector: Option<Inspector<'a>>,
    /// The run reports its events only if there is a tracer.
    pub tracer: Option<Tracer<'a, 'm, M, C>>,
}

/// Looks at a run's model before the run begins.
pub enum Inspector<'a> {
    Auditor(&'a mut Auditor),
    Analyst(&'a mut Analyst),
}

impl Inspector<'_> {
    /// This is kept out of its caller, which starts millions of tiny searches.
    #[cold]
    #[inline(never)]
    fn inspect<'m, M: Successors<State: Debug, Action: Debug> + 'm, C: Cost>(
        &mut self,
        subject: Subject<'_, M::State, C>,
        checks: impl FnOnce() -> Audit<'m, M>,
    ) -> Result<(), Error> {
        match self {
            Self::Auditor(auditor) => auditor.inspect(checks(), subject),
            Self::Analyst(analyst) => analyst.inspect(&checks(), subject),
        }
    }
}

impl<M: Successors<State: Debug, Action: Debug>, C: Cost> Observer<M::State, M::Action, C>
    for Host<'_, '_, M, C>
{
    #[inline(always)]
    fn on_begin<'m, N: Successors<State = M::State, Action = M::Action> + 'm>(
        &mut self,
        subject: Subject<'_, M::State, C>,
        checks: impl FnOnce() -> Audit<'m, N>,
    ) -> Result<(), Error> {
        self.reported = subject.ledger.stats;
        self.inspector.as_mut().map_or(Ok(()), |inspector| inspector.inspect(subject, checks))
    }

    #[inline(always)]
    fn on_pause(&mut self, ledger: &Ledger<C>, error: Option<Error>) {
        *self.total += ledger.stats.since(self.reported);
        self.reported = ledger.stats;
        if let Some(Error::Stopped(reason)) = error
            && ledger.is_allowance_spent(reason)
        {
            self.stop.get_or_insert(reason);
        }
    }

    #[cold]
    #[inline(never)]
    fn on_expand(&mut self, state: &M::State, cost: C) {
        self.tracer.iter_mut().for_each(|tracer| tracer.on_expand(state, cost));
    }

    #[cold]
    #[inline(never)]
    fn on_generate(&mut self, from: &M::State, action: &M::Action, to: &M::State) {
        self.tracer.iter_mut().for_each(|tracer| tracer.on_generate(from, action, to));
    }

    #[cold]
    fn on_bound(&mut self, bound: C) {
        self.tracer.iter_mut().for_each(|tracer| tracer.on_bound(bound));
    }

    #[cold]
    fn on_solution(&mut self, solution: &Path<M::State, M::Action, C>) {
        self.tracer.iter_mut().for_each(|tracer| tracer.on_solution(solution));
    }

    #[cold]
    fn on_cycle(&mut self, length: u64, laps: u64) {
        self.tracer.iter_mut().for_each(|tracer| tracer.on_cycle(length, laps));
    }
}
