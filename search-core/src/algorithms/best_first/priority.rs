//! The priorities by which a best-first search can order its open list.

use std::marker::PhantomData;

use crate::audit::Audit;
use crate::engine::{Evaluator, Informed};
use crate::model::{Arithmetic, Cost, Error, Successors, Sum};

/// How a best-first search turns g and h into f.
pub trait Priority<C: Cost>: Clone + Default {
    /// The [`Evaluator`] that gives g and h.
    type Evaluator;
    /// The type of f.
    type F: Cost;

    /// Whether the search makes a promise about the cost of its path. If so, it needs an admissible
    /// heuristic, and it reopens a closed state when it finds a cheaper path to it.
    const BOUNDS_COST: bool = true;

    /// The lower this is, the sooner a node is expanded.
    fn f(&self, g: Sum<C>, h: C) -> Result<Sum<Self::F>, Error>;

    /// What the lowest `f` of the open list proves about the cost of a path.
    fn lower_bound(_f: Self::F) -> Option<C> {
        None
    }

    fn checks<M: Successors>(audit: Audit<'_, M>) -> Audit<'_, M>
    where
        Self::Evaluator: Evaluator<M>,
    {
        if Self::BOUNDS_COST {
            Self::Evaluator::checks(audit)
        } else {
            Self::Evaluator::hint_checks(audit)
        }
    }
}

/// f = g + h.
#[derive(Clone, Debug)]
pub struct Cheapest<Eval>(PhantomData<Eval>);

/// f = g + weight × h.
#[derive(Clone, Debug)]
pub struct Weighted(pub f64);

/// f = h.
#[derive(Clone, Debug, Default)]
pub struct LowestH;

impl<Eval> Default for Cheapest<Eval> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl Default for Weighted {
    fn default() -> Self {
        Self(2.0)
    }
}

impl<C: Cost, Eval: Clone> Priority<C> for Cheapest<Eval> {
    type Evaluator = Eval;
    type F = C;

    #[inline]
    fn f(&self, g: Sum<C>, h: C) -> Result<Sum<C>, Error> {
        g.plus(h)
    }

    #[inline]
    fn lower_bound(f: C) -> Option<C> {
        Some(f)
    }
}

impl<C: Cost> Priority<C> for Weighted {
    type Evaluator = Informed;
    type F = f64;

    #[inline]
    fn f(&self, g: Sum<C>, h: C) -> Result<Sum<f64>, Error> {
        C::require_number()?;
        g.value().to_f64().plus(self.0.checked()? * h.to_f64()).map(Sum::of)
    }
}

impl<C: Cost> Priority<C> for LowestH {
    type Evaluator = Informed;
    type F = C;

    const BOUNDS_COST: bool = false;

    #[inline]
    fn f(&self, _: Sum<C>, h: C) -> Result<Sum<C>, Error> {
        Ok(Sum::of(h))
    }
}
