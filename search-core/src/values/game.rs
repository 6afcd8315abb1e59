//! Games for two players, solved by retrograde analysis (Ströhlein, 1970; Thompson, 1986).
//!
//! A breadth-first search first lists every position and every move. Values then spread backwards
//! from the positions where play ends. A position is won as soon as one of its moves wins, and lost
//! once all of them lose. Values spread in the order of their distance from the end, so a win gets its
//! least cost and a loss its greatest. A position that this never reaches is drawn.

use std::marker::PhantomData;

use super::graph::{Agenda, MoveGraph};
use super::table::{Mark, Step, Values, Worth};
use crate::audit::Audit;
use crate::engine::{Evaluator, Observer, Parts, Run, Symmetry};
use crate::model::{Cost, Error, Sum, Termination};
use crate::queries::Explores;
use crate::store::NodeId;

/// What a position is worth to the player whose turn it is, if both play their best.
///
/// The number counts the moves of both players until play ends, or adds up their costs. The winner
/// makes it as small as possible, and the loser as large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameValue<C = u32> {
    /// The player can force a win in this many moves, or at this cost.
    Won(C),
    /// The other player can force a win in this many moves, or at this cost.
    Lost(C),
    /// Neither can force a win. Play ends with no winner, or goes on for ever.
    Drawn,
}

impl<E: Explores<M>, M: Termination, O: Observer<M::State, M::Action, E::Cost>>
    Run<'_, '_, E, M, O>
{
    /// Finds out who wins from each reachable position of a game for two players, and how soon. The
    /// game may have cycles and draws. [`Bfs`](crate::Bfs) counts moves, and [`Dijkstra`](crate::Dijkstra) adds
    /// up their costs, which may be zero. Both keep every move.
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
    /// [`Error::Stopped`] if a limit is reached. Also if the model gives an invalid cost or index.
    #[doc(alias("retrograde", "tablebase", "minimax"))]
    #[expect(clippy::type_complexity, reason = "an alias would hide more than it shows")]
    pub fn solve_game<P: PartialEq, F: Fn(&M::State) -> P>(
        mut self,
        turn: F,
        winner: impl Fn(&M::State) -> Option<P>,
    ) -> Result<Values<M::State, GameValue<E::Cost>, Play<F, E::Cost, E::Evaluator>, E::Store>, Error>
    {
        self.restart(Symmetry::Used, |model| E::measure_checks(Audit::new(model)))?;
        self.work(|Parts { model, starts, mut control, .. }| {
            let uniform = E::Evaluator::UNIFORM_COST;
            let (mut agenda, mut positions) = (Agenda::new(uniform), Vec::new());
            let note = |id, state: &_, moves: Option<u32>| {
                let hopes = moves.unwrap_or(0);
                let is_won =
                    (hopes == 0).then(|| winner(state)).flatten().map(|it| it == turn(state));
                is_won.inspect(|_| agenda.push(Sum::ZERO, id));
                positions.push(Position {
                    hopes,
                    is_won: is_won == Some(true),
                    cost: Sum::ZERO,
                    rank: UNDECIDED,
                });
            };
            // A symmetry may swap the players, so the turn is read from the real target.
            let keeps_turn = |from: &_, to: &_| turn(from) == turn(to);
            let graph = MoveGraph::explore::<M, E::Evaluator>(
                model,
                starts,
                keeps_turn,
                note,
                &mut control,
            )?;

            let mut decided = 0;
            while let Some((rest, id)) = agenda.pop() {
                let position = &mut positions[id.index()];
                if position.rank != UNDECIDED {
                    continue;
                }
                control.poll()?;
                control.check_path(0, rest.value())?;
                (position.rank, decided) = (decided, decided + 1);
                let is_won = position.is_won;
                for (from, cost) in graph.moves_to(id, uniform) {
                    let origin = &mut positions[from.id().index()];
                    if origin.rank == UNDECIDED
                        && origin.learn(is_won == from.flag(), rest.plus(cost)?)
                    {
                        agenda.push(origin.cost, from.id());
                    }
                }
            }
            let mut table = graph.states.table;
            for (id, position) in positions.iter().enumerate() {
                table[NodeId::new(id)] = Mark::Done(position.value());
            }
            Ok((table, positions))
        })
        .map(|(table, positions)| Values {
            table,
            worth: Play { turn, positions, evaluator: PhantomData },
        })
    }
}

/// What is known about a position.
#[derive(Clone, Copy, Debug)]
struct Position<C: Cost> {
    /// How many of its moves are not known to lose.
    hopes: u32,
    /// Whether a winning move is known.
    is_won: bool,
    /// The least cost of those winning moves. If there is none, the greatest cost of the losing moves.
    cost: Sum<C>,
    /// How many positions were decided before this one.
    rank: u32,
}

const UNDECIDED: u32 = u32::MAX;

impl<C: Cost> Position<C> {
    /// Takes in what one more move is worth. Tells whether the position has a new value to spread.
    #[inline(always)]
    fn learn(&mut self, wins: bool, cost: Sum<C>) -> bool {
        if wins {
            let is_better = !self.is_won || cost < self.cost;
            if is_better {
                (self.is_won, self.cost) = (true, cost);
            }
            is_better
        } else if self.is_won {
            false
        } else {
            (self.hopes, self.cost) = (self.hopes - 1, self.cost.max(cost));
            self.hopes == 0
        }
    }

    fn value(&self) -> GameValue<C> {
        match self {
            Self { rank: UNDECIDED, .. } => GameValue::Drawn,
            Self { is_won: true, cost, .. } => GameValue::Won(cost.value()),
            Self { cost, .. } => GameValue::Lost(cost.value()),
        }
    }
}

/// Tells the best moves of a solved game. `G` is the [`Evaluator`] that gave the costs.
#[derive(Clone, Debug)]
pub struct Play<F, C: Cost, G> {
    turn: F,
    positions: Vec<Position<C>>,
    evaluator: PhantomData<G>,
}

impl<M, P, F, C, G> Worth<M, GameValue<C>> for Play<F, C, G>
where
    M: Termination,
    P: PartialEq,
    F: Fn(&M::State) -> P,
    C: Cost,
    G: Evaluator<M, Cost = C>,
{
    type Cost = C;

    fn cost(&self, model: &M, from: &M::State, action: &M::Action, to: &M::State) -> C {
        G::step_cost(model, from, action, to)
    }

    fn is_best(&self, step: &Step<'_, M, GameValue<C>, C>) -> bool {
        let [here, there] = step.ids.map(|id| self.positions[id.index()]);
        if here.rank == UNDECIDED || there.rank == UNDECIDED {
            return here.rank == there.rank;
        }
        let wins = there.is_won == ((self.turn)(step.from) == (self.turn)(step.to));
        wins == here.is_won && there.cost.plus(step.cost).is_ok_and(|it| it.ties_with(here.cost))
    }

    /// Moves that cost nothing may be best and still go round in a circle, which would be a draw.
    fn makes_progress(&self, step: &Step<'_, M, GameValue<C>, C>) -> bool {
        let [here, there] = step.ids.map(|id| self.positions[id.index()].rank);
        there < here || here == UNDECIDED
    }
}
