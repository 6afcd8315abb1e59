//! The incumbent and the dual bound, which close in on the optimum from either side.

use crate::engine::{Control, End, Observer};
use crate::model::{Cost, Error, Reason, Sense};

/// The best score that some set of paths might reach.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Prospect<C> {
    /// The set is empty.
    #[default]
    Hopeless,
    Score(C),
    /// The model has no bound.
    Unbounded,
}

impl<C: Cost> Prospect<C> {
    /// That of the paths through a state that was reached with the score `g`, and has this `bound`.
    #[inline]
    pub fn new(g: C, bound: Option<C>) -> Result<Self, Error> {
        bound.map_or(Ok(Self::Unbounded), |bound| g.signed_plus(bound).map(Self::Score))
    }

    #[inline]
    pub fn beats(self, other: Self, sense: Sense) -> bool {
        match (self, other) {
            (Self::Score(score), Self::Score(other)) => sense.is_better(score, other),
            (Self::Hopeless, _) | (_, Self::Unbounded) => false,
            (Self::Unbounded, _) | (_, Self::Hopeless) => true,
        }
    }

    /// The better of the two.
    #[inline]
    pub fn or(self, other: Self, sense: Sense) -> Self {
        if other.beats(self, sense) { other } else { self }
    }
}

/// The most promising of the paths that a limit on depth or cost has left out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cutoff<C> {
    prospect: Prospect<C>,
    reason: Option<Reason>,
}

#[derive(Clone, Debug)]
pub struct Scoreboard<C> {
    pub sense: Sense,
    pub cutoff: Cutoff<C>,
    /// The incumbent's score.
    primal: Prospect<C>,
    /// What no solution can beat.
    dual: Prospect<C>,
}

impl<C: Cost> Scoreboard<C> {
    pub fn new(sense: Sense) -> Self {
        Self {
            sense,
            cutoff: Cutoff::default(),
            primal: Prospect::Hopeless,
            dual: Prospect::Unbounded,
        }
    }

    /// The score of the best solution so far.
    pub fn incumbent(&self) -> Option<C> {
        if let Prospect::Score(score) = self.primal { Some(score) } else { None }
    }

    /// Whether paths with this prospect might beat the incumbent.
    #[inline]
    pub fn is_promising(&self, prospect: Prospect<C>) -> bool {
        prospect.beats(self.primal, self.sense)
    }

    /// Whether the limits let a path of `depth` moves with this prospect go on.
    #[inline]
    pub fn allows<O>(
        &mut self,
        depth: usize,
        prospect: Prospect<C>,
        control: &Control<'_, C, O>,
    ) -> bool {
        let exceeded = match (prospect, self.sense) {
            (Prospect::Score(least), Sense::Minimize) => control.exceeded_limit(depth, least),
            // Later steps may bring the cost down again.
            _ => control.exceeded_limit(depth, C::ZERO).filter(|&limit| limit == Reason::Depth),
        };
        self.is_within(exceeded, prospect)
    }

    /// Whether a path to a goal is the new incumbent: better than the last, and within the limits.
    #[inline]
    pub fn offer<O>(&mut self, depth: usize, score: C, control: &Control<'_, C, O>) -> bool {
        let prospect = Prospect::Score(score);
        let is_taken = self.is_promising(prospect)
            && self.is_within(control.exceeded_limit(depth, score), prospect);
        if is_taken {
            self.primal = prospect;
        }
        is_taken
    }

    #[inline]
    fn is_within(&mut self, exceeded: Option<Reason>, prospect: Prospect<C>) -> bool {
        if exceeded.is_some() && prospect.beats(self.cutoff.prospect, self.sense) {
            self.cutoff = Cutoff { prospect, reason: exceeded };
        }
        exceeded.is_none()
    }

    /// Tightens the dual bound, given the prospect of every path that the search has yet to try.
    pub fn prove<S, A>(
        &mut self,
        untried: Prospect<C>,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) {
        let dual = untried.or(self.cutoff.prospect, self.sense).or(self.primal, self.sense);
        if let Prospect::Score(bound) = dual
            && self.dual.beats(dual, self.sense)
        {
            self.dual = dual;
            match self.sense {
                Sense::Minimize => control.lower_bound = Some(bound),
                Sense::Maximize => control.upper_bound = Some(bound),
            }
            control.observer.on_bound(bound);
        }
    }

    /// Whether the incumbent has met the dual bound, and so is optimal.
    #[inline]
    pub fn is_settled(&self) -> bool {
        !self.is_promising(self.dual)
    }

    /// The end of a search that has nothing left to try.
    pub fn conclude<S, A>(
        &mut self,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Result<End, Error> {
        self.prove(Prospect::Hopeless, control);
        match self.cutoff.reason {
            Some(reason) if self.is_promising(self.cutoff.prospect) => Err(reason.into()),
            _ if self.incumbent().is_some() => Ok(End::Found),
            _ => Ok(End::Exhausted),
        }
    }
}
