//! The English board as bits. Row `r` and column `c` is bit `8 * r + c`. The eighth column stays
//! empty, so that no jump wraps round from one row to the next.

use search_core::{Successors, Termination};

/// The holes that have a peg.
pub type Pegs = u64;

pub const HOLES: Pegs = 0x001C_1C7F_7F7F_1C1C;
pub const CENTRE: Pegs = 1 << 27;

/// The central game starts with a peg in every hole but the centre, and ends with just one there.
pub const START: Pegs = HOLES ^ CENTRE;

pub struct Solitaire;

impl Successors for Solitaire {
    type State = Pegs;
    type Action = ();

    fn successors(&self, &pegs: &Pegs) -> impl IntoIterator<Item = ((), Pegs)> {
        jumps(pegs).map(|next| ((), next))
    }

    fn canonical_form(&self) -> Option<impl Fn(&Pegs) -> Pegs> {
        Some(|&pegs: &Pegs| least_image(pegs))
    }
}

impl Termination for Solitaire {
    fn is_terminal(&self, &pegs: &Pegs) -> bool {
        pegs == CENTRE
    }
}

/// The position after each jump. A jump flips three holes in a line: the middle one and just one of
/// the ends have a peg.
#[inline]
pub fn jumps(pegs: Pegs) -> impl Iterator<Item = Pegs> {
    let middles = |step: u32| pegs & (pegs << step ^ pegs >> step) & HOLES << step & HOLES >> step;
    let (mut across, mut down) = (middles(1), middles(8));
    std::iter::from_fn(move || {
        let (middles, step) = if across != 0 { (&mut across, 1) } else { (&mut down, 8) };
        let middle = *middles & middles.wrapping_neg();
        *middles ^= middle;
        (middle != 0).then_some(pegs ^ middle ^ middle << step ^ middle >> step)
    })
}

/// The least of the eight rotations and reflections.
#[inline]
pub fn least_image(pegs: Pegs) -> Pegs {
    let least_flip = |pegs: Pegs| {
        let upside_down = |pegs: Pegs| pegs.swap_bytes() >> 8;
        let half_turn = pegs.reverse_bits() >> 9;
        pegs.min(upside_down(pegs)).min(half_turn).min(upside_down(half_turn))
    };
    least_flip(pegs).min(least_flip(transpose(pegs)))
}

/// Swaps rows with columns: first in each block of 2×2 bits, then of 4×4, and then of 8×8.
#[inline]
fn transpose(pegs: Pegs) -> Pegs {
    let swaps = [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)];
    swaps.into_iter().fold(pegs, |pegs, (shift, mask): (u32, u64)| {
        let differences = (pegs ^ pegs >> shift) & mask;
        pegs ^ differences ^ differences << shift
    })
}
