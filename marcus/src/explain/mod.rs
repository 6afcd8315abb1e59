//! A crossing in words and as a picture, both made from one trace of its search.

pub mod narrate;
pub mod paint;
pub mod trace;
