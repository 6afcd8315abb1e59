//! Which old case each new case is a version of.
//!
//! Equal inputs pair first, wherever they stand. A case with an edited input then takes the place
//! after its predecessor's partner, so an insertion further up does not displace it.

use std::collections::{HashMap, VecDeque};

use super::case::{Case, Heading, Section};
use super::change::Change;

/// Every case of both lists, once. The two sides of an `Edited` pair may be equal.
pub fn pair<'a>(old: &'a [Case], new: &'a [Case]) -> Vec<Change<&'a Case>> {
    // Messages about the whole file hold no place among the cases, and pair only with each other.
    let is_file = |case: &&Case| case.heading == Heading::File;
    let (old_file, old): (Vec<_>, Vec<_>) = old.iter().partition(is_file);
    let (new_file, new): (Vec<_>, Vec<_>) = new.iter().partition(is_file);
    pair_alike(&old_file, &new_file).into_iter().chain(pair_alike(&old, &new)).collect()
}

fn pair_alike<'a>(old: &[&'a Case], new: &[&'a Case]) -> Vec<Change<&'a Case>> {
    let by_input = partners_by_input(old, new);
    let mut unpaired: Vec<_> = old.iter().copied().map(Some).collect();
    for &index in by_input.iter().flatten() {
        unpaired[index] = None;
    }

    let mut pairs = Vec::new();
    let mut place = 0;
    for (&after, partner) in new.iter().zip(by_input) {
        let by_position = || unpaired.get_mut(place)?.take().map(|_| place);
        pairs.push(match partner.or_else(by_position) {
            Some(index) => {
                place = index + 1;
                Change::Edited { before: old[index], after }
            }
            None => Change::Added(after),
        });
    }
    pairs.extend(unpaired.into_iter().flatten().map(Change::Removed));
    pairs
}

/// For each new case, the index of an old one with its input. Repeated inputs pair in order.
fn partners_by_input(old: &[&Case], new: &[&Case]) -> Vec<Option<usize>> {
    let mut waiting: HashMap<_, VecDeque<_>> = HashMap::new();
    for (index, case) in old.iter().enumerate() {
        waiting.entry(case.section(Section::Input)).or_default().push_back(index);
    }
    new.iter().map(|case| waiting.get_mut(case.section(Section::Input))?.pop_front()).collect()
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
            Case::parse_all(&inputs.chars().map(case).collect::<String>()).unwrap()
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
        assert_eq!(paired("!a", "A"), "!_ aA");
    }
}
