//! A dense index tells states apart just as `Eq` does.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::audit::fault::Fault;
use crate::audit::space::Space;
use crate::audit::survey::{InspectionOf, Survey};
use crate::model::Successors;
use crate::store::Numbering;

pub fn dense_index<M: Successors>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    // One register for both directions, since a search from both ends compares their indices.
    let register =
        |numbering| Register { model: survey.model, numbering, owners: HashMap::default() };
    let mut register = survey.rules.numbering.as_ref().map(register);
    survey.inspect_both_ways(|space| {
        let register = register.as_mut()?;
        let at_root =
            space.roots().find_map(|(id, state)| Some(space.at(id, register.enter(space, state)?)));
        at_root.or_else(|| {
            space.steps().find_map(|step| {
                register.enter(space, &step.state).map(|fault| space.after(step, fault))
            })
        })
    })
}

/// The state that has each index. It is a map, since the bound may be too large for an array.
struct Register<'a, M: Successors> {
    model: &'a M,
    numbering: &'a Numbering<M>,
    owners: HashMap<usize, &'a M::State, FixedState>,
}

impl<'a, M: Successors> Register<'a, M> {
    fn enter(
        &mut self,
        space: &'a Space<'_, M>,
        state: &M::State,
    ) -> Option<Fault<M::State, M::Action>> {
        let (index, bound) =
            ((self.numbering.index)(self.model, state), (self.numbering.bound)(self.model));
        if index >= bound {
            return Some(Fault::IndexOutOfRange { index, bound });
        }
        let known = space.state(space.find(state)?);
        let its_index = (self.numbering.index)(self.model, known);
        if index != its_index {
            return Some(Fault::IndexDiffers { index, equal: known.clone(), its_index });
        }
        let owner = *self.owners.entry(index).or_insert(known);
        (owner != state).then(|| Fault::IndexShared { index, other: owner.clone() })
    }
}
