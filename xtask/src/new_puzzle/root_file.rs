//! A TOML file at the workspace's root, as it was before the command changed anything.

use std::fs;

use anyhow::{Context, Result};
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};
use toml_edit::DocumentMut;

#[derive(Debug)]
pub struct RootFile {
    path: Utf8PathBuf,
    original: String,
}

impl RootFile {
    pub fn read(root: &Utf8Path, name: &str) -> Result<Self> {
        let path = root.join(name);
        let original = fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))?;
        Ok(Self { path, original })
    }

    pub fn text(&self) -> &str {
        &self.original
    }

    pub fn parse(&self) -> Result<DocumentMut> {
        self.original.parse().with_context(|| format!("cannot parse {}", self.path))
    }

    pub fn write(&self, text: &str) -> Result<()> {
        fs::write(&self.path, text).with_context(|| format!("cannot write {}", self.path))
    }

    /// Leaves an unchanged file alone, since it may be one that cannot be written.
    pub fn restore(&self) -> Result<()> {
        let is_unchanged = fs::read_to_string(&self.path).is_ok_and(|text| text == self.original);
        if is_unchanged { Ok(()) } else { self.write(&self.original) }
    }
}
