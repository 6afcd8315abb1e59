//! A bit map that finds the end of a straight run, 64 cells at a time.

use crate::grid::direction::Direction;
use crate::grid::shape::Position;

const BITS: usize = u64::BITS as usize;

/// The cells of a map, in the order in which a run in one direction meets them. A *lane* is a row or
/// a column, and a cell's *place* is the number of its bit. All four directions then scan forwards.
///
/// Blocked cells surround the map, so every run ends, and every cell has all its neighbours.
#[derive(Clone)]
pub struct Lanes {
    words: Vec<Word>,
    /// The number of words in a lane.
    stride: usize,
    /// The place of `[0, 0]`.
    origin: usize,
    /// What one row and one column add to a place.
    scale: [isize; 2],
}

#[derive(Clone, Copy)]
struct Word {
    open: u64,
    /// Where a run ends: the blocked cells and the jump points.
    stops: u64,
    /// The word's jump points are numbered from here on. It has `room` numbers for them.
    first: u32,
    room: u32,
}

/// How a straight run ends.
#[derive(Clone, Copy)]
pub struct Stop {
    pub steps: usize,
    /// Otherwise the last step would enter a blocked cell.
    pub is_jump_point: bool,
    /// The number of the jump point, if the run ends at one.
    pub number: u32,
}

impl Lanes {
    /// Lanes in which every cell is blocked, or `None` if they do not fit in memory.
    pub fn new([rows, columns]: [usize; 2], direction: Direction) -> Option<Self> {
        let is_across = matches!(direction, Direction::Left | Direction::Right);
        let (count, length) = if is_across { (rows, columns) } else { (columns, rows) };
        let stride = length.checked_add(2)?.div_ceil(BITS);
        let bits = isize::try_from(count.checked_add(2)?.checked_mul(stride * BITS)?).ok()?;
        let mut words = Vec::new();
        words.try_reserve_exact(bits as usize / BITS).ok()?;
        words.resize(bits as usize / BITS, Word { open: 0, stops: u64::MAX, first: 0, room: 0 });

        let (along, aside) = (direction.offset().into_iter().sum(), (stride * BITS) as isize);
        let origin = stride * BITS + if along > 0 { 1 } else { length };
        let scale = if is_across { [aside, along] } else { [along, aside] };
        Some(Self { words, stride, origin, scale })
    }

    #[inline]
    pub fn place(&self, [row, column]: Position) -> usize {
        self.shift(self.origin, [row as isize, column as isize])
    }

    #[inline]
    pub fn shift(&self, place: usize, [down, right]: [isize; 2]) -> usize {
        place.wrapping_add_signed(down * self.scale[0] + right * self.scale[1])
    }

    #[inline]
    pub fn is_open(&self, place: usize) -> bool {
        self.words[place / BITS].open >> (place % BITS) & 1 == 1
    }

    /// The end of the run that starts at `place`.
    #[inline]
    pub fn run(&self, place: usize) -> Stop {
        let mut index = (place + 1) / BITS;
        let mut stops = self.words[index].stops & u64::MAX << ((place + 1) % BITS);
        while stops == 0 {
            index += 1;
            stops = self.words[index].stops;
        }
        let (bit, word) = (stops.trailing_zeros() as usize, self.words[index]);
        let earlier = word.open & word.stops & !(u64::MAX << bit);
        Stop {
            steps: index * BITS + bit - place,
            is_jump_point: word.open >> bit & 1 == 1,
            number: word.first + earlier.count_ones(),
        }
    }

    /// Opens or blocks a cell. Runs are wrong until the stops are marked again.
    #[inline]
    pub fn set(&mut self, at: Position, is_open: bool) {
        let place = self.place(at);
        let open = &mut self.words[place / BITS].open;
        *open = *open & !(1 << (place % BITS)) | u64::from(is_open) << (place % BITS);
    }

    /// `numbers` counts the numbers that have been given out, in all four directions.
    pub fn mark_all_stops(&mut self, numbers: &mut u32) {
        (0..self.words.len()).for_each(|index| self.mark_stops(index, numbers));
    }

    /// Marks the stops that depend on the cell `at`.
    pub fn mark_stops_around(&mut self, at: Position, numbers: &mut u32) {
        let place = self.place(at);
        for index in [place / BITS, (place + 1) / BITS] {
            for index in [index - self.stride, index, index + self.stride] {
                self.mark_stops(index, numbers);
            }
        }
    }

    /// A cell is a jump point if the cell beside it is open, and the one before that is blocked.
    fn mark_stops(&mut self, index: usize, numbers: &mut u32) {
        let open = |index: usize| self.words.get(index).map_or(0, |word| word.open);
        let openings = |side: usize| {
            open(side) & !(open(side) << 1 | open(side.wrapping_sub(1)) >> (BITS - 1))
        };
        let beside = openings(index.wrapping_sub(self.stride)) | openings(index + self.stride);
        let word = &mut self.words[index];
        word.stops = !word.open | beside;
        // A word that outgrows its numbers gets new ones. Doubling limits the numbers that are wasted.
        let needed = (word.open & beside).count_ones();
        if needed > word.room {
            (word.first, word.room) = (*numbers, needed.max(2 * word.room));
            *numbers += word.room;
        }
    }
}
