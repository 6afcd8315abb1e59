//! Which limits leave a query with a result.

use crate::engine::{Algorithm, Run};
use crate::model::{Error, Reason};

/// Whether the user has asked for whatever a query has found when time or memory runs out.
#[derive(Clone, Copy, PartialEq)]
pub enum Partial {
    Refused,
    Wanted,
}

impl<E: Algorithm, M, O> Run<'_, '_, E, M, O> {
    /// The limit at which a query's `work` ended, if it did. This fails if the query has no result then.
    pub(super) fn limit_of(
        &self,
        work: Result<(), Error>,
        partial: Partial,
    ) -> Result<Option<Reason>, Error> {
        let ledger = &self.searcher.ledger;
        let Err(Error::Stopped(limit)) = work else { return work.map(|()| None) };
        let is_wanted = partial == Partial::Wanted || ledger.is_part_of_question(limit);
        if is_wanted && !ledger.is_allowance_spent(limit) {
            Ok(Some(limit))
        } else {
            Err(limit.into())
        }
    }
}
