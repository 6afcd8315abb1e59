//! Collect every key, where the key `a` opens the door `A` (2019, day 18).

use std::collections::{HashSet, VecDeque};

use search_core::grid::{Direction, Grid, Position};
use search_core::{Dijkstra, Error, contract, from_fn};

use crate::dice::Dice;

fn key(cell: u8) -> u32 {
    if cell.is_ascii_lowercase() { 1 << (cell - b'a') } else { 0 }
}

fn opens(keys: u32, cell: u8) -> bool {
    !cell.is_ascii_uppercase() || keys & key(cell.to_ascii_lowercase()) != 0
}

/// The cells of a shortest walk from `@` that collects every key.
fn collect(vault: &Grid) -> Result<Option<Vec<Position>>, Error> {
    let halls = vault.walk(Direction::ALL, |_, to| vault[to] != b'#').with_goal(|_| false);
    let places = contract(&halls, |&at| vault[at].is_ascii_alphabetic()).table(vault.find(b'@'))?;
    let cell = |number: usize| vault[places.states()[number]];
    let all: u32 = vault.iter().map(|(_, &cell)| key(cell)).sum();

    let hunt = from_fn(|&(at, keys): &(usize, u32)| {
        let open = places.legs(at).filter(move |&(_, to)| opens(keys, cell(to)));
        open.map(move |(leg, to)| (leg, (to, keys | key(cell(to)))))
    })
    .with_cost(|_, leg, _| leg.cost())
    .with_goal(|&(_, keys)| keys == all);

    let path = Dijkstra::new().run(&hunt, (0, 0))?.found();
    path.map(|path| Ok(places.expand(0, path.actions())?.into_states())).transpose()
}

fn fewest_steps(vault: &Grid, all: u32) -> Option<usize> {
    let (mut queue, mut seen) = (VecDeque::from([(vault.find(b'@')?, 0, 0)]), HashSet::new());
    while let Some((at, keys, steps)) = queue.pop_front() {
        let keys = keys | key(vault[at]);
        if keys == all {
            return Some(steps);
        }
        if vault[at] != b'#' && opens(keys, vault[at]) && seen.insert((at, keys)) {
            queue.extend(vault.neighbours(at, Direction::ALL).map(|(_, to)| (to, keys, steps + 1)));
        }
    }
    None
}

/// A maze in which each room opens upwards or to the left. Some open both ways, which makes loops.
fn vault(dice: &mut Dice, loops_in_ten: usize) -> Grid<'static> {
    let mut maze = Grid::filled([15, 15], b'#');
    let mut rooms = Vec::from_iter((0..64).map(|room| [room / 8 * 2, room % 8 * 2]));
    for &room in &rooms {
        maze[room] = b'.';
        let mut walls = Vec::from_iter(maze.neighbours(room, [Direction::Up, Direction::Left]));
        if walls.len() == 2 && dice.below(10) >= loops_in_ten {
            walls.remove(dice.below(2));
        }
        walls.into_iter().for_each(|(_, wall)| maze[wall] = b'.');
    }
    for &thing in b"@abcdeABCD" {
        maze[rooms.swap_remove(dice.below(rooms.len()))] = thing;
    }
    maze
}

#[test]
fn the_walk_is_legal_and_as_short_as_any() {
    let (mut dice, mut solved) = (Dice::new(18), 0);
    for round in 0..40 {
        let vault = vault(&mut dice, round % 4);
        let walk = collect(&vault).unwrap();
        assert_eq!(walk.as_ref().map(|walk| walk.len() - 1), fewest_steps(&vault, 0b11111));
        let Some(walk) = walk else { continue };
        let keys = walk.windows(2).fold(0, |keys, step| {
            let cell = vault[step[1]];
            assert!(vault.manhattan(step[0], step[1]) == 1 && cell != b'#' && opens(keys, cell));
            keys | key(cell)
        });
        assert_eq!(keys, 0b11111);
        solved += 1;
    }
    assert!((10..40).contains(&solved), "{solved} is too one-sided");
}
