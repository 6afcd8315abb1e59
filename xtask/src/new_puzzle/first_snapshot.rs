//! Records a new crate's first snapshot. A snapshot stored in the template would go out of date
//! whenever the harness's wording changed.

use std::env;
use std::process::{Command, Stdio};

use anstream::eprintln;
use anyhow::{Context, Result, ensure};
use cargo_metadata::camino::Utf8Path;

use super::name::Name;

/// Building the tests also adds the crate to `Cargo.lock`.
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
