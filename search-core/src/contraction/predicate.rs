//! What a predicate can say about a state.

/// What the predicate of [`contract`](crate::contract) returns: a `bool`, or [`Junctions`].
#[expect(private_bounds, reason = "no other type can be an answer")]
#[diagnostic::on_unimplemented(message = "the predicate must return `bool`, and not `{Self}`")]
pub trait Keep: Answer {}

pub(super) trait Answer {
    /// Whether legs follow corridors. Otherwise they are the cheapest ways through a region.
    const FOLLOWS_CORRIDORS: bool;

    fn is_yes(&self) -> bool;
}

impl Keep for bool {}

impl Answer for bool {
    const FOLLOWS_CORRIDORS: bool = false;

    fn is_yes(&self) -> bool {
        *self
    }
}

/// The predicate for [`contract`](crate::contract) that keeps the junctions, so that each corridor
/// becomes one move. It preserves the cheapest path to a goal, and the [longest](crate::LegTable::longest)
/// path that visits no state twice.
///
/// A junction is a state with two or more ways on, not counting the way back. Moves may be one-way.
/// Two corridors between the same junctions stay two moves. A corridor that leads only to a dead end
/// is left out, unless it holds a goal.
pub fn junctions<S>(_: &S) -> Junctions {
    Junctions(())
}

/// The answer of [`junctions`]: keep the state if a corridor branches there.
#[derive(Clone, Copy, Debug)]
pub struct Junctions(());

impl Keep for Junctions {}

impl Answer for Junctions {
    const FOLLOWS_CORRIDORS: bool = true;

    /// With one-way moves, whether a state is a junction depends on the way into it. So only the walk
    /// along a corridor can tell.
    fn is_yes(&self) -> bool {
        false
    }
}
