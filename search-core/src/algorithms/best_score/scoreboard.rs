//! The two numbers that close in on the optimum from either side.
//!
//! The *incumbent* is the best solution so far. The *bound* is a score that no solution can beat.
//! When they meet, the incumbent is optimal.

use crate::engine::{Control, End, Observer};
use crate::model::{Cost, Error, Reason, Sense, SignedSum};

/// A state's score so far, and the model's bound on what the rest of a path can add to it.
#[derive(Clone, Copy, Debug)]
pub struct Score<C: Cost> {
    pub g: SignedSum<C>,
    pub bound: Option<C>,
}

impl<C: Cost> Score<C> {
    /// Fails if the sum of `g` and `bound` overflows or is NaN.
    #[inline(always)]
    pub fn new(g: SignedSum<C>, bound: Option<C>) -> Result<Self, Error> {
        bound.map(|bound| g.plus(bound)).transpose()?;
        Ok(Self { g, bound })
    }

    /// The best score that a path through the state might reach.
    #[inline(always)]
    pub fn prospect(&self) -> Prospect<C> {
        let sum = self.bound.and_then(|bound| self.g.plus(bound).ok());
        sum.map_or(Prospect::Unbounded, Prospect::Score)
    }
}

/// The best score that some set of paths might reach.
#[derive(Clone, Copy, Debug, Default)]
pub enum Prospect<C: Cost> {
    /// The set is empty.
    #[default]
    Hopeless,
    Score(SignedSum<C>),
    /// The model has no bound.
    Unbounded,
}

impl<C: Cost> Prospect<C> {
    #[inline]
    pub fn beats(self, other: Self, sense: Sense) -> bool {
        match (self, other) {
            (Self::Score(score), Self::Score(other)) => sense.is_ahead(score, other),
            (Self::Hopeless, _) | (_, Self::Unbounded) => false,
            (Self::Unbounded, _) | (_, Self::Hopeless) => true,
        }
    }

    /// The better of the two.
    #[inline]
    pub fn or_better(self, other: Self, sense: Sense) -> Self {
        if other.beats(self, sense) { other } else { self }
    }
}

/// The most promising of the paths that a limit on depth or cost has left out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cutoff<C: Cost> {
    prospect: Prospect<C>,
    reason: Option<Reason>,
}

/// What a search knows about the optimum.
#[derive(Clone, Debug)]
pub struct Scoreboard<C: Cost> {
    pub sense: Sense,
    pub cutoff: Cutoff<C>,
    /// The incumbent's score.
    pub incumbent: Option<SignedSum<C>>,
    /// The tightest bound so far. The [`Control`] has its value, but not its margin for ties.
    bound: Prospect<C>,
}

impl<C: Cost> Scoreboard<C> {
    pub fn new(sense: Sense) -> Self {
        Self { sense, cutoff: Cutoff::default(), incumbent: None, bound: Prospect::Unbounded }
    }

    /// Whether paths with this prospect might beat the incumbent by more than a rounding error.
    /// Without that margin, a float bound that is exact could fail to prove anything.
    #[inline(always)]
    pub fn is_promising(&self, prospect: Prospect<C>) -> bool {
        match (prospect, self.incumbent) {
            (Prospect::Hopeless, _) => false,
            (Prospect::Score(score), Some(best)) => self.sense.is_clearly_ahead(score, best),
            _ => true,
        }
    }

    /// Whether the limits let a path of `depth` moves with this prospect go on.
    #[inline]
    pub fn allows<O>(
        &mut self,
        depth: usize,
        prospect: Prospect<C>,
        control: &Control<'_, C, O>,
    ) -> bool {
        let verdict = match (prospect, self.sense) {
            (Prospect::Score(least), Sense::Minimize) => {
                control.check_path(depth, least.value_for_limit())
            }
            // Nothing is known about the final cost, since later steps may bring it down again.
            _ if control.max_depth().is_some_and(|limit| depth > limit) => Err(Reason::Depth),
            _ => Ok(()),
        };
        verdict.map_err(|limit| self.leave_out(prospect, limit)).is_ok()
    }

    /// Offers a solution with this `depth` and `score`. It becomes the incumbent if it is better
    /// and within the limits. Returns whether it became the incumbent.
    #[inline]
    pub fn offer<O>(
        &mut self,
        depth: usize,
        score: SignedSum<C>,
        control: &Control<'_, C, O>,
    ) -> bool {
        if !self.is_promising(Prospect::Score(score)) {
            return false;
        }
        let verdict = control.check_path(depth, score.value_for_limit());
        match verdict {
            Ok(()) => self.incumbent = Some(score),
            Err(limit) => self.leave_out(Prospect::Score(score), limit),
        }
        verdict.is_ok()
    }

    #[cold]
    fn leave_out(&mut self, prospect: Prospect<C>, limit: Reason) {
        if prospect.beats(self.cutoff.prospect, self.sense) {
            self.cutoff = Cutoff { prospect, reason: Some(limit) };
        }
    }

    /// Tightens the bound, given the prospect of all the paths that the search has not tried yet.
    pub fn prove<S, A>(
        &mut self,
        untried: Prospect<C>,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) {
        let mut best = untried.or_better(self.cutoff.prospect, self.sense);
        if !self.is_promising(best) {
            best = self.incumbent.map_or(Prospect::Hopeless, Prospect::Score);
        }
        if let Prospect::Score(bound) = best
            && self.bound.beats(best, self.sense)
        {
            self.bound = best;
            control.tighten_bound(bound.value(), self.sense);
        }
    }

    /// Whether the incumbent has met the bound, and so is optimal.
    #[inline]
    pub fn is_settled(&self) -> bool {
        !self.is_promising(self.bound)
    }

    /// The end of a search that has nothing left to try.
    pub fn conclude<S, A>(
        &mut self,
        control: &mut Control<'_, C, impl Observer<S, A, C>>,
    ) -> Result<End, Error> {
        self.prove(Prospect::Hopeless, control);
        match self.cutoff.reason {
            Some(reason) if self.is_promising(self.cutoff.prospect) => Err(reason.into()),
            _ if self.incumbent.is_some() => Ok(End::Found),
            _ => Ok(End::Exhausted),
        }
    }
}
