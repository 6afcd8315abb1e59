//! An iterator of results that ends after an error.

use crate::model::Error;

#[derive(Debug)]
pub enum Flow<T = ()> {
    /// The list goes on, and this holds the state of the iterator.
    Open(T),
    Failing(Error),
    Ended,
}

impl<T> From<Result<T, Error>> for Flow<T> {
    fn from(ready: Result<T, Error>) -> Self {
        ready.map_or_else(Self::Failing, Self::Open)
    }
}

impl<T> Flow<T> {
    #[inline]
    pub fn next<I>(
        &mut self,
        produce: impl FnOnce(&mut T) -> Result<Option<I>, Error>,
    ) -> Option<Result<I, Error>> {
        let result = match self {
            Self::Open(source) => produce(source),
            Self::Failing(error) => Err(*error),
            Self::Ended => return None,
        };
        if !matches!(result, Ok(Some(_))) {
            *self = Self::Ended;
        }
        result.transpose()
    }
}
