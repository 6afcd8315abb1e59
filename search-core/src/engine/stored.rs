//! The serde form of a [`Stop`].
//!
//! The first release stored three fields. A format without field names, such as postcard, could not
//! open that data if a field were added, but a new variant of an enum does no harm. So the further
//! fields of an anytime search are stored in a variant of the reason.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::outcome::Stop;
use crate::model::{Path, Reason, Sense};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stop")]
struct StoredStop<P, C> {
    reason: StoredReason<C>,
    best: Option<P>,
    lower_bound: Option<C>,
}

/// New variants go last.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Reason", rename_all = "snake_case")]
enum StoredReason<C> {
    States,
    Depth,
    Cost,
    Time,
    Memory,
    Cancelled,
    BeamWidth,
    Anytime { reason: Reason, upper_bound: Option<C>, has_solution: bool },
}

impl<S: Serialize, A: Serialize, C: Serialize> Serialize for Stop<S, A, C> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let (upper_bound, has_solution) = (self.bound_for(Sense::Maximize), self.has_solution);
        let reason = match self.reason {
            reason if has_solution || upper_bound.is_some() => {
                StoredReason::Anytime { reason, upper_bound, has_solution }
            }
            Reason::States => StoredReason::States,
            Reason::Depth => StoredReason::Depth,
            Reason::Cost => StoredReason::Cost,
            Reason::Time => StoredReason::Time,
            Reason::Memory => StoredReason::Memory,
            Reason::Cancelled => StoredReason::Cancelled,
            Reason::BeamWidth => StoredReason::BeamWidth,
        };
        let (best, lower_bound) = (self.best.as_deref(), self.bound_for(Sense::Minimize));
        StoredStop { reason, best, lower_bound }.serialize(serializer)
    }
}

impl<'de, S, A, C> Deserialize<'de> for Stop<S, A, C>
where
    S: Deserialize<'de>,
    A: Deserialize<'de>,
    C: Deserialize<'de>,
{
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        let StoredStop { reason, best, lower_bound } =
            StoredStop::<Path<S, A, C>, C>::deserialize(deserializer)?;
        let (best, bound) = (best.map(Arc::new), lower_bound.map(|low| (low, Sense::Minimize)));
        let reason = match reason {
            StoredReason::Anytime { reason, upper_bound, has_solution } => {
                let bound = bound.or(upper_bound.map(|high| (high, Sense::Maximize)));
                return Ok(Self { reason, best, bound, has_solution });
            }
            StoredReason::States => Reason::States,
            StoredReason::Depth => Reason::Depth,
            StoredReason::Cost => Reason::Cost,
            StoredReason::Time => Reason::Time,
            StoredReason::Memory => Reason::Memory,
            StoredReason::Cancelled => Reason::Cancelled,
            StoredReason::BeamWidth => Reason::BeamWidth,
        };
        Ok(Self { reason, best, bound, has_solution: false })
    }
}
