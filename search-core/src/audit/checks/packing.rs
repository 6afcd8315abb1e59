//! What a compact search assumes: that a key stands for one state, and that moves can be taken back if
//! the model says so.

use crate::audit::fault::Fault;
use crate::audit::space::Step;
use crate::audit::survey::{InspectionOf, Survey};
use crate::model::Packing;

pub fn packing<M: Packing>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, .. } = survey;
    let round_trip = |state: &M::State| {
        let unpacked = model.unpack(model.pack(state));
        (unpacked != *state).then(|| Fault::NotUnpacked { packed: state.clone(), unpacked })
    };
    let fault_of = |state: &M::State| {
        let form = model.canonical_form().map(|form| form(state));
        // The search packs only forms, so a key need not have room for any other state.
        let state = form.as_ref().unwrap_or(state);
        round_trip(state).or_else(|| {
            let equal = space.state(space.find(state)?);
            (model.pack(equal) != model.pack(state))
                .then(|| Fault::KeyDiffers { equal: equal.clone() })
        })
    };
    let at_root = space.roots().find_map(|(id, state)| Some(space.at(id, fault_of(state)?)));
    survey.conclude_forward(at_root.or_else(|| {
        space.steps().find_map(|step| fault_of(&step.state).map(|fault| space.after(step, fault)))
    }))
}

pub fn reversibility<M: Packing>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let Survey { model, forward: space, .. } = survey;
    let form = |state: M::State| model.canonical_form().map(|form| form(&state)).unwrap_or(state);
    // A census goes on through goals, which the audit does not expand. So this lists their moves itself.
    survey.conclude_forward(space.states().find_map(|(id, from)| {
        let own_form = form(from.clone());
        let leads_back =
            |to: &M::State| model.successors(to).into_iter().any(|(_, it)| form(it) == own_form);
        let (action, state) = model.successors(from).into_iter().find(|(_, to)| !leads_back(to))?;
        Some(space.after(Step { from: id, action, state }, Fault::OneWayMove))
    }))
}
