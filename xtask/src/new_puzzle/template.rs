//! The files of a new puzzle crate.

use std::fs;

use anyhow::{Context, Result};
use cargo_metadata::camino::Utf8Path;

use super::name::Name;

/// The manifest has a name of its own here, or cargo would take the template for a package.
const FILES: [(&str, &str); 6] = [
    ("Cargo.toml", include_str!("template/manifest.toml")),
    ("cases/sample.ans", include_str!("template/sample.ans")),
    ("cases/sample.in", include_str!("template/sample.in")),
    ("src/lib.rs", include_str!("template/lib.rs")),
    ("src/main.rs", include_str!("template/main.rs")),
    ("tests/snapshots.rs", include_str!("template/snapshots.rs")),
];

pub fn write(name: &Name, dir: &Utf8Path) -> Result<()> {
    for (path, text) in FILES {
        let path = dir.join(path);
        let text = text.replace("{{name}}", name.as_str());
        let text = text.replace("{{identifier}}", &name.identifier());
        fs::create_dir_all(path.parent().unwrap_or(dir))
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {path}"))?;
    }
    Ok(())
}
