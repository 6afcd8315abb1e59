//! Every snapshot of this crate. `cargo xtask snapshots` regenerates them.

#[test]
fn cases() {
    search_core::harness::snapshots::assert_cases(minotaur::Minotaur::default());
}
