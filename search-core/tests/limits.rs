//! Budgets are promises. Work and memory are counted here, never timed.

use std::sync::atomic::{AtomicIsize, AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use search_core::{
    AStar, Backtracking, Beam, Bfs, Bidirectional, BidirectionalDijkstra, BranchAndBound, Budget,
    Cabs, Cancel, Dfs, Dijkstra, Error, Goals, Greedy, Heuristic, IdaStar, Iddfs, Outcome, ParBfs,
    ParIdaStar, Predecessors, Reason, Searcher, Solves, Stats, Successors, Termination, UnitCost,
    Walk, WeightedAStar, from_fn,
};

macro_rules! each_serial_search {
    ($test:expr) => {
        $test(Bfs::new());
        $test(Bidirectional::new());
        $test(BidirectionalDijkstra::new());
        $test(Dfs::new());
        $test(Iddfs::new());
        $test(Backtracking::new());
        $test(Dijkstra::new());
        $test(AStar::new());
        $test(WeightedAStar::new());
        $test(Greedy::new());
        $test(IdaStar::new());
        $test(Beam::new());
        $test(Walk::new());
        $test(Cabs::new());
        $test(BranchAndBound::new());
    };
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[track_caller]
fn reason<S, A, C: search_core::Cost>(outcome: Outcome<S, A, C>) -> Reason {
    let Outcome::Stopped(stop) = outcome else { panic!("the search should stop") };
    stop.reason()
}

/// An endless binary tree in both directions, which calls a function at each expansion.
struct Endless<S, F> {
    state: fn(u64) -> S,
    heap_size: usize,
    on_expansion: F,
}

trait Numbered: Clone + Eq + std::hash::Hash {
    fn number(&self) -> u64;
}

impl Numbered for u64 {
    fn number(&self) -> u64 {
        *self
    }
}

impl<S: Numbered, F: Fn()> Successors for Endless<S, F> {
    type State = S;
    type Action = ();

    fn successors(&self, state: &S) -> impl IntoIterator<Item = ((), S)> {
        (self.on_expansion)();
        let child =
            |salt| state.number().wrapping_mul(6_364_136_223_846_793_005).wrapping_add(salt);
        [1, 3].map(|salt| ((), (self.state)(child(salt).rotate_left(17))))
    }

    fn heap_size(&self, _: &S) -> usize {
        self.heap_size
    }
}

impl<S: Numbered, F: Fn()> Predecessors for Endless<S, F> {
    fn predecessors(&self, state: &S) -> impl IntoIterator<Item = ((), S)> {
        self.successors(state)
    }
}

impl<S: Numbered, F: Fn()> Termination for Endless<S, F> {
    fn is_terminal(&self, _: &S) -> bool {
        false
    }
}

impl<S: Numbered, F: Fn()> Goals for Endless<S, F> {
    fn goals(&self) -> impl IntoIterator<Item = S> {
        [(self.state)(12_345)]
    }
}

impl<S: Numbered, F: Fn()> UnitCost for Endless<S, F> {}

impl<S: Numbered, F: Fn()> Heuristic for Endless<S, F> {
    fn estimate(&self, _: &S) -> u32 {
        0
    }
}

type Watched<'a> = Endless<u64, &'a (dyn Fn() + Sync)>;

fn watched<'a>(on_expansion: &'a (dyn Fn() + Sync)) -> Watched<'a> {
    Endless { state: |number| number, heap_size: 0, on_expansion }
}

/// Enough quick expansions for batches, look-ahead and the timer thread to have begun.
const QUICK: u64 = 40_000;

fn expansions_after_cancelling<E: for<'a> Solves<Watched<'a>>>(searcher: Searcher<E>) -> u64 {
    let (flag, count) = (Cancel::new(), AtomicU64::new(0));
    let on_expansion = || {
        if count.fetch_add(1, SeqCst) >= QUICK {
            flag.cancel();
        }
    };
    let mut searcher = searcher.cancel_on(&flag);
    assert_eq!(reason(searcher.run(&watched(&on_expansion), 0).unwrap()), Reason::Cancelled);
    searcher.stats().expanded.saturating_sub(QUICK + 1)
}

