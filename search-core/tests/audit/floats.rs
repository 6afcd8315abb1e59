//! Honest float models pass, however they round, and faults that rounding cannot explain are found.

use search_core::audit::{Audit, Check, Verdict};
use search_core::grid::{Compass, Grid, Position};
use search_core::{
    AStar, Cabs, Cost, Heuristic, Landmarks, Lexicographic, Objective, Sense, StepCost, Successors,
    Termination, from_fn,
};

use crate::{assert_all, only, verdict};

/// A line of moves, with the estimate at each state, and the update for each move.
struct Line<C> {
    costs: Vec<C>,
    estimates: Vec<C>,
    update: fn(C, C) -> Option<C>,
}

impl<C: Cost> Successors for Line<C> {
    type State = usize;
    type Action = C;

    fn successors(&self, &at: &usize) -> impl IntoIterator<Item = (C, usize)> {
        self.costs.get(at).map(|&cost| (cost, at + 1))
    }
}

impl<C: Cost> Termination for Line<C> {
    fn is_terminal(&self, &at: &usize) -> bool {
        at == self.costs.len()
    }
}

impl<C: Cost> StepCost for Line<C> {
    type Cost = C;

    fn step_cost(&self, _: &usize, &cost: &C, _: &usize) -> C {
        cost
    }
}

impl<C: Cost> Heuristic for Line<C> {
    fn estimate(&self, &at: &usize) -> C {
        self.estimates[at]
    }

    fn estimate_after(&self, _: &usize, &cost: &C, estimate: C) -> Option<C> {
        (self.update)(estimate, cost)
    }
}

