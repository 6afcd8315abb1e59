//! Solutions come out as they improve, and a stop shows the gap.

use std::hash::Hash;

use search_core::{
    BranchAndBound, Cabs, Cancel, Dijkstra, Dominance, Error, InPlace, Objective, Observer,
    Outcome, Path, Reason, Sense, StepCost, Successors, Termination, from_fn,
};

/// Items `(profit, weight)`. A state is the next item and the room left, and an action the profit.
struct Knapsack(Vec<(u32, u32)>);

const ROOM: u32 = 700;

impl Knapsack {
    /// Profits that follow the weights closely, which makes it hard. The densest items come first.
    fn new() -> Self {
        let mut weights = Vec::from_iter((1..=30u32).map(|item| 20 + item * item * 37 % 83));
        weights.sort();
        Self(weights.into_iter().map(|weight| (weight + 10, weight)).collect())
    }

    /// By the textbook's table.
    fn optimum(&self) -> u32 {
        let mut best = vec![0; ROOM as usize + 1];
        for &(profit, weight) in &self.0 {
            for room in (weight as usize..best.len()).rev() {
                best[room] = best[room].max(best[room - weight as usize] + profit);
            }
        }
        best[ROOM as usize]
    }
}

impl Successors for Knapsack {
    type State = (usize, u32);
    type Action = u32;

    fn successors(
        &self,
        &(next, room): &(usize, u32),
    ) -> impl IntoIterator<Item = (u32, (usize, u32))> {
        let (profit, weight) = self.0[next];
        let take = room.checked_sub(weight).map(|room| (profit, (next + 1, room)));
        take.into_iter().chain([(0, (next + 1, room))])
    }
}

impl Termination for Knapsack {
    fn is_terminal(&self, &(next, _): &(usize, u32)) -> bool {
        next == self.0.len()
    }
}

impl StepCost for Knapsack {
    type Cost = u32;

    fn step_cost(&self, _: &(usize, u32), &profit: &u32, _: &(usize, u32)) -> u32 {
        profit
    }
}

impl Objective for Knapsack {
    fn score_sense(&self) -> Sense {
        Sense::Maximize
    }

    fn score_bound(&self, &(next, room): &(usize, u32)) -> Option<u32> {
        Some(self.0.get(next).map_or(0, |(profit, weight)| room * profit / weight))
    }
}

impl Dominance for Knapsack {
    fn key(&self, &(next, _): &(usize, u32)) -> impl Hash + Eq {
        next
    }

    fn dominates(&self, state: &(usize, u32), other: &(usize, u32)) -> bool {
        state.1 >= other.1
    }
}

#[derive(Default)]
struct Progress {
    scores: Vec<u32>,
    bounds: Vec<u32>,
}

impl Observer<(usize, u32), u32> for Progress {
    fn on_solution(&mut self, solution: &Path<(usize, u32), u32>) {
        self.scores.push(solution.cost());
    }

    fn on_bound(&mut self, bound: u32) {
        self.bounds.push(bound);
    }
}

#[test]
fn scores_and_bounds_close_in_on_the_optimum() {
    let (knapsack, mut progress) = (Knapsack::new(), Progress::default());
    let mut cabs = Cabs::with_dominance();
    let mut run = cabs.start(&knapsack, [(0, ROOM)]).observe(&mut progress);
    let listed = Vec::from_iter(run.improvements().map(|best| best.unwrap().cost()));

    let Progress { scores, bounds } = progress;
    assert_eq!(listed, scores);
    assert!(scores.len() > 1 && scores.is_sorted_by(|a, b| a < b), "{scores:?}");
    assert!(bounds.len() > 1 && bounds.is_sorted_by(|a, b| a > b), "{bounds:?}");
    assert_eq!([scores.last(), bounds.last()], [Some(&knapsack.optimum()); 2]);
}

#[test]
fn a_stop_has_the_best_so_far_and_the_gap() {
    let knapsack = Knapsack::new();
    let mut cabs = Cabs::with_dominance().max_states(40);
    let Ok(Outcome::Stopped(stop)) = cabs.run(&knapsack, (0, ROOM)) else { panic!("no stop") };
    let (score, bound) = (stop.solution().unwrap().cost(), stop.bound().unwrap());
    assert!(score < knapsack.optimum() && knapsack.optimum() < bound);
    assert_eq!(stop.gap(), Some(f64::from(bound - score) / f64::from(bound)));
    assert_eq!(
        stop.to_string(),
        format!(
            "the budget of states ran out; the best so far is {score}; a path scores at most {bound}"
        )
    );
    #[cfg(feature = "serde")]
    assert_eq!(stop, serde_json::from_value(serde_json::to_value(&stop).unwrap()).unwrap());

    let mut run = cabs.start(&knapsack, [(0, ROOM)]);
    let listed = Vec::from_iter(run.improvements().map(|best| best.map(|best| best.cost())));
    assert_eq!(listed, [Ok(score), Err(Error::Stopped(Reason::States))]);
    assert_eq!(run.bound(), Some(bound));
}

