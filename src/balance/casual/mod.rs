//! Models of casual play. Each keeps buying whatever adds most to its defence for the price, by a rough model of damage
//! that is made from the level's own rules.

mod attempt;
mod bot;
mod damage;
mod defence;
mod fences;
mod player;
mod plugs;
mod shopper;
mod sites;
mod threats;
mod trial;

pub use bot::Bot;
pub use player::Player;
pub use trial::Trial;
