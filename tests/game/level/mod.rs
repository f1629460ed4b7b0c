//! Levels, and reading them.

mod campaign;
mod diagnostics;
mod mangled_files;
mod nearest;
mod own_rules;
mod packs;
mod scripts;
mod surveys;
