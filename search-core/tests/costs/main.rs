//! Costs that are not plain numbers, against brute force on seeded random graphs.

mod laws;
mod roads;
mod searches;
