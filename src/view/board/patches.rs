//! Sends parts of a texture to the GPU. Changing an `Image` would send the whole texture again.

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo,
};
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{MainWorld, Render, RenderApp, RenderSystems};

/// The patches that have yet to be sent, in order.
#[derive(Resource, Default)]
pub(super) struct Patches {
    pub image: AssetId<Image>,
    pub waiting: Vec<(URect, Vec<u8>)>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Patches>();
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    render_app
        .init_resource::<Patches>()
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, send.in_set(RenderSystems::PrepareResources));
}

fn extract(mut main: ResMut<MainWorld>, mut patches: ResMut<Patches>) {
    let mut fresh = main.resource_mut::<Patches>();
    if patches.image != fresh.image {
        *patches = Patches { image: fresh.image, waiting: Vec::new() };
    }
    patches.waiting.append(&mut fresh.waiting);
}

fn send(
    mut patches: ResMut<Patches>,
    images: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
) {
    let Some(image) = images.get(patches.image) else { return };
    for (place, bytes) in patches.waiting.drain(..) {
        let origin = Origin3d { x: place.min.x, y: place.min.y, z: 0 };
        queue.write_texture(
            TexelCopyTextureInfo { origin, ..image.texture.as_image_copy() },
            &bytes,
            TexelCopyBufferLayout {
                bytes_per_row: Some(bytes.len() as u32 / place.height()),
                ..default()
            },
            Extent3d { width: place.width(), height: place.height(), ..default() },
        );
    }
}
