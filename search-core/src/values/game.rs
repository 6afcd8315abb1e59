//! Games for two players, solved by retrograde analysis (Ströhlein, 1970; Thompson, 1986).
//!
//! A breadth-first search first lists every position and every move. Values then spread backwards
//! from the positions where play ends. A position is won as soon as one of its moves wins, and lost
//! once all of them lose. Values spread in the order of their distance from the end, so a win gets its
//! shortest length and a loss its longest. A position that this never reaches is drawn.

use super::table::{Mark, Table, Values};
use crate::algorithms::breadth_first::BreadthFirst;
use crate::audit::Audit;
use crate::engine::{Control, Observer, Parts, Run, Symmetry};
use crate::model::{Error, State, Termination};
use crate::store::memory::vec_bytes;
use crate::store::{Batch, Index, Node, NodeId, Store};

/// What a position is worth to the player whose turn it is, if both play their best.
///
/// The number counts the moves of both players until play ends. The winner makes it as small as
/// possible, and the loser as large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameValue {
    /// The player can force a win in this many moves.
    Won(u32),
    /// The other player can force a win in this many moves.
    Lost(u32),
    /// Neither can force a win. Play ends with no winner, or goes on for ever.
    Drawn,
}

impl GameValue {
    /// What a move to a position of this value is worth to the player who makes it.
    #[inline]
    fn before_move(self, keeps_turn: bool) -> Self {
        match (self, keeps_turn) {
            (Self::Won(moves), true) | (Self::Lost(moves), false) => Self::Won(moves + 1),
            (Self::Lost(moves), true) | (Self::Won(moves), false) => Self::Lost(moves + 1),
            (Self::Drawn, _) => Self::Drawn,
        }
    }
}

impl<S, A, M, T, O> Run<'_, BreadthFirst<S, A, T>, M, O>
where
    S: State,
    A: Clone,
    M: Termination<State = S, Action = A>,
    T: Store<M>,
    O: Observer<S, A>,
{
    /// Finds out who wins from each reachable position of a game for two players, and how soon. The
    /// game may have cycles and draws. This needs [`Bfs`](crate::Bfs), and keeps every move.
    ///
    /// `turn(state)` names the player who is to move, as any type that you like. A player may move
    /// several times in a row. Play ends at a goal or at a state with no moves. There `winner(state)`
    /// names the player who has won, or gives `None` for a draw.
    ///
    /// With a [canonical form](crate::Successors::canonical_form) it solves each class of positions
    /// once. Mirror images must have the same value for the player whose turn it is.
    ///
    /// ```
    /// use search_core::{Bfs, GameValue, from_fn};
    ///
    /// // Take up to three matches. Whoever takes the last one wins.
    /// let nim = from_fn(|&(left, player): &(u32, bool)| {
    ///     (1..=left.min(3)).map(move |take| (take, (left - take, !player)))
    /// })
    /// .with_goal(|&(left, _)| left == 0);
    /// let game = Bfs::new().start(&nim, [(10, true)]).solve_game(|at| at.1, |at| Some(!at.1))?;
    ///
    /// assert_eq!(game.at_start(), Some(&GameValue::Won(5)));
    /// assert_eq!(game.best_move(&nim, &(10, true)), Some((2, (8, false))));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if a limit is reached. Also if a dense index is out of range.
    #[doc(alias("retrograde", "tablebase", "minimax"))]
    pub fn solve_game<P: PartialEq, F: Fn(&S) -> P, G: Fn(&S) -> Option<P>>(
        mut self,
        turn: F,
        winner: G,
    ) -> Result<
        Values<
            S,
            GameValue,
            impl Fn(&S, &A, &S, &GameValue) -> GameValue + use<S, A, M, T, O, P, F, G>,
            T,
        >,
        Error,
    > {
        self.restart(|model| Audit::new(model).store_without_dominance::<T>())?;
        let table = self.work(|Parts { model, starts, mut control, .. }| {
            let mut graph = GameGraph::new(model, starts)?;
            graph.explore(model, &turn, &winner, &mut control)?;
            graph.spread_values(&mut control)
        })?;
        let worth = move |from: &S, _: &A, to: &S, value: &GameValue| {
            value.before_move(turn(from) == turn(to))
        };
        Ok(Values { table, worth })
    }
}

struct GameGraph<S, T> {
    /// Every position counts as drawn until it is known to be won or lost.
    table: Table<S, GameValue, T>,
    /// The moves of all the positions, in the order of those positions.
    moves: Vec<Link>,
    /// For each position, how many of its moves are not known to lose.
    hopes: Vec<usize>,
}

/// The position at the other end of a move, and whether the same player is to move at both ends.
/// Moves take most of the memory, so both share four bytes: see [`NodeId::LIMIT`].
#[derive(Clone, Copy, Default)]
struct Link(u32);

impl Link {
    #[inline]
    fn new(node: NodeId, keeps_turn: bool) -> Self {
        Self((node.index() as u32) << 1 | u32::from(keeps_turn))
    }

    #[inline]
    fn node(self) -> NodeId {
        NodeId::new(self.0 as usize >> 1)
    }

    #[inline]
    fn keeps_turn(self) -> bool {
        self.0 & 1 == 1
    }
}

/// A move whose target has not been looked up yet.
struct Listed<S, A> {
    from: NodeId,
    action: A,
    to: S,
    keeps_turn: bool,
}

const DRAWN: Mark<GameValue> = Mark::Done(GameValue::Drawn);

