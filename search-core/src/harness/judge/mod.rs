//! Whether answers agree with known ones.

mod answer_file;

pub use answer_file::AnswerFile;
