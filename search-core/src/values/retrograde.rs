//! Retrograde analysis (Ströhlein, 1970; Thompson, 1986), which solves games and finds distances to goals.
//!
//! Values spread backwards from the positions where play ends. A position is won as soon as one of its
//! moves wins, and lost once all of them lose. Values spread in the order of their distance from the end,
//! so a win gets its least cost and a loss its greatest. A position that this never reaches is drawn.
//!
//! A puzzle is a game in which the turn never passes, and which is won at a goal. For a puzzle, this is
//! Dijkstra's algorithm, backwards.
//!
//! Each link of a list misses the cache, and tells where the next one is. So the lists of many positions
//! with the same value are read side by side, one link of each in turn. Their misses then overlap.

use std::collections::VecDeque;
use std::mem::replace;

use prefetch_index::prefetch_index;

use super::links::Links;
use crate::engine::Control;
use crate::model::{Cost, Error, Sum};
use crate::store::{Entry, Flagged, NodeId, OpenList};

/// The most lists that are read side by side.
const MOST_LISTS: usize = 128;

/// What is known about a state.
#[derive(Clone, Copy, Debug)]
pub struct Position<C: Cost> {
    /// The flag says whether a winning move is known. The number is that of the newest link to the
    /// state. Once the state's value has spread, it is the state's rank instead: the number of states
    /// whose values spread before.
    mark: Flagged,
    /// The least cost of the winning moves. If there is none, the greatest cost of the losing moves.
    cost: Sum<C>,
}

impl<C: Cost> Position<C> {
    #[inline(always)]
    pub fn new(newest_link: NodeId) -> Self {
        Self { mark: Flagged::new(newest_link, false), cost: Sum::ZERO }
    }

    #[inline(always)]
    pub fn newest_link(self) -> NodeId {
        self.mark.id()
    }

    #[inline(always)]
    pub fn is_won(self) -> bool {
        self.mark.flag()
    }

    #[inline(always)]
    pub fn cost(self) -> C {
        self.cost.value()
    }

    /// Whether a move to `next` that costs `step` explains this position's cost.
    pub fn follows_from(self, next: Self, step: C) -> bool {
        next.cost.plus(step).is_ok_and(|cost| cost.ties_with(self.cost))
    }

    /// Whether this was decided after `next`. Moves that cost nothing may be best and still go round in
    /// a circle, but moves to earlier positions cannot.
    pub fn is_decided_after(self, next: Self) -> bool {
        next.mark.id() < self.mark.id()
    }

    /// Takes in a winning move, and tells whether it is the best so far.
    #[inline(always)]
    fn win(&mut self, cost: Sum<C>) -> bool {
        let is_better = !self.is_won() || cost < self.cost;
        if is_better {
            *self = Self { mark: Flagged::new(self.mark.id(), true), cost };
        }
        is_better
    }

    /// Takes in a losing move, and tells whether that was the last of the position's `hopes`.
    #[inline(always)]
    fn lose(&mut self, cost: Sum<C>, hopes: &mut u32) -> bool {
        (self.cost, *hopes) = (self.cost.max(cost), *hopes - 1);
        *hopes == 0
    }
}

/// A state at which play ends with a winner. Its flag says whether that is the player whose turn it is.
pub type Ending = Flagged;

/// Spreads the values from the `endings`. For each state, `hopes` counts the moves that are not known to
/// lose. A puzzle has no losing moves, and needs no such counts.
pub fn spread<C: Cost, O>(
    positions: &mut [Position<C>],
    links: &Links<C>,
    endings: &[Ending],
    hopes: &mut [u32],
    control: &mut Control<'_, C, O>,
) -> Result<(), Error> {
    let (mut agenda, mut rank) = (Agenda::new(links.uniform_cost), 0);
    for &ending in endings {
        let mark = &mut positions[ending.id().index()].mark;
        *mark = Flagged::new(mark.id(), ending.flag());
        agenda.push(Sum::ZERO, ending.id());
    }
    // The next link of each list, with a flag that says whether the list's position is won.
    let mut lists = Vec::<Flagged>::new();
    while let Some(rest) = agenda.least() {
        control.poll()?;
        while lists.len() < MOST_LISTS
            && let Some(id) = agenda.pop_at(rest)
        {
            // If the position's cost is lower, a cheaper win has overtaken this entry.
            let position = &mut positions[id.index()];
            if position.cost == rest {
                control.check_path(0, rest.value())?;
                let ranked = Flagged::new(NodeId::new(rank), position.is_won());
                let newest = replace(&mut position.mark, ranked);
                lists.extend(newest.id().some().map(|_| newest));
                rank += 1;
            }
        }
        while !lists.is_empty() {
            lists
                .iter()
                .for_each(|list| prefetch_index(&*positions, links[list.id()].from.id().index()));
            let mut unfinished = 0;
            for place in 0..lists.len() {
                let (id, is_won) = (lists[place].id(), lists[place].flag());
                let (from, older) = (links[id].from, links[id].older);
                lists[unfinished] = Flagged::new(older, is_won);
                unfinished += usize::from(older != NodeId::NONE);

                let (origin, wins) = (&mut positions[from.id().index()], from.flag() == is_won);
                if origin.is_won() && (!wins || origin.cost <= rest) {
                    continue;
                }
                let cost = rest.plus(links.cost(id))?;
                let has_new_value = match wins {
                    true => origin.win(cost),
                    false => origin.lose(cost, &mut hopes[from.id().index()]),
                };
                if has_new_value {
                    agenda.push(origin.cost, from.id());
                }
            }
            lists.truncate(unfinished);
        }
    }
    Ok(())
}

/// The states whose values are about to spread, least value first.
enum Agenda<C: Cost> {
    /// If all moves cost the same, the values arrive in order.
    InOrder(VecDeque<(Sum<C>, NodeId)>),
    Sorted(OpenList<C>),
}

impl<C: Cost> Agenda<C> {
    fn new(uniform_cost: Option<C>) -> Self {
        uniform_cost.map_or(Self::Sorted(OpenList::default()), |_| Self::InOrder(VecDeque::new()))
    }

    #[inline(always)]
    fn push(&mut self, value: Sum<C>, id: NodeId) {
        match self {
            Self::InOrder(queue) => queue.push_back((value, id)),
            Self::Sorted(open) => {
                open.push(Entry { f: value, ticket: id.index() as u32, depth: 0 })
            }
        }
    }

    #[inline(always)]
    fn least(&mut self) -> Option<Sum<C>> {
        match self {
            Self::InOrder(queue) => queue.front().map(|&(value, _)| value),
            Self::Sorted(open) => open.peek(|_| 0).map(|entry| entry.f),
        }
    }

    /// The next state, if it has this `value`.
    #[inline(always)]
    fn pop_at(&mut self, value: Sum<C>) -> Option<NodeId> {
        self.least().filter(|&least| least == value)?;
        match self {
            Self::InOrder(queue) => queue.pop_front().map(|(_, id)| id),
            Self::Sorted(open) => open.pop().map(|entry| NodeId::new(entry.ticket as usize)),
        }
    }
}
