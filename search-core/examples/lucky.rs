//! UVa 10722, Super Lucky Numbers: how many numbers of N digits in base B have no 1 directly before a 3.
//!
//! It shows how to count paths, here with big integers. A number is a path that writes one digit in
//! each move. Only the last digit limits the next one, so there are just 2N states.
//!
//! ```sh
//! echo 10 30 | cargo run --features harness --example lucky
//! ```

use std::process::ExitCode;

use num_bigint::BigUint;
use search_core::harness::{self, Context, Failure, Framing, Puzzle, puzzle, scan};
use search_core::{Dfs, from_fn};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Prefix {
    digits: u32,
    ends_in_one: bool,
}

fn solve(case: &str, cx: &mut Context) -> Result<Option<String>, Failure> {
    let (base, digits): (u32, u32) = scan(case, |input| {
        Ok((input.number_in(4..=128, "the base")?, input.number_in(1..=100, "the length")?))
    })?;
    let numbers = from_fn(|&prefix: &Prefix| {
        let lowest = if prefix.digits == 0 { 1 } else { 0 };
        let allowed = (lowest..base).filter(move |&digit| !(prefix.ends_in_one && digit == 3));
        allowed.map(move |digit| {
            (digit, Prefix { digits: prefix.digits + 1, ends_in_one: digit == 1 })
        })
    })
    .with_goal(|prefix| prefix.digits == digits);

    let count = cx
        .start(&mut Dfs::new(), &numbers, [Prefix::default()])
        .count_paths_with(BigUint::from(1u8), |sum, more| *sum += more)?;
    Ok(Some(count.to_string()))
}

fn lucky() -> impl Puzzle {
    puzzle("lucky", Framing::lines().until("0 0"), solve)
}

fn main() -> ExitCode {
    harness::main(lucky())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_output_is_the_judges() {
        let decimal = (1_000..10_000).filter(|n| !n.to_string().contains("13")).count();
        let transcript = harness::solve(lucky(), &b"4 2\n5 3\n10 4\n0 0\n"[..]);
        assert_eq!(transcript.answers, format!("11\n91\n{decimal}\n"));
        assert_eq!(transcript.messages, "");
    }

    #[test]
    fn long_counts_follow_their_recurrence() {
        // Append any digit, and take away the numbers that then end in 13.
        let answers = harness::solve(lucky(), &b"16 98\n16 99\n16 100\n0 0\n"[..]).answers;
        let counts = Vec::from_iter(answers.lines().map(|line| line.parse::<BigUint>().unwrap()));
        assert!(counts[0].bits() > 128);
        assert_eq!(counts[2], &counts[1] * 16u8 - &counts[0]);
    }
}
