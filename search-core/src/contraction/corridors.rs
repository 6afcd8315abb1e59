//! Legs that follow corridors.
//!
//! Suppose that legs stop at every kept state, and that two legs share a state between their ends.
//! A corridor has one way on, so either they go on together to the same end, or one is the reverse of
//! the other. A path that takes both visits a kept state twice. So the simple paths of the contraction
//! are exactly those of the model.

use super::leg::{Leg, LegOf};
use crate::model::{Arithmetic, Path, StepCost, Sum};

/// A longer corridor is split, so that a search can check its budget even in an endless corridor.
const MOST_MOVES: usize = 1 << 16;

/// A leg for each move from `source`, unless its corridor leads nowhere new.
pub fn legs<M: StepCost>(
    model: &M,
    source: &M::State,
    is_kept: impl Fn(&M::State) -> bool,
) -> Vec<LegOf<M>> {
    let firsts = model.successors(source).into_iter();
    firsts.filter_map(|first| follow(model, source, first, &is_kept)).collect()
}

fn follow<M: StepCost>(
    model: &M,
    source: &M::State,
    first: (M::Action, M::State),
    is_kept: impl Fn(&M::State) -> bool,
) -> Option<LegOf<M>> {
    let mut cost = Sum::of(model.step_cost(source, &first.0, &first.1));
    let mut moves = vec![first];
    loop {
        let state_after = |count: usize| count.checked_sub(1).map_or(source, |last| &moves[last].1);
        let (at, before) = (state_after(moves.len()), state_after(moves.len() - 1));
        // One-way moves can lead into a loop with no exit. Brent's method finds it, by comparing with
        // the state at the last power of two.
        if at == source || at == state_after(moves.len().next_power_of_two() / 2) {
            return None;
        }
        if is_kept(at) || moves.len() == MOST_MOVES || cost.value().checked().is_err() {
            break;
        }
        let mut onward =
            model.successors(at).into_iter().filter(|(_, to)| to != before && to != at);
        let ((action, to), None) = (onward.next()?, onward.next()) else { break };
        drop(onward);
        // The leg ends before a cost that is invalid or overflows, so that the search meets that cost.
        let step = model.step_cost(at, &action, &to);
        let Ok(sum) = step.checked().and_then(|step| cost.plus(step)) else { break };
        cost = sum;
        moves.push((action, to));
    }
    Some(Leg::new(Path::new(source.clone(), moves, cost.value())))
}