#[test]
fn no_expansion_begins_after_the_cancel_flag_is_set() {
    each_serial_search!(|searcher| assert_eq!(expansions_after_cancelling(searcher), 0));
    on_threads(2, || {
        assert!(expansions_after_cancelling(ParBfs::new()) <= 1);
        assert!(expansions_after_cancelling(ParIdaStar::new()) <= 1);
    });
}

/// Counts the slow expansions of a search whose expansions turn slow after many quick ones. Six slow
/// expansions on one thread use up the whole timeout.
fn slow_expansions<E: for<'a> Solves<Watched<'a>>>(searcher: Searcher<E>) -> u64 {
    let (pause, count) = (Duration::from_millis(50), AtomicU64::new(0));
    let on_expansion = || {
        if count.fetch_add(1, SeqCst) >= QUICK {
            std::thread::sleep(pause);
        }
    };
    let outcome = searcher.timeout(6 * pause).run(&watched(&on_expansion), 0).unwrap();
    assert_eq!(reason(outcome), Reason::Time);
    count.into_inner().saturating_sub(QUICK)
}

#[test]
fn a_deadline_is_noticed_when_expansions_turn_slow() {
    // The ten extra expansions allow for a busy machine that is slow to wake the timer thread.
    const MOST_PER_THREAD: u64 = 6 + 10;
    each_serial_search!(|searcher| assert!(slow_expansions(searcher) <= MOST_PER_THREAD));
    on_threads(2, || {
        assert!(slow_expansions(ParBfs::new()) <= 2 * MOST_PER_THREAD);
        assert!(slow_expansions(ParIdaStar::new()) <= 2 * MOST_PER_THREAD);
    });
}

static ALIVE: AtomicIsize = AtomicIsize::new(0);
static MOST_ALIVE: AtomicIsize = AtomicIsize::new(0);

/// A state that stands for a kibibyte on the heap, and counts its copies.
#[derive(PartialEq, Eq, Hash)]
struct Heavy(u64);

impl Heavy {
    fn new(number: u64) -> Self {
        MOST_ALIVE.fetch_max(ALIVE.fetch_add(1, SeqCst) + 1, SeqCst);
        Self(number)
    }
}

