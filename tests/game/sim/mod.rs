//! The simulation.

mod boss_powers;
mod creep_kinds;
mod crowds;
mod determinism;
mod difficulty;
mod economy;
mod fairness;
mod faults;
mod forks;
mod lanes;
mod machines;
mod mangled_saves;
mod raids;
mod random_machines;
mod rebuilding;
mod stakes;
mod terrain;
mod undo;
mod weapons;
