//! The tables of a best-first search, and the three things that it does with them: look at the open
//! state with the lowest f, close that state, and relax a move.
//!
//! The table numbers the states, and gives each a *label* (`Reach`): its parent, its g, and whether it is closed. The
//! open list gives the entry with the lowest f. Ties usually go to the newest entry, so that A* runs
//! straight across a plateau.
//!
//! The open list cannot lower the f of an entry. So when a cheaper path to a state turns up, the
//! state's label is updated and the state is pushed a second time. By the time that the older entry
//! comes up, the state is closed, so the entry is skipped. A closed state is *reopened* in the same way, so
//! the heuristic need not be consistent.

use super::priority::Priority;
use crate::engine::{Control, Evaluator, Observer, Visit};
use crate::model::{Cost, Direction, Error, PREFETCHED_NODES, State, Successors, Sum};
use crate::store::{Entry, Footprint, Index, NodeId, OpenList, Reach, Slab, Store, Table, Ticket};

/// `P` is the [`Priority`]. The other parameters are those of the [`Table`].
#[derive(Clone, Debug)]
pub struct Frontier<S, C: Cost, T, P: Priority<C>, const ALWAYS_KEEPS: bool = false> {
    pub priority: P,
    pub table: Table<S, Reach<C>, T, ALWAYS_KEEPS>,
    open: OpenList<P::F>,
    /// The states of the open list, if the table does not keep them.
    slab: Slab<S>,
    direction: Direction,
    /// The f of the state that was closed last.
    pub f: Sum<P::F>,
    /// The end of the path that the user gets if the search ends now: the goal, once it is found. Until
    /// then, it is the state with the lowest h within the limits, or with no heuristic the latest state.
    pub path_end: NodeId,
    lowest_h: C,
    /// How many of the next entries of the open list have been prefetched.
    prefetched: usize,
}

/// A state that has been closed, and is to be expanded.
#[derive(Clone, Debug)]
pub struct Closed<S, C: Cost> {
    pub id: NodeId,
    pub state: S,
    pub g: Sum<C>,
    pub depth: u32,
}

/// A state that a move from a closed state leads to.
#[derive(Clone, Debug)]
pub struct Child<S, A, C: Cost> {
    pub parent: NodeId,
    pub action: A,
    pub state: S,
    pub g: Sum<C>,
    pub depth: u32,
}

/// What became of a move.
#[derive(Clone, Copy, Debug)]
pub struct Relaxed {
    /// The state that the move leads to.
    pub id: NodeId,
    /// Whether the move is on the cheapest known path to that state.
    pub is_cheapest: bool,
}

impl<S, C: Cost> Closed<S, C> {
    #[inline(always)]
    pub fn visit(&self) -> Visit<'_, S, C> {
        Visit { state: &self.state, depth: self.depth as usize, g: self.g.value() }
    }

    /// The child to which `action` leads, and whose path costs `g`. The caller computes `g`, so that this need not
    /// return a `Result`: that would copy the state in small pieces, and slow down hashing it.
    #[inline(always)]
    pub fn child<A>(&self, action: A, state: S, g: Sum<C>) -> Child<S, A, C> {
        Child { parent: self.id, action, state, g, depth: self.depth + 1 }
    }
}

