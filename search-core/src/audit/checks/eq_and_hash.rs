//! `Eq`, `Hash` and `Clone` agree.
//!
//! A space finds states by their hash, so equal states with different hashes are stored twice. Only
//! comparing pairs of states shows that, and it takes quadratic time. So every pair is compared among
//! the nearest states, and each later state is compared only with the states most likely to equal it.

use crate::audit::fault::Fault;
use crate::audit::finding::Evidence;
use crate::audit::space::{Space, Step, hash_of};
use crate::audit::survey::{EvidenceOf, InspectionOf, Survey};
use crate::model::{State, Successors};
use crate::store::NodeId;

/// The number of states among which every pair is compared.
const ALL_PAIRS: usize = 4096;
/// A later state is compared with this many of its ancestors, and of the states met just before it.
const NEIGHBOURS: usize = 32;

pub fn eq_and_hash<M: Successors>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let mut inspection = survey.inspect_both_ways(|space| {
        let (mut among_states, mut among_moves) = (None, None);
        for (id, _) in space.states() {
            among_moves = among_moves.or_else(|| between_calls(space, id));
            if let Some(fault) = fault_of(space, id) {
                among_states = Some(space.at(id, fault));
                break;
            }
        }
        Evidence::nearer(among_states, among_moves)
    });
    inspection.is_exhaustive &= survey.spaces().all(|space| space.len() <= ALL_PAIRS);
    inspection
}

fn fault_of<M: Successors>(space: &Space<'_, M>, id: NodeId) -> Option<Fault<M::State, M::Action>> {
    let state = space.state(id);
    let clone = state.clone();
    if clone != *state {
        return Some(Fault::CloneDiffers);
    }
    let first_peer = if id.index() < ALL_PAIRS { 0 } else { id.index() - NEIGHBOURS };
    let peers = (first_peer..id.index()).map(|peer| space.state(NodeId::new(peer)));
    let mut others = peers.chain(space.ancestors(id).take(NEIGHBOURS)).chain([&clone]);
    let equal = others.find(|&other| equal_with_different_hashes(state, other))?;
    Some(Fault::HashDiffers { equal: equal.clone() })
}

/// Asks for each successor twice, and compares the hashes. This catches a hash that depends on an
/// address or on `HashSet` order, even in a space where no two paths meet.
fn between_calls<M: Successors>(space: &Space<'_, M>, from: NodeId) -> Option<EvidenceOf<M>> {
    let mut pairs = space.moves(from).into_iter().zip(space.moves(from));
    let ((action, state), (_, equal)) =
        pairs.find(|((_, a), (_, b))| equal_with_different_hashes(a, b))?;
    Some(space.after(Step { from, action, state }, Fault::HashDiffers { equal }))
}

fn equal_with_different_hashes<S: State>(a: &S, b: &S) -> bool {
    a == b && hash_of(a) != hash_of(b)
}
