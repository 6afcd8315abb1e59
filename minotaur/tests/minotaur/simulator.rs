//! The rules, one step at a time. It shares no code with the crate.

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::*;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub entries: Vec<(char, Vec<char>)>,
    pub minotaur: char,
    pub theseus: char,
    pub k: u64,
}

pub struct Played {
    pub answer: String,
    /// Every cavern that he enters.
    pub route: Vec<char>,
}

impl Scenario {
    pub fn play(&self) -> Played {
        let (mut minotaur, mut theseus) = (self.minotaur, self.theseus);
        let (mut lit, mut route, mut answer) = (Vec::new(), Vec::new(), String::new());
        loop {
            let is_due = (route.len() as u64 + 1).is_multiple_of(self.k);
            if is_due {
                lit.push(minotaur);
            }
            let entries = self.entries.iter().filter(|(cavern, _)| *cavern == minotaur);
            let mut exits = entries.flat_map(|(_, exits)| exits);
            let Some(&exit) = exits.find(|&&exit| exit != theseus && !lit.contains(&exit)) else {
                return Played { answer: format!("{answer}/{minotaur}"), route };
            };
            if is_due {
                answer += &format!("{minotaur} ");
            }
            (minotaur, theseus) = (exit, minotaur);
            route.push(exit);
        }
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.entries.iter();
        let entries =
            entries.map(|(cavern, exits)| format!("{cavern}:{}", String::from_iter(exits)));
        let Self { minotaur, theseus, k, .. } = self;
        write!(f, "{}. {minotaur} {theseus} {k}", entries.collect::<Vec<_>>().join(";"))
    }
}

/// With self-loops, repeated entries and exits, caverns with no entry, and Theseus anywhere.
pub fn scenarios(most_caverns: u8) -> impl Strategy<Value = Scenario> {
    (1..=most_caverns).prop_flat_map(|caverns| {
        let cavern = || (b'A'..b'A' + caverns).prop_map(char::from);
        let entries = vec((cavern(), vec(cavern(), 0..5)), 1..=4 * usize::from(caverns));
        (entries, cavern(), cavern(), prop_oneof![1..6u64, 1..200u64])
            .prop_map(|(entries, minotaur, theseus, k)| Scenario { entries, minotaur, theseus, k })
    })
}
