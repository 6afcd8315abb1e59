//! The pavement and the rules. Start with `crossing`, which is what the framework searches.

pub mod answer;
pub mod crossing;
pub mod pavement;
pub mod stone;
pub mod word;
