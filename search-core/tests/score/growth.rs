//! Work grows in step with the job, and a proof ends the search. Work is counted in calls of the state's
//! methods, never timed.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};

use search_core::{
    Backtracking, BranchAndBound, Cabs, Error, Objective, Outcome, Sense, StepCost, Successors,
    Termination, from_fn, from_moves,
};

thread_local!(static WORK: Cell<u64> = const { Cell::new(0) });

fn count() {
    WORK.set(WORK.get() + 1);
}

/// A number that counts how often it is compared or cloned.
#[derive(Debug, Eq)]
struct Counted(u32);

impl PartialEq for Counted {
    fn eq(&self, other: &Self) -> bool {
        count();
        self.0 == other.0
    }
}

impl Hash for Counted {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl Clone for Counted {
    fn clone(&self) -> Self {
        count();
        Self(self.0)
    }
}

fn work_of(job: impl FnOnce()) -> u64 {
    WORK.set(0);
    job();
    WORK.get()
}

#[test]
fn cabs_works_no_harder_to_maximise_than_to_minimise() {
    const ROD: u32 = 300;
    let rod = |sign: i32| {
        let cuts = move |left: &Counted| {
            let left = left.0;
            [(1, 3), (2, 5)].into_iter().filter_map(move |(piece, price)| {
                Some((sign * price, Counted(left.checked_sub(piece)?)))
            })
        };
        from_fn(cuts).with_goal(|left| left.0 == 0).with_cost(|_, &price, _| price)
    };
    let best = |outcome: Result<Outcome<_, _, i32>, Error>| {
        assert_eq!(outcome.unwrap().found().unwrap().cost().unsigned_abs(), 3 * ROD);
    };
    // With a bonus for each piece, the lowest cost never gains, and the search looks for no cycle.
    let never_gains = rod(1).with_cost(|_, &price, _| if price == 3 { 3 } else { 7 }).minimize();
    let twin = work_of(|| best(Cabs::new().run(&never_gains, Counted(ROD))));
    let marked = work_of(|| best(Cabs::new().run(&rod(1).acyclic().maximize(), Counted(ROD))));
    let unmarked = work_of(|| best(Cabs::new().run(&rod(-1).minimize(), Counted(ROD))));
    assert!(marked < 2 * twin && unmarked < 4 * twin, "{twin}, {marked}, {unmarked}");
}

const LONG: u32 = 5_000;

#[test]
fn cabs_traces_only_the_last_of_many_improvements() {
    let line = from_fn(|at: &Counted| [(0, Counted(LONG)), (1, Counted(at.0 + 1))])
        .with_goal(|at| at.0 == LONG)
        .with_cost(|_, &gain, _| gain)
        .maximize();
    let work = work_of(|| {
        assert_eq!(Cabs::new().run(&line, Counted(0)).unwrap().found().unwrap().cost(), LONG);
    });
    assert!(work < 20 * u64::from(LONG), "{work}");
}

/// A line of gains, from each place of which a move leads to a dead end.
struct Comb;

impl Successors for Comb {
    type State = u32;
    type Action = u32;

    fn successors(&self, &at: &u32) -> impl IntoIterator<Item = (u32, u32)> {
        (at < LONG).then_some([(1, at + 1), (0, LONG + 1)]).into_iter().flatten()
    }
}

impl Termination for Comb {
    fn is_terminal(&self, &at: &u32) -> bool {
        at == LONG
    }
}

impl StepCost for Comb {
    type Cost = u32;

