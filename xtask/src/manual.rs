//! Runs the examples in the README and `docs/` as doctests. They are here because a published crate
//! cannot include files from outside its folder.

#[doc = include_str!("../../docs/models.md")]
struct Models;

#[doc = include_str!("../../docs/algorithms.md")]
struct Algorithms;

#[doc = include_str!("../../docs/grids.md")]
struct Grids;

#[doc = include_str!("../../docs/values.md")]
struct Values;

#[doc = include_str!("../../docs/large-searches.md")]
struct LargeSearches;

#[doc = include_str!("../../docs/adding-a-puzzle.md")]
struct AddingAPuzzle;

#[doc = include_str!("../../docs/recipes.md")]
struct Recipes;

#[doc = include_str!("../../docs/inspecting.md")]
struct Inspecting;

#[doc = include_str!("../../README.md")]
struct Readme;
