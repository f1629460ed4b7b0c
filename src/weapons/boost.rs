//! Boosts: they strengthen the towers that touch them, and do nothing to creeps.

use super::Stat;
use super::arena::Arena;
use super::behaviour::{Behaviour, Boost, Reach, Turret};
use super::figure::Figure;
use super::table::FigureReader;
use crate::grid::Point;
use crate::units::Ticks;

#[derive(Debug)]
pub struct BoostNeighbours {
    boost: Boost,
}

impl BoostNeighbours {
    pub fn read(figures: &mut FigureReader) -> Self {
        Self { boost: Boost(figures.per_cent("boost", u8::MAX)) }
    }
}

impl Behaviour for BoostNeighbours {
    fn operate(&self, _: &mut Turret, _: &mut dyn Arena) -> Option<Point> {
        None
    }

    fn missing_figure(&self) -> Option<&'static str> {
        (self.boost.0 == 0).then_some("boost")
    }

    fn reach(&self) -> Reach {
        Reach::Neighbours
    }

    fn reload(&self) -> Ticks {
        Ticks(0)
    }

    fn figures(&self, _: Boost) -> Vec<Figure> {
        vec![Figure::share(Stat::Boost, self.boost.0)]
    }

    fn boost(&self) -> Boost {
        self.boost
    }
}
