//! A crossing in words.
//!
//! Steps carry no numbers, so that a changed step changes few lines of a diff.

use crate::Command;
use crate::crossing::Indy;
use crate::story::{Role, Step, Story, place};
use crate::window::Window;

pub fn narrate(story: &Story<'_>) -> String {
    let mut lines = pavement(story);
    lines.push(String::new());
    lines.push(format!("Indy starts on @ at {}.", place(story.crossing.start.stone())));
    lines.extend(search(story));
    lines.push(ending(story));
    lines.join("\n")
}

fn pavement(story: &Story<'_>) -> Vec<String> {
    let window = Window::new(story);
    let digits = |number: usize| number.to_string().len();
    let (margin, width) = (digits(window.rows.end), digits(window.columns.end).max(2) + 1);
    let line = |heading: &str, cells: &dyn Fn(usize) -> String| {
        let cells = window.columns.clone().map(|column| format!("{:>width$}", cells(column)));
        format!("{heading:>margin$} {}", cells.collect::<String>()).trim_end().to_owned()
    };

    let mut lines = vec![line("", &|column| format!("{} ", column + 1))];
    lines.extend(window.rows.clone().map(|row| {
        line(&(row + 1).to_string(), &|column| {
            marked(story.letter([row, column]).unwrap_or(' '), story.role([row, column]))
        })
    }));
    let keys = [(Role::Route, "route"), (Role::DeadEnd, "dead end"), (Role::Stuck, "stuck")];
    let keys = keys.iter().filter(|&&(role, _)| window.shows(story, role));
    let keys = keys.map(|&(role, meaning)| format!("{} {meaning}", marked(' ', role)));
    lines.push(keys.collect::<Vec<_>>().join(", "));
    lines.extend(window.note());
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

fn search(story: &Story<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    for (Step { from, command }, next) in story.opening() {
        let here = from.after(command);
        let rivals = Command::ALL.into_iter().take_while(|&rival| rival != command);
        let reasons = refusals(story, from, rivals).map(|reasons| format!(", {reasons}"));
        lines.push(format!(
            "  {command:<5} to {}{}",
            stone(story, here),
            reasons.unwrap_or_default()
        ));

        let back = next.map(|step| step.from);
        if let Some(lacking) = story.wanted_after(here).filter(|_| back != Some(here)) {
            let reasons = refusals(story, here, Command::ALL.into_iter()).unwrap_or_default();
            lines.push(format!("Dead end: no way on to {lacking}, {reasons}."));
            lines.extend(back.map(|back| format!("Back to {}.", stone(story, back))));
        }
    }
    let told = story.opening().len();
    if told < story.tried {
        lines
            .push(format!("… cut here, after {told} of the {} steps that are tried.", story.tried));
    }
    lines
}

/// Why each of `commands` is of no use to Indy.
fn refusals(
    story: &Story<'_>,
    indy: Indy,
    commands: impl Iterator<Item = Command>,
) -> Option<String> {
    let reasons = commands.map(|command| match story.letter(indy.after(command).stone()) {
        None => format!("{command} (edge)"),
        letter if letter == story.wanted_after(indy) => format!("{command} (dead end)"),
        Some(letter) => format!("{command} ({letter})"),
    });
    let reasons: Vec<_> = reasons.collect();
    (!reasons.is_empty()).then(|| format!("not {}", reasons.join(", ")))
}

fn ending(story: &Story<'_>) -> String {
    let end = stone(story, story.end());
    match story.lacking() {
        None => format!("Across in {} steps, on {end}.", story.route.len()),
        Some(lacking) => format!("Stuck: he gets furthest on {end}, with no {lacking} to step on."),
    }
}

fn stone(story: &Story<'_>, indy: Indy) -> String {
    format!("{} at {}", story.letter(indy.stone()).unwrap_or(' '), place(indy.stone()))
}
