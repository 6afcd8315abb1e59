//! The list of goals agrees with `Termination`.

use crate::audit::fault::Fault;
use crate::audit::finding::Evidence;
use crate::audit::survey::{InspectionOf, Survey};
use crate::model::{Direction, Goals, Path};

pub fn goals<M: Goals>(survey: &Survey<'_, M>) -> InspectionOf<M> {
    let space = &survey.forward;
    let reached = space.states().find_map(|(id, state)| {
        match (survey.is_goal(state), survey.is_listed(state)) {
            (true, false) => Some(space.at(id, Fault::UnlistedGoal)),
            (false, true) => Some(space.at(id, Fault::FalseGoal)),
            _ => None,
        }
    });
    survey.conclude_forward(reached.or_else(|| {
        let mut listed = survey.model.goals().into_iter().take_while(|_| survey.clock.has_time());
        let listed = listed.find(|goal| !survey.is_goal(goal))?;
        let trail = Path::from_parts(vec![listed], Vec::new(), 0);
        Some(Evidence::new(trail, Direction::Backward, Fault::FalseGoal))
    }))
}
