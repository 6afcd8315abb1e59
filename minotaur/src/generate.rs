//! Random cases that follow the statement.
//!
//! A seed must give the same case in every release, so the draws and their order are fixed.

use search_core::harness::Rng;

use crate::model::cavern::Cavern;
use crate::model::labyrinth::Passage;
use crate::validate::LONGEST_LINE;

/// The characters of an entry besides its exits: `A:;`.
const ENTRY_LENGTH: usize = 3;

pub fn generate(rng: &mut Rng) -> String {
    let mut caverns: Vec<_> = Cavern::all().collect();
    rng.shuffle(&mut caverns);
    if !rng.one_in(8) {
        caverns.truncate(rng.range(2..=Cavern::COUNT));
    }
    let mut passages = passages(&caverns, rng);
    // As in the story, the Minotaur and Theseus start at the two ends of a passage.
    let fields = format!(" {} {} {}", passages[0].from, passages[0].to, k(rng));

    let room = LONGEST_LINE - fields.len() - ENTRY_LENGTH * caverns.len();
    let wanted = if rng.one_in(8) { room } else { rng.range(caverns.len()..=4 * caverns.len()) };
    passages.truncate(wanted.min(room));
    rng.shuffle(&mut passages);

    let lists_dead_ends = rng.one_in(2);
    let entries = caverns.iter().filter_map(|&cavern| {
        let exits = passages.iter().filter(|passage| passage.from == cavern);
        let exits: String = exits.map(|passage| passage.to.letter()).collect();
        (lists_dead_ends || !exits.is_empty()).then(|| format!("{cavern}:{exits}"))
    });
    format!("{}.{fields}", entries.collect::<Vec<_>>().join(";"))
}

/// One passage for each pair of caverns, in random order. If a passage has a way back, that comes
/// right after it. There are no self-loops, because published solutions disagree about them.
fn passages(caverns: &[Cavern], rng: &mut Rng) -> Vec<Passage> {
    let mut pairs = Vec::new();
    for (index, &from) in caverns.iter().enumerate() {
        pairs.extend(caverns[..index].iter().map(|&to| [from, to]));
    }
    rng.shuffle(&mut pairs);

    let one_way_odds = rng.range(1..=6);
    let mut passages = Vec::new();
    for mut pair in pairs {
        rng.shuffle(&mut pair);
        let [from, to] = pair;
        passages.push(Passage { from, to });
        passages.extend((!rng.one_in(one_way_odds)).then_some(Passage { from: to, to: from }));
    }
    passages
}

/// Mostly small, but of any size, since the statement sets no limit.
fn k(rng: &mut Rng) -> u64 {
    match rng.range(1..=10) {
        1..=7 => rng.range(1..=10) as u64,
        8..=9 => rng.range(11..=1000) as u64,
        _ => (rng.next_u64() >> rng.range(0..=53)).max(1),
    }
}
