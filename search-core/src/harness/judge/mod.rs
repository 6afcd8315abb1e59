//! Whether answers agree with known ones.

pub mod answer_file;
