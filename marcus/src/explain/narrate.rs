//! A crossing in words.
//!
//! Steps carry no numbers, so that a changed step changes few lines of a diff.

use super::trace::{Role, Step, Trace};
use crate::model::answer::Command;
use crate::model::crossing::Indy;
use crate::model::stone::place;

pub fn narrate(trace: &Trace<'_>) -> String {
    let mut lines = pavement(trace);
    lines.push(String::new());
    lines.push(format!("Indy starts on @ at {}.", place(trace.crossing.start.stone())));
    lines.extend(search(trace));
    lines.push(ending(trace));
    lines.join("\n")
}

fn pavement(trace: &Trace<'_>) -> Vec<String> {
    let window = trace.window();
    let digits = |number: usize| number.to_string().len();
    let (margin, width) = (digits(window.rows.end), digits(window.columns.end).max(2) + 1);
    let line = |heading: &str, cells: &dyn Fn(usize) -> String| {
        let cells = window.columns.clone().map(|column| format!("{:>width$}", cells(column)));
        format!("{heading:>margin$} {}", cells.collect::<String>()).trim_end().to_owned()
    };

    let mut lines = vec![line("", &|column| format!("{} ", column + 1))];
    lines.extend(window.rows.clone().map(|row| {
        line(&(row + 1).to_string(), &|column| {
            marked(trace.letter([row, column]).unwrap_or(' '), trace.role([row, column]))
        })
    }));
    let keys = [(Role::Route, "route"), (Role::DeadEnd, "dead end"), (Role::Stuck, "stuck")];
    let keys = keys.iter().filter(|&&(role, _)| trace.shows(&window, role));
    let keys = keys.map(|&(role, meaning)| format!("{} {meaning}", marked(' ', role)));
    lines.push(keys.collect::<Vec<_>>().join(", "));
    lines.extend(window.note("pavement"));
    lines
}

fn marked(letter: char, role: Role) -> String {
    match role {
        Role::Untouched => format!(" {letter} "),
        Role::DeadEnd => format!("({letter})"),
        Role::Route => format!("[{letter}]"),
        Role::Stuck => format!("<{letter}>"),
    }
}

fn search(trace: &Trace<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    for (Step { from, command }, next) in trace.opening() {
        let here = from.after(command);
        let earlier = Command::ALL.into_iter().take_while(|&other| other != command);
        let reasons = refusals(trace, from, earlier).map(|reasons| format!(", {reasons}"));
        let reasons = reasons.unwrap_or_default();
        lines.push(format!("  {command:<5} to {}{reasons}", stone(trace, here)));

        let back = next.map(|step| step.from);
        if let Some(lacking) = trace.wanted_after(here).filter(|_| back != Some(here)) {
            let reasons = refusals(trace, here, Command::ALL.into_iter()).unwrap_or_default();
            lines.push(format!("Dead end: no way on to {lacking}, {reasons}."));
            lines.extend(back.map(|back| format!("Back to {}.", stone(trace, back))));
        }
    }
    let (told, tried) = (trace.opening().len(), trace.tried);
    if told < tried {
        lines.push(format!("… cut here, after {told} of the {tried} steps that are tried."));
    }
    lines
}

/// Why each of `commands` is of no use to Indy.
fn refusals(
    trace: &Trace<'_>,
    indy: Indy,
    commands: impl Iterator<Item = Command>,
) -> Option<String> {
    let reasons = commands.map(|command| match trace.letter(indy.after(command).stone()) {
        None => format!("{command} (edge)"),
        letter if letter == trace.wanted_after(indy) => format!("{command} (dead end)"),
        Some(letter) => format!("{command} ({letter})"),
    });
    let reasons: Vec<_> = reasons.collect();
    (!reasons.is_empty()).then(|| format!("not {}", reasons.join(", ")))
}

fn ending(trace: &Trace<'_>) -> String {
    let end = stone(trace, trace.end());
    match trace.lacking() {
        None => format!("Across in {} steps, on {end}.", trace.route.len()),
        Some(lacking) => format!("Stuck: he gets furthest on {end}, with no {lacking} to step on."),
    }
}

fn stone(trace: &Trace<'_>, indy: Indy) -> String {
    format!("{} at {}", trace.letter(indy.stone()).unwrap_or(' '), place(indy.stone()))
}
