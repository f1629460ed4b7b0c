//! Weapons at work, and what becomes of the creeps.

pub mod death;
pub mod healer_tree;
pub mod healing;
pub mod incoming;
pub mod operating;
pub mod shot;
pub mod sprinting;
