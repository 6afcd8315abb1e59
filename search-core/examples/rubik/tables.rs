//! Builds the pattern databases, and keeps them in files if it is given a folder.

use std::io::ErrorKind;
use std::path::PathBuf;

use search_core::{Budget, DenseIndex, Error, Goals, PatternDatabase, Predecessors, UnitCost};

/// No pattern needs more than 11 moves, so four bits are enough.
pub type Table = PatternDatabase<4>;

#[derive(Default)]
pub struct Tables {
    pub folder: Option<PathBuf>,
    /// What went wrong with the files.
    pub warnings: Vec<String>,
}

impl Tables {
    /// Like `Table::load_or_build`, but a file that cannot be loaded or saved is only a warning.
    pub fn get<P: Predecessors + Goals + UnitCost + DenseIndex + Sync>(
        &mut self,
        name: &str,
        pattern: &P,
        state_at: impl Fn(usize) -> P::State + Sync,
    ) -> Result<Table, Error> {
        let build = || Table::scan(pattern, |index| Some(state_at(index)), &Budget::new());
        let Some(folder) = &self.folder else { return build() };
        let (path, name) = (folder.join(format!("{name}.table")), format!("rubik {name}"));
        match Table::load(&path, &name) {
            Ok(table) if table.is_table_of(pattern) => return Ok(table),
            Err(error) if error.kind() != ErrorKind::NotFound => {
                self.warnings.push(format!("{error}; it was built again"));
            }
            _ => {}
        }
        let table = build()?;
        self.warnings.extend(table.save(&path, &name).err().map(|error| error.to_string()));
        Ok(table)
    }
}
