//! Predecessors mirror successors. Actions need not be `PartialEq`, so just the states of moves
//! are compared, and their costs.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use crate::audit::fault::Fault;
use crate::audit::finding::Evidence;
use crate::audit::rounding::Leeway;
use crate::audit::scoring::Tally;
use crate::audit::space::Space;
use crate::audit::survey::{EvidenceOf, Inspection, InspectionOf, Survey};
use crate::model::{Direction, Predecessors, Reason};
use crate::store::NodeId;
use crate::store::memory::owned_bytes;

/// If a state has more moves than this, they are listed once and cached, so that the work stays linear.
const FEW_MOVES: usize = 32;

pub fn predecessors<M: Predecessors>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let inspection = survey.inspect_both_ways(|space| match space.direction {
        Direction::Forward => Evidence::nearer(missing(survey), invented(survey, space)),
        Direction::Backward => invented(survey, space),
    });
    let is_exhaustive = inspection.is_exhaustive && survey.rules.scoring.is_numeric;
    Inspection { is_exhaustive, ..inspection }
}

/// A move that the predecessors leave out, or list at a higher cost.
fn missing<M: Predecessors>(survey: &Survey<'_, M>) -> Option<EvidenceOf<M>> {
    let Survey { model, forward: space, rules, .. } = survey;
    let mut mirror = Mirror::new(survey, space, Direction::Backward);
    space.steps().find_map(|step| {
        let from = space.state(step.from);
        let forward = (rules.scoring.step)(model, from, &step.action, &step.state);
        let fault = match mirror.cheapest(&step.state, step.from) {
            None => Fault::MissingPredecessor,
            Some(backward) if costs_more(backward, forward) => {
                Fault::PredecessorCost { before: from.clone(), forward, backward }
            }
            Some(_) => return None,
        };
        Some(space.after(step, fault))
    })
}

/// A listed predecessor that has no move to the state, or only more expensive moves. A predecessor
/// that is a goal is not checked, since no search asks for its moves.
fn invented<M: Predecessors>(
    survey: &Survey<'_, M>,
    space: &Space<'_, M>,
) -> Option<EvidenceOf<M>> {
    let Survey { model, rules, clock, .. } = survey;
    let mut mirror = Mirror::new(survey, space, Direction::Forward);
    space.states().find_map(|(id, state)| {
        let claims = model.predecessors(state).into_iter().take_while(|_| clock.has_time());
        claims.filter(|(_, claimed)| !survey.ends_at(claimed)).find_map(|(action, claimed)| {
            let backward = (rules.scoring.step)(model, &claimed, &action, state);
            let fault = match mirror.cheapest(&claimed, id) {
                None => Fault::FalsePredecessor { claimed, action },
                Some(forward) if costs_more(forward, backward) => {
                    Fault::PredecessorCost { before: claimed, forward, backward }
                }
                Some(_) => return None,
            };
            Some(space.at(id, fault))
        })
    })
}

/// Finds the moves that lead into a space, in one direction.
struct Mirror<'a, M: Predecessors> {
    survey: &'a Survey<'a, M>,
    space: &'a Space<'a, M>,
    direction: Direction,
    /// For each state with many moves, the least cost to each explored state, sorted by that state.
    hubs: HashMap<M::State, Vec<(NodeId, Tally)>, RandomState>,
    bytes: usize,
}

impl<'a, M: Predecessors> Mirror<'a, M> {
    fn new(survey: &'a Survey<'a, M>, space: &'a Space<'a, M>, direction: Direction) -> Self {
        Self { survey, space, direction, hubs: HashMap::default(), bytes: 0 }
    }

    /// The least cost of a move that `near` lists, and that leads to `far`.
    fn cheapest(&mut self, near: &M::State, far: NodeId) -> Option<Tally> {
        let Self { survey: Survey { model, rules, clock, spare_bytes, .. }, space, .. } = *self;
        if !self.hubs.contains_key(near) {
            let moves = match self.direction {
                Direction::Forward => Vec::from_iter(model.successors(near)),
                Direction::Backward => Vec::from_iter(model.predecessors(near)),
            };
            let cost = |(action, other): &(_, _)| {
                let (from, to) = self.direction.ends(near, other);
                (rules.scoring.step)(model, from, action, to)
            };
            if moves.len() <= FEW_MOVES {
                let matching = moves.iter().filter(|(_, other)| other == space.state(far));
                return matching.map(cost).reduce(Tally::min);
            }
            let inward = moves.iter().filter_map(|step| Some((space.find(&step.1)?, cost(step))));
            let mut inward = Vec::from_iter(inward);
            inward.sort_unstable_by_key(|&(other, _)| other);
            inward.dedup_by(|(other, cost), (kept, least)| {
                if other == kept {
                    *least = least.min(*cost);
                }
                other == kept
            });
            self.bytes += inward.capacity() * size_of::<(NodeId, Tally)>()
                + 4 * size_of::<(M::State, Vec<()>)>()
                + owned_bytes(*model, near);
            if self.bytes > *spare_bytes {
                clock.stop(Reason::Memory);
            }
            self.hubs.insert(near.clone(), inward);
        }
        let inward = &self.hubs[near];
        let &(other, cost) = inward.get(inward.partition_point(|&(other, _)| other < far))?;
        (other == far).then_some(cost)
    }
}

fn costs_more(cost: Tally, other: Tally) -> bool {
    other.is_below(cost, other.rounding.with(Leeway::OF_FORMULA))
}
