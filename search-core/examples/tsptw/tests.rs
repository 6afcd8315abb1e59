use search_core::harness::{self, Rng, scan};
use search_core::{Cabs, Outcome};

use crate::time::InUnits;
use crate::{Salesman, parse};

struct Instance {
    travel: Vec<Vec<usize>>,
    windows: Vec<[usize; 2]>,
}

impl Instance {
    /// Travel times differ by direction, and break the triangle inequality.
    fn random(rng: &mut Rng) -> Self {
        let nodes = rng.range(1..=7);
        let travel = (0..nodes).map(|_| (0..nodes).map(|_| rng.range(0..=20)).collect()).collect();
        let window = |node| {
            let earliest = rng.range(0..=40);
            [earliest, earliest + rng.range(0..=40) + if node == 0 { 40 } else { 0 }]
        };
        Self { travel, windows: (0..nodes).map(window).collect() }
    }

    fn text(&self) -> String {
        let numbers = self.travel.iter().flatten().chain(self.windows.iter().flatten());
        numbers.fold(self.windows.len().to_string(), |text, number| format!("{text} {number}"))
    }

    /// The travel time of `tour`, if it keeps every window.
    fn cost(&self, tour: &[usize]) -> Option<usize> {
        let (mut time, mut cost) = (self.windows[0][0], 0);
        for leg in tour.windows(2) {
            let (travel, [earliest, latest]) = (self.travel[leg[0]][leg[1]], self.windows[leg[1]]);
            (time, cost) = (earliest.max(time + travel), cost + travel);
            if time > latest {
                return None;
            }
        }
        Some(cost)
    }

    /// The least cost of all tours that begin with `tour`.
    fn brute_force(&self, tour: &[usize]) -> Option<usize> {
        if tour.len() == self.windows.len() {
            return self.cost(&[tour, &[0]].concat());
        }
        let unvisited = (0..self.windows.len()).filter(|node| !tour.contains(node));
        unvisited.filter_map(|node| self.brute_force(&[tour, &[node]].concat())).min()
    }
}

#[test]
fn tours_keep_their_windows_and_are_as_short_as_any() {
    let (mut rng, mut solved) = (Rng::new(1), 0);
    for _ in 0..200 {
        let instance = Instance::random(&mut rng);
        let answer = harness::solve(Salesman, instance.text().as_bytes()).answers;
        let Some(optimum) = instance.brute_force(&[0]) else {
            assert_eq!(answer, "unsolvable\n");
            continue;
        };
        let mut numbers = Vec::from_iter(answer.split_whitespace().map(|n| n.parse().unwrap()));
        assert_eq!([Some(numbers.remove(0)), instance.cost(&numbers)], [Some(optimum); 2]);
        numbers[1..].sort();
        assert!(numbers[1..].iter().copied().eq(0..instance.windows.len()), "{answer}");
        solved += 1;

        let model = scan(&instance.text(), parse).unwrap();
        let report = Cabs::with_dominance().audit(&InUnits(&model), [model.start()]);
        assert!(!report.has_errors(), "{report}");
    }
    assert!((50..190).contains(&solved), "{solved}");
}

#[test]
fn a_stop_gives_a_whole_tour_and_a_gap() {
    let model = scan(include_str!("wide.txt"), parse).unwrap();
    let outcome = Cabs::with_dominance().max_states(500).run(&InUnits(&model), model.start());
    let Ok(Outcome::Stopped(stop)) = outcome else { panic!("{outcome:?}") };
    assert_eq!(stop.solution().unwrap().len(), 31);
    assert!(stop.gap().is_some_and(|gap| 0.0 < gap && gap < 1.0));
}

#[test]
fn a_malformed_file_is_an_error_that_names_the_cause() {
    for (text, cause) in [
        ("257", "the number of nodes"),
        ("2\n0 1\n1 x", "a travel time"),
        ("1\nNaN", "a travel time"),
        ("1\n-0.5", "a travel time"),
        ("1\n0\n5 4", "the end of a window"),
        ("2\n0 1\n1 0\n0 9", "the start of a window"),
    ] {
        let transcript = harness::solve(Salesman, text.as_bytes());
        assert_eq!(transcript.answers, "error\n");
        assert!(transcript.messages.contains(cause), "{}", transcript.messages);
    }
}

fn answer(text: &str) -> String {
    harness::solve(Salesman, text.as_bytes()).answers
}

#[test]
fn the_tour_starts_when_the_depot_opens() {
    assert_eq!(answer("2\n0 5\n5 0\n10 99\n0 15"), "10 0 1 0\n");
    assert_eq!(answer("2\n0 5\n5 0\n10 99\n0 14"), "unsolvable\n");
}

#[test]
fn decimal_times_are_exact_and_a_final_comment_is_skipped() {
    let file =
        |closing| format!("2\n0 0.1\n0.2 0\n0 {closing}\n0.0 9\n# Sum of service times: 0\n");
    assert_eq!(answer(&file("0.3")), "0.3 0 1 0\n");
    assert_eq!(answer(&file("0.29999")), "unsolvable\n");
}
