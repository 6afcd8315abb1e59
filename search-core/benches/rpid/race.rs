//! Races `Cabs` against rpid's CABS on Dumas files, with the model of the example `tsptw`:
//!
//! ```text
//! cargo run --release --manifest-path search-core/benches/rpid/Cargo.toml -- FILE...
//! ```
//!
//! Both call the same functions for moves, bounds and dominance. Each run has a fresh solver. The
//! runs alternate, and the quickest of each side counts.

#[path = "../../examples/tsptw/model.rs"]
mod model;
#[path = "../../examples/tsptw/nodes.rs"]
mod nodes;

use std::cmp::Ordering;
use std::error::Error;
use std::time::{Duration, Instant};

use model::{Tsptw, Visit, Window};
use nodes::{MOST_NODES, Nodes};
use rpid::prelude::{CabsParameters, SearchParameters};
use search_core::{Cabs, Heuristic, StepCost, Successors, Termination};

const RUNS: usize = 15;

struct Peer<'a>(&'a Tsptw);

impl rpid::Dp for Peer<'_> {
    type State = Visit;
    type CostType = i32;
    type Label = usize;

    fn get_target(&self) -> Visit {
        self.0.start()
    }

    fn get_successors(&self, from: &Visit) -> impl IntoIterator<Item = (Visit, i32, usize)> {
        let moves = self.0.successors(from).into_iter();
        moves.map(move |(node, to)| (to, self.0.step_cost(from, &node, &to) as i32, node))
    }

    fn get_base_cost(&self, visit: &Visit) -> Option<i32> {
        self.0.is_terminal(visit).then_some(0)
    }
}

impl rpid::Dominance for Peer<'_> {
    type State = Visit;
    type Key = (usize, Nodes);

    fn get_key(&self, visit: &Visit) -> Self::Key {
        (visit.node, visit.unvisited)
    }

    fn compare(&self, visit: &Visit, other: &Visit) -> Option<Ordering> {
        Some(other.time.cmp(&visit.time))
    }
}

impl rpid::Bound for Peer<'_> {
    type State = Visit;
    type CostType = i32;

    fn get_dual_bound(&self, visit: &Visit) -> Option<i32> {
        Some(self.0.estimate(visit) as i32)
    }
}

struct Proof {
    optimum: Option<u64>,
    expanded: u64,
}

fn ours(model: &Tsptw) -> Proof {
    let mut cabs = Cabs::with_dominance();
    let tour = cabs.run(model, model.start()).expect("the costs fit").found();
    Proof { optimum: tour.map(|tour| tour.cost()), expanded: cabs.stats().expanded }
}

fn theirs(model: &Tsptw) -> Proof {
    let quiet = SearchParameters { quiet: true, ..SearchParameters::default() };
    let found = rpid::solvers::create_cabs(Peer(model), quiet, CabsParameters::default()).search();
    assert!(found.is_optimal || found.is_infeasible);
    Proof { optimum: found.cost.map(|cost| cost as u64), expanded: found.expanded as u64 }
}

fn read(path: &str) -> Result<Tsptw, Box<dyn Error>> {
    let text = std::fs::read_to_string(path)?;
    let numbers: Vec<u64> = text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let nodes = numbers.first().map_or(0, |&nodes| nodes as usize);
    if !(1..=MOST_NODES).contains(&nodes) || numbers.len() != 1 + nodes * (nodes + 2) {
        return Err("not a Dumas file".into());
    }
    let (travel, windows) = numbers[1..].split_at(nodes * nodes);
    let windows = windows.chunks(2).map(|ends| Window { earliest: ends[0], latest: ends[1] });
    Ok(Tsptw::new(travel.chunks(nodes).map(Vec::from).collect(), windows.collect()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let paths = Vec::from_iter(std::env::args().skip(1));
    if paths.is_empty() {
        return Err("usage: race FILE...".into());
    }
    let mut totals = [Duration::ZERO; 2];
    println!("optimum\tCabs\trpid\tratio\texpanded\tfile");
    for path in &paths {
        let model = read(path).map_err(|error| format!("{path}: {error}"))?;
        let [ours_proof, their_proof] = [ours(&model), theirs(&model)];
        assert_eq!(ours_proof.optimum, their_proof.optimum, "{path}");

        let mut times = [Duration::MAX; 2];
        for (side, solve) in [ours, theirs].iter().enumerate().cycle().take(2 * RUNS) {
            let started = Instant::now();
            std::hint::black_box(solve(&model));
            times[side] = times[side].min(started.elapsed());
        }
        let optimum = ours_proof.optimum.map_or("none".into(), |cost| cost.to_string());
        let expanded = format!("{}/{}", ours_proof.expanded, their_proof.expanded);
        println!("{optimum}\t{}\t{expanded}\t{path}", columns(times));
        totals = [totals[0] + times[0], totals[1] + times[1]];
    }
    println!("total\t{}", columns(totals));
    Ok(())
}

fn columns([ours, theirs]: [Duration; 2]) -> String {
    format!("{ours:.1?}\t{theirs:.1?}\t{:.2}×", theirs.div_duration_f64(ours))
}
