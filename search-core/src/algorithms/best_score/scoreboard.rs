//! The incumbent and the dual bound, which close in on the optimum from either side.

use crate::engine::{Control, End, Observer};
use crate::model::{Cost, Error, Objective, Path, Reason, Sense};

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
    /// That of the paths through `state`, which was reached with the score `g`.
    #[inline]
    pub fn of<M: Objective<Cost = C>>(model: &M, state: &M::State, g: C) -> Result<Self, Error> {
        model.bound(state).map_or(Ok(Self::Unbounded), |h| g.signed_plus(h).map(Self::Score))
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
pub struct Scoreboard<S, A, C> {
    pub sense: Sense,
    pub incumbent: Option<Path<S, A, C>>,
    pub cutoff: Cutoff<C>,
    /// The incumbent's score.
    primal: Prospect<C>,
    /// What no solution can beat.
    dual: Prospect<C>,
    /// Whether the incumbent has yet to be reported.
    has_news: bool,
}

impl<S, A, C: Cost> Scoreboard<S, A, C> {
    pub fn new(sense: Sense) -> Self {
        Self {
            sense,
            incumbent: None,
            cutoff: Cutoff::default(),
            primal: Prospect::Hopeless,
            dual: Prospect::Unbounded,
            has_news: false,
        }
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

    /// Makes a path to a goal the incumbent, if it is better and within the limits.
    #[inline]
    pub fn offer<O>(
        &mut self,
        depth: usize,
        score: C,
        path: impl FnOnce() -> Path<S, A, C>,
        control: &Control<'_, C, O>,
    ) {
        let prospect = Prospect::Score(score);
        if self.is_promising(prospect)
            && self.is_within(control.exceeded_limit(depth, score), prospect)
        {
            (self.incumbent, self.primal, self.has_news) = (Some(path()), prospect, true);
        }
    }

    #[inline]
    fn is_within(&mut self, exceeded: Option<Reason>, prospect: Prospect<C>) -> bool {
        if exceeded.is_some() && prospect.beats(self.cutoff.prospect, self.sense) {
            self.cutoff = Cutoff { prospect, reason: exceeded };
        }
        exceeded.is_none()
    }

    /// Tightens the dual bound, given the prospect of every path that the search has yet to try.
    pub fn prove(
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

    /// Why the search should return now, if it should: a new incumbent, or one that meets the bound.
    #[inline]
    pub fn interruption(&mut self) -> Option<End> {
        if std::mem::take(&mut self.has_news) {
            Some(End::Improved)
        } else {
            (!self.is_promising(self.dual)).then_some(End::Found)
        }
    }

    /// The memory of the incumbent, or of one of `depth` moves, and of a copy for the user.
    pub fn bytes(&self, depth: usize, owned_by_state: usize) -> usize {
        let moves = self.incumbent.as_ref().map_or(0, Path::len).max(depth);
        2 * moves * (size_of::<S>() + size_of::<A>() + owned_by_state)
    }

    /// The end of a search that has nothing left to try.
    pub fn conclude(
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
