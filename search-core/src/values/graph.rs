//! Every reachable state, with the moves that lead *to* it. Games and distances to a goal list these by a
//! breadth-first search, and then [spread](super::retrograde) their values backwards along the moves.

use std::mem::replace;

use super::links::{Link, Links};
use super::retrograde::Position;
use super::table::Mark;
use crate::engine::{Control, Evaluator, Observer, Visit};
use crate::model::{Cost, Error, State, Sum, Termination};
use crate::store::memory::vec_bytes;
use crate::store::{Batch, Entry, Flagged, Footprint, Index, Listing, NodeId, Queue, Store};

pub struct MoveGraph<S, V, C: Cost, T> {
    states: Queue<S, Mark<V>, T, true>,
    pub positions: Vec<Position<C>>,
    pub links: Links<C>,
}

/// A move whose target has not been looked up yet.
struct Listed<S, A, C> {
    from: Flagged,
    action: A,
    to: S,
    cost: C,
}

impl<S: State, V, C: Cost, T: Index> MoveGraph<S, V, C, T> {
    /// Explores breadth first from `starts`. Once a state's moves have been listed, `note` gets the state
    /// and their number, or `None` if it is a goal.
    pub fn explore<M: Termination<State = S>, G: Evaluator<M, Cost = C>>(
        model: &M,
        starts: &[S],
        keeps_turn: impl Fn(&S, &S) -> bool,
        mut note: impl FnMut(NodeId, &S, Option<u32>),
        control: &mut Control<'_, C, impl Observer<S, M::Action, C>>,
    ) -> Result<Self, Error>
    where
        T: Store<M>,
    {
        let (states, positions, mut batch) = (Queue::default(), Vec::new(), Batch::default());
        let mut graph = Self { states, positions, links: Links::new(G::UNIFORM_COST) };
        graph.states.reset(model, control.roots(model, starts), Mark::default)?;
        graph.positions.resize(graph.states.len(), Position::new(NodeId::NONE));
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
                            let to = step.real_state();
                            let from = Flagged::new(id, keeps_turn(&state, to));
                            let cost = G::step_cost(model, &state, &step.action, to).checked()?;
                            let key = graph.states.table.key(model, &step.state)?;
                            let listed = Listed { from, action: step.action, to: step.state, cost };
                            *count += 1;
                            if !graph.states.table.misses_cache() {
                                return graph.link(model, (key, listed), control);
                            }
                            batch.push(&graph.states.table, key, listed);
                            if batch.is_full() {
                                graph.link_all(model, &mut batch, control)?;
                            }
                            Ok(())
                        },
                    )?;
                }
                note(id, &state, count);
                graph.states.pop();
            }
            graph.link_all(model, &mut batch, control)?;
            graph.states.next_layer();
            (depth, g) = (depth + 1, g.plus(G::UNIFORM_COST.unwrap_or_default())?);
        }
        Ok(graph)
    }

    fn link_all<M: Termination<State = S>>(
        &mut self,
        model: &M,
        batch: &mut Batch<Listed<S, M::Action, C>>,
        control: &mut Control<'_, C, impl Observer<S, M::Action, C>>,
    ) -> Result<(), Error> {
        batch.drain(&self.states.table).try_for_each(|it| self.link(model, it, control))
    }

    /// Looks up the target of a move, and records the move.
    #[inline(always)]
    fn link<M: Termination<State = S>>(
        &mut self,
        model: &M,
        (key, Listed { from, action, to, cost }): (usize, Listed<S, M::Action, C>),
        control: &mut Control<'_, C, impl Observer<S, M::Action, C>>,
    ) -> Result<(), Error> {
        let position = Position::new(self.links.next_id());
        let older = match self.states.table.find(key, &to) {
            Ok(known) => {
                control.duplicate(self.states.table.state(from.id()), &action, &to);
                replace(&mut self.positions[known.index()], position).newest_link()
            }
            Err(slot) => {
                self.states.push(model, slot, to, Mark::Open)?;
                self.positions.push(position);
                NodeId::NONE
            }
        };
        self.links.push(Link { from, older }, cost)
    }

    /// The table in which each state has its `value`, and the positions.
    pub fn into_table(
        self,
        value: impl Fn(NodeId, Position<C>) -> V,
    ) -> (Listing<S, Mark<V>, T>, Vec<Position<C>>) {
        let mut table = self.states.table;
        for (id, &position) in (0..).map(NodeId::new).zip(&self.positions) {
            table[id] = Mark::Done(value(id, position));
        }
        (table, self.positions)
    }
}

/// It includes what spreading the values will need.
impl<S: State, V, C: Cost, T: Index> Footprint for MoveGraph<S, V, C, T> {
    fn bytes(&self) -> usize {
        let spreading = vec_bytes::<(Entry<C>, [u32; 2])>(self.positions.len());
        ((&self.states, &self.positions), (&self.links, spreading)).bytes()
    }
}
