//! Every algorithm with every store. Searchers differ in type, so the loops over them are macros.

use super::{Graph, Route};

/// What an algorithm guarantees in a finite space, if estimates are never too high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    Optimal,
    WithinTwice,
    /// A beam promises this too while it is wider than every layer.
    SomePath,
    Nothing,
}

impl Promise {
    /// Whether a path may cost `cost` when the cheapest costs `least`.
    pub fn allows(self, cost: impl Into<u128>, least: impl Into<u128>) -> bool {
        let (cost, least) = (cost.into(), least.into());
        match self {
            Self::Optimal => cost == least,
            Self::WithinTwice => (least..=2 * least).contains(&cost),
            Self::SomePath | Self::Nothing => cost >= least,
        }
    }
}

/// The algorithm at hand. It names itself if the test panics.
#[derive(Debug)]
pub struct About {
    pub name: &'static str,
    pub promise: Promise,
    pub counts_moves: bool,
}

impl About {
    pub fn is(&self, algorithm: &str) -> bool {
        self.name.split("::").next() == Some(algorithm)
    }

    pub fn is_anytime(&self) -> bool {
        self.is("Cabs") || self.is("BranchAndBound")
    }

    pub fn is_bidirectional(&self) -> bool {
        self.name.starts_with("Bidirectional")
    }

    /// Whether it remembers states. Without that, only small graphs end in good time.
    pub fn has_table(&self) -> bool {
        !["Iddfs", "IdaStar", "ParIdaStar", "Backtracking", "BranchAndBound"]
            .into_iter()
            .any(|name| self.is(name))
    }

    /// The least cost of a path to a goal, as this algorithm measures it.
    pub fn optimum(&self, graph: &Graph) -> Option<u32> {
        if self.counts_moves { graph.with_unit_costs().cheapest() } else { graph.cheapest() }
    }

    /// Checks that `path` is a route from a start, and costs what it says.
    #[track_caller]
    pub fn replay(&self, graph: &Graph, path: &Route) {
        let cost = graph.replay(path);
        assert_eq!(path.cost(), if self.counts_moves { path.len() as u32 } else { cost });
    }
}

impl Drop for About {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the failing searcher is {}", self.name);
        }
    }
}

macro_rules! each_of {
    (
        counts_moves: $counts_moves:literal,
        [$($algorithm:ident::$store:ident => $promise:ident),* $(,)?],
        |$search:pat_param, $about:pat_param| $body:expr
    ) => {$({
        let about = $crate::support::About {
            name: concat!(stringify!($algorithm), "::", stringify!($store)),
            promise: $crate::support::Promise::$promise,
            counts_moves: $counts_moves,
        };
        let ($search, $about) = (search_core::$algorithm::$store(), &about);
        $body;
    })*};
}

/// The searches that need a heuristic.
macro_rules! each_informed_search {
    ($($test:tt)*) => {
        each_of!(counts_moves: false, [
            AStar::new => Optimal, AStar::dense => Optimal,
            IdaStar::new => Optimal, ParIdaStar::new => Optimal,
            WeightedAStar::new => WithinTwice, WeightedAStar::dense => WithinTwice,
            Greedy::new => SomePath, Greedy::dense => SomePath,
            Beam::new => SomePath, Beam::dense => SomePath,
            AStar::with_dominance => Optimal,
        ], $($test)*);
    };
}

/// The searches that need costs.
macro_rules! each_cost_search {
    ($($test:tt)*) => {
        each_of!(counts_moves: false, [
            Dijkstra::new => Optimal, Dijkstra::dense => Optimal,
            BidirectionalDijkstra::new => Optimal,
        ], $($test)*);
        each_informed_search!($($test)*);
    };
}

macro_rules! each_search {
    ($($test:tt)*) => {
        each_of!(counts_moves: true, [
            Bfs::new => Optimal, Bfs::dense => Optimal, Bfs::with_dominance => Optimal,
            ParBfs::new => Optimal,
            Bidirectional::new => Optimal, Bidirectional::dense => Optimal,
            Iddfs::new => Optimal,
            Dfs::new => SomePath, Dfs::dense => SomePath, Backtracking::new => SomePath,
            Walk::new => Nothing,
        ], $($test)*);
        each_cost_search!($($test)*);
        // These allow negative costs, and have no path to show until they have a solution.
        each_of!(counts_moves: false, [Cabs::new => Optimal, BranchAndBound::new => Optimal], $($test)*);
    };
}

/// The searches that can explore with no goal.
macro_rules! each_explorer {
    ($($test:tt)*) => {
        each_of!(counts_moves: true, [Bfs::new => Optimal, Bfs::dense => Optimal], $($test)*);
        each_of!(counts_moves: false, [
            Dijkstra::new => Optimal, Dijkstra::dense => Optimal,
        ], $($test)*);
    };
}

/// The searches that can list several paths.
macro_rules! each_enumerator {
    ($($test:tt)*) => {
        each_explorer!($($test)*);
        each_of!(counts_moves: false, [AStar::new => Optimal, AStar::dense => Optimal], $($test)*);
    };
}
