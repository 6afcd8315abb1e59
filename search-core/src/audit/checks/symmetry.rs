//! A state and its canonical form are alike in all that a search can see.
//!
//! The audit explores real states, and compares each with its form. That also covers the states that
//! a search meets only as forms, since each of them is the form of some real state.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::audit::fault::{Asymmetry, Fault};
use crate::audit::finding::Direction;
use crate::audit::scoring::Sum;
use crate::audit::space::Moves;
use crate::audit::survey::{InspectionOf, Survey};
use crate::model::Successors;

pub fn symmetry<M: Successors>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let inspect = |compare: &dyn Fn(Direction, &M::State, &M::State) -> Option<Asymmetry>| {
        survey.inspect_both_ways(|space| {
            space.states().find_map(|(id, state)| {
                let form = form_of(survey.model, state.clone());
                let asymmetry = compare(space.direction, state, &form)?;
                Some(space.at(id, Fault::Asymmetric { form, asymmetry }))
            })
        })
    };
    // A differing estimate is only a warning, so it must not hide an error further on.
    let errors = inspect(&|direction, state, form| compare_rules(survey, direction, state, form));
    if errors.evidence.is_some() {
        return errors;
    }
    inspect(&|_, state, form| compare_estimates(survey, state, form))
}

fn compare_rules<M: Successors>(
    survey: &Survey<'_, M>,
    direction: Direction,
    state: &M::State,
    form: &M::State,
) -> Option<Asymmetry> {
    let Survey { model, rules, .. } = survey;
    if form_of(*model, form.clone()) != *form {
        return Some(Asymmetry::Form);
    }
    if survey.ends_at(state) != survey.ends_at(form) {
        return Some(Asymmetry::Goal);
    }
    if direction == Direction::Forward && survey.ends_at(state) {
        return None;
    }
    let [own, other] = [state, form].map(|near| {
        let moves = match (direction, rules.predecessors) {
            (Direction::Backward, Some(predecessors)) => predecessors(model, near),
            _ => Vec::from_iter(model.successors(near)),
        };
        costs_by_form(survey, direction, near, moves)
    });
    let counts_agree = own.len() == other.len()
        && own.iter().all(|(far, costs)| other.get(far).map(Vec::len) == Some(costs.len()));
    if !counts_agree {
        return Some(match direction {
            Direction::Forward => Asymmetry::Moves,
            Direction::Backward => Asymmetry::Predecessors,
        });
    }
    let mut pairs = own.iter().flat_map(|(far, costs)| costs.iter().zip(&other[far]));
    pairs.any(|(&a, &b)| differ(a, b)).then_some(Asymmetry::Costs)
}

/// The costs of the `moves` of `near`, lowest first, by the form of the state at their other end.
fn costs_by_form<M: Successors>(
    survey: &Survey<'_, M>,
    direction: Direction,
    near: &M::State,
    moves: Moves<M>,
) -> HashMap<M::State, Vec<Sum>, FixedState> {
    let mut groups = HashMap::<_, Vec<Sum>, _>::default();
    for (action, far) in moves {
        let (from, to) = direction.ends(near, &far);
        let cost = (survey.rules.scoring.step)(survey.model, from, &action, to);
        let costs = groups.entry(form_of(survey.model, far)).or_default();
        costs.insert(costs.partition_point(|known| !cost.is_below(*known, 0.0)), cost);
    }
    groups
}

fn compare_estimates<M: Successors>(
    survey: &Survey<'_, M>,
    state: &M::State,
    form: &M::State,
) -> Option<Asymmetry> {
    let estimate = survey.rules.estimate?;
    let is_asymmetric = match (estimate(survey.model, state), estimate(survey.model, form)) {
        (Some(a), Some(b)) => differ(a, b),
        (a, b) => a.is_some() != b.is_some(),
    };
    is_asymmetric.then_some(Asymmetry::Estimate)
}

fn form_of<M: Successors>(model: &M, state: M::State) -> M::State {
    model.canonical_form().map(|form| form(&state)).unwrap_or(state)
}

/// Whether two values differ by more than rounding error.
fn differ(a: Sum, b: Sum) -> bool {
    a.is_below(b, a.rounding) || b.is_below(a, a.rounding)
}
