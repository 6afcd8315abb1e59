//! What a puzzle's author meets, and the solver that runs their code on a case.

pub mod context;
pub mod definition;
pub mod extras;
pub mod failure;
pub mod layout;
pub mod rng;
pub mod solver;
pub mod spaced;
