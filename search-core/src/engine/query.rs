//! What a query, such as `distances`, needs of a [`Run`].
//!
//! A query first *restarts* the run, and then does its own [`Run::work`]. If it gives its results one
//! by one, it then [detaches](Run::detach) the run from its searcher.

use std::fmt;
use std::sync::Arc;

use super::algorithm::{Algorithm, ObserverOf};
use super::evaluator::Evaluator;
use super::expansion::Symmetry;
use super::loan::Loan;
use super::run::{Parts, Run};
use super::searcher::Searcher;
use crate::audit::Audit;
use crate::model::{Error, Successors, require_every_state};

impl<'m, E, M, O> Run<'_, 'm, E, M, O>
where
    E: Algorithm,
    M: Successors<State = E::State, Action = E::Action>,
    O: ObserverOf<E>,
{
    /// Starts over, for a query about all states. `checks` names the promises of the model that the
    /// query relies on.
    #[inline(always)]
    pub(crate) fn restart(
        &mut self,
        symmetry: Symmetry,
        checks: impl FnOnce(&'m M) -> Audit<'m, M>,
    ) -> Result<(), Error> {
        self.searcher.ledger.restart(symmetry);
        self.validate(checks, false).and_then(|()| require_every_state(self.model))
    }

    /// Starts over, for a query about distances. The model may skip states, unless `G` counts moves.
    pub(crate) fn restart_measuring<G: Evaluator<M>>(
        &mut self,
        symmetry: Symmetry,
        checks: impl FnOnce(&'m M) -> Audit<'m, M>,
    ) -> Result<(), Error> {
        self.searcher.ledger.restart(symmetry);
        self.validate(checks, false).and_then(|()| G::accept(self.model))
    }

    /// Starts over, for a query that lists paths to a goal.
    pub(crate) fn restart_for_paths(
        &mut self,
        checks: impl FnOnce(&'m M) -> Audit<'m, M>,
    ) -> Result<(), Error> {
        self.searcher.ledger.restart(Symmetry::Ignored);
        self.validate(checks, true).and_then(|()| require_every_state(self.model))
    }

    /// Takes the algorithm out of the searcher, which has a default one until the query ends. `ready` is
    /// what the query keeps between two results, or the error with which it could not begin.
    pub(crate) fn detach<T>(self, ready: Result<T, Error>) -> Detached<'m, E, M, O, T> {
        let Run { searcher: lender, model, observer, is_observed } = self;
        let mut searcher = Searcher::from(std::mem::take(&mut lender.engine));
        (searcher.ledger, searcher.starts) = (lender.ledger.clone(), lender.starts.clone());
        let loan = Arc::clone(lender.loan.insert(Arc::default()));
        Detached { searcher, loan, model, observer, is_observed, position: Some(ready) }
    }
}

/// A query that goes on without the searcher that started it, so that the searcher may be a temporary.
pub struct Detached<'m, E: Algorithm, M, O, T = ()> {
    searcher: Searcher<E>,
    loan: Arc<Loan<E>>,
    model: &'m M,
    observer: O,
    is_observed: bool,
    /// `None` once the query has ended.
    position: Option<Result<T, Error>>,
}

impl<E, M, O, T> Detached<'_, E, M, O, T>
where
    E: Algorithm,
    M: Successors<State = E::State, Action = E::Action>,
    O: ObserverOf<E>,
{
    /// The query's next result. The query ends when `produce` gives no result, or an error.
    #[inline(always)]
    pub fn next<I>(
        &mut self,
        produce: impl FnOnce(&mut T, Parts<'_, E, M, &mut O>) -> Result<Option<I>, Error>,
    ) -> Option<Result<I, Error>> {
        let Self { searcher, model, observer, is_observed, .. } = self;
        let mut run = Run { searcher, model: *model, observer, is_observed: *is_observed };
        let result = match self.position.as_mut()? {
            Ok(position) => run.work(|parts| produce(position, parts)),
            Err(error) => Err(*error),
        };
        self.loan.report(self.searcher.ledger.stats);
        if !matches!(result, Ok(Some(_))) {
            self.position = None;
            self.loan.give_back(std::mem::take(&mut self.searcher.engine));
        }
        result.transpose()
    }

    /// The result of a query that has only one.
    pub fn finish<I>(
        mut self,
        work: impl FnOnce(Parts<'_, E, M, &mut O>) -> Result<I, Error>,
    ) -> Result<I, Error> {
        let mut result = None;
        self.next(|_, parts| work(parts).map(|it| result.replace(it))).transpose()?;
        Ok(result.expect("the query had not ended"))
    }
}

impl<E: Algorithm, M, O, T> fmt::Debug for Detached<'_, E, M, O, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.searcher.fmt(f)
    }
}
