//! The audit checks a model's packing and its promise.

use std::hash::{Hash, Hasher};

use search_core::audit::{Audit, Check};
use search_core::{Bfs, Error, from_fn};

use crate::graph::Graph;

#[test]
fn a_key_that_is_too_small_is_found() {
    let count = from_fn(|&n: &u32| [((), n + 1)])
        .with_goal(|&n| n == 300)
        .with_packing(|&n| [n as u8], |[n]| n.into());
    assert_eq!(Bfs::compact().run(&count, 0), Err(Error::LossyPacking));
    assert_eq!(Bfs::compact().start(&count, [0]).census(), Err(Error::LossyPacking));
    assert_eq!(Bfs::compact().run(&count, 300), Err(Error::LossyPacking));
    let report = Bfs::compact().audit(&count, [0]);
    let [finding] = report.findings() else { panic!("{report}") };
    assert_eq!((finding.check(), finding.path().len()), (Check::Packing, 256));
    assert!(report.to_string().contains("the key of 256 unpacks to 0"), "{report}");
}

#[test]
fn equal_states_with_different_keys_are_found() {
    /// A place, and the number of moves to it, which does not count.
    #[derive(Clone, Copy, Debug, Eq)]
    struct Walker([u8; 2]);

    impl PartialEq for Walker {
        fn eq(&self, other: &Self) -> bool {
            self.0[0] == other.0[0]
        }
    }

    impl Hash for Walker {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            self.0[0].hash(hasher);
        }
    }

    let ring = from_fn(|&Walker([at, moves]): &Walker| [((), Walker([(at + 1) % 5, moves + 1]))])
        .with_packing(|walker| walker.0, Walker);
    let report = Audit::without_termination(&ring).packing().run([Walker([0, 0])]);
    assert!(report.to_string().contains("Walker([0, 5]) equals Walker([0, 0])"), "{report}");
}

#[test]
fn a_false_promise_of_reversible_moves_is_found() {
    let findings = |graph: Graph| {
        let report = Bfs::compact().audit(&graph, [0]);
        Vec::from_iter(report.findings().iter().map(|it| (it.check(), it.path().states().to_vec())))
    };
    let slide = |n: u64| if n == 3 { vec![0] } else { vec![n + 1, n.saturating_sub(1)] };
    assert_eq!(findings(Graph::new(slide)), []);
    assert_eq!(findings(Graph::square(5)), []);
    // A census would go on through the goal.
    for goal in [2, 3, 9] {
        assert_eq!(
            findings(Graph { is_reversible: true, ..Graph::new(slide).to(goal) }),
            [(Check::Reversibility, vec![0, 1, 2, 3])]
        );
    }
}
