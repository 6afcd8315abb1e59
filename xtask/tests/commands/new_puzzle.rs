use std::fs;
use std::path::Path;
use std::sync::Mutex;

use tempfile::{Builder, TempDir};

use crate::project::{Printed, Project, our_root};

const TUTORIAL: &str = include_str!("../../../docs/adding-a-puzzle.md");

const SCRATCH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/new-puzzle");
const ENV: [(&str, &str); 4] = [
    ("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/new-puzzle/target")),
    // Our own build has made the dependencies already.
    ("CARGO_BUILD_BUILD_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/..")),
    ("CI", "true"),
    ("RUSTDOCFLAGS", "-D warnings"),
];

/// The same path on every run, since a build of `search-core` tells insta where the workspace is.
fn lasting_dir() -> TempDir {
    let leftover = Path::new(SCRATCH).join("workspace");
    if leftover.exists() {
        fs::remove_dir_all(leftover).unwrap();
    }
    fs::create_dir_all(SCRATCH).unwrap();
    Builder::new().prefix("workspace").rand_bytes(0).tempdir_in(SCRATCH).unwrap()
}

#[track_caller]
fn succeed(project: &Project, command: &str) -> Printed {
    match command.strip_prefix("cargo xtask ") {
        Some(args) => project.xtask_with_env(&ENV, args, 0),
        None => project.cargo(&ENV, command.strip_prefix("cargo ").unwrap(), 0),
    }
}

/// The tutorial's first block of code after this text.
fn block_after(text: &str) -> &'static str {
    let (_, rest) = TUTORIAL.split_once(text).unwrap();
    rest.split("```").nth(1).unwrap().split_once('\n').unwrap().1
}

/// Held by a test that uses the lasting folder.
static TURN: Mutex<()> = Mutex::new(());

#[test]
#[ignore = "builds search-core once more"]
fn the_template_works_in_the_workspace_and_outside() {
    let _turn = TURN.lock();
    in_the_workspace();
    outside_by_path();
}

#[test]
#[ignore = "builds search-core and xtask once more, from a clone"]
fn the_template_works_by_git() {
    let _turn = TURN.lock();
    outside_by_git();
}

