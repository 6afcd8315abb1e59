//! The open cells of a grid, prepared for jumps.

use std::fmt;

use super::lanes::Lanes;
use crate::grid::cells::Grid;
use crate::grid::direction::Direction;
use crate::grid::error::GridError;
use crate::grid::shape::Position;

/// However a map changes, it gives out fewer than 16 numbers for each cell, and they must fit a `u32`.
const MOST_CELLS: usize = 1 << 28;

/// A map for jump point search, which finds shortest paths in eight directions without stopping on
/// open ground. A straight step costs 1. A diagonal step costs √2, and may not cut a corner.
/// Lengths are accurate to 14 digits.
///
/// Build the map once, and make a model for each goal with [`towards`](Self::towards). The map takes
/// about two bytes for each cell, and does not borrow the grid.
///
/// D. Harabor and A. Grastien, "Online graph pruning for pathfinding on grid maps", 2011, and
/// "Improving jump point search", 2014.
///
/// ```
/// use search_core::AStar;
/// use search_core::grid::{Grid, JumpMap};
///
/// let yard = Grid::from_text("......\n.###..\n...#..")?;
/// let mut map = JumpMap::new(&yard, |at| yard[at] == b'.')?;
/// let mut astar = AStar::dense();
///
/// let path = astar.run(&map.towards([2, 4]), [2, 2].into())?.found().unwrap();
/// assert_eq!(path.turning_points(), [[2, 2], [2, 0], [0, 0], [0, 4], [2, 4]]);
///
/// map.set_open([2, 3], true)?;
/// let path = astar.run(&map.towards([2, 4]), [2, 2].into())?.found().unwrap();
/// assert_eq!(path.cells().states(), [[2, 2], [2, 3], [2, 4]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias("JPS", "jump_point_search"))]
pub struct JumpMap {
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// In the order of `Direction::ALL`.
    lanes: [Lanes; 4],
    /// A number above that of every jump point. Few cells are jump points, so numbers of their own
    /// keep a dense search's table small.
    pub(super) numbers: u32,
}

impl JumpMap {
    /// A map of the size of `grid`, on which a path may use each cell that `is_open`.
    ///
    /// # Errors
    ///
    /// If the grid wraps, has more than 2²⁸ cells, or does not fit in memory.
    pub fn new<T: Clone>(
        grid: &Grid<'_, T>,
        mut is_open: impl FnMut(Position) -> bool,
    ) -> Result<Self, GridError> {
        if grid.neighbours([0, 0], [Direction::Up, Direction::Left]).next().is_some() {
            return Err(GridError("jump points need a grid that does not wrap".into()));
        }
        let (rows, columns) = (grid.rows(), grid.columns());
        let fits = rows.max(1).saturating_mul(columns.max(1)) <= MOST_CELLS;
        let lanes = Direction::ALL.map(|way| fits.then(|| Lanes::new([rows, columns], way))?);
        let [Some(up), Some(right), Some(down), Some(left)] = lanes else {
            return Err(GridError(format!("{rows}×{columns} cells are too many for jump points")));
        };
        let mut lanes = [up, right, down, left];
        for row in 0..rows {
            for at in (0..columns).map(|column| [row, column]).filter(|&at| is_open(at)) {
                lanes.iter_mut().for_each(|lanes| lanes.set(at, true));
            }
        }
        let mut numbers = 0;
        lanes.iter_mut().for_each(|lanes| lanes.mark_all_stops(&mut numbers));
        Ok(Self { rows, columns, lanes, numbers })
    }

    /// Whether `at` is an open cell of the map.
    #[inline]
    pub fn is_open(&self, at: Position) -> bool {
        let lanes = self.lanes(Direction::Right);
        self.contains(at) && lanes.is_open(lanes.place(at))
    }

    /// Opens or blocks a cell, in constant time.
    ///
    /// # Errors
    ///
    /// If `at` is outside the map.
    pub fn set_open(&mut self, at: Position, is_open: bool) -> Result<(), GridError> {
        if !self.contains(at) {
            return Err(GridError(format!("the position {at:?} is outside the grid")));
        }
        for lanes in &mut self.lanes {
            lanes.set(at, is_open);
            lanes.mark_stops_around(at, &mut self.numbers);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn contains(&self, [row, column]: Position) -> bool {
        row < self.rows && column < self.columns
    }

    #[inline]
    pub(super) fn lanes(&self, direction: Direction) -> &Lanes {
        &self.lanes[direction as usize]
    }
}

impl fmt::Debug for JumpMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rows, columns, .. } = self;
        f.debug_struct("JumpMap")
            .field("rows", rows)
            .field("columns", columns)
            .finish_non_exhaustive()
    }
}
