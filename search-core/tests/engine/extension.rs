//! An algorithm from outside the library gets all that a built-in one has.

#[path = "../../examples/fringe/search.rs"]
mod fringe;

use fringe::Fringe;
use proptest::prelude::*;
use search_core::audit::Check;
use search_core::{Dijkstra, Error, GraphRecorder, Outcome, Reason};

use crate::support::{Graph, found, graphs, seeded, stopped};

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn fringe_search_finds_dijkstras_costs(graph in graphs(30)) {
        let expected = Dijkstra::new().start(&graph, graph.starts()).resume()?.found();
        let path = Fringe::new().start(&graph, graph.starts()).resume()?.found();
        prop_assert_eq!(path.as_ref().map(|path| path.cost()), expected.map(|path| path.cost()));
        if let Some(path) = path {
            prop_assert!(graph.is_solved_by(&path));
            prop_assert_eq!(graph.replay(&path), path.cost());
        }
    }

    #[test]
    fn it_resumes_to_the_same_path_and_counts(graph in graphs(30), slice in 1..5u64) {
        let (mut whole, mut sliced) = (Fringe::new(), Fringe::new().max_states(slice));
        let expected = whole.start(&graph, graph.starts()).resume()?;
        let mut run = sliced.start(&graph, graph.starts());
        let outcome = loop {
            match run.resume()? {
                Outcome::Stopped(_) => {}
                outcome => break outcome,
            }
        };
        prop_assert_eq!((outcome, run.stats()), (expected, whole.stats()));
    }
}

#[test]
fn it_has_limits_bounds_and_checked_costs() {
    let chain = Graph::chain(&[2u32, 2, 2]);
    let stop = stopped(Fringe::new().max_states(2).run(&chain, 0));
    assert_eq!((stop.reason(), stop.lower_bound()), (Reason::States, Some(4)));
    assert_eq!(stopped(Fringe::new().max_cost(5).run(&chain, 0)).reason(), Reason::Cost);
    assert_eq!(stopped(Fringe::new().max_depth(2).run(&chain, 0)).reason(), Reason::Depth);
    assert_eq!(stopped(Fringe::new().max_memory(1).run(&chain, 0)).reason(), Reason::Memory);
    assert_eq!(Fringe::new().run(&Graph::chain(&[200u8, 200]), 0), Err(Error::CostOverflow));
}

#[test]
fn it_has_observers_and_an_audit() {
    let (chain, mut recorder) = (Graph::chain(&[2u32, 2]), GraphRecorder::new());
    found(Fringe::new().start(&chain, [0]).observe(&mut recorder).resume());
    assert_eq!(recorder.into_graph().edge_count(), 2);

    let report = Fringe::new().audit(&chain.estimating(&[5, 0, 0]), [0]);
    assert_eq!(report.findings()[0].check(), Check::Admissibility);
}