impl Clone for Heavy {
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl Drop for Heavy {
    fn drop(&mut self) {
        ALIVE.fetch_sub(1, SeqCst);
    }
}

impl Numbered for Heavy {
    fn number(&self) -> u64 {
        self.0
    }
}

#[test]
fn the_heap_of_states_counts_towards_the_memory_limit() {
    fn check<E: Solves<Endless<Heavy, fn()>>>(searcher: Searcher<E>) {
        let model = Endless { state: Heavy::new, heap_size: 1024, on_expansion: (|| {}) as fn() };
        MOST_ALIVE.store(0, SeqCst);
        let outcome = searcher.max_memory(32 << 20).run(&model, Heavy::new(0)).unwrap();
        assert_eq!(reason(outcome), Reason::Memory);
        let mebibytes = MOST_ALIVE.load(SeqCst) / 1024;
        assert!((16..36).contains(&mebibytes), "{}: {mebibytes}", std::any::type_name::<E>());
    }
    check(Bfs::new());
    check(Bidirectional::new());
    check(BidirectionalDijkstra::new());
    check(Dfs::new());
    check(Dijkstra::new());
    check(AStar::new());
    check(Greedy::new());
    check(Beam::new());
    check(Walk::new());
    on_threads(2, || check(ParBfs::new()));
}

#[test]
fn spare_capacity_counts_towards_the_memory_limit() {
    fn check<E: for<'a> Solves<Watched<'a>>>(searcher: Searcher<E>) {
        for limit in [1 << 20, 1_500_000, 1_900_000] {
            let mut searcher = searcher.clone().max_memory(limit);
            let allocated = allocation_counter::measure(|| {
                assert_eq!(reason(searcher.run(&watched(&|| {}), 0).unwrap()), Reason::Memory);
            });
            // The counter holds both blocks of a vector that grows, as a copying allocator does.
            let share = allocated.bytes_max as f64 / limit as f64;
            assert!((0.2..=1.25).contains(&share), "{}: {share}", std::any::type_name::<E>());
        }
    }
    check(Bfs::new());
    check(Bidirectional::new());
    check(BidirectionalDijkstra::new());
    check(Dfs::new());
    check(Dijkstra::new());
    check(AStar::new());
    check(Greedy::new());
    check(Beam::new());
    check(Walk::new());
    check(Cabs::new());
    check(BranchAndBound::new());
}

#[test]
fn parallel_bfs_runs_out_of_memory_at_the_same_place_on_any_threads() {
    for (heap_size, limit) in [(0, 1 << 20), (0, 3 << 20), (500, 9 << 20)] {
        let run = |threads| -> (Outcome<u64, ()>, Stats) {
            on_threads(threads, || {
                let model = Endless { heap_size, ..watched(&|| {}) };
                let mut bfs = ParBfs::new().max_memory(limit);
                (bfs.run(&model, 0).unwrap(), bfs.stats())
            })
        };
        let serial = run(1);
        assert_eq!([run(2), run(5)], [serial.clone(), serial.clone()]);
        assert_eq!(reason(serial.0), Reason::Memory);
    }
}

#[test]
fn a_depth_limit_that_is_never_reached_costs_dfs_nothing() {
    let grid = from_fn(|&(x, y): &(i32, i32)| {
        let around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter();
        around
            .filter(|&(x, y)| (0..100).contains(&x) && (0..100).contains(&y))
            .map(|cell| ((), cell))
    });
    let mut dfs = Dfs::new().max_depth(1_000_000);
    assert_eq!(dfs.run(&grid.with_goal(|_| false), (0, 0)), Ok(Outcome::Exhausted));
    assert_eq!(dfs.stats().expanded, 10_000);
}

#[test]
fn a_cost_limit_ties_as_costs_do() {
    let steps = from_fn(|&n: &u8| [((), n + 1)])
        .with_goal(|&n| n == 3)
        .with_cost(|_, _, _| 0.1)
        .with_heuristic(|_| 0.0);
    macro_rules! check {
        ($($search:ident)*) => {$(
            assert!($search::new().max_cost(0.3).run(&steps, 0).unwrap().found().is_some());
            assert_eq!(reason($search::new().max_cost(0.2999).run(&steps, 0).unwrap()), Reason::Cost);
        )*};
    }
    check!(Dijkstra AStar WeightedAStar Greedy IdaStar ParIdaStar Beam);
}

#[test]
fn a_state_with_thousands_of_moves_does_not_take_a_search_past_its_memory() {
    fn check<M: Successors<State = u64>, E: Solves<M>>(searcher: Searcher<E>, model: &M) {
        for limit in (500_000..1_500_000).step_by(90_000) {
            let mut searcher = searcher.clone().max_memory(limit);
            let allocated = allocation_counter::measure(|| {
                assert_eq!(reason(searcher.run(model, 0).unwrap()), Reason::Memory);
            });
            // The searcher still holds its tables.
            let share = allocated.bytes_current as f64 / limit as f64;
            assert!(share <= 1.0, "{}: {share} of {limit}", std::any::type_name::<E>());
        }
    }
    let wide =
        from_fn(|&n: &u64| (1..=3_000).map(move |k| ((), n.wrapping_mul(3_001).wrapping_add(k))))
            .with_goal(|_| false)
            .with_heuristic(|_| 0);
    check(AStar::new(), &wide);
    check(Bfs::new(), &wide);
    check(Dfs::new(), &wide);
    check(Backtracking::new(), &wide);
    check(Beam::new(), &wide);
}

/// A start with very many moves, which calls a function as it lists each. The last leads to the goal.
struct Fan<'a> {
    moves: u64,
    on_move: &'a (dyn Fn() + Sync),
}

impl Successors for Fan<'_> {
    type State = u64;
    type Action = ();

    fn successors(&self, &n: &u64) -> impl IntoIterator<Item = ((), u64)> {
        (1..=if n == 0 { self.moves } else { 0 }).inspect(|_| (self.on_move)()).map(|to| ((), to))
    }
}

impl Predecessors for Fan<'_> {
    fn predecessors(&self, &n: &u64) -> impl IntoIterator<Item = ((), u64)> {
        (n > 0).then_some(((), 0))
    }
}

impl Termination for Fan<'_> {
    fn is_terminal(&self, &n: &u64) -> bool {
        n == self.moves
    }
}

