//! The checks, a file for each trait. Each reads a survey, and stops at its nearest fault.

mod costs;
mod dense_index;
mod determinism;
mod dominance;
mod eq_and_hash;
mod goals;
mod heuristic;
mod objective;
mod predecessors;

pub use costs::{costs, estimates};
pub use dense_index::dense_index;
pub use determinism::determinism;
pub use dominance::dominance;
pub use eq_and_hash::eq_and_hash;
pub use goals::goals;
pub use heuristic::{admissibility, consistency, zero_at_goal};
pub use objective::{bound, scores};
pub use predecessors::predecessors;

use super::finding::Evidence;
use super::space::Space;
use super::survey::Survey;
use crate::model::Successors;

pub type Inspector<M> = fn(&Survey<'_, M>) -> InspectionOf<M>;

type InspectionOf<M> = Inspection<<M as Successors>::State, <M as Successors>::Action>;

type EvidenceOf<M> = Evidence<<M as Successors>::State, <M as Successors>::Action>;

/// The result of one check.
pub struct Inspection<S, A> {
    pub evidence: Option<Evidence<S, A>>,
    pub states: usize,
    /// Whether a fault could not have been missed.
    pub is_exhaustive: bool,
}

impl<M: Successors> Survey<'_, M> {
    /// The result of a check of every state that the starts lead to.
    fn conclude_forward(&self, evidence: Option<EvidenceOf<M>>) -> InspectionOf<M> {
        let is_exhaustive = self.forward.stop_reason().is_none();
        Inspection { evidence, states: self.forward.len(), is_exhaustive }
    }

    /// Runs a check on the space in each direction.
    fn inspect_both_ways<'s>(
        &'s self,
        inspect: impl FnMut(&'s Space<'_, M>) -> Option<EvidenceOf<M>>,
    ) -> InspectionOf<M> {
        let evidence = self.spaces().find_map(inspect);
        Inspection { evidence, states: self.len(), is_exhaustive: self.stop_reason().is_none() }
    }
}
