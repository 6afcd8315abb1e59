//! One chase to play out.

use std::convert::Infallible;
use std::fmt;
use std::num::NonZeroU64;
use std::str::FromStr;

use search_core::Walk;
use search_core::harness::{ParseError, Puzzle};

use crate::parse::Parser;
use crate::{Answer, Cavern, Labyrinth, Minotaur, chase};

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
        let Ok(answer) = chase::play(self, |chase, from, steps| {
            Ok::<_, Infallible>(walk.advance(chase, from, steps))
        });
        answer
    }
}

/// Accepts whatever the program does: any case of letters, and spaces between any two tokens.
impl FromStr for Case {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Self, ParseError> {
        Minotaur::FRAMING.read_case(line, |line| Parser::default().parse(line).cloned())
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exits = |cavern| self.labyrinth.exits(cavern).map(Cavern::letter).collect::<String>();
        let entry = |cavern| {
            Some(exits(cavern))
                .filter(|exits| !exits.is_empty())
                .map(|exits| format!("{cavern}:{exits}"))
        };
        let entries: Vec<_> = Cavern::all().filter_map(entry).collect();
        let map =
            if entries.is_empty() { format!("{}:", self.minotaur) } else { entries.join(";") };
        write!(f, "{map}. {} {} {}", self.minotaur, self.theseus, self.k)
    }
}
