//! The optional parts of a puzzle.

use std::error::Error;

use super::context::Context;
use super::failure::Failure;
use super::rng::Rng;

/// What a [`Puzzle`](crate::harness::Puzzle) adds to the standard program.
///
/// Some commands need one of these parts: `generate` needs a generator, for example. Without the part,
/// the program does not offer the command. If a puzzle's option has the name of a built-in option,
/// the built-in option is renamed to `--builtin-NAME`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Extras<P> {
    pub(crate) version: Option<&'static str>,
    pub(crate) options: Vec<PuzzleOption<P>>,
    pub(crate) checker: Option<Checker<P>>,
    pub(crate) validator: Option<Validator<P>>,
    pub(crate) generator: Option<Generator<P>>,
    pub(crate) narrator: Option<Explainer<P>>,
    pub(crate) painter: Option<Explainer<P>>,
}

pub type Validator<P> = fn(&mut P, &str, &mut Context) -> Result<(), Failure>;
pub type Generator<P> = fn(&P, &mut Rng) -> Result<String, Box<dyn Error>>;
pub type Explainer<P> = fn(&mut P, &str) -> Result<String, Failure>;

#[derive(Clone, Debug)]
pub enum Checker<P> {
    Own(fn(&mut P, &str, &str, &str) -> Result<(), Failure>),
    Tolerance { absolute: f64, relative: f64 },
}

#[derive(Clone, Debug)]
pub struct PuzzleOption<P> {
    pub name: &'static str,
    pub help: &'static str,
    pub setter: Setter<P>,
}

#[derive(Clone, Debug)]
pub enum Setter<P> {
    Flag(fn(&mut P)),
    Value {
        name: &'static str,
        is_required: bool,
        set: fn(&mut P, &str) -> Result<(), Box<dyn Error>>,
    },
}

impl<P> Extras<P> {
    /// No extras.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `--version`. Pass `env!("CARGO_PKG_VERSION")`.
    pub fn version(self, version: &'static str) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Adds `--NAME`, which calls `set` before any case is read.
    pub fn flag(self, name: &'static str, help: &'static str, set: fn(&mut P)) -> Self {
        self.with(name, help, Setter::Flag(set))
    }

    /// Adds `--NAME VALUE_NAME`, which calls `set` before any case is read. If `set` fails, the
    /// program prints the error and exits with 2.
    pub fn option(
        self,
        name: &'static str,
        value_name: &'static str,
        help: &'static str,
        set: fn(&mut P, &str) -> Result<(), Box<dyn Error>>,
    ) -> Self {
        self.with(name, help, Setter::Value { name: value_name, is_required: false, set })
    }

    /// Adds an [`option`](Self::option) that must be given.
    pub fn required_option(
        self,
        name: &'static str,
        value_name: &'static str,
        help: &'static str,
        set: fn(&mut P, &str) -> Result<(), Box<dyn Error>>,
    ) -> Self {
        self.with(name, help, Setter::Value { name: value_name, is_required: true, set })
    }

    /// Lets a case have several right answers, in `check`, `judge` and the snapshot tests.
    ///
    /// `check(puzzle, case, answer, expected)` must return an error, with the reason, if `answer` is
    /// wrong. Both texts come without their headings. Use [`replay`](crate::harness::replay) to find
    /// out whether a list of moves is legal.
    ///
    /// The checker is not used if the two texts are equal, or if either is
    /// [`UNSOLVABLE`](crate::harness::Puzzle::UNSOLVABLE). Otherwise it is called twice. The first
    /// call passes `expected` as the answer too, so a faulty expected answer is reported as such.
    #[doc(alias("output_validator", "special_judge"))]
    pub fn checker(self, check: fn(&mut P, &str, &str, &str) -> Result<(), Failure>) -> Self {
        Self { checker: Some(Checker::Own(check)), ..self }
    }

    /// A [`checker`](Self::checker) that compares word by word. A number is accepted if it differs
    /// from the expected number by at most `absolute`, or by at most `relative` times that number.
    pub fn tolerance(self, absolute: f64, relative: f64) -> Self {
        Self { checker: Some(Checker::Tolerance { absolute, relative }), ..self }
    }

    /// Adds the `validate` command. The function checks one case against the puzzle's statement. An
    /// error that it returns is a violation, and so is each [warning](Context::warn). The harness
    /// checks the layout of the file.
    pub fn validator(
        self,
        validate: fn(&mut P, &str, &mut Context) -> Result<(), Failure>,
    ) -> Self {
        Self { validator: Some(validate), ..self }
    }

    /// Adds the `generate` command. The function returns the lines of one random case. The harness
    /// adds what the [`Framing`](crate::harness::Framing) requires, such as a count of cases.
    ///
    /// Return an error if the options allow no valid case. The program prints it and exits with 2.
    pub fn generator(self, generate: fn(&P, &mut Rng) -> Result<String, Box<dyn Error>>) -> Self {
        Self { generator: Some(generate), ..self }
    }

    /// Replaces the steps that `explain` prints. `narrate` is called with the text of a case, right
    /// after that case was solved.
    pub fn narrator(self, narrate: fn(&mut P, &str) -> Result<String, Failure>) -> Self {
        Self { narrator: Some(narrate), ..self }
    }

    /// Adds `explain --format svg`. `paint` is called with the text of a case, right after that case
    /// was solved. It returns a complete SVG document.
    pub fn painter(self, paint: fn(&mut P, &str) -> Result<String, Failure>) -> Self {
        Self { painter: Some(paint), ..self }
    }

    fn with(mut self, name: &'static str, help: &'static str, setter: Setter<P>) -> Self {
        self.options.push(PuzzleOption { name, help, setter });
        self
    }
}

impl<P> Default for Extras<P> {
    fn default() -> Self {
        Self {
            version: None,
            options: Vec::new(),
            checker: None,
            validator: None,
            generator: None,
            narrator: None,
            painter: None,
        }
    }
}
