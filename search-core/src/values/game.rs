//! Games for two players, solved by [retrograde analysis](super::retrograde).

use std::marker::PhantomData;

use super::graph::MoveGraph;
use super::retrograde::{Ending, Position, spread};
use super::table::{Step, Values, Worth};
use crate::audit::Audit;
use crate::engine::{Evaluator, Observer, Parts, Run, Symmetry};
use crate::model::{Cost, Error, Termination};
use crate::queries::Explores;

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
        let (table, positions) = self.work(|Parts { model, starts, mut control, .. }| {
            let (mut endings, mut hopes) = (Vec::new(), Vec::new());
            let note = |id, state: &_, moves: Option<u32>| {
                let moves = moves.unwrap_or(0);
                let winner = if moves == 0 { winner(state) } else { None };
                // If play ends in a draw, one hope is left for ever.
                hopes.push(if winner.is_some() { 0 } else { moves.max(1) });
                endings.extend(winner.map(|winner| Ending::new(id, winner == turn(state))));
            };
            // A symmetry may swap the players, so the turn is read from the real target.
            let keeps_turn = |from: &_, to: &_| turn(from) == turn(to);
            let control = &mut control;
            let mut graph =
                MoveGraph::explore::<M, E::Evaluator>(model, starts, keeps_turn, note, control)?;
            spread(&mut graph.positions, &graph.links, &endings, &mut hopes, control)?;
            Ok(graph.into_table(|id, position| match hopes[id.index()] {
                _ if position.is_won() => GameValue::Won(position.cost()),
                0 => GameValue::Lost(position.cost()),
                _ => GameValue::Drawn,
            }))
        })?;
        Ok(Values { table, worth: Play { turn, positions, evaluator: PhantomData } })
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
        let is_drawn = step.values.map(|value| matches!(value, GameValue::Drawn));
        if is_drawn.contains(&true) {
            return is_drawn == [true; 2];
        }
        let wins = there.is_won() == ((self.turn)(step.from) == (self.turn)(step.to));
        wins == here.is_won() && here.follows_from(there, step.cost)
    }

    fn makes_progress(&self, step: &Step<'_, M, GameValue<C>, C>) -> bool {
        let [here, there] = step.ids.map(|id| self.positions[id.index()]);
        matches!(step.values[0], GameValue::Drawn) || here.is_decided_after(there)
    }
}
