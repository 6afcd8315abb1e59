//! A record of a chase, for the narrator and the painter.
//!
//! It stays small whatever k is. The Minotaur leaves a cavern by one of its first two unlit exits,
//! so between two candles he makes at most 53 different steps.

use std::convert::Infallible;
use std::fmt;

use search_core::{Observer, Successors, Walk};

use crate::model::answer::Answer;
use crate::model::case::Case;
use crate::model::cavern::Cavern;
use crate::model::chase::{Chase, Positions};
use crate::model::labyrinth::Passage;

#[derive(Debug)]
pub struct Trace {
    pub legs: Vec<Leg>,
    pub answer: Answer,
    /// The exits of the trap.
    pub closed: Vec<Refused>,
    /// Whether the trap is a k-th cavern.
    pub is_candle_due: bool,
}

/// The steps up to a candle, or up to the trap.
#[derive(Debug)]
pub struct Leg {
    /// The steps before any loop.
    pub tail: Vec<Step>,
    pub cycle: Option<Cycle>,
    /// The number of steps in the chase before this leg.
    pub before: u128,
    pub length: u64,
    pub candle: Option<Cavern>,
}

/// A loop that the Minotaur stays on for more than one lap.
#[derive(Debug)]
pub struct Cycle {
    pub lap: Vec<Step>,
    pub laps: u64,
    /// The number of steps in the unfinished lap after the whole laps.
    pub extra: usize,
}

#[derive(Debug, PartialEq)]
pub struct Step {
    pub passage: Passage,
    /// The exits that the Minotaur would have preferred, but could not take.
    pub refused: Vec<Refused>,
}

#[derive(Debug, PartialEq)]
pub struct Refused {
    pub exit: Cavern,
    pub reason: Refusal,
}

/// Why the Minotaur did not take an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Lit,
    Theseus,
}

impl Trace {
    pub fn new(case: &Case) -> Self {
        let (mut legs, mut closed, mut before) = (Vec::new(), Vec::new(), 0);
        let Ok(answer) = case.play(|chase, from, steps| {
            let mut recorder =
                Recorder { chase, seen: vec![from], steps: Vec::new(), cycle_start: None };
            let walked = Walk::new().advance_observed(chase, from, steps, &mut recorder);
            legs.push(recorder.into_leg(before, walked.steps));
            before += u128::from(walked.steps);
            closed = refused(chase, walked.state);
            Ok::<_, Infallible>(walked)
        });
        // If a candle was due in the trap, the chase has an extra last leg with no steps.
        let is_candle_due = legs.len() > answer.candles.len() + 1;
        legs.truncate(answer.candles.len() + 1);
        legs.iter_mut().zip(&answer.candles).for_each(|(leg, &lit)| leg.candle = Some(lit));
        Self { legs, answer, closed, is_candle_due }
    }

    /// The number of steps, with every lap.
    pub fn length(&self) -> u128 {
        self.legs.last().map_or(0, Leg::after)
    }
}

impl Leg {
    /// The number of steps in the chase up to the end of this leg.
    pub fn after(&self) -> u128 {
        self.before + u128::from(self.length)
    }

    /// The steps of the leg, with only one lap of its loop.
    pub fn distinct_steps(&self) -> impl Iterator<Item = &Step> {
        self.tail.iter().chain(self.cycle.iter().flat_map(|cycle| &cycle.lap))
    }
}

/// Lists the caverns that the Minotaur enters, as in `B (C D E)×7 C`.
impl fmt::Display for Leg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entered =
            |steps: &[Step]| Vec::from_iter(steps.iter().map(|step| step.passage.to.to_string()));
        let mut parts = entered(&self.tail);
        if let Some(Cycle { lap, laps, extra }) = &self.cycle {
            let caverns = entered(lap).join(" ");
            parts.push(if *laps == 1 { caverns } else { format!("({caverns})×{laps}") });
            parts.extend(entered(&lap[..*extra]));
        }
        f.write_str(&parts.join(" "))
    }
}

/// Records a walk's steps until a state first repeats. The walk itself detects the loop only some
/// laps later.
struct Recorder<'a> {
    chase: &'a Chase<'a>,
    seen: Vec<Positions>,
    steps: Vec<Step>,
    cycle_start: Option<usize>,
}

impl Observer<Positions, Cavern> for Recorder<'_> {
    fn on_generate(&mut self, &from: &Positions, &exit: &Cavern, &to: &Positions) {
        if self.cycle_start.is_none() {
            let passage = Passage { from: from.minotaur, to: exit };
            self.steps.push(Step { passage, refused: refused(self.chase, from) });
            self.cycle_start = self.seen.iter().position(|&seen| seen == to);
            self.seen.push(to);
        }
    }
}

impl Recorder<'_> {
    fn into_leg(self, before: u128, length: u64) -> Leg {
        let mut tail = self.steps;
        let cycle = self.cycle_start.filter(|_| length > tail.len() as u64).map(|mut start| {
            // The step into a loop may look the same as the loop's last step, although Theseus
            // stood elsewhere. Start the loop one step earlier then, so the step is shown once.
            if start > 0 && tail.last() == tail.get(start - 1) {
                tail.pop();
                start -= 1;
            }
            let lap = tail.split_off(start);
            let (looping, lap_length) = (length - start as u64, lap.len() as u64);
            Cycle { lap, laps: looping / lap_length, extra: (looping % lap_length) as usize }
        });
        Leg { tail, cycle, before, length, candle: None }
    }
}

/// The exits before the first open one.
fn refused(chase: &Chase<'_>, at: Positions) -> Vec<Refused> {
    let first_open = chase.successors(&at).into_iter().next().map(|(exit, _)| exit);
    let reason = |exit| if chase.lit.contains(exit) { Refusal::Lit } else { Refusal::Theseus };
    let exits = chase.labyrinth.exits(at.minotaur).take_while(|&exit| Some(exit) != first_open);
    exits.map(|exit| Refused { exit, reason: reason(exit) }).collect()
}
