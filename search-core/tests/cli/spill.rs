//! `--spill-dir`. The case `compact N` walks down a binary tree to its node `N`.

use crate::sandbox::Sandbox;

fn sandbox(case: &str) -> Sandbox {
    Sandbox::new(&[("a.in", case), ("disk/other", "")])
}

fn a_compact_search_goes_on_in_the_folder() {
    let sandbox = sandbox("compact 40000\ncompact 50000\n");
    sandbox.run("a.in --max-memory 50KB").exits(1).says("the memory limit was reached");
    for more in ["", " --isolate"] {
        sandbox
            .run(&format!("a.in --max-memory 50KB --spill-dir disk{more}"))
            .exits(0)
            .prints("15\n15\n");
    }
    assert_eq!(sandbox.list("disk"), ["other"]);
}

fn a_compact_search_is_explained_audited_and_analysed() {
    let sandbox = sandbox("compact 5\n");
    sandbox.run("explain a.in").exits(0).shows("Found a path of 2 moves");
    sandbox.run("audit a.in --max-states 50").shows("keys unpack to their states");
    sandbox.run("analyze a.in --max-states 50").shows("stopped");
}

fn a_missing_folder_is_named_and_costs_only_its_case() {
    let sandbox = sandbox("compact 5\nsay fine\n");
    sandbox.run("a.in --spill-dir dusk").exits(1).says("the folder \"dusk\"").shows("fine");
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
fn a_full_disk_is_an_error() {
    let sandbox = sandbox("compact 400000\n");
    let mut command = sandbox.after_shell("trap '' XFSZ; ulimit -f 20");
    let run =
        crate::sandbox::Run::of(command.args(["a.in", "--max-memory=50KB", "--spill-dir=disk"]));
    run.exits(1).says("cannot keep states in the folder \"disk\": File too large");
}

#[cfg(target_os = "linux")]
fn a_killed_search_leaves_no_file() {
    let sandbox = sandbox("compact 0\n");
    let mut child = sandbox.start("a.in --max-memory 50KB --spill-dir disk --timeout 60s");
    crate::sandbox::wait_until(|| {
        let files = std::fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten();
        files
            .flat_map(|file| file.path().read_link())
            .filter(|it| it.starts_with(sandbox.path("disk")))
            .count()
            > 1
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(sandbox.list("disk"), ["other"]);
}

trials! {
    a_compact_search_goes_on_in_the_folder,
    a_compact_search_is_explained_audited_and_analysed,
    a_missing_folder_is_named_and_costs_only_its_case,
    #[cfg(unix)]
    a_full_disk_is_an_error,
    #[cfg(target_os = "linux")]
    a_killed_search_leaves_no_file,
}
