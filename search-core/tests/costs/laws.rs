//! The audit finds a cost that breaks a law.

use std::fmt;

use search_core::{Bottleneck, Cost, CustomCost, Dijkstra, Error, Lexicographic};

use crate::roads::{GOAL, Roads};

/// A cost type with these items in its `CustomCost`, beside a zero.
macro_rules! cost {
    ($name:ident($part:ty), $($items:tt)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
        struct $name($part, $part);

        impl CustomCost for $name {
            const ZERO: Self = Self(0 as $part, 0 as $part);
            $($items)*
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}/{}", self.0, self.1)
            }
        }
    };
}

/// The cool road to 1 is longer than the warm one, and a hot road follows.
fn desert<C: Cost>(cost: impl Fn(u8, u8) -> C) -> Roads<C> {
    Roads::new([(0, 1, cost(10, 9)), (0, 1, cost(20, 1)), (1, GOAL, cost(30, 1))])
}

#[track_caller]
fn assert_fault<C: Cost>(model: &Roads<C>, words: &str) {
    let report = Dijkstra::new().audit(model, [0]);
    assert!(report.has_errors() && report.to_string().contains(words), "{report}");
}

#[test]
fn a_bottleneck_before_a_sum_is_not_monotone() {
    cost!(
        Trip(u8),
        fn combine(self, other: Self) -> Option<Self> {
            Some(Self(self.0.max(other.0), self.1.checked_add(other.1)?))
        }
    );
    assert_fault(
        &desert(Trip),
        "10/9 is less than 20/1, but after a further 20/1, 20/10 is more than 20/2",
    );

    let pairs = desert(|heat, length| Lexicographic(Bottleneck(heat), length));
    assert_fault(&pairs, "(20, 10) is more than (20, 2)");
    assert_eq!(Dijkstra::new().run(&pairs, 0).err(), Some(Error::CostNotStrict));
}

#[test]
fn each_other_law_is_checked() {
    cost!(
        Fee(u8),
        fn combine(self, other: Self) -> Option<Self> {
            Some(Self(self.0 + other.0 + 1, 0))
        }
    );
    assert_fault(&desert(Fee), "combining zero with 0/0 gives 1/0");

    cost!(
        Last(u8),
        fn combine(self, other: Self) -> Option<Self> {
            Some(other)
        }
    );
    assert_fault(&desert(Last), "in the other order");

    cost!(
        Merge(u8),
        fn combine(self, other: Self) -> Option<Self> {
            Some(Self(self.0.max(other.0).checked_add(self.0.min(other.0) / 2)?, 0))
        }
    );
    assert_fault(
        &desert(|heat, length| Merge(heat * 2 / length, 0)),
        "depending on their grouping",
    );

    cost! {
        Worst(u8),
        const IS_STRICT: bool = true;
        fn combine(self, other: Self) -> Option<Self> {
            Some(if self < other { other } else { self })
        }
    }
    assert_fault(&desert(Worst), "despite `IS_STRICT`");
}

#[test]
fn rounding_breaks_no_law() {
    cost!(
        Miles(f64),
        fn combine(self, other: Self) -> Option<Self> {
            Some(Self(self.0 + other.0, 0.0))
        }
    );
    let model = desert(|heat, _| Miles(f64::from(heat) / 100.0, 0.0));
    let report = Dijkstra::new().audit(&model, [0]);
    assert!(!report.has_errors(), "{report}");
}
