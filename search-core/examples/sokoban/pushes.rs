//! The model that A* searches, in which a move is a push.
//!
//! Walking is free, so positions that differ only by a walk are one state: the player stands on the
//! first reachable cell in reading order. A push that obviously loses the game is left out,
//! unless the level is being analysed.

use std::fmt;
use std::hash::{Hash, Hasher};

use search_core::harness::Direction;
use search_core::{Bfs, Error, Heuristic, Look, Successors, Termination, UnitCost, from_fn};

use crate::level::{Cell, Level, Position, letter};

#[derive(Clone, Copy)]
pub struct Push {
    player: Cell,
    way: Direction,
}

/// A state of the search.
#[derive(Clone)]
pub struct Stance {
    /// Its player is on the first reachable cell.
    at: Position,
    /// Where the last push left the player. Only pictures use this, so it takes no part in equality.
    shown_player: Cell,
}

pub struct Pushes<'a> {
    level: &'a Level,
    /// How many pushes take a lone box from each cell to the nearest goal, if any do.
    to_goal: Vec<Option<u32>>,
    pub has_hopeless_pushes: bool,
}

impl<'a> Pushes<'a> {
    pub fn new(level: &'a Level) -> Result<Self, Error> {
        // Backwards from the goals, a box is pulled, which needs room for the player behind it.
        let pulls = from_fn(|&cell: &Cell| {
            Direction::ALL.into_iter().filter_map(move |way| {
                let to = level.next(cell, way)?;
                level.next(to, way).map(|_| ((), to))
            })
        });
        let distances = Bfs::new().start(&pulls, level.goals.clone()).distances()?;
        let to_goal = (0..level.cells()).map(|cell| distances.get(&(cell as Cell))).collect();
        Ok(Self { level, to_goal, has_hopeless_pushes: false })
    }

    pub fn start(&self) -> Stance {
        self.normalised(self.level.start.clone())
    }

    /// `pushes` in LURD notation, each after the shortest walk that leads to it.
    pub fn moves(&self, pushes: &[Push]) -> Result<String, Error> {
        let (mut at, mut moves, mut bfs) = (self.level.start.clone(), String::new(), Bfs::new());
        for &Push { player, way } in pushes {
            let steps = |at: &Position| Vec::from_iter(self.level.successors(at));
            let walks = from_fn(|at| steps(at).into_iter().filter(|(step, _)| step.is_lowercase()));
            let walk = bfs.run(&walks.with_goal(|at| at.player == player), at)?.found();
            let walk = walk.expect("the player can reach each push");
            let push = letter(way).to_ascii_uppercase();
            moves.extend(walk.actions().iter().chain([&push]));
            at = steps(walk.end())
                .into_iter()
                .find(|(step, _)| *step == push)
                .expect("it is legal")
                .1;
        }
        Ok(moves)
    }

    /// The cells that the player can walk to.
    fn reach(&self, at: &Position) -> Vec<Cell> {
        let mut is_closed = vec![false; self.level.cells()];
        at.boxes.iter().chain([&at.player]).for_each(|&cell| is_closed[usize::from(cell)] = true);
        let (mut cells, mut visited) = (Vec::with_capacity(is_closed.len()), 0);
        cells.push(at.player);
        while let Some(&cell) = cells.get(visited) {
            let around = Direction::ALL.into_iter().filter_map(|way| self.level.next(cell, way));
            cells.extend(
                around.filter(|&next| !std::mem::replace(&mut is_closed[usize::from(next)], true)),
            );
            visited += 1;
        }
        cells
    }

    fn normalised(&self, at: Position) -> Stance {
        let player = self.reach(&at).into_iter().fold(at.player, Cell::min);
        Stance { shown_player: at.player, at: Position { player, ..at } }
    }

    /// Whether the box on `cell` is in a square of four boxes and walls, with one of the boxes
    /// off its goal. No box in such a square can move again.
    fn is_frozen(&self, at: &Position, cell: Cell) -> bool {
        let next = |cell: Option<Cell>, way| self.level.next(cell?, way);
        (0..4).any(|turn| {
            let (a, b) = (Direction::ALL[turn], Direction::ALL[(turn + 1) % 4]);
            let sides = [a, b].map(|way| next(Some(cell), way));
            let square = [Some(cell), sides[0], sides[1], next(sides[0], b).or(next(sides[1], a))];
            let floor = || square.into_iter().flatten();
            floor().all(|cell| at.has_box(cell))
                && floor().any(|cell| !self.level.goals.contains(&cell))
        })
    }
}

impl Successors for Pushes<'_> {
    type State = Stance;
    type Action = Push;

    fn successors(&self, Stance { at, .. }: &Stance) -> impl IntoIterator<Item = (Push, Stance)> {
        let tries = self
            .reach(at)
            .into_iter()
            .flat_map(|player| Direction::ALL.map(|way| Push { player, way }));
        tries.filter_map(|push @ Push { player, way }| {
            let from = self.level.next(player, way).filter(|&cell| at.has_box(cell))?;
            let to = self.level.next(from, way).filter(|&cell| !at.has_box(cell))?;
            let next = at.after_push(from, to);
            let is_hopeless = self.to_goal[usize::from(to)].is_none() || self.is_frozen(&next, to);
            (!is_hopeless || self.has_hopeless_pushes).then(|| (push, self.normalised(next)))
        })
    }

    fn look(&self, stance: &Stance) -> Option<Look> {
        Some(self.level.draw(stance.shown_player, &stance.at.boxes))
    }
}

impl Termination for Pushes<'_> {
    fn is_terminal(&self, Stance { at, .. }: &Stance) -> bool {
        self.level.is_terminal(at)
    }
}

impl UnitCost for Pushes<'_> {}

/// Admissible, since each push brings one box at most one push nearer to a goal.
impl Heuristic for Pushes<'_> {
    fn estimate(&self, Stance { at, .. }: &Stance) -> u32 {
        at.boxes.iter().filter_map(|&cell| self.to_goal[usize::from(cell)]).sum()
    }
}

impl PartialEq for Stance {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl Eq for Stance {}

impl Hash for Stance {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.at.hash(hasher);
    }
}

impl fmt::Debug for Stance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "boxes {:?}, player {}", self.at.boxes, self.at.player)
    }
}

impl fmt::Debug for Push {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "push {}", ["up", "right", "down", "left"][self.way as usize])
    }
}
