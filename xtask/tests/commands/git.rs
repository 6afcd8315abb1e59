//! The review in repositories of every shape.

use crate::project::{Project, SNAPSHOT};

const CHANGED: &str = "1 ANSWER CHANGED";
const SAME: &str = "No answer changed, nor any snapshot";

fn change_an_answer(project: &Project, snapshot: &str) {
    project.forge(snapshot, &project.read(snapshot).replace("  17\n", "  4\n"));
}

/// Moves the workspace into a folder of the repository.
fn move_into(project: &Project, folder: &str) {
    project.write(&format!("{folder}/README.md"), "");
    for path in ["Cargo.toml", "Cargo.lock", "plain", "sums", "totals"] {
        project.rename(path, &format!("{folder}/{path}"));
    }
}

#[test]
fn the_base_may_be_any_revision() {
    let project = Project::committed();
    project.git(&["commit", "--quiet", "--allow-empty", "--message", "Before"]);
    change_an_answer(&project, SNAPSHOT);
    project.commit();
    project.xtask("review", 0).opens_with(SAME);
    for base in ["HEAD~1", ":/Before"] {
        project.xtask(&format!("review --base {base}"), 0).opens_with(CHANGED);
    }
    project.xtask("review --base nowhere", 2).shows(&["cannot find the revision `nowhere`"]);
}

#[test]
fn three_dots_leave_out_what_the_other_branch_did_since() {
    let project = Project::committed();
    project.git(&["checkout", "--quiet", "-b", "other"]);
    change_an_answer(&project, SNAPSHOT);
    project.commit();
    project.git(&["checkout", "--quiet", "-"]);
    project.xtask("review --base other", 0).opens_with(CHANGED);
    project.xtask("review --base other...", 0).opens_with(SAME);
    project.xtask("review --base other...HEAD", 0).opens_with(SAME);
}

#[test]
fn a_shallow_clone_is_named_as_the_cause() {
    let project = Project::committed();
    change_an_answer(&project, SNAPSHOT);
    project.commit();
    project.git(&["clone", "--quiet", "--no-local", "--depth=1", ".", "clone"]);
    for base in ["HEAD~1", "origin/trunk..."] {
        let printed = project.xtask_in("clone", &[], &format!("review --base {base}"), 2);
        printed.shows(&["cannot find", "shallow", "git fetch --unshallow"]);
    }
}

#[test]
fn a_fresh_clone_with_current_snapshots_passes() {
    let project = Project::committed();
    project.git(&["clone", "--quiet", ".", "clone"]);
    project.copy_tests_into("clone");
    project.xtask_in("clone", &[], "review --fail-on any", 0).opens_with(SAME);
}

#[test]
fn a_hook_in_a_linked_worktree_sees_the_change() {
    let project = Project::regenerated();
    move_into(&project, "rust");
    project.git(&["init", "--quiet"]);
    project.commit();
    project.git(&["worktree", "add", "--quiet", "linked"]);
    project.copy_tests_into("linked/rust");
    change_an_answer(&project, &format!("linked/rust/{SNAPSHOT}"));
    let git_dir = project.path(".git/worktrees/linked");
    let hook = [("GIT_DIR", git_dir.to_str().unwrap()), ("GIT_INDEX_FILE", ".git/index")];
    project.xtask_in("linked/rust", &hook, "review", 0).opens_with(CHANGED);
}

#[test]
fn a_workspace_that_git_does_not_see_is_not_declared_unchanged() {
    let project = Project::regenerated();
    move_into(&project, "scratch");
    project.write(".gitignore", "scratch/\n");
    project.git(&["init", "--quiet"]);
    project.commit();
    let printed = project.xtask_in("scratch", &[], "review --fail-on answer", 1);
    printed.opens_with("ANSWERS MAY HAVE CHANGED: 2 snapshots not seen by git");
}

#[test]
fn a_workspace_that_moved_is_compared() {
    let project = Project::committed();
    change_an_answer(&project, SNAPSHOT);
    move_into(&project, "rust");
    project.xtask_in("rust", &[], "review", 0).opens_with(CHANGED);
}

#[test]
fn a_file_that_the_index_assumes_unchanged_is_compared() {
    let project = Project::committed();
    project.git(&["update-index", "--assume-unchanged", SNAPSHOT]);
    change_an_answer(&project, SNAPSHOT);
    project.xtask("review", 0).opens_with(CHANGED);
}
