//! Files of known answers that no test reads any more.

use anyhow::Result;
use cargo_metadata::camino::Utf8PathBuf;

use super::test_run::TestRun;
use crate::snapshot_file::below;
use crate::workspace::PuzzleCrate;

/// Lists each `cases/NAME.ans` that has no input. An input is `NAME.in`, or a file with another
/// extension for which the tests asserted the snapshot `NAME`.
pub fn unchecked(run: &TestRun, puzzles: &[&PuzzleCrate]) -> Result<Vec<Utf8PathBuf>> {
    let mut unchecked = Vec::new();
    // A failed test may have stopped before it reached an input.
    for puzzle in puzzles.iter().filter(|_| run.passed()) {
        for path in below(&puzzle.dir.join("cases"))? {
            let relative = path.strip_prefix(&puzzle.dir)?;
            let is_hidden = relative.iter().any(|part| part.starts_with('.'));
            let is_checked = path.with_extension("in").exists()
                || run
                    .asserted
                    .contains(&puzzle.snapshot_dir().join(relative).with_extension("snap"));
            if path.extension() == Some("ans") && !is_hidden && !is_checked {
                unchecked.push(path);
            }
        }
    }
    unchecked.sort();
    Ok(unchecked)
}