fn in_the_workspace() {
    let project = Project::like_ours(lasting_dir());
    let longest = format!("z-9_{}", "z".repeat(60));
    add_touching_nothing_else(&project, "a", r#"["a", "plain"]"#);
    add_touching_nothing_else(&project, &longest, &format!(r#"["a", "plain", "{longest}"]"#));
    succeed(&project, "cargo run --locked -p a -- audit a/cases").shows(&["no error found"]);
    follow_the_tutorial(&project);

    let packages = format!("-p a -p cart -p {longest}");
    succeed(&project, &format!("cargo fmt --check {packages}"));
    succeed(&project, &format!("cargo clippy --locked --all-targets {packages} -- -D warnings"));
    succeed(&project, &format!("cargo doc --locked --no-deps {packages}"));
    succeed(&project, &format!("cargo test --locked {packages}")).shows(&["cases ... ok"; 3]);
    succeed(&project, "cargo xtask snapshots --check").shows(&["6 snapshots up to date"]);
}

fn make_outside(options: &str, env: &[(&str, &str)]) -> Project {
    let project = Project::empty(lasting_dir());
    let args = format!("new-puzzle own --path .{options}");
    project.xtask_with_env(&[&ENV, env].concat(), &args, 0).shows(&["cargo run -- check cases"]);
    // Its `source` would be a path on this machine.
    assert!(!project.read("tests/snapshots/cases/sample.snap").contains("source:"));
    project
}

fn outside_by_path() {
    let project = make_outside("", &[]);
    if !project.has(".git") {
        project.git(&["init", "--quiet"]);
    }
    project.cargo(&ENV, "test --locked", 0).shows(&["cases ... ok"]);
    project.cargo(&ENV, "xtask review --fail-on answer", 0).shows(&["no commit yet", "Added: 4"]);
    keep_a_released_snapshot(&project);
    review_changes_of_rules(&project);
}

/// The first three releases wrote no digests, and no picture without a painter.
fn keep_a_released_snapshot(project: &Project) {
    const CASES: &str = "tests/snapshots/cases/sample.snap";
    let today = project.read(CASES);
    let is_kept = |line: &&str| !line.starts_with("digests:") && !line.starts_with("  rules ");
    project.write(CASES, &String::from_iter(today.split_inclusive('\n').filter(is_kept)));
    fs::remove_dir_all(project.path("tests/snapshots/pictures")).unwrap();
    project.cargo(&ENV, "xtask snapshots --check", 0).shows(&["1 snapshot up to date"]);
    project.cargo(&ENV, "xtask snapshots", 0);
    assert!(today.contains("digests:") && project.read(CASES) == today);
    assert!(project.read("tests/snapshots/pictures/sample.snap.svg").contains("route"));
}

/// Gives the template numbered answers, a picture, and a checker that allows an error of 1.
const EXTRAS: &str = r#"Knight
}

#[derive(Clone)]
struct Knight;

impl Puzzle for Knight {
    const NAME: &str = "own";
    const ABOUT: &str = "The template, with extras";
    const FRAMING: Framing = Framing::lines();
    type Answer = usize;
    fn solve(&mut self, case: &str, cx: &mut Context) -> Result<Option<usize>, Failure> {
        solve(case, cx)
    }
    const LAYOUT: Layout = Layout::line().heading("Case {}: ");
    fn extras() -> Extras<Self> {
        Extras::new().tolerance(1.0, 0.0).painter(|_, case| Ok(format!("<svg>{case}</svg>")))
    }"#;

const ABORT_ON_9: &str =
    "-> Result<Option<usize>, Failure> { if case.starts_with('9') { std::process::abort() }";

fn review_changes_of_rules(project: &Project) {
    let edit =
        |from, to| project.write("src/lib.rs", &project.read("src/lib.rs").replace(from, to));
    edit(r#"harness::puzzle(env!("CARGO_PKG_NAME"), Framing::lines(), solve)"#, EXTRAS);
    edit("harness::{self, ", "harness::{Extras, Layout, ");
    project.remove("cases/sample.ans");
    project.write("cases/sample.in", "8 2 3\n8 8 8\n");
    project.write("cases/v1.2.in", "8 1 1\n");
    project.write("cases/v1_2.in", "9 1 1\n");
    project.cargo(&ENV, "xtask snapshots", 0);
    assert_eq!(project.read("tests/snapshots/pictures/v1%2E2.snap.svg"), "<svg>8 1 1</svg>");
    assert_eq!(project.read("tests/snapshots/pictures/v1_2.snap.svg"), "<svg>9 1 1</svg>");
    project.commit();

    // The knight needs 1 and 6 moves, which become 2 and 12. The cases swap their numbers too.
    edit("path.len()", "path.len() * 2");
    project.write("cases/sample.in", "8 8 8\n8 2 3\n");
    project.cargo(&ENV, "xtask snapshots --pending", 1);
    assert!(project.has("tests/snapshots/cases/sample.snap.new"));
    project.cargo(&ENV, "xtask snapshots", 0);
    let printed = project.cargo(&ENV, "xtask review --fail-on answer", 1);
    printed.opens_with("1 ANSWER CHANGED; 1 answer changed to another that the checker accepts");
    printed.shows(&["- 6\n+ 12\n", "==== Another answer that the checker accepts", "- 1\n+ 2\n"]);

    // Only `v1_2.in` has a board of 9, and it is not the first file.
    edit("-> Result<Option<usize>, Failure> {", ABORT_ON_9);
    project.cargo(&ENV, "xtask snapshots", 1).shows(&["crashed while it solved cases/v1_2.in."]);
}

fn outside_by_git() {
    let origin = Project::clone_of_ours();
    // Offline, cargo does not even clone a folder.
    let online = [("CARGO_NET_OFFLINE", "false")];
    let project = make_outside(&format!(" --git {}", origin.path("").display()), &online);
    assert!(!project.read("Cargo.toml").contains("path ="));
    project.cargo(&ENV, "xtask snapshots --check", 0).shows(&["2 snapshots up to date"]);
}

#[test]
fn a_crate_outside_overwrites_nothing_and_leaves_nothing_if_it_fails() {
    let project = Project::new();
    let before = project.tree();
    project.xtask("new-puzzle own --path sums", 2).shows(&["sums is not empty"]);
    project.xtask("new-puzzle clap --path new", 2).shows(&["is taken"]);
    project.xtask("new-puzzle own --git url", 2).shows(&["--path"]);
    project.xtask("new-puzzle own --path new --git no-url", 2).shows(&["`own` was not made"]);
    assert!(!project.has("new") && project.tree() == before);
}

fn add_touching_nothing_else(project: &Project, name: &str, members: &str) {
    let others = || {
        let mut tree = project.tree();
        let touched = [name, "Cargo.toml", "Cargo.lock"].map(|path| project.path(path));
        tree.retain(|path, _| !touched.iter().any(|touched| path.starts_with(touched)));
        tree
    };
    let before = others();
    let manifest = project.read("Cargo.toml");
    let old_members = manifest.lines().find_map(|line| line.strip_prefix("members = ")).unwrap();

    succeed(project, &format!("cargo xtask new-puzzle {name}"))
        .shows(&[&format!("{name}/src/lib.rs"), &format!("cargo xtask snapshots -p {name}")]);
    assert_eq!(project.read("Cargo.toml"), manifest.replace(old_members, members));
    assert!(project.read("Cargo.lock").contains(&format!("name = \"{name}\"")));
    assert!(project.has(&format!("{name}/tests/snapshots/cases/sample.snap")));
    assert!(others() == before, "another file changed");
}

fn follow_the_tutorial(project: &Project) {
    succeed(project, block_after("## Start").trim());
    for path in ["cart/src/lib.rs", "cart/cases/sample.in", "cart/cases/sample.ans"] {
        project.write(path, block_after(&format!("`{path}`")));
    }
    for heading in ["## Run it", "## Record snapshots"] {
        for line in block_after(heading).lines() {
            succeed(project, line.split('#').next().unwrap().trim());
        }
    }
    let explained = succeed(project, "cargo run -p cart -- explain cart/cases/sample.in");
    explained.shows(&[block_after("`explain` prints")]);

    // The traits must give the same answers. They draw no picture, so the snapshots need the closures.
    let closures = project.read("cart/src/lib.rs");
    project.write("cart/src/lib.rs", block_after("## The same puzzle as traits"));
    succeed(project, "cargo run -p cart -- check cart/cases");
    project.write("cart/src/lib.rs", &closures);
}

#[test]
fn a_bad_name_is_refused() {
    let project = Project::new();
    let before = project.tree();
    let too_long = "a".repeat(65);
    let refusals: [(&[&str], &str); 7] = [
        (&["", "Maze", "../maze", "a/b", "a.b", "é", "a--b", "_a", "a-"], "use words of"),
        (&["15-puzzle"], "start with a letter"),
        (&[&too_long], "at most 64"),
        (&["match", "self", "gen"], "a Rust keyword"),
        (&["std", "test", "proc-macro"], "comes with Rust"),
        (&["target", "deps"], "cargo uses"),
        (&["nul", "com1"], "on Windows"),
    ];
    for (names, reason) in refusals {
        for name in names {
            project.xtask(&format!("new-puzzle {name}"), 2).shows(&[reason]);
        }
    }
    assert_eq!(project.tree(), before);
}

#[test]
fn a_taken_name_is_refused() {
    let project = Project::new();
    let append = |path, text| project.write(path, &(project.read(path) + text));
    append("Cargo.toml", "[workspace.dependencies]\nnot-used = '1'\n");
    append("plain/Cargo.toml", "[lib]\nname = 'inner'\n");
    project.write("My_Notes/keep.txt", "Mine");
    let before = project.tree();
    for (name, owner) in [
        ("sums", "crate `sums`"),
        ("inner", "crate `inner`"),
        ("serde-json", "dependency `serde_json`"),
        ("clap_builder", "dependency `clap_builder`"),
        ("not_used", "dependency `not-used`"),
        ("my-notes", "folder `My_Notes`"),
    ] {
        project.xtask(&format!("new-puzzle {name}"), 2).shows(&["is taken", owner]);
    }
    assert_eq!(project.tree(), before);
}

#[test]
fn a_failed_build_is_rolled_back() {
    let project = Project::like_ours(TempDir::new().unwrap());
    let ours = our_root().join("search-core");
    project.write(
        "Cargo.toml",
        &project.read("Cargo.toml").replace(ours.to_str().unwrap(), "search-core"),
    );
    // With no dependencies it fails at once, but only after cargo has rewritten the lock file.
    let package = "[package]\nname = 'search-core'\nversion.workspace = true\nedition = '2024'\n";
    let features = "[features]\nharness = []\nsnapshots = []\n";
    project.write("search-core/Cargo.toml", &format!("{package}{features}"));
    project.write("search-core/src/lib.rs", "compile_error!(\"half written\");");
    let before = project.tree();

    project.xtask("new-puzzle maze", 2).shows(&["half written", "`maze` was not added"]);
    assert!(!project.has("maze"));
    assert!(project.tree() == before, "a file was left changed");
}
