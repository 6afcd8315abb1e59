//! Every reachable state, with the moves that lead *to* it. Values spread along those moves, backwards
//! from the states where play ends. Distances to the goals and games share this.

use std::collections::VecDeque;
use std::mem::replace;

use super::table::Mark;
use crate::engine::{Control, Evaluator, Observer, Visit};
use crate::model::{Cost, Error, State, Sum, Termination};
use crate::store::memory::vec_bytes;
use crate::store::{Batch, Entry, Flagged, Footprint, Index, NodeId, OpenList, Queue, Store};

pub struct MoveGraph<S, V, C, T> {
    pub states: Queue<S, Mark<V>, T, true>,
    /// For each state, the newest link to it.
    newest: Vec<LinkId>,
    links: Vec<Link>,
    /// The cost of each link, unless all moves cost the same.
    costs: Vec<C>,
}

type LinkId = u32;

/// A move, in a linked list of the moves to one state.
#[derive(Clone, Copy)]
struct Link {
    from: Flagged,
    older: LinkId,
}

/// A move whose target has not been looked up yet.
struct Listed<S, A, C> {
    from: Flagged,
    action: A,
    to: S,
    cost: C,
}

impl<S: State, V, C: Cost, T: Index> MoveGraph<S, V, C, T> {
    /// Explores breadth first from `starts`. Each move is marked with `flag(from, to)`. Once a state's
    /// moves have been listed, `note` gets the state and their number, or `None` if it is a goal.
    pub fn explore<M: Termination<State = S>, G: Evaluator<M, Cost = C>>(
        model: &M,
        starts: &[S],
        flag: impl Fn(&S, &S) -> bool,
        mut note: impl FnMut(NodeId, &S, Option<u32>),
        control: &mut Control<'_, C, impl Observer<S, M::Action, C>>,
    ) -> Result<Self, Error>
    where
        T: Store<M>,
    {
        let (states, newest, links, costs) = Default::default();
        let (mut graph, mut batch) = (Self { states, newest, links, costs }, Batch::default());
        graph.states.reset(model, control.roots(model, starts), Mark::default)?;
        graph.newest.resize(graph.states.len(), LinkId::MAX);
        // What the moves so far cost is known only if all cost the same.
        let (mut depth, mut g) = (0, Sum::ZERO);
        while graph.states.len() > 0 {
            control.check_path(depth, g.value())?;
            while let Some((id, state)) = graph.states.front(model) {
                let state = state.clone();
                let (visit, mut count) = (Visit { state: &state, depth, g: g.value() }, None);
                if let Some(moves) = control.visit(model, visit, &graph)? {
                    let count = count.insert(0);
                    moves.for_each(
                        control,
                        &mut graph,
                        #[inline(always)]
                        |graph, control, step| {
                            let from = Flagged::new(id, flag(&state, step.real_state()));
                            let cost = G::step_cost(model, &state, &step.action, step.real_state())
                                .checked()?;
                            let key = graph.states.table.key(model, &step.state)?;
                            let listed = Listed { from, action: step.action, to: step.state, cost };
                            *count += 1;
                            if !graph.states.table.misses_cache() {
                                return graph.link::<M, G>(model, (key, listed), control);
                            }
                            batch.push(&graph.states.table, key, listed);
                            if batch.is_full() {
                                graph.link_all::<M, G>(model, &mut batch, control)?;
                            }
                            Ok(())
                        },
                    )?;
                }
                note(id, &state, count);
                graph.states.pop();
            }
            graph.link_all::<M, G>(model, &mut batch, control)?;
            graph.states.next_layer();
            (depth, g) = (depth + 1, g.plus(G::UNIFORM_COST.unwrap_or_default())?);
        }
        Ok(graph)
    }

    fn link_all<M: Termination<State = S>, G: Evaluator<M, Cost = C>>(
        &mut self,
        model: &M,
        batch: &mut Batch<Listed<S, M::Action, C>>,
        control: &mut Control<'_, C, impl Observer<S, M::Action, C>>,
    ) -> Result<(), Error> {
        batch.drain(&self.states.table).try_for_each(|it| self.link::<M, G>(model, it, control))
    }

    /// Looks up the target of a move, and records the move.
    #[inline(always)]
    fn link<M: Termination<State = S>, G: Evaluator<M, Cost = C>>(
        &mut self,
        model: &M,
        (key, Listed { from, action, to, cost }): (usize, Listed<S, M::Action, C>),
        control: &mut Control<'_, C, impl Observer<S, M::Action, C>>,
    ) -> Result<(), Error> {
        let link = self.links.len() as LinkId;
        if link == LinkId::MAX {
            return Err(Error::TableTooLarge);
        }
        let older = match self.states.table.find(key, &to) {
            Ok(known) => {
                control.duplicate(self.states.table.state(from.id()), &action, &to);
                replace(&mut self.newest[known.index()], link)
            }
            Err(slot) => {
                self.states.push(model, slot, to, Mark::Open)?;
                self.newest.push(link);
                LinkId::MAX
            }
        };
        self.links.push(Link { from, older });
        if G::UNIFORM_COST.is_none() {
            self.costs.push(cost);
        }
        Ok(())
    }

    /// Each move to the state `to`: the state that it leaves with the move's flag, and its cost.
    #[inline(always)]
    pub fn moves_to(&self, to: NodeId, uniform: Option<C>) -> impl Iterator<Item = (Flagged, C)> {
        let mut next = self.newest[to.index()];
        std::iter::from_fn(move || {
            let link = self.links.get(next as usize)?;
            let id = replace(&mut next, link.older);
            Some((link.from, uniform.unwrap_or_else(|| self.costs[id as usize])))
        })
    }
}

/// It includes what spreading the values will need.
impl<S: State, V, C: Cost, T: Index> Footprint for MoveGraph<S, V, C, T> {
    fn bytes(&self) -> usize {
        let spreading = vec_bytes::<(Entry<C>, Sum<C>, [u32; 2])>(self.newest.len());
        (&self.states, self.newest.bytes() + self.links.bytes() + self.costs.bytes() + spreading)
            .bytes()
    }
}

/// The states whose values are about to spread, least value first.
pub enum Agenda<C: Cost> {
    /// If all moves cost the same, the values arrive in order.
    InOrder(VecDeque<(Sum<C>, NodeId)>),
    Sorted(OpenList<C>),
}

impl<C: Cost> Agenda<C> {
    pub fn new(uniform_cost: Option<C>) -> Self {
        uniform_cost.map_or(Self::Sorted(OpenList::default()), |_| Self::InOrder(VecDeque::new()))
    }

    #[inline(always)]
    pub fn push(&mut self, value: Sum<C>, id: NodeId) {
        match self {
            Self::InOrder(queue) => queue.push_back((value, id)),
            Self::Sorted(open) => {
                open.push(Entry { f: value, ticket: id.index() as u32, depth: 0 })
            }
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Sum<C>, NodeId)> {
        match self {
            Self::InOrder(queue) => queue.pop_front(),
            Self::Sorted(open) => open.pop().map(|it| (it.f, NodeId::new(it.ticket as usize))),
        }
    }
}
