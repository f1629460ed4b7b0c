//! The simulation.

mod boss_powers;
mod creep_kinds;
mod crowds;
mod determinism;
mod difficulty;
mod economy;
mod fairness;
mod faults;
mod forking;
mod lanes;
mod machines;
mod pits;
mod raids;
mod random_machines;
mod rebuilding;
mod second_forms;
mod stakes;
mod terrain;
mod undo;
mod weapons;
