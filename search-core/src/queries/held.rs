//! The model that a query's result goes on using.

use std::ops::Deref;

/// Like `Cow`, for a model that need not be `Clone`.
#[derive(Clone)]
pub enum Held<'m, M> {
    Borrowed(&'m M),
    Owned(M),
}

impl<M: Clone> Held<'_, M> {
    pub fn into_owned<'a>(self) -> Held<'a, M> {
        match self {
            Self::Borrowed(model) => Held::Owned(model.clone()),
            Self::Owned(model) => Held::Owned(model),
        }
    }
}

impl<M> Deref for Held<'_, M> {
    type Target = M;

    #[inline(always)]
    fn deref(&self) -> &M {
        match self {
            Self::Borrowed(model) => model,
            Self::Owned(model) => model,
        }
    }
}