impl<S: State, T: Index> GameGraph<S, T> {
    fn new<M: Termination<State = S>>(model: &M, starts: &[S]) -> Result<Self, Error>
    where
        T: Store<M>,
    {
        let mut table = Table::default();
        table.reset(model)?;
        for start in starts {
            table.insert_root(model, Symmetry::Used.reduce(model, start.clone()), DRAWN)?;
        }
        Ok(Self { table, moves: Vec::new(), hopes: Vec::new() })
    }

    /// Lists every position and move, and gives the positions where play ends their values.
    fn explore<M: Termination<State = S>, P: PartialEq>(
        &mut self,
        model: &M,
        turn: impl Fn(&S) -> P,
        winner: impl Fn(&S) -> Option<P>,
        control: &mut Control<'_, u32, impl Observer<S, M::Action>>,
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
        let (mut batch, mut depth) = (Batch::default(), 0);
        while self.hopes.len() < self.table.len() {
            control.check_path(depth as usize, depth)?;
            for from in (self.hopes.len()..self.table.len()).map(NodeId::new) {
                let (state, older) = (&self.table[from].state, batch.len());
                let player = turn(state);
                let bytes = |more| self.bytes(older + more);
                if let Some(mut moves) = control.visit(model, state, depth, &bytes)? {
                    // A symmetry may swap the players, so the turn is read from the real target.
                    let is_again = |_: &M, _: &S, _: &M::Action, to: &S| turn(to) == player;
                    while let Some((action, to, keeps_turn)) =
                        moves.next_form_and_cost(model, Symmetry::Used, control, is_again)
                    {
                        let key = self.table.key(model, &to)?;
                        batch.push(&self.table, key, Listed { from, action, to, keeps_turn });
                    }
                }
                self.hopes.push(batch.len() - older);
                if batch.len() == older
                    && let Some(winner) = winner(state)
                {
                    let value = if winner == player { GameValue::Won } else { GameValue::Lost };
                    self.table[from].data = Mark::Done(value(0));
                }
                if batch.is_full() {
                    self.link(model, &mut batch, control)?;
                }
            }
            self.link(model, &mut batch, control)?;
            depth += 1;
        }
        Ok(())
    }

    /// Looks up the targets of the listed moves, and records those moves.
    fn link<M: Termination<State = S>>(
        &mut self,
        model: &M,
        batch: &mut Batch<Listed<S, M::Action>>,
        control: &mut Control<'_, u32, impl Observer<S, M::Action>>,
    ) -> Result<(), Error>
    where
        T: Store<M>,
    {
        for (key, Listed { from, action, to, keeps_turn }) in batch.drain(&self.table) {
            let slot = self.table.slot_by_key(key, &to);
            let target = match slot.node {
                Some(known) => {
                    control.duplicate(&self.table[from].state, &action, &to);
                    known
                }
                None => self.table.insert(model, slot, Node::root(to, DRAWN))?,
            };
            self.moves.push(Link::new(target, keeps_turn));
        }
        Ok(())
    }

    fn spread_values<O>(
        mut self,
        control: &mut Control<'_, u32, O>,
    ) -> Result<Table<S, GameValue, T>, Error> {
        let (firsts, origins) = self.reversed_moves(control)?;
        let is_drawn = |mark: &Mark<_>| mark.value() == Some(&GameValue::Drawn);
        let mut queue = Vec::with_capacity(self.table.len());
        let positions = (0..self.table.len()).map(NodeId::new);
        queue.extend(positions.filter(|&node| !is_drawn(&self.table[node].data)));
        let mut head = 0;
        while let Some(&node) = queue.get(head)
            && let Mark::Done(value) = self.table[node].data
        {
            for origin in &origins[firsts[node.index()]..firsts[node.index() + 1]] {
                let hopes = &mut self.hopes[origin.node().index()];
                // A position with no hopes left has its value already.
                if *hopes > 0 {
                    let worth = value.before_move(origin.keeps_turn());
                    *hopes = if matches!(worth, GameValue::Won(_)) { 0 } else { *hopes - 1 };
                    if *hopes == 0 {
                        self.table[origin.node()].data = Mark::Done(worth);
                        queue.push(origin.node());
                    }
                }
            }
            head += 1;
            control.poll()?;
        }
        Ok(self.table)
    }

    /// Sorts the moves by their targets, with a counting sort. The moves into position `i` come from
    /// `origins[firsts[i]..firsts[i + 1]]`.
    fn reversed_moves<O>(
        &self,
        control: &mut Control<'_, u32, O>,
    ) -> Result<(Vec<usize>, Vec<Link>), Error> {
        let mut firsts = vec![0; self.table.len() + 1];
        self.moves.iter().for_each(|link| firsts[link.node().index()] += 1);
        (1..firsts.len()).for_each(|node| firsts[node] += firsts[node - 1]);
        // Each entry now marks the end of its range, and moves down as the range is filled.
        let (mut origins, mut moves) = (vec![Link::default(); self.moves.len()], self.moves.iter());
        for (from, &count) in self.hopes.iter().enumerate() {
            for link in moves.by_ref().take(count) {
                let first = &mut firsts[link.node().index()];
                *first -= 1;
                origins[*first] = Link::new(NodeId::new(from), link.keeps_turn());
            }
            control.poll()?;
        }
        Ok((firsts, origins))
    }

    /// The memory with `more` further moves. It includes what spreading the values will need.
    fn bytes(&self, more: usize) -> usize {
        let (positions, moves) = (self.table.len() + more, self.moves.len() + more);
        let graph = vec_bytes::<Link>(moves) + vec_bytes::<usize>(positions);
        let backwards =
            moves * size_of::<Link>() + positions * (size_of::<usize>() + size_of::<NodeId>());
        self.table.bytes(more, 0) + graph + backwards
    }
}
