//! The labyrinth and the rules. Start with `chase`, which is what the framework searches.

pub mod answer;
pub mod case;
pub mod cavern;
pub mod chase;
pub mod labyrinth;
