//! The distance from every state to a goal, by [retrograde analysis](super::retrograde).

use super::graph::MoveGraph;
use super::retrograde::{Ending, Position, spread};
use super::table::{Step, Values, Worth};
use crate::audit::Audit;
use crate::engine::{Evaluator, Observer, Parts, Run, Symmetry};
use crate::model::{Cost, Error, Successors, Termination};
use crate::queries::Explores;
use crate::store::Hashed;

/// The table of [`Run::distances_to_goals`] for the model `M`, with costs `C` and the store `T`. A
/// state's value is `None` if it cannot reach a goal.
pub type GoalDistances<M, C = u32, T = Hashed> =
    Values<<M as Successors>::State, Option<C>, Remaining<M, C>, T>;

impl<E: Explores<M>, M: Termination, O: Observer<M::State, M::Action, E::Cost>>
    Run<'_, '_, E, M, O>
{
    /// Finds the least cost to a goal from each state that the starts lead to. The value is `None` for a
    /// state from which no goal can be reached. [`Bfs`](crate::Bfs) counts moves, and
    /// [`Dijkstra`](crate::Dijkstra) adds up costs.
    ///
    /// The model needs no [`Predecessors`](crate::Predecessors), because this keeps every move. A path
    /// ends at its first goal, so a goal is not expanded. With a
    /// [canonical form](crate::Successors::canonical_form), the table has one value for each class.
    ///
    /// ```
    /// use search_core::{Bfs, GoalDistances, from_fn};
    ///
    /// // Pay 7 exactly, with coins of 2 and 5.
    /// let till = from_fn(|&due: &u8| [2, 5].into_iter().filter_map(move |coin| Some((coin, due.checked_sub(coin)?))))
    ///     .with_goal(|&due| due == 0);
    /// let coins: GoalDistances<_> = Bfs::new().start(&till, [7]).distances_to_goals()?;
    ///
    /// assert_eq!(coins.at_start(), Some(&Some(2)));
    /// assert_eq!(coins.get(&till, &3), Some(&None)); // A trap.
    /// assert_eq!(coins.get(&till, &4), None); // Never reached.
    /// assert_eq!(Vec::from_iter(coins.best_moves(&till, &7)), [(2, 5), (5, 2)]);
    /// assert_eq!(coins.best_path(&till, 7).unwrap().actions(), [2, 5]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`] if a limit keeps it from exploring the whole space, or if a distance is above
    /// [`max_cost`](crate::Searcher::max_cost). Also if the model gives an invalid cost or index.
    #[doc(alias("cost_to_go", "flow_field", "dead_ends", "unwinnable", "hints"))]
    pub fn distances_to_goals(mut self) -> Result<GoalDistances<M, E::Cost, E::Store>, Error> {
        self.restart_measuring::<E::Evaluator>(Symmetry::Used, |model| {
            E::measure_checks(Audit::new(model))
        })?;
        let (table, positions) = self.work(|Parts { model, starts, mut control, .. }| {
            let (mut goals, control) = (Vec::new(), &mut control);
            let note = |id, _: &_, moves: Option<u32>| {
                goals.extend(moves.is_none().then_some(Ending::new(id, true)))
            };
            let mut graph =
                MoveGraph::explore::<M, E::Evaluator>(model, starts, |_, _| true, note, control)?;
            spread(&mut graph.positions, &graph.links, &goals, &mut [], control)?;
            Ok(graph.into_table(|_, position| position.is_won().then_some(position.cost())))
        })?;
        Ok(Values { table, worth: Remaining { positions, step_cost: E::Evaluator::step_cost } })
    }
}

/// Tells the best moves in a table of distances.
#[derive(Clone, Debug)]
pub struct Remaining<M: Successors, C: Cost> {
    positions: Vec<Position<C>>,
    step_cost: fn(&M, &M::State, &M::Action, &M::State) -> C,
}

impl<M: Termination, C: Cost> Worth<M, Option<C>> for Remaining<M, C> {
    type Cost = C;

    fn cost(&self, model: &M, from: &M::State, action: &M::Action, to: &M::State) -> C {
        (self.step_cost)(model, from, action, to)
    }

    fn is_best(&self, step: &Step<'_, M, Option<C>, C>) -> bool {
        let [here, there] = step.ids.map(|id| self.positions[id.index()]);
        there.is_won() && here.follows_from(there, step.cost)
    }

    fn makes_progress(&self, step: &Step<'_, M, Option<C>, C>) -> bool {
        let [here, there] = step.ids.map(|id| self.positions[id.index()]);
        here.is_decided_after(there)
    }

    fn has_path(&self, value: &Option<C>) -> bool {
        value.is_some()
    }
}
