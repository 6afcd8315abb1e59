//! A chase in words and as a picture, both made from one trace of it.

mod layout;
pub mod narrate;
pub mod paint;
mod trace;
