//! The searches for the best score, and dominance.

mod anytime;
mod audits;
mod budgets;
mod optimality;
mod roads;
