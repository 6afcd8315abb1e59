//! Every snapshot of this crate. `cargo xtask snapshots` regenerates them.

use {{identifier}}::puzzle;

#[test]
fn cases() {
    search_core::harness::snapshots::assert_cases(puzzle());
}
