//! Runs the examples in the README and `docs/` as doctests. They are here because a published crate
//! cannot include files from outside its folder.

#[doc = include_str!("../../docs/algorithms.md")]
struct Algorithms;

#[doc = include_str!("../../docs/costs.md")]
struct Costs;

#[doc = include_str!("../../docs/adding-a-puzzle.md")]
struct AddingAPuzzle;

#[doc = include_str!("../../docs/grids.md")]
struct Grids;

#[doc = include_str!("../../docs/recipes.md")]
struct Recipes;

#[doc = include_str!("../../docs/values.md")]
struct Values;

#[doc = include_str!("../../docs/audit.md")]
struct Audit;

#[doc = include_str!("../../docs/hard-puzzles.md")]
struct HardPuzzles;

#[doc = include_str!("../../docs/applications.md")]
struct Applications;

#[doc = include_str!("../../docs/pictures.md")]
struct Pictures;

#[doc = include_str!("../../docs/puzzles.md")]
struct Puzzles;

#[doc = include_str!("../../README.md")]
struct Readme;
