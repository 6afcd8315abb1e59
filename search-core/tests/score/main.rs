//! The searches for the best score, and dominance.

mod anytime;
mod audit_numbers;
mod audits;
mod budgets;
mod dominance;
mod floats;
mod growth;
mod optimality;
mod roads;
