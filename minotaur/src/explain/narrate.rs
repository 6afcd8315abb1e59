//! A chase in words.
//!
//! Steps carry no numbers, so that a changed step changes one line of a diff.

use super::trace::{Cycle, Leg, Refusal, Refused, Step, Trace};
use crate::model::case::Case;

/// After about this many lines, each further leg is summed up in one line.
const PAGE: usize = 40;
const CUT: &str = "… cut short: from here on, only the caverns that he enters. (…)×N is N laps.";

pub fn narrate(case: &Case) -> String {
    let trace = Trace::new(case);
    let Case { minotaur, theseus, k, .. } = case;
    let mut lines =
        vec![format!("The Minotaur starts in {minotaur}, Theseus in {theseus}; k is {k}.")];
    let mut is_cut = false;
    for (leg, number) in trace.legs.iter().zip(1..) {
        if !is_cut && lines.len() >= PAGE && leg.length > 0 {
            is_cut = true;
            lines.push(CUT.into());
        }
        let candle = leg.candle.map(|cavern| format!("Candle {number} in {cavern}"));
        if is_cut {
            lines.push(format!("{}: {leg}", candle.as_deref().unwrap_or("To the trap")));
        } else {
            lines.extend(in_full(leg));
            lines.extend(candle.map(|candle| format!("{candle}, {}.", when(leg.after()))));
        }
    }
    lines.extend(ending(&trace));
    lines.join("\n")
}

fn in_full(leg: &Leg) -> Vec<String> {
    let mut lines: Vec<_> = leg.tail.iter().map(|each| format!("  {}", step(each))).collect();
    if let Some(Cycle { lap, laps, extra }) = &leg.cycle {
        let (laps, length) = (counted(*laps, "lap"), counted(lap.len() as u64, "step"));
        lines.push(format!("  {laps} of this loop of {length}:"));
        lines.extend(lap.iter().map(|each| format!("    {}", step(each))));
        if let Some(last) = lap[..*extra].last() {
            let extra = counted(*extra as u64, "more step");
            lines.push(format!("  and {extra} along it, to {}", last.passage.to));
        }
    }
    lines
}

fn step(Step { passage, refused }: &Step) -> String {
    let way = format!("{} → {}", passage.from, passage.to);
    if refused.is_empty() { way } else { format!("{way}, not {}", refusals(refused)) }
}

fn ending(trace: &Trace) -> impl Iterator<Item = String> {
    let why = if trace.closed.is_empty() {
        "It has no exit".into()
    } else {
        format!("Its exits: {}", refusals(&trace.closed))
    };
    let trap = trace.answer.trap;
    let unlisted =
        format!("The candle that is due in {trap} is not listed, since that is the trap.");
    [format!("Trapped in {trap}, {}. {why}.", when(trace.length()))]
        .into_iter()
        .chain(trace.is_candle_due.then_some(unlisted))
}

/// Lists refused exits. Consecutive exits with the same reason are grouped: `B C (lit), D
/// (Theseus)`.
fn refusals(refused: &[Refused]) -> String {
    let told = refused.chunk_by(|one, next| one.reason == next.reason).map(|group| {
        let exits: String = group.iter().flat_map(|each| [each.exit.letter(), ' ']).collect();
        match group[0].reason {
            Refusal::Lit => exits + "(lit)",
            Refusal::Theseus => exits + "(Theseus)",
        }
    });
    told.collect::<Vec<_>>().join(", ")
}

fn when(steps: u128) -> String {
    if steps == 0 { "at the start".into() } else { format!("after {}", counted(steps, "step")) }
}

fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
