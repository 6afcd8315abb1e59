//! Catches a panic in a puzzle's code, so that it fails only one case.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};

use crate::harness::parse::Diagnostic;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    /// The source location of the last caught panic. Only the panic hook is told it.
    static LOCATION: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Installs a panic hook that prints nothing for a panic that [`catch`] will report. Rust would
/// print it at once, and not in the order of the cases.
pub fn silence_caught_panics() {
    let usual = panic::take_hook();
    // Under `panic = "abort"` nothing is caught, so Rust's message is the only report.
    panic::set_hook(Box::new(move |info| match IS_CATCHING.get() && cfg!(panic = "unwind") {
        true => LOCATION.set(info.location().map(ToString::to_string)),
        false => usual(info),
    }));
}

/// Whether this thread is running a puzzle's code.
pub fn is_in_puzzle() -> bool {
    IS_CATCHING.get()
}

/// Runs `puzzle_code`, and turns a panic into an error about the whole case.
#[inline(always)]
pub fn catch<T>(puzzle_code: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(puzzle_code));
    IS_CATCHING.set(was_catching);
    result.map_err(describe)
}

#[cold]
fn describe(payload: Box<dyn Any + Send>) -> Diagnostic {
    let cause = payload.downcast_ref::<String>().map(String::as_str);
    let cause = cause.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    let place = LOCATION.take().map(|at| format!(", at {at}")).unwrap_or_default();
    Diagnostic::at("", format!("the solver panicked on this case: {cause}"))
        .hint(format!("this is a fault in the program{place}"))
}
