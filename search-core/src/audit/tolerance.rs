//! Tells a fault in an estimate from float rounding.

use std::cell::OnceCell;

use super::cheapest::{CheapestRoute, CheapestRoutes};
use super::rounding::{Leeway, UNKNOWN_MOVES, is_rounded};
use super::survey::Survey;
use crate::model::{Arithmetic, Direction, Heuristic};
use crate::store::NodeId;

/// A search ranks a state by its cost so far plus its estimate, so rounding is measured against
/// that total: an estimate of 1e-16 at the end of a path that costs 1 counts as zero.
///
/// The routes are found only once they are needed, which for most checks of most models is never.
pub struct Tolerance<'a, M: Heuristic> {
    survey: &'a Survey<'a, M>,
    from_start: OnceCell<CheapestRoutes<M::Action, M::Cost>>,
    to_goal: OnceCell<CheapestRoutes<M::Action, M::Cost>>,
}

impl<'a, M: Heuristic> Tolerance<'a, M> {
    pub fn new(survey: &'a Survey<'a, M>) -> Self {
        Self { survey, from_start: OnceCell::new(), to_goal: OnceCell::new() }
    }

    pub fn routes_to_goal(&self) -> &CheapestRoutes<M::Action, M::Cost> {
        let Survey { model, forward: space, .. } = self.survey;
        self.to_goal.get_or_init(|| {
            CheapestRoutes::new(*model, space, Direction::Backward, self.survey.goals())
        })
    }

    fn route_from_start(&self, id: NodeId) -> Option<&CheapestRoute<M::Action, M::Cost>> {
        let Survey { model, forward: space, .. } = self.survey;
        let starts = space.roots().map(|(id, _)| id);
        let find = || CheapestRoutes::new(*model, space, Direction::Forward, starts);
        self.from_start.get_or_init(find).get(id)
    }

    /// Whether `estimate`, at `id`, is above `cost`, which is that of a path to a goal.
    pub fn exceeds_path(&self, id: NodeId, estimate: M::Cost, cost: M::Cost) -> bool {
        self.exceeds(id, estimate, cost, Leeway::of_sum)
    }

    /// Whether `estimate` is above `other`. One of them is the estimate at `id` or at a neighbour,
    /// and the other is worked out from the estimate at the other end of that move.
    pub fn exceeds_across_move(&self, id: NodeId, estimate: M::Cost, other: M::Cost) -> bool {
        self.exceeds(id, estimate, other, Leeway::of_difference)
    }

    fn exceeds(
        &self,
        id: NodeId,
        estimate: M::Cost,
        limit: M::Cost,
        leeway: fn(usize) -> Leeway,
    ) -> bool {
        let is_above = limit.is_clearly_below(estimate);
        if !is_above || !is_rounded::<M::Cost>() {
            return is_above;
        }
        // An estimate may be what is left of a total, so the moves so far count too.
        let (so_far, behind) = self
            .route_from_start(id)
            .map_or((M::Cost::ZERO, 0), |route| (route.cost.value(), route.moves));
        let ahead = self.routes_to_goal().get(id).map_or(UNKNOWN_MOVES, |route| route.moves);
        let total = so_far.plus(estimate).unwrap_or(estimate);
        // If time ran out, the routes are incomplete.
        leeway(behind + ahead).is_below(limit, estimate, total) && self.survey.clock.has_time()
    }
}
