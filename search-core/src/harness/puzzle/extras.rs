//! The optional parts of a puzzle.

use std::any::Any;
use std::error::Error;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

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
    pub(super) hooks: Hooks,
    puzzle: PhantomData<fn(&mut P)>,
}

/// The extras of a puzzle of any type. The first argument of each function is that puzzle.
#[derive(Clone, Default)]
pub struct Hooks {
    pub version: Option<&'static str>,
    pub options: Vec<PuzzleOption>,
    pub checker: Option<Checker>,
    pub parser: Option<CaseHook<()>>,
    pub validator: Option<CaseHook<()>>,
    pub generator: Option<Generator>,
    pub narrator: Option<CaseHook<String>>,
    pub painter: Option<CaseHook<String>>,
}

/// A function that is called with the text of a case.
pub type CaseHook<T> =
    Arc<dyn Fn(&mut dyn Any, &str, &mut Context) -> Result<T, Failure> + Send + Sync>;
type Generator =
    Arc<dyn Fn(&mut dyn Any, &mut Rng) -> Result<String, Box<dyn Error>> + Send + Sync>;
type Check = Arc<dyn Fn(&mut dyn Any, &str, &str, &str) -> Result<(), Failure> + Send + Sync>;
type SetFlag = Arc<dyn Fn(&mut dyn Any) + Send + Sync>;
type SetValue = Arc<dyn Fn(&mut dyn Any, &str) -> Result<(), Box<dyn Error>> + Send + Sync>;

#[derive(Clone)]
pub enum Checker {
    Own(Check),
    Tolerance { absolute: f64, relative: f64 },
}

#[derive(Clone)]
pub struct PuzzleOption {
    pub name: &'static str,
    pub help: &'static str,
    pub setter: Setter,
}

#[derive(Clone)]
pub enum Setter {
    Flag(SetFlag),
    Value { name: &'static str, is_required: bool, set: SetValue },
}

impl<P: 'static> Extras<P> {
    /// No extras.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `--version`. Pass `env!("CARGO_PKG_VERSION")`.
    pub fn version(mut self, version: &'static str) -> Self {
        self.hooks.version = Some(version);
        self
    }

    /// Adds `--NAME`, which calls `set` before any case is read.
    pub fn flag(self, name: &'static str, help: &'static str, set: fn(&mut P)) -> Self {
        self.with(name, help, Setter::Flag(Arc::new(move |puzzle| set(typed(puzzle)))))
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
        let set: SetValue = Arc::new(move |puzzle, value| set(typed(puzzle), value));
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
        let set: SetValue = Arc::new(move |puzzle, value| set(typed(puzzle), value));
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
    pub fn checker(mut self, check: fn(&mut P, &str, &str, &str) -> Result<(), Failure>) -> Self {
        self.hooks.checker = Some(Checker::Own(Arc::new(move |puzzle, case, answer, expected| {
            check(typed(puzzle), case, answer, expected)
        })));
        self
    }

    /// A [`checker`](Self::checker) that compares word by word. A number is accepted if it differs
    /// from the expected number by at most `absolute`, or by at most `relative` times that number.
    pub fn tolerance(mut self, absolute: f64, relative: f64) -> Self {
        self.hooks.checker = Some(Checker::Tolerance { absolute, relative });
        self
    }

    /// Lets `judge` refuse to give a verdict on a malformed case. `parse` reads a case without
    /// solving it, and returns an error if the case is malformed. Without a parser, `judge` trusts
    /// the cases.
    pub fn parser(mut self, parse: fn(&mut P, &str) -> Result<(), Failure>) -> Self {
        self.hooks.parser = Some(erased(parse));
        self
    }

    /// Adds the `validate` command. The function checks one case against the puzzle's statement. An
    /// error that it returns is a violation, and so is each [warning](Context::warn). The harness
    /// checks the layout of the file.
    pub fn validator(
        mut self,
        validate: fn(&mut P, &str, &mut Context) -> Result<(), Failure>,
    ) -> Self {
        self.hooks.validator =
            Some(Arc::new(move |puzzle, case, cx| validate(typed(puzzle), case, cx)));
        self
    }

    /// Adds the `generate` command. The function returns the lines of one random case. The harness
    /// adds what the [`Framing`](crate::harness::Framing) requires, such as a count of cases.
    ///
    /// Return an error if the options allow no valid case. The program prints it and exits with 2.
    pub fn generator(
        mut self,
        generate: fn(&P, &mut Rng) -> Result<String, Box<dyn Error>>,
    ) -> Self {
        self.hooks.generator = Some(Arc::new(move |puzzle, rng| generate(typed::<P>(puzzle), rng)));
        self
    }

    /// Replaces the steps that `explain` prints. `narrate` is called with the text of a case, right
    /// after that case was solved.
    pub fn narrator(mut self, narrate: fn(&mut P, &str) -> Result<String, Failure>) -> Self {
        self.hooks.narrator = Some(erased(narrate));
        self
    }

    /// Replaces the picture of `explain --format svg`. `paint` is called with the text of a case, right after that case
    /// was solved. It returns a complete SVG document.
    ///
    /// Without a painter, a model that has no [look](crate::Successors::look) has no picture.
    pub fn painter(mut self, paint: fn(&mut P, &str) -> Result<String, Failure>) -> Self {
        self.hooks.painter = Some(erased(paint));
        self
    }

    fn with(mut self, name: &'static str, help: &'static str, setter: Setter) -> Self {
        self.hooks.options.push(PuzzleOption { name, help, setter });
        self
    }
}

impl<P> Default for Extras<P> {
    fn default() -> Self {
        Self { hooks: Hooks::default(), puzzle: PhantomData }
    }
}

impl fmt::Debug for Hooks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hooks").field("version", &self.version).finish_non_exhaustive()
    }
}

fn erased<P: 'static, T: 'static>(hook: fn(&mut P, &str) -> Result<T, Failure>) -> CaseHook<T> {
    Arc::new(move |puzzle, case, _| hook(typed(puzzle), case))
}

fn typed<P: 'static>(puzzle: &mut dyn Any) -> &mut P {
    puzzle.downcast_mut().expect("a puzzle's extras are made for its own type")
}