impl Goals for Fan<'_> {
    fn goals(&self) -> impl IntoIterator<Item = u64> {
        [self.moves]
    }
}

impl UnitCost for Fan<'_> {}

impl Heuristic for Fan<'_> {
    fn estimate(&self, _: &u64) -> u32 {
        0
    }
}

macro_rules! each_search_with_a_table {
    ($test:expr) => {
        $test(Bfs::new());
        $test(ParBfs::new());
        $test(Bidirectional::new());
        $test(BidirectionalDijkstra::new());
        $test(Dfs::new());
        $test(AStar::new());
        $test(Beam::new().width(usize::MAX));
        $test(Cabs::new());
    };
}

#[test]
fn the_memory_limit_holds_inside_an_expansion() {
    const LIMIT: usize = 2 << 20;
    const FAN: Fan = Fan { moves: 1_000_000, on_move: &|| {} };
    fn check(work: impl FnOnce() -> Option<Reason>) {
        let allocated = allocation_counter::measure(|| assert_eq!(work(), Some(Reason::Memory)));
        let share = allocated.bytes_max as f64 / LIMIT as f64;
        assert!((0.2..=1.25).contains(&share), "{share}");
    }
    fn search<E: Solves<Fan<'static>>>(searcher: Searcher<E>) {
        check(|| Some(reason(searcher.max_memory(LIMIT).run(&FAN, 0).unwrap())));
    }
    each_search_with_a_table!(search);

    let limit = |error: Option<Error>| match error? {
        Error::Stopped(reason) => Some(reason),
        _ => None,
    };
    let bfs = || Bfs::new().max_memory(LIMIT);
    check(|| limit(bfs().start(&FAN, [0]).census().err()));
    check(|| limit(bfs().start(&FAN, [0]).distances().err()));
    check(|| limit(bfs().start(&FAN, [0]).optimal_paths().err()));
    check(|| limit(bfs().start(&FAN, [0]).paths_of_length(..).count().err()));
    check(|| limit(bfs().start(&FAN, [0]).distances_to_goals().err()));
    check(|| limit(Dfs::new().max_memory(LIMIT).start(&FAN, [0]).count_paths().err()));
}

#[test]
fn a_deadline_and_a_cancel_flag_hold_inside_an_expansion() {
    fn check<E: for<'a> Solves<Fan<'a>>>(searcher: Searcher<E>) {
        let (flag, count) = (Cancel::new(), AtomicU64::new(0));
        let on_move = || {
            if count.fetch_add(1, SeqCst) == 100 {
                flag.cancel();
            }
        };
        let fan = Fan { moves: 10_000, on_move: &on_move };
        let outcome = searcher.clone().cancel_on(&flag).run(&fan, 0).unwrap();
        assert_eq!(reason(outcome), Reason::Cancelled);
        // Each figure allows for replaying the path of the stop.
        assert!(count.swap(0, SeqCst) <= 2 * 120);
        assert_eq!(reason(searcher.timeout(Duration::ZERO).run(&fan, 0).unwrap()), Reason::Time);
        assert!(count.into_inner() <= 2 * 20);
    }
    each_search_with_a_table!(check);
}

#[test]
fn a_search_that_is_stopped_inside_an_expansion_goes_on_from_there() {
    fn check<E: for<'a> Solves<Fan<'a>>>(mut searcher: Searcher<E>) {
        let count = AtomicU64::new(0);
        let fan = Fan { moves: 2_000, on_move: &|| _ = count.fetch_add(1, SeqCst) };
        let whole =
            (searcher.run(&fan, 0).unwrap().found().unwrap().into_states(), searcher.stats());
        let (once, name) = (count.swap(0, SeqCst), std::any::type_name::<E>());

        let mut run = searcher.timeout(Duration::ZERO).into_run(fan, [0]);
        for _ in 0..6 {
            assert_eq!(reason(run.resume().unwrap()), Reason::Time);
        }
        run.set_budget(Budget::new());
        let path = run.resume().unwrap().found().unwrap();
        assert!((path.into_states(), run.stats()) == whole, "{name}");
        assert!(count.load(SeqCst) <= once + 2_000, "{name}");
    }
    each_search_with_a_table!(check);
}