impl<S: State, C: Cost, T: Index, P: Priority<C>, const ALWAYS_KEEPS: bool>
    Frontier<S, C, T, P, ALWAYS_KEEPS>
{
    const HAS_SLAB: bool = !Table::<S, Reach<C>, T, ALWAYS_KEEPS>::KEEPS_STATES;

    /// Forgets the last search, and opens the `roots`.
    #[inline]
    pub fn reset<M: Successors<State = S>, G: Evaluator<M, Cost = C>>(
        &mut self,
        model: &M,
        roots: impl IntoIterator<Item = S>,
        direction: Direction,
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
        self.table.reset(model)?;
        self.open.clear();
        if Self::HAS_SLAB {
            self.slab.clear();
        }
        self.direction = direction;
        (self.f, self.path_end, self.prefetched) = Default::default();
        for root in roots {
            let Err(slot) = self.table.find(self.table.key(model, &root)?, &root) else { continue };
            let (h, reach) = (G::h(model, &root)?, Reach::open(NodeId::NONE, Sum::ZERO));
            let (id, state) = self.table.insert(model, slot, root, reach)?;
            self.push(model, id, state, self.priority.f(Sum::ZERO, h)?, 0);
            if self.path_end == NodeId::NONE || h < self.lowest_h {
                (self.path_end, self.lowest_h) = (id, h);
            }
        }
        Ok(())
    }

    /// The entry with the lowest f. It stays on the open list until it is [closed](Self::close) or
    /// [discarded](Self::discard). If very many entries tie, the highest g comes first.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<Entry<P::F>> {
        let Self { open, table, slab, .. } = self;
        open.peek(|ticket| table[Self::id_in(slab, ticket)].g.value().bucket() as u32)
    }

    /// The number of an entry's state, and the state.
    #[inline(always)]
    pub fn get(&self, ticket: Ticket) -> (NodeId, &S) {
        let id = Self::id_in(&self.slab, ticket);
        (id, if Self::HAS_SLAB { self.slab.get(ticket).1 } else { self.table.state(id) })
    }

    #[inline(always)]
    fn id_in(slab: &Slab<S>, ticket: Ticket) -> NodeId {
        if Self::HAS_SLAB { slab.get(ticket).0 } else { NodeId::new(ticket as usize) }
    }

    /// The label of an entry's state.
    #[inline(always)]
    pub fn reach(&self, entry: Entry<P::F>) -> Reach<C> {
        self.table[Self::id_in(&self.slab, entry.ticket)]
    }

    /// Whether the next entry is sure to have at most this `f`.
    #[inline(always)]
    pub fn has_within(&self, f: Sum<P::F>) -> bool {
        self.open.has_within(f)
    }

    /// Tells whether the state of the lowest `entry` is still open, and within the limits on depth and
    /// cost. It also records the f of an open state as the search's lower bound. That stops the search if
    /// a limit has left out a path which might be cheaper.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn check_entry<A>(
        &self,
        entry: Entry<P::F>,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Result<bool, Error> {
        let reach = self.reach(entry);
        if reach.is_closed() {
            return Ok(false);
        }
        // In Dijkstra and A*, the bound is f itself. Weighted A* and greedy search have no bound.
        let bound = P::lower_bound(entry.f.value());
        if let Some(bound) = bound {
            // If a limit has left out a state and f now rises, this stops the search: a path through that
            // state might be cheaper than any that remains.
            control.raise_bound(bound)?;
        }
        // So A* compares f with the limit on cost. A state beyond a limit is stored, and left out only here.
        Ok(control.allows(entry.depth as usize, bound.unwrap_or(reach.g.value())))
    }

    /// Closes the state of the entry that [`peek`](Self::peek) has just given.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn close(&mut self, entry: Entry<P::F>) -> Closed<S, C> {
        let (id, state) = self.get(entry.ticket);
        let (state, reach) = (state.clone(), &mut self.table[id]);
        *reach = reach.closed();
        let g = reach.g;
        self.f = entry.f;
        self.discard(entry);
        Closed { id, state, g, depth: entry.depth }
    }

    /// Drops the entry that [`peek`](Self::peek) has just given.
    #[inline(always)]
    pub fn discard(&mut self, entry: Entry<P::F>) {
        self.open.remove_peeked();
        self.prefetched = self.prefetched.saturating_sub(1);
        if Self::HAS_SLAB {
            self.slab.free(entry.ticket);
        }
    }

    /// Opens the state of `child`, unless a known path to that state is at least as cheap. `key` is the
    /// state's key in the table. A table that keeps states needs no `parent_state`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn relax<M: Successors<State = S>, G: Evaluator<M, Cost = C>>(
        &mut self,
        model: &M,
        parent_state: Option<&S>,
        (key, child): (usize, Child<S, M::Action, C>),
        control: &mut Control<'_, C, impl Observer<S, M::Action, C>>,
    ) -> Result<Relaxed, Error> {
        let Child { parent, action, state, g, depth } = child;
        let (place, reach) = (self.table.find(key, &state), Reach::open(parent, g));
        if let Ok(id) = place {
            let known = self.table[id];
            // A cheaper path replaces the known one, and reopens a closed state. There are exceptions for a
            // limit on depth, for rounding, and for greedy search, which never changes a closed state.
            let is_cheapest = g < known.g
                && (P::BOUNDS_COST || !known.is_closed())
                && control
                    .max_depth()
                    .is_none_or(|limit| Self::is_worth_depth(known.g, g, depth as usize <= limit));
            // If the new path is cheaper only by a rounding error, a closed state gets the new parent,
            // but is not worth expanding again.
            let stays_closed = known.is_closed() && !g.is_clearly_below(known.g);
            match (is_cheapest, known.is_closed()) {
                (false, _) => {}
                (true, false) => self.table[id] = reach,
                (true, true) => {
                    self.table.revise(id, if stays_closed { reach.closed() } else { reach })
                }
            }
            if !is_cheapest || stays_closed {
                let parent = parent_state.unwrap_or_else(|| self.table.state(parent));
                control.duplicate_in(self.direction, parent, &action, &state);
                return Ok(Relaxed { id, is_cheapest });
            }
        }
        let h = G::h(model, &state)?;
        let (id, state) = match place {
            Ok(id) => (id, Self::HAS_SLAB.then_some(state)),
            Err(slot) => self.table.insert(model, slot, state, reach)?,
        };
        // If f differs from that of the last closed state only by rounding, reuse that f. The child then
        // ties with it and is expanded next, so A* runs straight across a plateau.
        let f = self.priority.f(g, h)?;
        self.push(
            model,
            id,
            state,
            if G::INFORMED && f.ties_with(self.f) { self.f } else { f },
            depth,
        );
        // Remember the state with the lowest h, for the path of a stopped search.
        if G::INFORMED
            && h <= self.lowest_h
            && (h < self.lowest_h || g < self.table[self.path_end].g)
            && control.check_path(depth as usize, g.value()).is_ok()
        {
            (self.path_end, self.lowest_h) = (id, h);
        }
        Ok(Relaxed { id, is_cheapest: true })
    }

    /// Under a limit on depth, whether a cheaper path replaces the known one, which may be shorter. A
    /// tie never does. A path beyond the limit does only in an optimal search, which must then stop.
    #[cold]
    fn is_worth_depth(known: Sum<C>, new: Sum<C>, is_within_limit: bool) -> bool {
        new.is_clearly_below(known)
            && (is_within_limit || P::lower_bound(Sum::ZERO.value()).is_some())
    }

    /// Puts a state on the open list. `state` is `None` if the table has it.
    #[inline(always)]
    fn push(
        &mut self,
        model: &impl Successors<State = S>,
        id: NodeId,
        state: Option<S>,
        f: Sum<P::F>,
        depth: u32,
    ) {
        let ticket = state.map_or(id.index() as Ticket, |state| self.slab.insert(model, id, state));
        self.open.push(Entry { f, ticket, depth });
    }

    /// In a large table, starts to fetch the states that will be expanded next.
    #[inline(always)]
    pub fn prefetch_upcoming(&mut self, model: &impl Successors<State = S>) {
        if self.prefetched == 0 && self.table.is_large() {
            self.prefetch(model);
        }
    }

    #[inline(never)]
    fn prefetch(&mut self, model: &impl Successors<State = S>) {
        let tickets = self.open.upcoming().take(PREFETCHED_NODES);
        tickets.clone().for_each(|ticket| self.table.prefetch(Self::id_in(&self.slab, ticket)));
        let (count, nodes) = (tickets.len(), tickets.map(|ticket| self.get(ticket)));
        model.prefetch_moves(nodes.filter(|&(id, _)| !self.table[id].is_closed()).map(|it| it.1));
        self.prefetched = count;
    }
}

impl<S: State, C: Cost, T: Index, P: Priority<C>, const ALWAYS_KEEPS: bool> Footprint
    for Frontier<S, C, T, P, ALWAYS_KEEPS>
{
    fn bytes(&self) -> usize {
        (&self.table, (&self.open, &self.slab)).bytes()
    }
}

impl<S, C: Cost, T: Default, P: Priority<C>, const ALWAYS_KEEPS: bool> Default
    for Frontier<S, C, T, P, ALWAYS_KEEPS>
{
    #[inline]
    fn default() -> Self {
        let (priority, table, open, slab, direction, f, path_end, lowest_h) = Default::default();
        Self { priority, table, open, slab, direction, f, path_end, lowest_h, prefetched: 0 }
    }
}
