//! Ranks, against lists that are written out in full.

use search_core::Error;
use search_core::ranking::{Combinations, MixedRadix, Permutations};

/// Every list of `k` items from `0..n` in which each item `fits` those before, in lexicographic order.
fn lists(n: u8, k: u8, fits: impl Fn(&[u8], u8) -> bool) -> Vec<Vec<u8>> {
    (0..k).fold(vec![Vec::new()], |lists, _| {
        let all = lists.iter().flat_map(|list| (0..n).map(move |item| (list, item)));
        let fitting = all.filter(|&(list, item)| fits(list, item));
        fitting.map(|(list, item)| [&list[..], &[item]].concat()).collect()
    })
}

fn sizes() -> impl Iterator<Item = (u8, u8)> {
    let small = (0..=6).flat_map(|n| (0..=n + 1).map(move |k| (n, k)));
    small.chain([(16, 3), (17, 3), (255, 1), (70, 2)])
}

#[test]
fn permutations_are_ranked_in_lexicographic_order() {
    for (n, k) in sizes() {
        let all = lists(n, k, |list, item| !list.contains(&item));
        let ranking = Permutations::partial(n, k).unwrap();
        assert_eq!(ranking.count(), all.len());
        for (rank, list) in all.into_iter().enumerate() {
            assert_eq!(Vec::from_iter(ranking.unrank(rank)), list);
            assert_eq!(ranking.rank(list), rank);
        }
    }
}

#[test]
fn combinations_are_ranked_by_their_largest_items() {
    for (n, k) in sizes() {
        let mut all = lists(n, k, |list, item| list.last() < Some(&item));
        all.sort_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
        let ranking = Combinations::new(n, k).unwrap();
        assert_eq!(ranking.count(), all.len());
        for (rank, list) in all.into_iter().enumerate() {
            assert_eq!(Vec::from_iter(ranking.unrank(rank)), list);
            assert_eq!(ranking.rank(list), rank);
        }
    }
}

#[test]
fn digits_are_ranked_in_lexicographic_order() {
    let radices = [3, 1, 4, 2];
    let all = lists(4, 4, |list, digit| usize::from(digit) < radices[list.len()]);
    let ranking = MixedRadix::new(radices).unwrap();
    assert_eq!(ranking.count(), all.len());
    for (rank, list) in all.into_iter().enumerate() {
        let digits = list.into_iter().map(usize::from);
        assert!(ranking.unrank(rank).eq(digits.clone()));
        assert_eq!(ranking.rank(digits), rank);
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_largest_sizes_work_and_larger_ones_are_refused() {
    for (n, factorial) in [(16, 20_922_789_888_000), (20, 2_432_902_008_176_640_000)] {
        let orders = Permutations::new(n).unwrap();
        assert_eq!((orders.count(), orders.rank((0..n).rev())), (factorial, factorial - 1));
        assert!(orders.unrank(factorial - 1).eq((0..n).rev()));
    }
    assert_eq!(Combinations::new(64, 32).unwrap().count(), 1_832_624_140_942_590_534);
    let nearly_all = Combinations::new(255, 254).unwrap();
    assert_eq!((nearly_all.count(), nearly_all.rank(1..255)), (255, 254));
    assert!(nearly_all.unrank(254).eq(1..255));

    assert_eq!(Permutations::new(21), Err(Error::TableTooLarge));
    assert_eq!(Combinations::new(68, 34), Err(Error::TableTooLarge));
    assert_eq!(MixedRadix::new([1 << 32, 1 << 32]), Err(Error::TableTooLarge));
}

#[test]
fn a_wrong_argument_causes_no_panic() {
    for (n, k) in [(0, 3), (4, 4), (4, 30), (16, 8), (20, 5), (19, 255)] {
        let (Ok(orders), Ok(sets)) = (Permutations::partial(n, k), Combinations::new(n, k)) else {
            continue;
        };
        for items in [[255; 40], [0; 40], std::array::from_fn(|at| at as u8 % 3)] {
            _ = (orders.rank(items), sets.rank(items));
        }
        assert_eq!(
            [orders.unrank(usize::MAX).count(), sets.unrank(usize::MAX).count()],
            [usize::from(k); 2]
        );
    }
}
