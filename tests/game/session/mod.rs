//! A game as a person plays it.

mod building;
mod carry_over;
mod daily;
mod delayed_orders;
mod people;
mod saves;
