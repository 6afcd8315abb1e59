//! What a depth-first algorithm decides, while a [`Traversal`](super::Traversal) does the walking.

use crate::engine::Control;
use crate::model::{Cost, Error, InPlace, Successors};

/// The rules of one depth-first algorithm. For each move, the traversal calls these methods in the
/// order in which they are declared, until one of them rules the move out.
#[allow(unused_variables)]
pub trait Visitor<M: Successors> {
    /// What the algorithm knows about a state on the path, such as its g and h.
    type Label: Copy;
    type Cost: Cost;

    /// The label of the state after `step`, or `None` to prune the move.
    fn label(&mut self, step: &mut Step<'_, M, Self::Label>) -> Result<Option<Self::Label>, Error>;

    /// Whether to look for the state among the earlier states of its path. The test finds only
    /// states that were tested too.
    #[inline(always)]
    fn needs_cycle_test(&self, label: Self::Label) -> bool {
        true
    }

    /// The state is dropped, because it was on the path already, with the label `earlier`.
    fn close_cycle(&self, earlier: Self::Label, label: Self::Label) -> Result<(), Error> {
        Ok(())
    }

    /// Decides what to do with a state. If the traversal halts before it has expanded the state, it
    /// asks again when it goes on.
    fn enter<O>(
        &mut self,
        at: Place<'_, M, Self::Label>,
        control: &mut Control<'_, Self::Cost, O>,
    ) -> Result<Verdict<Self::Cost>, Halt>;

    /// The budget has allowed the state's expansion.
    #[inline(always)]
    fn expand(&mut self, at: Place<'_, M, Self::Label>) -> Result<(), Error> {
        Ok(())
    }

    /// The expansion listed no move, and the model counts such a state as a goal.
    fn dead_end<O>(
        &mut self,
        at: Place<'_, M, Self::Label>,
        control: &Control<'_, Self::Cost, O>,
    ) -> Result<(), Halt> {
        Err(Halt::Goal)
    }

    /// The memory of the algorithm's own tables.
    fn bytes(&self) -> usize {
        0
    }
}

/// What becomes of a state that the traversal has come to.
pub enum Verdict<C> {
    /// Try its moves. The cost of the path is for the observer.
    Expand(C),
    Leave,
    /// Leave it, and count it as a duplicate.
    Duplicate,
}

/// Why the recursion unwinds. The state at which it halts stays the last of the path.
pub enum Halt {
    /// Save the path, and return to the algorithm.
    Goal,
    /// Save the path, and go on.
    Record,

    /// Return to the algorithm.
    Pause,
    /// The recursion has no more room. Go on from the heap.
    Full,
    /// It is boxed so that each call can return its result in registers.
    Error(Box<Error>),
}

impl<E: Into<Error>> From<E> for Halt {
    #[cold]
    #[inline(never)]
    fn from(error: E) -> Self {
        Self::Error(Box::new(error.into()))
    }
}

/// The last state of the path.
pub struct Place<'a, M: Successors, L> {
    pub model: &'a M,
    pub state: &'a M::State,
    /// The number of moves from the start.
    pub depth: usize,
    pub label: L,
    pub(super) is_depth_limited: bool,
}

impl<M: Successors, L> Place<'_, M, L> {
    /// How the state was reached, if the path to it costs `g`.
    #[inline(always)]
    pub fn arrival<G>(&self, g: G) -> Arrival<G> {
        Arrival { g, depth: self.is_depth_limited.then_some(self.depth) }
    }
}

/// Whether a limit on depth or cost can rule a path out. The cost must be a number.
pub fn limits_paths<C: Cost, O>(control: &Control<'_, C, O>) -> bool {
    control.check_path(usize::MAX, C::RANGE[1]).is_err()
}

/// Tells the compiler that the calling branch is rarely taken.
#[cold]
#[inline]
pub fn cold_path() {}

/// How a state was reached.
#[derive(Clone, Copy, Debug)]
pub struct Arrival<G> {
    pub g: G,
    /// The number of moves if there is a depth limit, and otherwise `None`. Under a depth limit, a
    /// deeper arrival cannot replace a shallower one, since it has fewer moves left.
    pub depth: Option<usize>,
}

/// A move from the last state of the path.
///
/// If the model moves in place, the state after the move does not exist yet. An algorithm can often
/// prune the move without that state, so the move is made only if it asks for [`to`](Self::to).
pub struct Step<'a, M: Successors, L> {
    pub from: Place<'a, M, L>,
    pub action: &'a M::Action,
    /// The action that led to `from`, unless that is a start.
    pub previous: Option<&'a M::Action>,
    /// Whether the move is known to lead straight back to the previous state.
    pub is_back: bool,
    /// The state after the move, if the model has listed it.
    pub(super) listed: Option<&'a M::State>,
    /// Otherwise the move is made on this state, which is empty or a copy of `from`.
    pub(super) scratch: &'a mut Option<M::State>,
    pub(super) is_made: bool,
}

impl<M: Successors, L> Step<'_, M, L> {
    /// The state that the move leads to.
    #[inline(always)]
    pub fn to(&mut self) -> &M::State {
        if let Some(to) = self.listed {
            return to;
        }
        let scratch = self.scratch.get_or_insert_with(|| self.from.state.clone());
        if let Some(moves) = self.from.model.as_in_place().filter(|_| !self.is_made) {
            moves.apply(scratch, self.action);
            self.is_made = true;
        }
        scratch
    }

    /// Takes the move back, if it has been made.
    #[inline(always)]
    pub(super) fn finish(self) {
        if let (true, Some(moves), Some(scratch)) =
            (self.is_made, self.from.model.as_in_place(), self.scratch)
        {
            moves.undo(scratch, self.action);
        }
    }
}
