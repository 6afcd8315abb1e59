//! One chase to play out.

use std::convert::Infallible;
use std::fmt;
use std::num::NonZeroU64;

use search_core::{Walk, WalkEnd, Walked};

use super::answer::Answer;
use super::cavern::{Cavern, CavernSet};
use super::chase::{Chase, Positions};
use super::labyrinth::Labyrinth;

/// One chase. It parses from, and displays as, a line of input: `A:BC;B:A. A C 3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// Where it takes place.
    pub labyrinth: Labyrinth,
    /// Where the Minotaur starts.
    pub minotaur: Cavern,
    /// Where Theseus starts, which may be anywhere.
    pub theseus: Cavern,
    /// Every k-th cavern gets a candle.
    pub k: NonZeroU64,
}

impl Case {
    /// Plays the chase out, in time that does not grow with `k`.
    pub fn solve(&self) -> Answer {
        let mut walk = Walk::new();
        let Ok(answer) =
            self.play(|chase, from, steps| Ok::<_, Infallible>(walk.advance(chase, from, steps)));
        answer
    }

    /// Plays the chase out, candle by candle. `walk` advances it by a number of steps.
    #[inline]
    pub(crate) fn play<E>(
        &self,
        mut walk: impl FnMut(&Chase<'_>, Positions, u64) -> Result<Walked<Positions>, E>,
    ) -> Result<Answer, E> {
        let mut chase = Chase { labyrinth: &self.labyrinth, lit: CavernSet::default() };
        let mut candles = Vec::with_capacity(Cavern::COUNT);
        let mut at = Positions { minotaur: self.minotaur, theseus: self.theseus };
        // The Minotaur's first cavern counts as one of the k.
        let (mut steps, mut candle) = (self.k.get() - 1, None);
        loop {
            let walked = walk(&chase, at, steps)?;
            at = walked.state;
            // If the Minotaur cannot leave the k-th cavern, he is trapped there and it gets no
            // candle.
            candles.extend(candle.filter(|_| walked.steps > 0));
            if walked.end != WalkEnd::Arrived {
                return Ok(Answer { candles, trap: at.minotaur });
            }
            chase.lit.insert(at.minotaur);
            (steps, candle) = (self.k.get(), Some(at.minotaur));
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |cavern| {
            let exits: String = self.labyrinth.exits(cavern).map(Cavern::letter).collect();
            (!exits.is_empty()).then(|| format!("{cavern}:{exits}"))
        };
        let entries: Vec<_> = Cavern::all().filter_map(entry).collect();
        let map =
            if entries.is_empty() { format!("{}:", self.minotaur) } else { entries.join(";") };
        write!(f, "{map}. {} {} {}", self.minotaur, self.theseus, self.k)
    }
}
