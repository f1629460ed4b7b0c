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

use serde::{Deserialize, Serialize};

pub use arena::{Arena, Filter, Hits, Motion};
pub use behaviour::{Behaviour, Boost, Flight, Projectile, Reach, Turret};
pub use figure::{Figure, Stat};
pub use shoot::AIMING_TICKS;
pub use strip::Strip;
pub use table::{FigureRange, FigureReader, FigureTable, MAX_SLOW};
pub use throw::goal_of_throw;

use crate::grid::Fixed;
use crate::source::{Checker, Source};
use crate::units::{Speed, Ticks};

/// A weapon's `method` in the rules.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
    /// One of each, with usual figures for how shots fly.
    pub const ALL: [Self; 8] = [
        Self::Shoot(Flight::Homing { speed: Speed(Fixed::ratio(20, 60)) }),
        Self::Shoot(Flight::Lobbed { time: Ticks(36) }),
        Self::Throw,
        Self::Pull,
        Self::Push,
        Self::Beam,
        Self::Bash,
        Self::Boost,
    ];

    /// The creeps that the method acts on, if the rules have no say in that.
    pub const fn fixed_hits(self) -> Option<Hits> {
        match self {
            Self::Shoot(_) => None,
            Self::Throw | Self::Pull | Self::Push | Self::Bash => Some(Hits::Ground),
            Self::Beam | Self::Boost => Some(Hits::Both),
        }
    }

    /// The figures that each level of such a weapon takes, starting with its price.
    pub fn figures(self) -> Vec<FigureRange> {
        let (table, source) = (FigureTable::default(), Source::new("", ""));
        let mut check = Checker::new(&source);
        let mut reader = FigureReader::new(&table, Vec::new(), &mut check);
        reader.gold("upgrade");
        self.read(Hits::Both, &mut reader);
        reader.asked
    }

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
