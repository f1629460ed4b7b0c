//! Where the flow fields are kept.

use bevy::prelude::*;

use crate::field::FlowFields;

/// The entity that holds the [`FlowFields`].
#[derive(Resource, Clone, Copy)]
pub struct Board(pub Entity);

pub fn fields(world: &World) -> &FlowFields {
    world.get(world.resource::<Board>().0).expect("the board has fields")
}

pub fn fields_mut(world: &mut World) -> Mut<'_, FlowFields> {
    let Board(board) = *world.resource();
    world.get_mut(board).expect("the board has fields")
}

pub fn is_repairing(world: &World) -> bool {
    fields(world).is_repairing()
}
