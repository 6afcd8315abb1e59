//! The rules, by trying every sequence of commands. It shares no code with the crate.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

#[derive(Clone, Debug)]
pub struct Scenario {
    rows: Vec<String>,
    pub word: String,
}

/// Where some commands lead. Rows and columns count from 1.
#[derive(Clone, Debug)]
pub struct Way {
    pub commands: Vec<&'static str>,
    pub row: usize,
    pub column: usize,
}

impl Scenario {
    pub fn rows(&self) -> String {
        self.rows.join(" ")
    }

    /// All the ways that spell the most, in order of preference.
    pub fn longest_ways(&self) -> Vec<Way> {
        let start = self.rows.iter().zip(1..).find_map(|(stones, row)| {
            Some(Way { commands: Vec::new(), row, column: stones.find('@')? + 1 })
        });
        let mut ways = Vec::from_iter(start);
        for letter in self.word.chars().chain(['#']) {
            let mut longer = Vec::new();
            for &Way { ref commands, row, column } in &ways {
                let steps = [
                    ("left", row, column - 1),
                    ("forth", row - 1, column),
                    ("right", row, column + 1),
                ];
                for (command, row, column) in steps {
                    if self.stone(row, column) == Some(letter) {
                        longer.push(Way {
                            commands: [commands, &[command][..]].concat(),
                            row,
                            column,
                        });
                    }
                }
            }
            if longer.is_empty() {
                break;
            }
            ways = longer;
        }
        ways
    }

    pub fn paths(&self) -> Vec<String> {
        let ways = self.longest_ways().into_iter();
        let paths = ways.filter(|way| way.commands.len() > self.word.len());
        paths.map(|way| way.commands.join(" ")).collect()
    }

    fn stone(&self, row: usize, column: usize) -> Option<char> {
        self.rows.get(row.checked_sub(1)?)?.chars().nth(column.checked_sub(1)?)
    }
}

/// So few letters make decoys, repeats, several paths and no path all common.
pub fn scenarios() -> impl Strategy<Value = Scenario> {
    let letters = || select(&['A', 'A', 'B'][..]);
    (1..=6usize, 2..=6usize).prop_flat_map(move |(rows, columns)| {
        let stones = vec(prop_oneof![5 => letters(), 1 => Just('#')], rows * columns - 2);
        (stones, any::<[Index; 2]>(), vec(letters(), 1..7)).prop_map(
            move |(mut stones, places, word)| {
                for (stone, place) in ['#', '@'].into_iter().zip(places) {
                    stones.insert(place.index(stones.len() + 1), stone);
                }
                let rows = stones.chunks(columns).map(String::from_iter).collect();
                Scenario { rows, word: String::from_iter(word) }
            },
        )
    })
}