    fn step_cost(&self, _: &u32, &gain: &u32, _: &u32) -> u32 {
        gain
    }
}

impl Objective for Comb {
    /// The search asks for the sense whenever it compares the prospects of two moves.
    fn score_sense(&self) -> Sense {
        count();
        Sense::Maximize
    }
}

#[test]
fn branch_and_bound_in_single_steps_takes_linear_work() {
    let work = work_of(|| {
        let mut search = BranchAndBound::new();
        let mut run = search.start(&Comb, [0]);
        let outcome = std::iter::repeat_with(|| run.step().unwrap()).flatten().next();
        assert_eq!(outcome.unwrap().found().unwrap().cost(), LONG);
    });
    assert!((u64::from(LONG)..100 * u64::from(LONG)).contains(&work), "{work}");
}

#[test]
fn moves_in_place_back_to_any_ancestor_take_linear_work() {
    for ancestor in [|_| 0, |at: u32| at / 2] {
        let jump = |at: &mut u32, to| {
            count();
            *at = to;
        };
        let line = from_moves(
            |&at: &u32| [(at, ancestor(at)), (at, at + 1)],
            |at, &(_, to)| jump(at, to),
            |at, &(from, _)| jump(at, from),
        )
        .with_goal(|&at| at == LONG);
        let work =
            work_of(|| assert_eq!(Backtracking::new().start(&line, [0]).count_solutions(), Ok(1)));
        assert!(work < 20 * u64::from(LONG), "{work}");
    }
}

#[test]
fn a_solution_that_meets_the_bound_ends_branch_and_bound() {
    // Only the start's bound is tight, so nothing below the start is pruned.
    let choices =
        from_fn(|&(depth, bits): &(u32, u64)| [1, 0].map(|bit| (bit, (depth + 1, 2 * bits + bit))))
            .with_goal(|&(depth, _)| depth == 40)
            .with_cost(|_, &bit, _| bit)
            .maximize()
            .with_bound(|&(depth, _)| if depth == 0 { 40 } else { 100 });
    let mut search = BranchAndBound::new().max_states(1_000);
    assert_eq!(search.run(&choices, (0, 0)).unwrap().found().unwrap().cost(), 40);
    assert_eq!(search.stats().expanded, 40);
}

#[test]
fn an_exact_float_bound_proves_a_solution_despite_rounding() {
    let choices =
        from_fn(|&(depth, bits): &(u32, u64)| [0, 1].map(|bit| ((), (depth + 1, 2 * bits + bit))))
            .with_goal(|&(depth, _)| depth == 60)
            .with_cost(|_, _, _| 0.7)
            .with_heuristic(|&(depth, _)| f64::from(60 - depth) * 0.7);
    let by_beam = Cabs::new().max_states(1_000).run(&choices, (0, 0));
    for outcome in [by_beam, BranchAndBound::new().max_states(1_000).run(&choices, (0, 0))] {
        assert!((outcome.unwrap().found().unwrap().cost() - 42.0).abs() < 1e-9);
    }
}

#[test]
fn dominance_refuses_a_cycle_that_improves_the_score() {
    let arcs = [(0, 2, 2), (0, 1, 2), (2, 3, 3), (1, 3, 7), (3, 2, -40), (2, 4, 1)];
    let roads =
        from_fn(|&at: &u8| arcs.iter().filter(move |arc| arc.0 == at).map(|arc| (arc.2, arc.1)))
            .with_goal(|&at| at == 4)
            .with_cost(|_, &cost, _| cost)
            .minimize()
            .with_dominance(|&at| at, |_, _| true);
    assert_eq!(BranchAndBound::new().run(&roads, 0).unwrap().found().unwrap().cost(), -30);
    assert_eq!(BranchAndBound::with_dominance().run(&roads, 0), Err(Error::ImprovingCycle));
    assert_eq!(Cabs::with_dominance().run(&roads, 0), Err(Error::ImprovingCycle));
}

#[test]
fn a_searcher_works_again_after_the_model_has_panicked() {
    let line = |heap_size: fn(&u32) -> usize| {
        from_fn(|&at: &u32| [((), at + 1), ((), at + 2)])
            .with_heap_size(heap_size)
            .with_goal(|&at| at >= 9)
            .maximize()
            .with_dominance(|&at| at, |_, _| true)
    };
    let mut search = BranchAndBound::with_dominance();
    for calls in 1..20 {
        WORK.set(calls);
        let fragile = line(|_| {
            WORK.set(WORK.get().checked_sub(1).expect("the model fails"));
            0
        });
        assert!(catch_unwind(AssertUnwindSafe(|| search.run(&fragile, 0))).is_err());
        assert_eq!(search.run(&line(|_| 0), 0).unwrap().found().unwrap().cost(), 9);
    }
}
