//! The editor and the importer, with no screen.

mod areas;
mod import_maps;
mod import_mazes;
mod rewriting;
mod tools;
