//! A lock of six wheels as a `Vec<u8>`: a million states, with twelve moves each.

use search_core::{Bfs, from_fn};

use crate::common::{Entry, NO_PATH, Race, cost_of, timed};

pub const RACES: &[Race] = &[Race {
    name: "BFS, wheels as a Vec",
    entries: &[
        Entry("Bfs", || {
            let lock = from_fn(|wheels: &Vec<u8>| turns(wheels).into_iter().map(|next| ((), next)))
                .with_goal(|wheels| *wheels == CODE);
            timed(|| vec![cost_of(Bfs::new().run(&lock, vec![0; 6]))])
        }),
        Entry("pathfinding::bfs", || {
            timed(|| {
                let path =
                    pathfinding::prelude::bfs(&vec![0; 6], |w| turns(w), |wheels| *wheels == CODE);
                vec![path.map_or(NO_PATH, |path| (path.len() - 1) as f64)]
            })
        }),
    ],
}];

const CODE: [u8; 6] = [3, 7, 2, 4, 8, 3];

fn turns(wheels: &[u8]) -> Vec<Vec<u8>> {
    let mut settings = Vec::new();
    for wheel in 0..wheels.len() {
        for turn in [1, 9] {
            let mut next = wheels.to_vec();
            next[wheel] = (next[wheel] + turn) % 10;
            settings.push(next);
        }
    }
    settings
}
