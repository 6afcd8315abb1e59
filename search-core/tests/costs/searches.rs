//! Every algorithm is right for a lawful cost, or refuses it.

use std::time::Duration;

use search_core::*;

use crate::roads::{GOAL, Label, Roads};

/// `cost_of` gives the cost of a path from the labels of its moves, without the library's help.
fn agrees_with_brute_force<C: Cost>(cost_of: impl Fn(&[Label]) -> C, is_strict: bool) {
    for seed in 0..150 {
        let labels = Roads::random(seed, |(a, b)| Lexicographic(a, b));
        let price = |actions: &[usize]| {
            let labels = actions.iter().map(|&road| labels.roads[road].2);
            cost_of(&Vec::from_iter(labels.map(|label| (label.0, label.1))))
        };
        let costs_from = |start| {
            let mut costs =
                Vec::from_iter(labels.simple_paths(start).iter().map(|path| price(path)));
            costs.sort_by(|a, b| a.partial_cmp(b).unwrap());
            costs
        };
        let mut model = Roads::random(seed, |label| cost_of(&[label]));
        // Exact at every other state, and zero elsewhere: admissible, but not consistent.
        for at in (0..GOAL).filter(|&at| u64::from(at) % 2 == seed % 2) {
            model.estimates[usize::from(at)] = costs_from(at).first().copied().unwrap_or_default();
        }
        let costs = costs_from(0);
        let least = costs.first().copied();

        let found = |outcome: Result<Outcome<u8, usize, C>, Error>| {
            let path = outcome.unwrap().found()?;
            assert_eq!(path.cost(), price(path.actions()), "seed {seed}");
            Some(path.cost())
        };
        assert_eq!(found(Dijkstra::new().run(&model, 0)), least, "seed {seed}");
        assert_eq!(found(BidirectionalDijkstra::new().run(&model, 0)), least, "seed {seed}");
        assert_eq!(found(AStar::new().run(&model, 0)), least, "seed {seed}");
        assert_eq!(found(IdaStar::new().run(&model, 0)), least, "seed {seed}");
        assert_eq!(found(Greedy::new().run(&model, 0)).is_some(), least.is_some());
        assert_eq!(found(Beam::new().run(&model, 0)).is_some(), least.is_some());
        let distances = Dijkstra::new().start(&model, [0]).distances().unwrap();
        assert_eq!(distances.get(&GOAL), least, "seed {seed}");

        let mut a_star = AStar::new();
        let listed = a_star.start(&model, [0]).shortest_paths().map(|path| Ok(path?.cost()));
        let listed: Result<Vec<_>, Error> = listed.collect();
        let ties = a_star.start(&model, [0]).optimal_paths().and_then(|paths| paths.total());
        if is_strict {
            assert_eq!(ties, Ok(costs.iter().filter(|&&cost| Some(cost) == least).count() as u128));
            assert_eq!(listed, Ok(costs), "seed {seed}");
        } else {
            assert_eq!((listed, ties), (Err(Error::CostNotStrict), Err(Error::CostNotStrict)));
        }
        if seed < 10 {
            let report = audit::Audit::new(&model).heuristic().predecessors().run([0]);
            assert!(!report.has_errors(), "{report}");
        }
    }
}

fn firsts(path: &[Label]) -> impl Iterator<Item = u8> {
    path.iter().map(|label| label.0)
}

fn seconds(path: &[Label]) -> impl Iterator<Item = u8> {
    path.iter().map(|label| label.1)
}

#[test]
fn wide_integers() {
    let sums = |path: &[Label]| [firsts(path).sum::<u8>(), seconds(path).sum()].map(u128::from);
    agrees_with_brute_force(|path| (sums(path)[0] << 100) + sums(path)[1], true);
}

#[test]
fn durations() {
    agrees_with_brute_force(
        |path| Elapsed(Duration::from_millis(400) * firsts(path).map(u32::from).sum()),
        true,
    );
}

#[test]
fn pairs() {
    agrees_with_brute_force(
        |path| Lexicographic::<u8, u8>(firsts(path).sum(), seconds(path).sum()),
        true,
    );
}

#[test]
fn a_sum_and_then_a_bottleneck() {
    let worst = |path: &[Label]| Bottleneck(seconds(path).max().unwrap_or(0));
    agrees_with_brute_force(|path| Lexicographic(firsts(path).sum::<u8>(), worst(path)), false);
}

#[test]
fn the_least_maximum() {
    agrees_with_brute_force(|path| Bottleneck(f64::from(firsts(path).max().unwrap_or(0))), false);
}

