//! Searches on a grid, written the short way, against the array code that a contestant would write.
//! A quarter of the cells are walls.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use pathfinding::prelude::astar;
use search_core::grid::{Direction, Grid, Position};
use search_core::{AStar, Bfs, Dijkstra, from_fn, reversed};

use crate::common::{Dice, Entry, NO_PATH, Race, Timed, cost_of, timed};

pub const RACES: &[Race] = &[
    Race {
        name: "BFS, 1000×1000 grid",
        entries: &[
            Entry("Bfs::dense", || {
                race(4, 1000, |maze, end| {
                    let model = maze
                        .walk(Direction::ALL, |_, to| maze[to] != b'#')
                        .with_goal(|&at| at == end);
                    cost_of(Bfs::dense().run(&model, START))
                })
            }),
            Entry("arrays", || {
                race(4, 1000, |maze, end| {
                    let steps = flood(maze.as_bytes(), maze.rows(), Some(end));
                    steps.last().filter(|&&steps| steps != UNSEEN).map_or(NO_PATH, |&n| n.into())
                })
            }),
        ],
    },
    Race {
        name: "All distances, 1000×1000 grid",
        entries: &[
            Entry("Bfs::dense", || {
                race(4, 1000, |maze, _| {
                    let model = maze.walk(Direction::ALL, |_, to| maze[to] != b'#');
                    let table = Bfs::dense().start(&model, [START]).distances().unwrap();
                    maze.iter().filter_map(|(at, _)| table.get(&at)).map(u64::from).sum::<u64>()
                        as f64
                })
            }),
            Entry("arrays", || {
                race(4, 1000, |maze, _| {
                    let steps = flood(maze.as_bytes(), maze.rows(), None).into_iter();
                    steps.filter(|&steps| steps != UNSEEN).map(u64::from).sum::<u64>() as f64
                })
            }),
        ],
    },
    Race {
        name: "Distances to the goal, 1000×1000 grid",
        entries: &[
            Entry("distances_to_goals", || {
                race(4, 1000, |maze, end| {
                    let model = maze
                        .walk(Direction::ALL, |_, to| maze[to] != b'#')
                        .with_goal(|&at| at == START);
                    let table = Bfs::dense().start(&model, [end]).distances_to_goals().unwrap();
                    table.at_start().copied().flatten().map_or(NO_PATH, f64::from)
                })
            }),
            Entry("distances", || {
                race(4, 1000, |maze, end| {
                    let model = maze.walk(Direction::ALL, |_, to| maze[to] != b'#');
                    let table = Bfs::dense().start(&model, [end]).distances().unwrap();
                    table.get(&START).map_or(NO_PATH, f64::from)
                })
            }),
        ],
    },
    Race {
        name: "Distances in a reversed model, 1000×1000 grid",
        entries: &[
            Entry("reversed", || {
                race(4, 1000, |maze, end| {
                    let model = maze.walk(Direction::ALL, |from, _| maze[from] != b'#');
                    let back = reversed(&model);
                    let table = Bfs::dense().start(&back, [end]).distances().unwrap();
                    table.get(&START).map_or(NO_PATH, f64::from)
                })
            }),
            Entry("distances", || {
                race(4, 1000, |maze, end| {
                    let model = maze.walk(Direction::ALL, |_, to| maze[to] != b'#');
                    let table = Bfs::dense().start(&model, [end]).distances().unwrap();
                    table.get(&START).map_or(NO_PATH, f64::from)
                })
            }),
        ],
    },
    Race {
        name: "Dijkstra, 800×800 grid with a heading",
        entries: &[
            Entry("Dijkstra::dense", || {
                race(1, 800, |maze, end| {
                    let model = from_fn(|&(at, way): &(Position, Direction)| {
                        let ahead = maze.step(at, way).filter(|&to| maze[to] != b'#');
                        let turns = [way.turn_left(), way.turn_right()].map(|to| (1000, (at, to)));
                        ahead.map(|to| (1, (to, way))).into_iter().chain(turns)
                    })
                    .on_grid(maze, [4], |&(at, way)| (at, [way as usize]))
                    .with_cost(|_, &cost: &u32, _| cost)
                    .with_goal(|&(at, _)| at == end);
                    cost_of(Dijkstra::dense().run(&model, (START, Direction::Right)))
                })
            }),
            Entry("array and BinaryHeap", || {
                race(1, 800, |maze, end| steer(maze.as_bytes(), maze.rows(), end))
            }),
        ],
    },
    Race {
        name: "A*, 40×40 grids",
        entries: &[
            Entry("AStar::dense", || {
                race(1500, 40, |maze, end| {
                    let model = maze
                        .walk(Direction::ALL, |_, to| maze[to] != b'#')
                        .with_goal(|&at| at == end)
                        .with_heuristic(|&at| maze.manhattan(at, end));
                    cost_of(AStar::dense().run(&model, START))
                })
            }),
            Entry("pathfinding::astar", || {
                race(1500, 40, |maze, end| {
                    let moves = |&at: &Position| {
                        let around = maze.neighbours(at, Direction::ALL);
                        around.filter(|&(_, to)| maze[to] != b'#').map(|(_, to)| (to, 1))
                    };
                    astar(&START, moves, |&at| maze.manhattan(at, end), |&at| at == end)
                        .map_or(NO_PATH, |(_, cost)| cost.into())
                })
            }),
        ],
    },
];

