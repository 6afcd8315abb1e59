//! Matches each new case with the old case that it is a version of.
//!
//! Cases with equal inputs are matched first: within a file, then within a crate, then anywhere. A
//! remaining case has an edited input. It is matched with the old case that follows the match of
//! the case before it, so inserting a case further up does not disturb it.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use super::case::{Case, Digest, Heading, Section};
use super::change::Change;

/// Every case of both lists, once. The two sides of an `Edited` pair may be equal.
pub fn pair<'a>(old: &'a [Case<'a>], new: &'a [Case<'a>]) -> Vec<Change<&'a Case<'a>>> {
    let mut matching =
        Matching { old, new, partners: vec![None; new.len()], is_taken: vec![false; old.len()] };
    // Messages about a whole file have no input, and pair only with that file's.
    let input =
        |case: &'a Case| (case.heading != Heading::File).then(|| case.section(Section::Input));
    // Long inputs may differ only in the part that is cut.
    let whole_input = |case: &'a Case| case.digest(Digest::Input);
    matching.by_key(|case| Some((case.path, whole_input(case)?)));
    matching.by_key(|case| Some((case.puzzle, whole_input(case)?)));
    matching.by_key(|case| Some((case.path, input(case))));
    matching.by_key(|case| Some((case.puzzle, input(case)?)));
    // Two puzzles may share an input, each with its own answer.
    matching.by_key(|case| Some((input(case)?, case.section(Section::Answer))));
    matching.by_key(input);
    matching.by_position();

    let kept = new.iter().zip(matching.partners).map(|(after, partner)| match partner {
        Some(index) => Change::Edited { before: &old[index], after },
        None => Change::Added(after),
    });
    let removed = old.iter().zip(matching.is_taken).filter(|(_, is_taken)| !is_taken);
    kept.chain(removed.map(|(before, _)| Change::Removed(before))).collect()
}

struct Matching<'a> {
    old: &'a [Case<'a>],
    new: &'a [Case<'a>],
    /// For each new case, the index of its old one.
    partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a> Matching<'a> {
    /// Pairs the free cases that have equal keys. Repeated keys pair in order.
    fn by_key<K: Eq + Hash>(&mut self, key: impl Fn(&'a Case<'a>) -> Option<K>) {
        let mut free: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (index, case) in self.old.iter().enumerate() {
            if let Some(key) = key(case).filter(|_| !self.is_taken[index]) {
                free.entry(key).or_default().push_back(index);
            }
        }
        for (case, partner) in self.new.iter().zip(&mut self.partners) {
            if partner.is_none()
                && let Some(index) = key(case).and_then(|key| free.get_mut(&key)?.pop_front())
            {
                (*partner, self.is_taken[index]) = (Some(index), true);
            }
        }
    }

    fn by_position(&mut self) {
        // For each file, the index of the next old case to try. It starts at the first.
        let mut places: HashMap<_, _> =
            self.old.iter().enumerate().rev().map(|(index, case)| (case.path, index)).collect();
        for (case, partner) in self.new.iter().zip(&mut self.partners) {
            let Some(place) = places.get_mut(case.path) else { continue };
            let is_alike = |old: &Case| {
                old.path == case.path && ![old.heading, case.heading].contains(&Heading::File)
            };
            if partner.is_none()
                && self.old.get(*place).is_some_and(is_alike)
                && !self.is_taken[*place]
            {
                (*partner, self.is_taken[*place]) = (Some(*place), true);
            }
            if let Some(index) = partner.filter(|&index| is_alike(&self.old[index])) {
                *place = index + 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pairs cases whose inputs are single letters, and writes each pair as old and new input.
    fn paired(old: &str, new: &str) -> String {
        let [old, new] = [old, new].map(|inputs| {
            let case = |input| match input {
                '!' => "== file ==\ninput:\n  !\n".to_owned(),
                _ => format!("== case 1 ==\ninput:\n  {input}\n"),
            };
            Case::parse_all("p", "f".into(), &inputs.chars().map(case).collect::<String>()).unwrap()
        });
        let side =
            |case: Option<&&Case>| case.map_or("_", |c| c.section(Section::Input)).to_owned();
        let pairs = pair(&old, &new);
        pairs.iter().map(|p| side(p.before()) + &side(p.after())).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn equal_inputs_pair_wherever_they_stand() {
        assert_eq!(paired("abc", "xabc"), "_x aa bb cc");
        assert_eq!(paired("abc", "ca"), "cc aa b_");
        assert_eq!(paired("aab", "aba"), "aa bb aa");
    }

    #[test]
    fn an_edited_input_keeps_its_place_despite_an_insertion() {
        assert_eq!(paired("abc", "xaBc"), "_x aa bB cc");
    }

    #[test]
    fn messages_about_the_file_never_pair_with_a_case() {
        assert_eq!(paired("a!", "AB"), "aA _B !_");
    }
}
