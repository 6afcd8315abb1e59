//! What makes two states the same: `Eq`, `Hash`, `Clone`, the dense index, and repeated calls.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use search_core::audit::{Audit, Check, Verdict};
use search_core::{DenseIndex, Successors, from_fn};

use crate::road::Move::{Leap, Step};
use crate::road::{Road, SOUND};
use crate::{assert_all, headline, only, verdict};

/// A place, and a note that `Eq` ignores. `Hash` ignores it too, unless `HASHED`.
#[derive(Clone, Debug)]
struct Noted<const HASHED: bool>(u32, u32);

impl<const HASHED: bool> PartialEq for Noted<HASHED> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<const HASHED: bool> Eq for Noted<HASHED> {}

impl<const HASHED: bool> Hash for Noted<HASHED> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0, HASHED.then_some(self.1)).hash(hasher);
    }
}

fn count_up(counter: &Cell<u32>) -> u32 {
    counter.replace(counter.get() + 1)
}

#[test]
fn a_hash_of_more_than_eq_compares_is_found_and_the_other_checks_wait() {
    let ring = from_fn(|&Noted::<true>(at, moves)| [('+', Noted((at + 1) % 3, moves + 1))]);
    let report = Audit::without_termination(&ring).costs().run([Noted(0, 0)]);
    let finding = only(&report, Check::EqAndHash);
    assert_eq!(finding.path().actions(), ['+'; 3]);
    assert_eq!(headline(finding), "error: Noted(0, 3) equals Noted(0, 0), but their hashes differ");
    assert_eq!(verdict(&report, Check::Costs), Verdict::Skipped);
}

#[test]
fn twins_far_from_the_start_are_found() {
    let next = |at| if at == 9_005 { 9_000 } else { at + 1 };
    let lasso = from_fn(|&Noted::<true>(at, moves)| [((), Noted(next(at), moves + 1))]);
    let report = Audit::without_termination(&lasso).run([Noted(0, 0)]);
    assert_eq!(only(&report, Check::EqAndHash).path().len(), 9_006);
}

#[test]
fn a_hash_that_differs_each_time_a_state_is_made_is_found_where_no_paths_meet() {
    let serial = Cell::new(0);
    let chain = from_fn(|&Noted::<true>(at, _)| [((), Noted(at + 1, count_up(&serial)))])
        .with_goal(|state| state.0 == 3);
    let report = Audit::new(&chain).run([Noted(0, 0)]);
    assert_eq!(only(&report, Check::EqAndHash).path().len(), 1);
}

#[test]
fn a_clone_that_differs_is_found() {
    #[derive(Debug, PartialEq, Eq, Hash)]
    struct Capped(u8);

    impl Clone for Capped {
        fn clone(&self) -> Self {
            Self(self.0.min(1))
        }
    }

    let chain = from_fn(|at: &Capped| [((), Capped(at.0 + 1))]).with_goal(|at| at.0 == 5);
    let report = Audit::new(&chain).run([Capped(0)]);
    let finding = only(&report, Check::EqAndHash);
    assert_eq!(finding.path().len(), 2);
    assert!(headline(finding).contains("a clone of"));
}

#[test]
fn a_field_that_both_eq_and_hash_ignore_is_no_fault() {
    let ring = from_fn(|&Noted::<false>(at, moves)| [((), Noted((at + 1) % 3, moves + 1))]);
    assert_all(&Audit::without_termination(&ring).run([Noted(0, 0)]), Verdict::Proved);
}

#[test]
fn eq_and_hash_are_only_sampled_where_not_every_pair_was_compared() {
    let chain = from_fn(|&n: &u32| [((), n + 1)]).with_goal(|&n| n == 4_096);
    assert_all(&Audit::new(&chain).run([1]), Verdict::Proved);
    let report = Audit::new(&chain).run([0]);
    assert_eq!(verdict(&report, Check::EqAndHash), Verdict::Sampled);
    assert_eq!(verdict(&report, Check::Determinism), Verdict::Proved);
}

#[test]
fn moves_that_change_their_order_are_found() {
    let calls = Cell::new(0);
    let fickle = from_fn(|&n: &u32| {
        let mut moves = [(1, n + 1), (2, n + 2)];
        moves.rotate_left(usize::from(n == 4 && count_up(&calls) % 2 == 1));
        moves
    });
    let report = Audit::new(&fickle.with_goal(|&n| n > 6)).run([0]);
    assert_eq!(only(&report, Check::Determinism).path().actions(), [2, 2]);
}

#[test]
fn moves_that_differ_only_on_the_first_call_are_found() {
    let is_locked = Cell::new(false);
    let door = from_fn(|&n: &u32| (n != 2 || !is_locked.replace(true)).then_some(((), n + 1)));
    let report = Audit::new(&door.with_goal(|&n| n == 4)).run([0]);
    assert_eq!(only(&report, Check::Determinism).path().end(), &2);
}

#[test]
fn an_index_that_collides_is_found() {
    let report = Road { index: |at| at as usize % 7, ..SOUND }.audit();
    let finding = only(&report, Check::DenseIndex);
    assert_eq!(finding.path().actions(), [Step, Leap, Leap]);
    assert_eq!(headline(finding), "error: 7 and 0 differ, but both have the index 0");
}

#[test]
fn an_index_out_of_range_is_found() {
    let road = Road { index: |at| at as usize * 2, ..SOUND };
    let report = road.audit();
    let finding = only(&report, Check::DenseIndex);
    assert_eq!(finding.path().actions(), [Leap, Leap]);
    assert_eq!(headline(finding), "error: 6 has the index 12, which is not below 11");

    let from_the_goal = Audit::new(&road).dense_index().run([10]);
    assert!(only(&from_the_goal, Check::DenseIndex).path().is_empty());
}

#[test]
fn an_index_that_differs_for_equal_states_is_found() {
    struct Ring;

    impl Successors for Ring {
        type State = Noted<false>;
        type Action = ();

        fn successors(&self, at: &Self::State) -> impl IntoIterator<Item = ((), Self::State)> {
            [((), Noted((at.0 + 1) % 3, at.1 + 1))]
        }
    }

    impl DenseIndex for Ring {
        fn index_bound(&self) -> usize {
            usize::MAX
        }

        fn index(&self, at: &Self::State) -> usize {
            at.1 as usize
        }
    }

    let audit = Audit::without_termination(&Ring).dense_index();
    assert_eq!(
        headline(only(&audit.run([Noted(0, 0)]), Check::DenseIndex)),
        "error: Noted(0, 3) equals Noted(0, 0), but their indices are 3 and 0"
    );
}
