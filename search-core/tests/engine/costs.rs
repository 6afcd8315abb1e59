//! A cost or an index that cannot be right is an error, never a wrong answer.

use search_core::{
    AStar, Bfs, Cost, DenseIndex, Dijkstra, Error, Successors, Termination, WeightedAStar,
};

use crate::support::{Graph, found};

/// Checks that every call that needs the costs of `graph` fails with `error`.
fn is_rejected<C: Cost>(graph: &Graph<C>, error: Error) {
    // A search from both ends may be finished before it lists the faulty move.
    each_cost_search!(|mut search, about| if !about.is_bidirectional() {
        let mut run = search.start(graph, [0]);
        assert_eq!(run.resume(), Err(error));
        assert_eq!((run.resume(), run.step(), run.best()), (Err(error), Err(error), None));
    });
    let mut dijkstra = Dijkstra::new();
    assert_eq!(dijkstra.start(graph, [0]).distances().err(), Some(error));
    assert_eq!(dijkstra.start(graph, [0]).reachable().last(), Some(Err(error)));
    assert_eq!(dijkstra.start(graph, [0]).optimal_paths().err(), Some(error));
    assert_eq!(Vec::from_iter(dijkstra.start(graph, [0]).shortest_paths()), [Err(error)]);
}

#[test]
fn overflow_is_an_error_in_every_call() {
    is_rejected(&Graph::chain(&[u32::MAX, 1]), Error::CostOverflow);
    is_rejected(&Graph::chain(&[i32::MAX, 1]), Error::CostOverflow);
    is_rejected(&Graph::chain(&[f64::MAX, f64::MAX]), Error::CostOverflow);
    is_rejected(&Graph::chain(&[1.0, f64::INFINITY]), Error::CostOverflow);
}

#[test]
fn a_negative_cost_is_an_error_in_every_call() {
    is_rejected(&Graph::chain(&[5, -1]), Error::NegativeCost);
    is_rejected(&Graph::chain(&[5.0, -f64::MIN_POSITIVE]), Error::NegativeCost);
    is_rejected(&Graph::chain(&[5.0, f64::NEG_INFINITY]), Error::NegativeCost);
    // A move that leads nowhere new is checked too.
    is_rejected(&Graph::new(3, [(0, 1, 1), (1, 0, -1), (1, 2, 1)]), Error::NegativeCost);
}

#[test]
fn nan_is_an_error_in_every_call() {
    is_rejected(&Graph::chain(&[1.0, f64::NAN]), Error::NanCost);
    is_rejected(&Graph::chain(&[1.0, -f32::NAN]), Error::NanCost);
}

#[test]
fn every_integer_type_holds_costs_up_to_its_maximum() {
    macro_rules! check {
        ($($int:ty)*) => {$(
            let run = |last| Dijkstra::new().run(&Graph::chain(&[<$int>::MAX - 1, last]), 0);
            assert_eq!(found(run(1)).cost(), <$int>::MAX);
            assert_eq!(run(2), Err(Error::CostOverflow));
        )*};
    }
    check!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
}

#[test]
fn negative_zero_is_free() {
    let graph = Graph::new(3, [(0, 2, 0.5), (0, 1, -0.0), (1, 2, -0.0)]).estimating(&[-0.0; 3]);
    assert_eq!(found(AStar::new().run(&graph, 0)).states(), [0, 1, 2]);
}

const BAD_NUMBERS: [(f64, Error); 3] =
    [(-1.0, Error::NegativeCost), (f64::NAN, Error::NanCost), (f64::INFINITY, Error::CostOverflow)];

#[test]
fn a_bad_estimate_is_an_error() {
    for (bad, error) in BAD_NUMBERS {
        for estimates in [[bad, 0.0, 0.0], [0.0, bad, 0.0]] {
            let graph = Graph::chain(&[1.0, 1.0]).estimating(&estimates);
            each_informed_search!(|mut search, _| assert_eq!(search.run(&graph, 0), Err(error)));
        }
    }
}

#[test]
fn a_bad_weight_is_an_error() {
    for (bad, error) in BAD_NUMBERS {
        assert_eq!(WeightedAStar::new().weight(bad).run(&Graph::chain(&[1u32]), 0), Err(error));
    }
}

#[test]
fn a_cost_limit_of_nan_is_an_error() {
    let graph = Graph::chain(&[1.0]);
    each_cost_search!(|search, _| {
        assert_eq!(search.max_cost(f64::NAN).run(&graph, 0), Err(Error::NanCost));
    });
    let mut dijkstra = Dijkstra::new().max_cost(f64::NAN);
    assert_eq!(dijkstra.start(&graph, [0]).distances().err(), Some(Error::NanCost));
    assert_eq!(Vec::from_iter(dijkstra.start(&graph, [0]).reachable()), [Err(Error::NanCost)]);
}

/// Counts for ever, but claims that this is above every index.
struct Claims(usize);

impl Successors for Claims {
    type State = usize;
    type Action = ();

    fn successors(&self, &n: &usize) -> impl IntoIterator<Item = ((), usize)> {
        [((), n + 1)]
    }
}

impl Termination for Claims {
    fn is_terminal(&self, _: &usize) -> bool {
        false
    }
}

impl DenseIndex for Claims {
    fn index_bound(&self) -> usize {
        self.0
    }

    fn index(&self, &n: &usize) -> usize {
        n
    }
}

#[test]
fn an_index_out_of_range_is_an_error_even_if_the_table_has_room() {
    let mut bfs = Bfs::dense();
    for bound in [100, 3, 0] {
        let error = Error::IndexOutOfRange { index: bound, bound };
        assert_eq!(bfs.run(&Claims(bound), 0), Err(error));
        assert_eq!(bfs.start(&Claims(bound), [0]).census(), Err(error));
    }
}

#[test]
fn a_table_too_large_for_memory_is_an_error() {
    assert_eq!(Bfs::dense().run(&Claims(usize::MAX), 0), Err(Error::TableTooLarge));
}

#[test]
fn the_names_of_cost_arithmetic_are_free_for_a_users_traits() {
    trait Number {
        const ZERO: Self;
        fn to_f64(&self) -> Option<f64>;
    }
    impl Number for u8 {
        const ZERO: u8 = 7;
        fn to_f64(&self) -> Option<f64> {
            Some(f64::from(*self))
        }
    }
    fn zero<C: Cost + Number>() -> Option<f64> {
        C::ZERO.to_f64()
    }
    assert_eq!(zero::<u8>(), Some(7.0));
}