const START: Position = [0, 0];
const UNSEEN: u32 = u32::MAX;
const OFFSETS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// Breadth-first search: the steps to each cell. It stops when it meets `end`.
fn flood(cells: &[u8], side: usize, end: Option<Position>) -> Vec<u32> {
    let mut steps = vec![UNSEEN; cells.len()];
    let mut queue = VecDeque::from([START]);
    steps[0] = 0;
    while let Some([row, column]) = queue.pop_front() {
        if Some([row, column]) == end {
            break;
        }
        for (down, right) in OFFSETS {
            let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            if r < side && c < side && cells[r * side + c] != b'#' && steps[r * side + c] == UNSEEN
            {
                steps[r * side + c] = steps[row * side + column] + 1;
                queue.push_back([r, c]);
            }
        }
    }
    steps
}

/// Dijkstra's algorithm, where a step costs 1 and a quarter turn costs 1,000.
fn steer(cells: &[u8], side: usize, end: Position) -> f64 {
    let mut best = vec![[UNSEEN; 4]; cells.len()];
    let mut heap = BinaryHeap::from([Reverse((0, START, 1))]);
    best[0][1] = 0;
    while let Some(Reverse((cost, [row, column], way))) = heap.pop() {
        if [row, column] == end {
            return cost.into();
        }
        if cost > best[row * side + column][way] {
            continue;
        }
        let mut relax = |cost: u32, r: usize, c: usize, way: usize| {
            if cost < best[r * side + c][way] {
                best[r * side + c][way] = cost;
                heap.push(Reverse((cost, [r, c], way)));
            }
        };
        let (down, right) = OFFSETS[way];
        let (r, c) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        if r < side && c < side && cells[r * side + c] != b'#' {
            relax(cost + 1, r, c, way);
        }
        relax(cost + 1000, row, column, (way + 3) % 4);
        relax(cost + 1000, row, column, (way + 1) % 4);
    }
    NO_PATH
}

/// Solves `count` square mazes, from the top left to the bottom right. Both corners are cleared.
fn race(count: usize, side: usize, solve: impl Fn(&Grid, Position) -> f64) -> Timed {
    let mut dice = Dice(0x5EED_0023);
    let mut cell = |[row, column]: Position| {
        let is_in_a_corner = row + column < 4 || row + column > 2 * side - 6;
        if dice.below(4) == 0 && !is_in_a_corner { b'#' } else { b'.' }
    };
    let mazes = Vec::from_iter((0..count).map(|_| Grid::from_fn([side, side], &mut cell)));
    timed(|| mazes.iter().map(|maze| solve(maze, [side - 1, side - 1])).collect())
}
