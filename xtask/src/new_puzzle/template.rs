//! The files of a new puzzle crate.

use std::fs;

use anyhow::{Context, Result};
use cargo_metadata::camino::Utf8Path;

use super::name::Name;

/// Each file's path and text. The templates are stored under other names, so that cargo and git do
/// not treat them as this repository's own configuration.
pub type Files<'a> = [(&'a str, &'a str)];

pub const MANIFEST: &str = include_str!("template/manifest.toml");

const PUZZLE: &Files = &[
    ("cases/sample.ans", include_str!("template/sample.ans")),
    ("cases/sample.in", include_str!("template/sample.in")),
    ("src/lib.rs", include_str!("template/lib.rs")),
    ("src/main.rs", include_str!("template/main.rs")),
    ("tests/snapshots.rs", include_str!("template/snapshots.rs")),
];

/// Writes the puzzle's own files, and `others`.
pub fn write(name: &Name, dir: &Utf8Path, others: &Files) -> Result<()> {
    for (path, text) in PUZZLE.iter().chain(others) {
        let path = dir.join(path);
        let text = text.replace("{{name}}", name.as_str());
        let text = text.replace("{{identifier}}", &name.identifier());
        fs::create_dir_all(path.parent().unwrap_or(dir))
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {path}"))?;
    }
    Ok(())
}
