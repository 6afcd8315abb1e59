//! A folder to run a fixture in, and what comes of a run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Sandbox {
    folder: TempDir,
    fixture: &'static str,
}

impl Sandbox {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self { folder: TempDir::new().unwrap(), fixture: "script" };
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn with_fixture(self, fixture: &'static str) -> Self {
        Self { fixture, ..self }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The files below `folder`, hidden ones too, in sorted order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let root = self.path(folder);
        let entries = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().flatten();
        let name = |path: &Path| path.strip_prefix(&root).unwrap().display().to_string();
        entries
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| name(entry.path()))
            .collect()
    }

    /// The call with these arguments, which are one space apart.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.wrapper(std::env::current_exe().unwrap());
        command.args(arguments.split_whitespace());
        command
    }

    /// A call of `program`, which may go on to run the fixture.
    pub fn wrapper(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.folder.path()).env("FIXTURE", self.fixture);
        for variable in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "RUST_BACKTRACE"] {
            command.env_remove(variable);
        }
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// A call of the fixture by a shell that has run `setup`.
    pub fn after_shell(&self, setup: &str) -> Command {
        let mut command = self.wrapper("sh");
        command.args(["-c", &format!(r#"{setup}; exec "$0" "$@""#)]);
        command.arg(std::env::current_exe().unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Runs with `input` on standard input.
    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        self.write(".stdin", input);
        Run::of(self.command(arguments).stdin(fs::File::open(self.path(".stdin")).unwrap()))
    }

    /// Starts a run whose standard input stays open.
    pub fn start(&self, arguments: &str) -> Child {
        self.command(arguments).stdin(Stdio::piped()).spawn().unwrap()
    }
}

/// Runs the `script` fixture on `input`.
pub fn feed(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Sandbox::new(&[]).feed(arguments, input)
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[derive(Debug, PartialEq)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: status.code(), stdout, stderr }
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        self.holds(self.code == Some(code), &format!("the exit code {code}"))
    }

    /// Standard output is exactly `text`.
    #[track_caller]
    pub fn prints(&self, text: &str) -> &Self {
        self.holds(self.stdout == text, text)
    }

    /// Standard output contains `text`.
    #[track_caller]
    pub fn shows(&self, text: &str) -> &Self {
        self.holds(self.stdout.contains(text), text)
    }

    /// Standard error contains `text`.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        self.holds(self.stderr.contains(text), text)
    }

    #[track_caller]
    pub fn says_nothing(&self) -> &Self {
        self.holds(self.stderr.is_empty(), "no message")
    }

    pub fn records(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn holds(&self, condition: bool, expected: &str) -> &Self {
        let Self { code, stdout, stderr } = self;
        assert!(condition, "expected {expected:.900}, got {code:?}\n{stdout:.900}\n{stderr:.900}");
        self
    }
}