#[test]
fn dominance_saves_work() {
    let knapsack = Knapsack::new();
    let (mut plain, mut pareto) = (Cabs::new(), Cabs::with_dominance());
    for outcome in [plain.run(&knapsack, (0, ROOM)), pareto.run(&knapsack, (0, ROOM))] {
        assert_eq!(outcome.unwrap().found().unwrap().cost(), knapsack.optimum());
    }
    assert!(pareto.stats().expanded < plain.stats().expanded);
}

#[test]
fn a_model_with_a_heuristic_needs_nothing_more() {
    let field = from_fn(|&(x, y): &(i32, i32)| {
        [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|to| ((), to))
    })
    .with_goal(|&cell| cell == (9, 9))
    .with_cost(|_, _, &(x, y)| 1 + (x * x + 3 * y).unsigned_abs() % 5)
    .with_heuristic(|&(x, y)| x.abs_diff(9) + y.abs_diff(9));

    let mut dijkstra = Dijkstra::new();
    let only = Vec::from_iter(dijkstra.start(&field, [(0, 0)]).improvements().flatten());
    let best = Cabs::new().run(&field, (0, 0)).unwrap().found().unwrap();
    assert_eq!((only.len(), best.cost()), (1, only[0].cost()));
}

/// Orders the digits 1 to 6 for the highest sum of digit times place. It counts fresh bounds.
#[derive(Default)]
struct Ordering {
    fresh_bounds: std::cell::Cell<u32>,
}

impl InPlace for Ordering {
    type State = Vec<u32>;
    type Action = u32;

    fn actions(&self, digits: &Vec<u32>) -> impl IntoIterator<Item = u32> {
        (1..=6).rev().filter(|digit| !digits.contains(digit))
    }

    fn apply(&self, digits: &mut Vec<u32>, &digit: &u32) {
        digits.push(digit);
    }

    fn undo(&self, digits: &mut Vec<u32>, _: &u32) {
        digits.pop();
    }
}

impl Termination for Ordering {
    fn is_terminal(&self, digits: &Vec<u32>) -> bool {
        digits.len() == 6
    }
}

impl StepCost for Ordering {
    type Cost = u32;

    fn step_cost(&self, _: &Vec<u32>, &digit: &u32, to: &Vec<u32>) -> u32 {
        digit * to.len() as u32
    }
}

impl Objective for Ordering {
    fn score_sense(&self) -> Sense {
        Sense::Maximize
    }

    fn score_bound(&self, digits: &Vec<u32>) -> Option<u32> {
        self.fresh_bounds.update(|count| count + 1);
        Some(6 * (21 - digits.iter().sum::<u32>()))
    }

    fn score_bound_after(&self, _: &Vec<u32>, &digit: &u32, bound: u32) -> Option<u32> {
        Some(bound - 6 * digit)
    }
}

#[test]
fn branch_and_bound_moves_in_place_and_updates_its_bound() {
    let model = Ordering::default();
    let best = BranchAndBound::new().run(&model, Vec::new()).unwrap().found().unwrap();
    assert_eq!((best.end(), best.cost()), (&vec![1, 2, 3, 4, 5, 6], 91));
    assert_eq!(model.fresh_bounds.get(), 1);
    assert!(!BranchAndBound::new().audit(&model, [Vec::new()]).has_errors());
}

#[test]
fn the_bound_of_a_stopped_branch_and_bound_comes_from_the_untried_moves() {
    // The start's own bound is loose. Its first move begins an endless line with nothing to gain.
    let model = from_fn(|&at: &u32| if at == 0 { vec![(0, 2), (7, 1)] } else { vec![(0, at + 1)] })
        .with_goal(|&at| at == 1)
        .with_cost(|_, &gain, _| gain)
        .maximize()
        .with_bound(|&at| if at == 0 { 100 } else { 0 });
    let outcome = BranchAndBound::new().max_states(100).run(&model, 0);
    assert!(matches!(outcome, Ok(Outcome::Stopped(stop)) if stop.bound() == Some(7)));

    // A cancelled search has no time to look at those moves, so it must have done that before.
    let flag = Cancel::new();
    let cancelling = model.with_goal(|&at| {
        (at == 5_000).then(|| flag.cancel());
        at == 1
    });
    let outcome = BranchAndBound::new().cancel_on(&flag).run(&cancelling, 0);
    assert!(matches!(outcome, Ok(Outcome::Stopped(stop)) if stop.bound() == Some(7)));
}
