//! A snapshot kept in the template would go stale with each change to the harness's wording, so a
//! new crate records its own.

use std::env;
use std::process::{Command, Stdio};

use anstream::eprintln;
use anyhow::{Context, Result, ensure};
use cargo_metadata::camino::Utf8Path;

use super::name::Name;

/// The build also enters the crate in `Cargo.lock`.
pub fn record(name: &Name, dir: &Utf8Path) -> Result<()> {
    eprintln!("Building `{name}` to record its first snapshot...");
    let output = Command::new(env::current_exe()?)
        .args(["snapshots", "--package", name.as_str()])
        .current_dir(dir)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run `cargo xtask snapshots`")?;
    if !output.status.success() {
        eprintln!("{}", String::from_utf8_lossy(&output.stdout).trim());
    }
    ensure!(output.status.success(), "it does not build, or fails its test");
    Ok(())
}