#[test]
fn the_greatest_minimum() {
    agrees_with_brute_force(
        |path| firsts(path).min().map_or(Capacity::Unlimited, Capacity::Limited),
        false,
    );
    let model = Roads::new([3, 9, 5].map(|width| (0, GOAL, Capacity::Limited(width))));
    let widest = Dijkstra::new().run(&model, 0).unwrap().found().unwrap();
    assert_eq!(widest.cost(), Capacity::Limited(9));
}

#[test]
fn algorithms_that_need_numbers_refuse_other_costs() {
    let model = Roads::new([(0, GOAL, Lexicographic(1, 2))]);
    let stay = |&at: &usize| [((), at)];
    let pattern =
        from_fn(stay).with_predecessors(stay).with_goal_states([0]).with_index(1, |&at| at);
    let refusals = [
        WeightedAStar::new().run(&model, 0).err(),
        Cabs::new().run(&model, 0).err(),
        BranchAndBound::new().run(&model, 0).err(),
        PatternDatabase::new(&pattern.with_cost(|_, _, _| Lexicographic(1, 2))).err(),
        Landmarks::new(&Roads::new([(0, GOAL, 1u128)]), [0], 1).err(),
    ];
    assert_eq!(refusals, [Some(Error::CostNotNumeric); 5]);
    assert!(Cabs::new().audit(&model, [0]).has_errors());
}

#[test]
fn invalid_costs_are_errors() {
    fn error_of<C: Cost>(cost: C) -> Option<Error> {
        Dijkstra::new().run(&Roads::new([(0, 1, cost), (1, GOAL, cost)]), 0).err()
    }
    assert_eq!(error_of(Lexicographic(1, -1)), Some(Error::NegativeCost));
    assert_eq!(error_of(Bottleneck(-1)), Some(Error::NegativeCost));
    assert_eq!(error_of(Lexicographic(1, f64::NAN)), Some(Error::NanCost));
    assert_eq!(error_of(Capacity::Limited(f64::NAN)), Some(Error::NanCost));
    assert_eq!(error_of(u128::MAX), Some(Error::CostOverflow));
    assert_eq!(error_of(Elapsed(Duration::MAX)), Some(Error::CostOverflow));
}

#[test]
fn a_pair_that_overflows_is_not_taken_for_an_expensive_one() {
    let (cheap, direct) = (Lexicographic(1u8, 200u8), Lexicographic(5, 0));
    let model = Roads::new([(0, GOAL, direct), (0, 1, cheap), (1, GOAL, cheap)]);
    assert_eq!(BidirectionalDijkstra::new().run(&model, 0).err(), Some(Error::CostOverflow));
}

#[test]
fn ida_star_leaves_a_cycle_that_does_not_raise_the_bottleneck() {
    /// A tail that leads to the ring 3, 4, 5. There is no goal. An action is a move's two ends.
    struct Ring;

    impl InPlace for Ring {
        type State = i8;
        type Action = [i8; 2];

        fn actions(&self, &at: &i8) -> impl IntoIterator<Item = [i8; 2]> {
            let edges = [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 3]].into_iter();
            edges.flat_map(|[a, b]| [[a, b], [b, a]]).filter(move |&[from, _]| from == at)
        }

        fn apply(&self, at: &mut i8, &[_, to]: &[i8; 2]) {
            *at = to;
        }

        fn undo(&self, at: &mut i8, &[from, _]: &[i8; 2]) {
            *at = from;
        }

        fn reverses(&self, &[from, to]: &[i8; 2], previous: &[i8; 2]) -> bool {
            *previous == [to, from]
        }
    }

    impl Termination for Ring {
        fn is_terminal(&self, _: &i8) -> bool {
            false
        }
    }

    impl StepCost for Ring {
        type Cost = Bottleneck<i8>;

        const UNIFORM_COST: Option<Self::Cost> = Some(Bottleneck(1));

        fn step_cost(&self, _: &i8, _: &[i8; 2], _: &i8) -> Self::Cost {
            Bottleneck(1)
        }
    }

    impl Heuristic for Ring {
        fn estimate(&self, &at: &i8) -> Self::Cost {
            Bottleneck(if at >= 2 { 2 } else { 1 })
        }
    }

    let outcome = IdaStar::new().max_states(1000).run(&Ring, 0).unwrap();
    assert!(matches!(outcome, Outcome::Exhausted), "{outcome:?}");
}
