//! Models on a grid, which number their own states.

use super::cells::Grid;
use super::shape::{Position, Shape};
use super::unrolled::Unrolled;
use crate::model::{Adapter, DenseIndex, Indexed, Look, Map, Origin, Predecessors, Successors};

impl<T: Clone> Grid<'_, T> {
    /// A model that moves by the `steps` wherever `allows(from, to)`. Its states are positions, and its
    /// actions are the steps. It has [`DenseIndex`] and [`Predecessors`]. Add a goal, costs and a
    /// heuristic with the methods of [`Adapter`].
    ///
    /// ```
    /// use search_core::Bfs;
    /// use search_core::grid::Grid;
    ///
    /// const KNIGHT: [[isize; 2]; 8] = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];
    /// let knight = Grid::filled([8, 8], ()).walk(KNIGHT, |_, _| true).with_goal(|&at| at == [7, 7]);
    ///
    /// assert_eq!(Bfs::dense().run(&knight, [0, 0])?.found().unwrap().len(), 6);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn walk<D, F, const N: usize>(&self, steps: [D; N], allows: F) -> Adapter<Steps<D, F, N>>
    where
        D: Copy + Into<[isize; 2]>,
        F: Fn(Position, Position) -> bool,
    {
        let steps = steps.map(|step| (step, step.into()));
        Adapter::new(Steps { shape: self.shape, origin: self.origin, steps, allows })
    }
}

/// The moves that [`Grid::walk`] makes.
#[derive(Clone, Debug)]
pub struct Steps<D, F, const N: usize> {
    shape: Shape,
    origin: Origin,
    /// Each step with its offset.
    steps: [(D, [isize; 2]); N],
    allows: F,
}

impl<D: Copy, F, const N: usize> Steps<D, F, N> {
    /// Each step for which the position at `turn(offset)` from `at` exists and `is_open`.
    #[inline(always)]
    fn around(
        &self,
        at: Position,
        turn: impl Fn([isize; 2]) -> [isize; 2],
        is_open: impl Fn(Position) -> bool,
    ) -> impl Iterator<Item = (D, Position)> {
        Unrolled::<_, N>::new(
            #[inline(always)]
            move |place: usize| {
                let (step, offset) = self.steps[place];
                let other = self.shape.shift(at, turn(offset))?;
                if is_open(other) { Some((step, other)) } else { None }
            },
        )
    }
}

impl<D, F, const N: usize> Successors for Steps<D, F, N>
where
    D: Copy + Into<[isize; 2]>,
    F: Fn(Position, Position) -> bool,
{
    type State = Position;
    type Action = D;

    const UNROLLS: bool = true;

    #[inline(always)]
    fn successors(&self, &from: &Position) -> impl IntoIterator<Item = (D, Position)> {
        self.around(from, |offset| offset, move |to| (self.allows)(from, to))
    }

    #[inline]
    fn is_valid(&self, &at: &Position) -> bool {
        self.shape.contains(at)
    }

    fn look(&self, &at: &Position) -> Option<Look> {
        Some(Map { size: [self.shape.rows, self.shape.columns], origin: self.origin }.look(at))
    }
}

impl<D, F, const N: usize> Predecessors for Steps<D, F, N>
where
    D: Copy + Into<[isize; 2]>,
    F: Fn(Position, Position) -> bool,
{
    #[inline(always)]
    fn predecessors(&self, &to: &Position) -> impl IntoIterator<Item = (D, Position)> {
        let back = |[down, right]: [isize; 2]| [down.wrapping_neg(), right.wrapping_neg()];
        self.around(to, back, move |from| self.shape.contains(to) && (self.allows)(from, to))
    }
}

impl<D, F, const N: usize> DenseIndex for Steps<D, F, N>
where
    Self: Successors<State = Position>,
{
    fn index_bound(&self) -> usize {
        self.shape.area()
    }

    #[inline]
    fn index(&self, &at: &Position) -> usize {
        self.shape.number(at)
    }
}

impl<M: Successors, G, C, H, O> Adapter<M, G, C, H, O> {
    /// Adds [`DenseIndex`], for a state that is a position on `grid` and a few small numbers, such as
    /// a heading or a set of keys. `parts` gives the position and those numbers. Each number must be
    /// below its entry in `bounds`, or the search ends with
    /// [`IndexOutOfRange`](crate::Error::IndexOutOfRange).
    ///
    /// ```
    /// use search_core::grid::{Direction, Grid, Position};
    /// use search_core::{Bfs, from_fn};
    ///
    /// // A robot can step forward, or turn right.
    /// let room = Grid::filled([3, 3], ());
    /// let robot = from_fn(|&(at, way): &(Position, Direction)| {
    ///     [('F', (room.step(at, way).unwrap_or(at), way)), ('R', (at, way.turn_right()))]
    /// })
    /// .on_grid(&room, [4], |&(at, way)| (at, [way as usize]))
    /// .with_goal(|&(at, _)| at == [1, 1]);
    ///
    /// let path = Bfs::dense().run(&robot, ([0, 0], Direction::Up))?.found().unwrap();
    /// assert_eq!(path.actions(), ['R', 'F', 'R', 'F']);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn on_grid<T: Clone, F, const N: usize>(
        self,
        grid: &Grid<'_, T>,
        bounds: [usize; N],
        parts: F,
    ) -> Adapter<Indexed<M, impl Fn(&M::State) -> usize + use<M, G, C, H, O, T, F, N>>, G, C, H, O>
    where
        F: Fn(&M::State) -> (Position, [usize; N]),
    {
        let shape = grid.shape;
        // If this saturates, a dense searcher refuses the model before it asks for an index.
        let bound = bounds.into_iter().fold(shape.area(), usize::saturating_mul);
        let index = move |state: &M::State| {
            let (at, numbers) = parts(state);
            let digits = || numbers.iter().zip(&bounds);
            if !shape.contains(at) || digits().any(|(number, bound)| number >= bound) {
                return usize::MAX;
            }
            digits().fold(shape.number(at), |index, (&number, &bound)| {
                index.wrapping_mul(bound).wrapping_add(number)
            })
        };
        self.indexed(
            bound,
            index,
            Some(Map { size: [shape.rows, shape.columns], origin: grid.origin }),
        )
    }
}
