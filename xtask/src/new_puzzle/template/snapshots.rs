//! Every snapshot of this crate. `cargo xtask snapshots` regenerates them.

use {{identifier}}::Solver;

#[test]
fn cases() {
    search_core::harness::snapshots::assert_cases(Solver::default());
}
