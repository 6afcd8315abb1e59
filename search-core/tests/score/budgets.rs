//! Limits on time and memory hold, also while a layer is selected.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use search_core::{
    Beam, BranchAndBound, Cabs, Cancel, Dijkstra, Dominance, Heuristic, Outcome, Reason, Searcher,
    Solves, StepCost, Successors, Termination,
};

/// A tree with no goal, whose states own `payload` bytes.
struct Bush {
    degree: u64,
    payload: usize,
}

thread_local! {
    /// How often a state was hashed.
    static LOOKS: Cell<u64> = const { Cell::new(0) };
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Twig(u64, Vec<u8>);

impl Hash for Twig {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        LOOKS.set(LOOKS.get() + 1);
        self.0.hash(hasher);
    }
}

impl Successors for Bush {
    type State = Twig;
    type Action = ();

    fn successors(&self, twig: &Twig) -> impl IntoIterator<Item = ((), Twig)> {
        let numbers = (1..=self.degree).map(|child| twig.0 * self.degree + child);
        numbers.filter(|&n| n < 1 << 40).map(|n| ((), Twig(n, vec![0; self.payload])))
    }

    fn heap_size(&self, twig: &Twig) -> usize {
        twig.1.capacity()
    }
}

impl Termination for Bush {
    fn is_terminal(&self, _: &Twig) -> bool {
        false
    }
}

impl StepCost for Bush {
    type Cost = u64;

    fn step_cost(&self, _: &Twig, (): &(), to: &Twig) -> u64 {
        1 + to.0 % 7
    }
}

impl Heuristic for Bush {
    fn estimate(&self, _: &Twig) -> u64 {
        0
    }
}

impl Dominance for Bush {
    fn key(&self, twig: &Twig) -> impl Hash + Eq {
        twig
    }

    fn dominates(&self, _: &Twig, _: &Twig) -> bool {
        true
    }
}

const ROOT: Twig = Twig(0, Vec::new());

fn stays_within_its_memory<E: Solves<Bush>>(searcher: Searcher<E>) {
    const LIMIT: usize = 2 << 20;
    for (degree, payload) in [(2, 0), (50, 0), (3, 1024)] {
        let mut searcher = searcher.clone().max_memory(LIMIT);
        let peak = allocation_counter::measure(|| {
            let outcome = searcher.run(&Bush { degree, payload }, ROOT);
            assert!(
                matches!(outcome, Ok(Outcome::Stopped(stop)) if stop.reason() == Reason::Memory)
            );
        });
        let share = peak.bytes_max as f64 / LIMIT as f64;
        assert!((0.3..=1.25).contains(&share), "{share} with {degree} moves of {payload} bytes");
    }
}

#[test]
fn memory_stays_within_the_limit() {
    stays_within_its_memory(Cabs::with_dominance());
    stays_within_its_memory(BranchAndBound::with_dominance());
    stays_within_its_memory(Dijkstra::with_dominance());
    stays_within_its_memory(Beam::new().width(100_000));
}

/// Cancels as the last move of the root is generated, so that only the selection is left.
struct CancelAtMove<'a>(u64, &'a Cancel);

impl search_core::Observer<Twig, (), u64> for CancelAtMove<'_> {
    fn on_generate(&mut self, _: &Twig, (): &(), to: &Twig) {
        if to.0 == self.0 {
            LOOKS.set(0);
            self.1.cancel();
        }
    }
}

fn stops_while_selecting<E: Solves<Bush, Cost = u64>>(searcher: Searcher<E>) {
    let (bush, flag) = (Bush { degree: 5000, payload: 0 }, Cancel::new());
    let mut searcher = searcher.cancel_on(&flag);
    let mut run = searcher.start(&bush, [ROOT]).observe(CancelAtMove(bush.degree, &flag));
    assert!(
        matches!(run.resume(), Ok(Outcome::Stopped(stop)) if stop.reason() == Reason::Cancelled)
    );
    assert_eq!(run.stats().expanded, 1);
    assert!(LOOKS.get() <= 2, "{} states were looked up after the flag was set", LOOKS.get());
    // The layer is not done: its bound, which is 1, is yet to be proved.
    assert!(run.bound() < Some(1));
}

#[test]
fn a_cancel_flag_is_seen_while_a_layer_is_selected() {
    stops_while_selecting(Cabs::new());
    stops_while_selecting(Beam::new().width(5000));
}