macro_rules! float_tests {
    ($($float:ident)*) => {$(mod $float {
        use super::*;

        /// Lines in tenths with exact estimates, which are worked out in three ways.
        fn lines() -> impl Iterator<Item = Line<$float>> {
            [(3, 1), (40, 7), (500, 1), (500, 23)].into_iter().flat_map(|(len, kinds)| {
                let costs = Vec::from_iter((0..len).map(|n: usize| (n * n % 101 % kinds + 1) as $float / 10.0));
                let total: $float = costs.iter().sum();
                let forwards = |at: usize| costs[at..].iter().sum();
                let backwards = |at: usize| costs[at..].iter().rev().sum();
                let left_over = |at: usize| costs[..at].iter().fold(total, |left, cost| left - cost).max(0.0);
                let ways: [&dyn Fn(usize) -> $float; 3] = [&forwards, &backwards, &left_over];
                ways.map(|way| Line {
                    costs: costs.clone(),
                    estimates: (0..=len).map(way).collect(),
                    update: |estimate, cost| Some((estimate - cost).max(0.0)),
                })
            })
        }

        #[test]
        fn estimates_that_are_added_up_in_plain_floats_pass() {
            for line in lines() {
                assert_all(&AStar::new().audit(&line, [0]), Verdict::Proved);
                assert_all(&Cabs::new().audit(&line, [0]), Verdict::Proved);
                assert_all(&AStar::new().max_states(2).audit(&line, [0]), Verdict::Sampled);

                let pairs = Line {
                    costs: line.costs.iter().map(|&cost| Lexicographic(cost, 0_u32)).collect(),
                    estimates: line.estimates.iter().map(|&left| Lexicographic(left, 0)).collect(),
                    update: |_, _| None,
                };
                let report = AStar::new().audit(&pairs, [0]);
                assert!(report.findings().is_empty(), "{report}");
            }
        }

        #[test]
        fn small_faults_on_a_long_path_are_found() {
            for mut line in lines() {
                line.update = |estimate, cost| Some(estimate - cost + 0.1);
                only(&AStar::new().audit(&line, [0]), Check::Estimates);
                only(&Cabs::new().audit(&line, [0]), Check::Bound);

                line.update = |_, _| None;
                line.estimates[1] -= 0.1;
                only(&AStar::new().audit(&line, [0]), Check::Consistency);

                line.estimates[0] *= 1.001;
                assert_eq!(verdict(&AStar::new().audit(&line, [0]), Check::Admissibility), Verdict::Failed);
                only(&Cabs::new().audit(&line, [0]), Check::Bound);
            }
        }

        #[test]
        fn octile_and_euclidean_estimates_pass() {
            let (grid, goal) = (Grid::filled([12, 50], ()), [11, 49]);
            let octile = |a, b| grid.octile(a, b) as $float * 0.1;
            let euclidean = |a: Position, b: Position| {
                let [down, across] = [0, 1].map(|axis| a[axis].abs_diff(b[axis]) as $float * 0.1);
                (down * down + across * across).sqrt()
            };
            for distance in [&octile as &dyn Fn(_, _) -> _, &euclidean] {
                let model = (grid.walk(Compass::ALL, |_, _| true).with_goal_states([goal]))
                    .with_cost(|&from, _, &to| distance(from, to))
                    .with_heuristic(|&at| distance(at, goal));
                assert_all(&AStar::new().audit(&model, [[0, 0]]), Verdict::Proved);
            }
        }

        #[test]
        fn a_long_cycle_improves_the_score_only_if_its_steps_do_not_cancel() {
            let audit = |back: $float| {
                let ring = from_fn(|&at: &u32| [((), (at + 1) % 3001)])
                    .with_goal(|_| false)
                    .with_cost(move |&at, _, _| if at < 3000 { 0.1 } else { back });
                [ring.clone().maximize(), ring.minimize()].map(|ring| {
                    (ring.score_sense(), Cabs::new().audit(&ring, [0]).has_errors())
                })
            };
            assert_eq!(audit(-300.0), [(Sense::Maximize, false), (Sense::Minimize, false)]);
            assert_eq!(audit(-299.99), [(Sense::Maximize, true), (Sense::Minimize, false)]);
        }

        #[test]
        fn landmarks_are_consistent_without_any_tolerance() {
            const LAST: usize = 1500;
            let cost = |a: usize, b: usize| if a.min(b) == 700 { 1e4 } else { (a.min(b) % 7 + 1) as $float / 10.0 };
            let road = from_fn(|&at: &usize| [((), at.saturating_sub(1)), ((), LAST.min(at + 1))])
                .with_cost(|&from, _, &to| cost(from, to));
            let landmarks = Landmarks::new(&road, [0], 2).unwrap();
            for goal in [0, 3, 701, LAST] {
                let estimate = landmarks.towards(&goal);
                assert_eq!(estimate(&goal), 0.0);
                assert!((0..LAST).all(|at| (estimate(&at) - estimate(&(at + 1))).abs() <= cost(at, at + 1)));
                let trip = road.clone().with_goal_states([goal]).with_heuristic(estimate);
                assert_all(&Audit::new(&trip).heuristic().run([0, LAST]), Verdict::Proved);
            }
            let length: $float = (0..LAST).map(|at| cost(at, at + 1)).sum();
            assert!(landmarks.estimate(&0, &LAST) > 0.999 * length);
        }
    })*};
}

float_tests!(f32 f64);

#[test]
fn a_bound_that_is_one_short_of_two_million_is_found() {
    let audit = |bound: f32| {
        let model = from_fn(|&at: &u8| [([1_999_999.0, 2.0][usize::from(at)], at + 1)])
            .with_goal(|&at| at == 2)
            .with_cost(|_, &score, _| score)
            .maximize()
            .with_bound(|&at| [bound, 2.0, 0.0][usize::from(at)]);
        Cabs::new().audit(&model, [0])
    };
    assert_all(&audit(2_000_001.0), Verdict::Proved);
    only(&audit(2_000_000.0), Check::Bound);
}

#[test]
fn an_overestimate_in_the_second_part_of_a_pair_is_found() {
    let line = Line {
        costs: vec![Lexicographic(0.1, 1_u8), Lexicographic(0.2, 1)],
        estimates: vec![Lexicographic(0.3, 3), Lexicographic(0.2, 1), Lexicographic(0.0, 0)],
        update: |_, _| None,
    };
    assert_eq!(verdict(&AStar::new().audit(&line, [0]), Check::Admissibility), Verdict::Failed);
}
