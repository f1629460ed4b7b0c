//! Models of casual play. Each keeps buying whatever adds most to its defence for the price, by a rough model of damage
//! that is made from the level's own rules. Of the operations on floats they use only `libm`'s and those that IEEE 754 fixes,
//! so they choose the same on any machine.

mod attempt;
mod bot;
pub(super) mod damage;
pub(super) mod defence;
mod fences;
pub(super) mod player;
mod plugs;
pub(super) mod shopper;
mod sites;
pub(super) mod threats;
mod trial;

pub use bot::Bot;
pub use player::Player;
pub use trial::Trial;
