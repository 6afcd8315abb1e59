//! A model with its moves turned round.

use super::capabilities::{DenseIndex, Predecessors, StepCost};
use super::look::Look;
use super::packing::Packing;
use super::problem::Successors;

/// The model whose moves are the [`Predecessors`] of `model`, with the same actions, costs, dense
/// index and packing. It has no goal. Its [`distances`](crate::Run::distances) from a goal are the costs *to* that
/// goal in `model`, which make a flow field.
///
/// ```
/// use search_core::grid::{Direction, Grid};
/// use search_core::{Bfs, reversed};
///
/// // Water flows only downhill or on the level.
/// let heights = Grid::from_text("321\n410")?;
/// let flow = heights.walk(Direction::ALL, |from, to| heights[to] <= heights[from]);
///
/// let uphill = reversed(&flow);
/// let to_the_sea = Bfs::dense().start(&uphill, [[1, 2]]).distances()?;
/// assert_eq!(to_the_sea.get(&[0, 0]), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("backwards", "flow_field", "transpose"))]
pub fn reversed<M: Predecessors>(model: &M) -> Reversed<'_, M> {
    Reversed(model)
}

/// The model that [`reversed`] makes.
#[derive(Debug)]
pub struct Reversed<'a, M>(&'a M);

impl<M> Clone for Reversed<'_, M> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<M: Predecessors> Successors for Reversed<'_, M> {
    type State = M::State;
    type Action = M::Action;

    const UNROLLS: bool = M::UNROLLS;

    #[inline(always)]
    fn successors(&self, state: &M::State) -> impl IntoIterator<Item = (M::Action, M::State)> {
        self.0.predecessors(state)
    }

    fn is_valid(&self, state: &M::State) -> bool {
        self.0.is_valid(state)
    }

    #[inline]
    fn look(&self, state: &M::State) -> Option<Look> {
        self.0.look(state)
    }

    fn heap_size(&self, state: &M::State) -> usize {
        self.0.heap_size(state)
    }

    fn is_acyclic(&self) -> bool {
        self.0.is_acyclic()
    }

    #[inline]
    fn canonical_form(&self) -> Option<impl Fn(&M::State) -> M::State> {
        self.0.canonical_form()
    }
}

impl<M: Predecessors> Predecessors for Reversed<'_, M> {
    #[inline(always)]
    fn predecessors(&self, state: &M::State) -> impl IntoIterator<Item = (M::Action, M::State)> {
        self.0.successors(state)
    }
}

impl<M: Predecessors + StepCost> StepCost for Reversed<'_, M> {
    type Cost = M::Cost;

    const UNIFORM_COST: Option<M::Cost> = M::UNIFORM_COST;

    #[inline]
    fn step_cost(&self, from: &M::State, action: &M::Action, to: &M::State) -> M::Cost {
        self.0.step_cost(to, action, from)
    }
}

impl<M: Predecessors + DenseIndex> DenseIndex for Reversed<'_, M> {
    fn index_bound(&self) -> usize {
        self.0.index_bound()
    }

    #[inline]
    fn index(&self, state: &M::State) -> usize {
        self.0.index(state)
    }
}

impl<M: Predecessors + Packing> Packing for Reversed<'_, M> {
    type Key = M::Key;

    #[inline]
    fn pack(&self, state: &M::State) -> M::Key {
        self.0.pack(state)
    }

    #[inline]
    fn unpack(&self, key: M::Key) -> M::State {
        self.0.unpack(key)
    }

    fn is_reversible(&self) -> bool {
        self.0.is_reversible()
    }
}
