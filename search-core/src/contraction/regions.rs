//! Legs that are the cheapest ways through a *region*: the states that can be reached from a source
//! without passing a kept state.

use super::leg::{Leg, LegOf};
use crate::algorithms::Dijkstra;
use crate::limits::Budget;
use crate::model::{Error, StepCost, Successors};

/// A leg to each kept state at the edge of the region of `source`, the cheapest first.
pub fn legs<M: StepCost>(
    model: &M,
    source: &M::State,
    is_kept: impl Fn(&M::State) -> bool,
    budget: &Budget,
) -> Result<Vec<LegOf<M>>, Error> {
    let is_edge = |state: &M::State| state != source && is_kept(state);
    let region = Region { model, is_edge };
    let distances =
        Dijkstra::new().budget(budget.clone()).start(&region, [source.clone()]).distances()?;
    if let Some(reason) = distances.stop_reason() {
        return Err(reason.into());
    }
    let edge = distances.iter().filter(|(state, _)| is_edge(state));
    let paths = edge.filter_map(|(state, _)| distances.try_path_to(state).transpose());
    paths.map(|path| path.map(Leg::new)).collect()
}

/// A model in which the states at the edge have no moves.
struct Region<'a, M, F> {
    model: &'a M,
    is_edge: F,
}

impl<M: Successors, F: Fn(&M::State) -> bool> Successors for Region<'_, M, F> {
    type State = M::State;
    type Action = M::Action;

    fn successors(&self, state: &M::State) -> impl IntoIterator<Item = (M::Action, M::State)> {
        (!(self.is_edge)(state)).then(|| self.model.successors(state)).into_iter().flatten()
    }

    fn heap_size(&self, state: &M::State) -> usize {
        self.model.heap_size(state)
    }
}

impl<M: StepCost, F: Fn(&M::State) -> bool> StepCost for Region<'_, M, F> {
    type Cost = M::Cost;

    fn step_cost(&self, from: &M::State, action: &M::Action, to: &M::State) -> M::Cost {
        self.model.step_cost(from, action, to)
    }
}
