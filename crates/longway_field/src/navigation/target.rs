//! Where agents can be sent.

use bevy_ecs::entity::{EntityMapper, MapEntities};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::Transform;

/// Somewhere for agents to go, which follows its entity. An agent goes to the nearest goal that has the number of its
/// [`Target::Goal`]. If the entity is a solid [`Obstacle`](super::Obstacle) too, or lies inside one, the agent goes up to its edge.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[require(Transform)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component))]
pub struct Goal(pub u32);

/// Where an [`Agent`](super::Agent) is going. All agents of one size and one target share a field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum Target {
    /// The nearest [`Goal`] that has this number.
    Goal(u32),
    /// This entity, wherever it moves, as if it were a goal. It needs only a `Transform`.
    Entity(#[cfg_attr(feature = "serde", serde(with = "entity_bits"))] Entity),
    /// The cell that holds this point of the world. For a point that moves, use an entity.
    Point(Vec3),
    /// Nowhere. The agent stands, and makes room for others.
    Nowhere,
}

impl Default for Target {
    fn default() -> Self {
        Self::Goal(0)
    }
}

impl From<Goal> for Target {
    fn from(Goal(number): Goal) -> Self {
        Self::Goal(number)
    }
}

impl From<Entity> for Target {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}

impl From<Vec3> for Target {
    fn from(point: Vec3) -> Self {
        Self::Point(point)
    }
}

impl MapEntities for Target {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        if let Self::Entity(entity) = self {
            entity.map_entities(mapper);
        }
    }
}

/// An entity as Bevy stores it. Bevy's own `serialize` feature would rebuild the engine for every user of this crate.
#[cfg(feature = "serde")]
mod entity_bits {
    use bevy_ecs::entity::Entity;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(entity: &Entity, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(entity.to_bits())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Entity, D::Error> {
        Entity::try_from_bits(u64::deserialize(deserializer)?)
            .ok_or_else(|| Error::custom("this is not an entity"))
    }
}
