//! Checks a written list of moves against a model.

use std::fmt::Display;

use crate::harness::parse::{Diagnostic, clipped};
use crate::model::{Path, Termination};

/// Follows `steps` from `start` to a goal, for a [checker](crate::harness::Extras::checker). Each
/// step takes the first move whose action has that text as its `Display`. The cost of the returned
/// path is its number of moves.
///
/// If each move is one character, as in `UULD`, pass the
/// [`characters`](crate::harness::characters) of the text.
///
/// ```
/// use search_core::from_fn;
/// use search_core::harness::replay;
///
/// let model = from_fn(|&n: &u32| [("+1", n + 1), ("×2", n * 2)]).with_goal(|&n| n == 8);
///
/// assert_eq!(replay(&model, 3, "+1 ×2".split(' '))?.states(), [3, 4, 8]);
/// assert_eq!(replay(&model, 3, ["×3"]).unwrap_err().to_string(), "step 1, `×3`, is not a legal move");
/// assert_eq!(replay(&model, 3, ["×2"]).unwrap_err().to_string(), "the steps do not reach a goal");
/// # Ok::<(), search_core::harness::Diagnostic>(())
/// ```
///
/// # Errors
///
/// If a step is not a legal move, or the last state is not a goal.
pub fn replay<'a, M>(
    model: &M,
    start: M::State,
    steps: impl IntoIterator<Item = &'a str>,
) -> Result<Path<M::State, M::Action, usize>, Diagnostic>
where
    M: Termination<Action: Display>,
{
    let mut moves: Vec<(M::Action, M::State)> = Vec::new();
    for step in steps {
        let state = moves.last().map_or(&start, |(_, state)| state);
        let taken =
            model.successors(state).into_iter().find(|(action, _)| action.to_string() == step);
        let illegal =
            || format!("step {}, `{}`, is not a legal move", moves.len() + 1, clipped(step, 80));
        moves.push(taken.ok_or_else(|| Diagnostic::at(step, illegal()))?);
    }
    let length = moves.len();
    let path = Path::new(start, moves, length);
    match model.is_terminal(path.end()) {
        true => Ok(path),
        false => Err(Diagnostic::at("", "the steps do not reach a goal")),
    }
}
