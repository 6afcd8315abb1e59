//! The longest simple path through a table of corridors.

use super::leg::Leg;
use super::predicate::Junctions;
use super::table::LegTable;
use crate::model::{Cost, Objective, Sense, State, StepCost, Successors, Termination};

impl<S: State, A: Clone, C: Cost> LegTable<S, A, C, Junctions> {
    /// A model in which [`BranchAndBound`](crate::BranchAndBound) finds the most
    /// expensive path to a goal that visits no real state twice.
    ///
    /// A state is a number of the table, and a bit mask of the states before it on the path. So start
    /// from `(number, 0)`.
    ///
    /// ```
    /// use search_core::grid::{Direction, Grid};
    /// use search_core::{BranchAndBound, contract, junctions};
    ///
    /// let grid = Grid::from_text("S...E\n#.#.#\n#...#")?;
    /// let maze = grid.walk(Direction::ALL, |_, to| grid[to] != b'#').with_goal(|&at| grid[at] == b'E');
    /// let corridors = contract(&maze, junctions).table([[0, 0]])?;
    ///
    /// assert_eq!(BranchAndBound::new().run(&corridors.longest(), (0, 0))?.found().unwrap().cost(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// Any other predicate leaves out the longer ways, so its table lacks this method:
    ///
    /// ```compile_fail,E0599
    /// let line = search_core::from_fn(|&n: &u8| [((), n / 2)]).with_goal(|&n| n == 0);
    /// search_core::contract(&line, |&n| n == 4).table([9]).unwrap().longest();
    /// ```
    pub fn longest(&self) -> Longest<'_, S, A, C> {
        Longest(self)
    }
}

/// The model that [`LegTable::longest`] makes.
#[derive(Debug)]
#[must_use]
pub struct Longest<'a, S, A, C = u32>(&'a LegTable<S, A, C, Junctions>);

impl<S: State, A: Clone, C: Cost> Longest<'_, S, A, C> {
    /// Whether the mask has a bit for each state. If not, it stays empty, and the search's own test
    /// for cycles keeps the path simple. That test is slower.
    #[inline]
    fn has_mask(&self) -> bool {
        self.0.states().len() <= u64::BITS as usize
    }
}

impl<'a, S: State, A: Clone, C: Cost> Successors for Longest<'a, S, A, C> {
    type State = (usize, u64);
    type Action = &'a Leg<S, A, C>;

    #[inline]
    fn successors(
        &self,
        &(at, seen): &Self::State,
    ) -> impl IntoIterator<Item = (Self::Action, Self::State)> {
        let seen = seen | u64::from(self.has_mask()).wrapping_shl(at as u32);
        let unseen = self.0.legs(at).filter(move |&(_, to)| seen.wrapping_shr(to as u32) & 1 == 0);
        unseen.map(move |(leg, to)| (leg, (to, seen)))
    }

    fn is_valid(&self, &(at, _): &Self::State) -> bool {
        at < self.0.states().len()
    }

    #[inline]
    fn is_acyclic(&self) -> bool {
        self.has_mask()
    }

    fn skips_states(&self) -> bool {
        true
    }
}

impl<S: State, A: Clone, C: Cost> Termination for Longest<'_, S, A, C> {
    #[inline]
    fn is_terminal(&self, &(at, _): &Self::State) -> bool {
        self.0.is_goal(at)
    }
}

impl<S: State, A: Clone, C: Cost> StepCost for Longest<'_, S, A, C> {
    type Cost = C;

    #[inline]
    fn step_cost(&self, _: &Self::State, leg: &Self::Action, _: &Self::State) -> C {
        leg.cost()
    }
}

impl<S: State, A: Clone, C: Cost> Objective for Longest<'_, S, A, C> {
    fn score_sense(&self) -> Sense {
        Sense::Maximize
    }
}
