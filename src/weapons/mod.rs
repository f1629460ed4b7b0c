//! What towers do. Each kind of behaviour is one file here, with the figures that it takes from the rules.
//!
//! To add one, copy the nearest file, and name it in [`Method`] below. A behaviour sees the game only
//! through an [`Arena`], and the rest of the game learns about it only through [`Behaviour`].

mod arena;
mod bash;
mod beam;
mod behaviour;
mod boost;
mod figure;
mod pull;
mod push;
mod shoot;
mod strip;
mod table;
mod throw;

use std::sync::Arc;

use serde::Deserialize;

pub use arena::{Arena, Filter, Hits, Motion};
pub use behaviour::{Behaviour, Boost, Flight, Projectile, Reach, Turret};
pub use figure::{Figure, Unit};
pub use shoot::AIMING_TICKS;
pub use strip::Strip;
pub use table::{FigureReader, FigureTable, MOST_SLOW};

/// A weapon's `method` in the rules.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Method {
    Shoot(Flight),
    Throw,
    Pull,
    Push,
    Beam,
    Bash,
    Boost,
}

impl Method {
    /// The behaviour of one level of a weapon.
    pub fn read(self, hits: Hits, figures: &mut FigureReader) -> Arc<dyn Behaviour> {
        match self {
            Self::Shoot(flight) => Arc::new(shoot::Shoot::read(flight, hits, figures)),
            Self::Throw => Arc::new(throw::Throw::read(figures)),
            Self::Pull => Arc::new(pull::Pull::read(figures)),
            Self::Push => Arc::new(push::Push::read(figures)),
            Self::Beam => Arc::new(beam::Beam::read(figures)),
            Self::Bash => Arc::new(bash::Bash::read(figures)),
            Self::Boost => Arc::new(boost::BoostNeighbours::read(figures)),
        }
    }
}
