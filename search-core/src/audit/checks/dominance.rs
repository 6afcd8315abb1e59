//! A state that dominates another has as good a way to a goal.
//!
//! The dominated state's way is real, but the other's may be better than the audit knows. So a
//! fault is claimed only if all that follows the dominating state was explored.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::audit::fault::Fault;
use crate::audit::optima::{Optima, Way};
use crate::audit::survey::{Inspection, InspectionOf, Survey};
use crate::model::Successors;
use crate::store::{NodeId, Relation, StateHasher};

/// A state is compared with this many of its key at most, so that the work stays linear.
const MOST_RIVALS: usize = 1000;

pub fn dominance<M: Successors, T: Relation<M>>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, rules, .. } = survey;
    let (optima, scoring, hasher) = (Optima::new(survey), &rules.scoring, StateHasher::default());
    let mut rivals = HashMap::<u32, Vec<NodeId>, FixedState>::default();
    for (id, state) in space.states().filter(|&(id, _)| optima.is_exact(id)) {
        rivals.entry(T::dominance_hash(&hasher, model, state)).or_default().push(id);
    }

    let falls_short = |own: Way, other: Way| {
        let slack = scoring.rounding * (own.moves + other.moves) as f64 * own.size.max(other.size);
        own.loss > other.loss + slack || own.loss == other.loss && own.moves > other.moves
    };
    let evidence = space.states().find_map(|(id, state)| {
        if !T::dominates(model, state, state) {
            return Some(space.at(id, Fault::NotSelfDominant));
        }
        let way = optima.way(id)?;
        let rivals = rivals.get(&T::dominance_hash(&hasher, model, state))?;
        let &rival = rivals.iter().take(MOST_RIVALS).find(|&&rival| {
            optima.way(rival).is_none_or(|own| falls_short(own, way))
                && T::dominates(model, space.state(rival), state)
        })?;
        let score = |way: Way| scoring.loss(way.loss).to_string();
        let fault = Fault::Unmatched {
            dominator: space.state(rival).clone(),
            score: score(way),
            onward: optima.actions(survey, id),
            instead: optima.way(rival).map(|own| (score(own), own.moves)),
        };
        Some(space.at(id, fault))
    });
    let inspection = survey.conclude_forward(evidence);
    let is_exhaustive = inspection.is_exhaustive
        && optima.are_all_exact()
        && rivals.values().all(|rivals| rivals.len() <= MOST_RIVALS);
    Inspection { is_exhaustive, ..inspection }
}
