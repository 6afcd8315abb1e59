//! A dense index tells states apart just as `Eq` does.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::InspectionOf;
use crate::DenseIndex;
use crate::audit::fault::Fault;
use crate::audit::space::Space;
use crate::audit::survey::Survey;

pub fn dense_index<M: DenseIndex>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    // One register for both directions, since a search from both ends compares their indices.
    let mut register = Register { model: survey.model, owners: HashMap::default() };
    survey.inspect_both_ways(|space| {
        let at_root =
            space.roots().find_map(|(id, state)| Some(space.at(id, register.enter(space, state)?)));
        at_root.or_else(|| {
            space.steps().find_map(|step| {
                register.enter(space, &step.state).map(|fault| space.after(step, fault))
            })
        })
    })
}

/// The state that has each index. A map, since the bound may be too large for an array.
struct Register<'a, M: DenseIndex> {
    model: &'a M,
    owners: HashMap<usize, &'a M::State, FixedState>,
}

impl<'a, M: DenseIndex> Register<'a, M> {
    fn enter(
        &mut self,
        space: &'a Space<'_, M>,
        state: &M::State,
    ) -> Option<Fault<M::State, M::Action>> {
        let (index, bound) = (self.model.index(state), self.model.index_bound());
        if index >= bound {
            return Some(Fault::IndexOutOfRange { index, bound });
        }
        let known = space.state(space.find(state)?);
        let its_index = self.model.index(known);
        if index != its_index {
            return Some(Fault::IndexDiffers { index, equal: known.clone(), its_index });
        }
        let owner = *self.owners.entry(index).or_insert(known);
        (owner != state).then(|| Fault::IndexShared { index, other: owner.clone() })
    }
}
