//! The rules of the chase, as a model.
//!
//! Between two candles the Minotaur's next step depends only on where he and Theseus are. That is a
//! deterministic walk over at most 26 × 26 states, which the framework advances by k steps in time
//! that does not depend on k.

use std::fmt;

use search_core::{Successors, Termination};

use super::cavern::{Cavern, CavernSet};
use super::labyrinth::Labyrinth;

/// The labyrinth, with the candles so far.
#[derive(Clone, Copy, Debug)]
pub struct Chase<'a> {
    pub labyrinth: &'a Labyrinth,
    pub lit: CavernSet,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Positions {
    pub minotaur: Cavern,
    pub theseus: Cavern,
}

impl Successors for Chase<'_> {
    type State = Positions;
    /// The exit that the Minotaur takes.
    type Action = Cavern;

    #[inline]
    fn successors(&self, &at: &Positions) -> impl IntoIterator<Item = (Cavern, Positions)> {
        let mut closed = self.lit;
        closed.insert(at.theseus);
        let open = self.labyrinth.exits(at.minotaur).filter(move |&exit| !closed.contains(exit));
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

impl fmt::Debug for Positions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Minotaur {}, Theseus {}", self.minotaur, self.theseus)
    }
}
