//! The model that IDA* searches, and its pattern databases.
//!
//! One table has the moves that the corners need, and each other table has the moves that a group of
//! edges needs. A turn moves pieces of every pattern, so the estimate is their maximum, not their sum.

use search_core::{Error, Heuristic, Successors, Termination, UnitCost, from_fn};

use crate::pieces::{CornerMoves, Corners, EdgeMoves, Edges};
use crate::tables::{Table, Tables};
use crate::turn::Turn;

/// The cube, with a corner table of `CORNER_ENTRIES` entries and `GROUPS` edge tables.
pub struct Cube<const CORNER_ENTRIES: usize, const GROUPS: usize> {
    pub corner_moves: CornerMoves,
    pub edge_moves: EdgeMoves<GROUPS>,
    pub corner_table: Table,
    pub edge_tables: [Table; GROUPS],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position<const GROUPS: usize> {
    pub corners: Corners,
    pub edges: [Edges; GROUPS],
}

impl<const CORNER_ENTRIES: usize, const GROUPS: usize> Cube<CORNER_ENTRIES, GROUPS> {
    pub fn new(tables: &mut Tables) -> Result<Self, Error> {
        let (corner_moves, edge_moves) = (CornerMoves::new()?, EdgeMoves::new()?);
        let corner_table = Self::corner_table(&corner_moves, tables)?;
        let mut edge_tables = Vec::new();
        for (group, solved) in (1..).zip(edge_moves.solved) {
            let name = format!("edges-{group}-of-{GROUPS}");
            edge_tables.push(Self::edge_table(&name, &edge_moves, solved, tables)?);
        }
        let edge_tables = edge_tables.try_into().expect("each group has a table");
        Ok(Self { corner_moves, edge_moves, corner_table, edge_tables })
    }

    /// The position that `turns` make of the solved cube.
    pub fn scrambled(&self, turns: &[Turn]) -> Position<GROUPS> {
        let solved = Position { corners: Corners::default(), edges: self.edge_moves.solved };
        turns.iter().fold(solved, |position, &turn| self.turning(position)(turn))
    }

    pub fn corner_table(moves: &CornerMoves, tables: &mut Tables) -> Result<Table, Error> {
        let turns = |&corners: &Corners| with_every_turn(moves.of(corners));
        let pattern = from_fn(turns)
            .with_predecessors(turns)
            .with_goal_states([Corners::default()])
            .with_index(CORNER_ENTRIES, |&corners| Self::corner_index(corners));
        tables.get("corners", &pattern, Corners::at)
    }

    fn edge_table(
        name: &str,
        moves: &EdgeMoves<GROUPS>,
        solved: Edges,
        tables: &mut Tables,
    ) -> Result<Table, Error> {
        let turns = |&edges: &Edges| with_every_turn(moves.of(edges));
        let pattern = from_fn(turns)
            .with_predecessors(turns)
            .with_goal_states([solved])
            .with_index(moves.count(), |edges| edges.0 as usize);
        tables.get(name, &pattern, |index| Edges(index as u32))
    }

    /// A table of only 3⁷ entries ignores the corners' slots, and keeps their orientations.
    fn corner_index(corners: Corners) -> usize {
        if CORNER_ENTRIES == Corners::COUNT {
            corners.index()
        } else {
            corners.index() % CORNER_ENTRIES
        }
    }

    /// Starts to load the entries that `lower_bounds` reads first. These two tables prune most moves,
    /// so the other tables are seldom read.
    #[inline]
    fn prefetch(&self, position: Position<GROUPS>) {
        self.corner_table.prefetch(Self::corner_index(position.corners));
        self.edge_tables[0].prefetch(position.edges[0].0 as usize);
    }

    /// The position after each turn.
    #[inline]
    fn turning(&self, position: Position<GROUPS>) -> impl Fn(Turn) -> Position<GROUPS> {
        let corners = self.corner_moves.of(position.corners);
        let edges = position.edges.map(|edges| self.edge_moves.of(edges));
        move |turn| Position { corners: corners(turn), edges: edges.map(|edges| edges(turn)) }
    }
}

/// The moves of a pattern. Every turn has an inverse, so these are also its moves backwards.
#[inline]
fn with_every_turn<S>(after: impl Fn(Turn) -> S) -> impl Iterator<Item = ((), S)> {
    Turn::all().map(move |turn| ((), after(turn)))
}

impl<const CORNER_ENTRIES: usize, const GROUPS: usize> Successors for Cube<CORNER_ENTRIES, GROUPS> {
    type State = Position<GROUPS>;
    type Action = Turn;

    #[inline]
    fn successors(&self, &position: &Self::State) -> impl IntoIterator<Item = (Turn, Self::State)> {
        let after = self.turning(position);
        Turn::all().for_each(|turn| self.prefetch(after(turn)));
        Turn::all().map(move |turn| (turn, after(turn)))
    }

    #[inline]
    fn is_redundant(&self, turn: &Turn, &previous: &Turn) -> bool {
        turn.is_redundant_after(previous)
    }
}

impl<const CORNER_ENTRIES: usize, const GROUPS: usize> Termination
    for Cube<CORNER_ENTRIES, GROUPS>
{
    fn is_terminal(&self, position: &Self::State) -> bool {
        *position == self.scrambled(&[])
    }
}

impl<const CORNER_ENTRIES: usize, const GROUPS: usize> UnitCost for Cube<CORNER_ENTRIES, GROUPS> {}

impl<const CORNER_ENTRIES: usize, const GROUPS: usize> Heuristic for Cube<CORNER_ENTRIES, GROUPS> {
    fn estimate(&self, position: &Self::State) -> u32 {
        self.lower_bounds(position).into_iter().fold(0, u32::max)
    }

    /// Most lookups miss the cache. IDA* reads the edge tables only if the corner table does not prune.
    #[inline]
    fn lower_bounds(&self, position: &Self::State) -> impl IntoIterator<Item = u32> {
        (0..1 + GROUPS).map(|table| match table.checked_sub(1) {
            None => self.corner_table.get(Self::corner_index(position.corners)),
            Some(group) => self.edge_tables[group].get(position.edges[group].0 as usize),
        })
    }
}
