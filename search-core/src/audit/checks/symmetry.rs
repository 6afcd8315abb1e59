//! A state and its canonical form are alike in all that a search can see.
//!
//! The audit explores real states, and compares each with its form. That also covers the states that
//! a search meets only as forms, since each of them is the form of some real state.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::audit::fault::{Asymmetry, Fault};
use crate::audit::space::Moves;
use crate::audit::survey::{InspectionOf, Survey};
use crate::model::{Direction, Successors};

pub fn symmetry<M: Successors>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let inspect = |compare: &dyn Fn(Direction, &M::State, &M::State) -> Option<Asymmetry>| {
        survey.inspect_both_ways(|space| {
            space.states().find_map(|(id, state)| {
                let form = form_of(survey.model, state);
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
    inspect(&|_, state, form| {
        (!survey.rules.estimates_agree?(survey.model, state, form)).then_some(Asymmetry::Estimate)
    })
}

fn compare_rules<M: Successors>(
    survey: &Survey<'_, M>,
    direction: Direction,
    state: &M::State,
    form: &M::State,
) -> Option<Asymmetry> {
    let Survey { model, rules, .. } = survey;
    if form_of(*model, form) != *form {
        return Some(Asymmetry::Form);
    }
    if survey.ends_at(state) != survey.ends_at(form) {
        return Some(Asymmetry::Goal);
    }
    if direction == Direction::Forward && survey.ends_at(state) {
        return None;
    }
    let [own, mut other] = [state, form].map(|near| moves_by_form(survey, direction, near));
    let counts_agree = own.len() == other.len()
        && own.iter().all(|(far, moves)| other.get(far).map(Vec::len) == Some(moves.len()));
    if !counts_agree {
        return Some(match direction {
            Direction::Forward => Asymmetry::Moves,
            Direction::Backward => Asymmetry::Predecessors,
        });
    }
    let costs_agree = rules.costs_agree?;
    for (far_form, rivals) in &mut other {
        for (action, far) in &own[far_form] {
            let (from, to) = direction.ends(state, far);
            let partner = rivals.iter().position(|(its_action, its_far)| {
                let (its_from, its_to) = direction.ends(form, its_far);
                costs_agree(model, [(from, action, to), (its_from, its_action, its_to)])
            });
            let Some(partner) = partner else { return Some(Asymmetry::Costs) };
            rivals.swap_remove(partner);
        }
    }
    None
}

/// The moves of `near`, by the form of the state at their other end.
fn moves_by_form<M: Successors>(
    survey: &Survey<'_, M>,
    direction: Direction,
    near: &M::State,
) -> HashMap<M::State, Moves<M>, FixedState> {
    let moves = match (direction, survey.rules.predecessors) {
        (Direction::Backward, Some(predecessors)) => predecessors(survey.model, near),
        _ => Vec::from_iter(survey.model.successors(near)),
    };
    let mut groups = HashMap::<_, Moves<M>, _>::default();
    for (action, far) in moves {
        groups.entry(form_of(survey.model, &far)).or_default().push((action, far));
    }
    groups
}

fn form_of<M: Successors>(model: &M, state: &M::State) -> M::State {
    model.canonical_form().map_or_else(|| state.clone(), |form| form(state))
}
