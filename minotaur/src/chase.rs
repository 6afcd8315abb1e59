//! The rules of the chase, as a model.
//!
//! Between two candles the Minotaur's next step depends only on where he and Theseus are. That is a
//! deterministic walk over at most 26 × 26 states, which the framework advances by k steps in time
//! that does not depend on k.

use std::fmt;

use search_core::{Successors, Termination, WalkEnd, Walked};

use crate::cavern::Caverns;
use crate::{Answer, Case, Cavern, Labyrinth};

/// The labyrinth, with the candles so far.
#[derive(Clone, Copy, Debug)]
pub struct Chase<'a> {
    pub labyrinth: &'a Labyrinth,
    pub lit: Caverns,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Positions {
    pub minotaur: Cavern,
    pub theseus: Cavern,
}

/// Why the Minotaur will not take an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Lit,
    Theseus,
}

impl Chase<'_> {
    #[inline]
    pub fn refusal(&self, at: Positions, exit: Cavern) -> Option<Refusal> {
        if self.lit.contains(exit) {
            Some(Refusal::Lit)
        } else {
            (exit == at.theseus).then_some(Refusal::Theseus)
        }
    }
}

impl Successors for Chase<'_> {
    type State = Positions;
    /// The exit that he takes.
    type Action = Cavern;

    #[inline]
    fn successors(&self, &at: &Positions) -> impl IntoIterator<Item = (Cavern, Positions)> {
        let open =
            self.labyrinth.exits(at.minotaur).filter(move |&exit| self.refusal(at, exit).is_none());
        open.map(move |exit| (exit, Positions { minotaur: exit, theseus: at.minotaur }))
    }
}

impl Termination for Chase<'_> {
    fn is_terminal(&self, _: &Positions) -> bool {
        false
    }

    fn dead_ends_are_terminal(&self) -> bool {
        true
    }
}

/// Plays `case` out, candle by candle. `walk` advances the chase by a number of steps.
#[inline]
pub fn play<E>(
    case: &Case,
    mut walk: impl FnMut(&Chase<'_>, Positions, u64) -> Result<Walked<Positions>, E>,
) -> Result<Answer, E> {
    let mut chase = Chase { labyrinth: &case.labyrinth, lit: Caverns::default() };
    let mut candles = Vec::with_capacity(Cavern::COUNT);
    let start = Positions { minotaur: case.minotaur, theseus: case.theseus };

    // His first cavern counts as one of the k.
    let mut walked = walk(&chase, start, case.k.get() - 1)?;
    while walked.end == WalkEnd::Arrived {
        let candle = walked.state.minotaur;
        chase.lit.insert(candle);
        walked = walk(&chase, walked.state, case.k.get())?;
        // A candle that is due in the trap is not listed.
        if walked.steps > 0 {
            candles.push(candle);
        }
    }
    Ok(Answer { candles, trap: walked.state.minotaur })
}

impl fmt::Debug for Positions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Minotaur {}, Theseus {}", self.minotaur, self.theseus)
    }
}
