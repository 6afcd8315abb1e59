//! The command line, through a real process.
//!
//! This executable is both the tests and the program under test: with `FIXTURE` set, it runs that
//! puzzle instead. So no fixture can be installed, or be out of date.

mod fixtures;
mod hazards;
mod layouts;
mod sandbox;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

/// Defines a module's `trials`. A test that is left out of the list is reported as dead code.
macro_rules! trials {
    ($($(#[$condition:meta])* $test:ident,)*) => {
        pub fn trials() -> Vec<libtest_mimic::Trial> {
            let module = module_path!().trim_start_matches("cli::");
            let trial = |name: &str, test: fn()| {
                libtest_mimic::Trial::test(format!("{module}::{name}"), move || {
                    test();
                    Ok(())
                })
            };
            vec![$($(#[$condition])* trial(stringify!($test), $test),)*]
        }
    };
}

mod analyze;
mod check;
mod faults;
mod file_systems;
mod inspect;
mod isolate;
mod judge;
mod long_runs;
mod options;
mod out_dir;
mod parts;
mod pictures;
mod solve;
mod spill;
mod validate;

fn main() -> ExitCode {
    if let Ok(name) = std::env::var("FIXTURE") {
        return layouts::main(&name)
            .or_else(|| long_runs::fixture::main(&name))
            .or_else(|| hazards::main(&name))
            .or_else(|| analyze::main(&name))
            .or_else(|| parts::main(&name))
            .or_else(|| pictures::main(&name))
            .unwrap_or_else(|| fixtures::main(&name));
    }
    // A child would inherit a signal that is ignored here, but not one that is handled.
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGHUP, signal_hook::consts::SIGINT] {
        signal_hook::flag::register_conditional_shutdown(
            signal,
            130,
            std::sync::Arc::new(true.into()),
        )
        .unwrap();
    }
    let modules: [Vec<Trial>; _] = [
        analyze::trials(),
        check::trials(),
        faults::trials(),
        file_systems::trials_if_traceable(),
        inspect::trials(),
        isolate::trials(),
        judge::trials(),
        long_runs::compare::trials(),
        long_runs::measuring::trials(),
        long_runs::released::trials(),
        long_runs::resume::trials(),
        long_runs::selection::trials(),
        options::trials(),
        out_dir::trials(),
        parts::trials(),
        pictures::trials(),
        solve::trials(),
        spill::trials(),
        validate::trials(),
    ];
    libtest_mimic::run(&Arguments::from_args(), modules.into_iter().flatten().collect()).exit_code()
}
