//! The ground, the rock, the walls and the flow field: one quad, which `board.wgsl` fills from a texture with a
//! texel for each cell.

mod material;
mod patches;
mod texels;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::{
    ActiveGame, DecorClock, FrameSet, GameChanged, Overlays, PictureChanged, Scenery, atlas,
};
use material::BoardMaterial;
use patches::Patches;
use texels::Texels;

/// The shader's clock starts here, so that cells stamped with time zero have long stopped glowing.
const DAWN: f32 = 10.0;
/// How long the shader lets a cell glow after it has changed.
const GLOW_SECONDS: f32 = 2.0;

/// How many cells have been sent as changes, in all.
#[derive(Resource, Default)]
pub struct Uploaded(pub u64);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((material::plugin, patches::plugin))
        .init_resource::<Uploaded>()
        .add_systems(Startup, spawn)
        .add_systems(Update, refresh.in_set(FrameSet::Draw));
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<BoardMaterial>>,
) {
    commands.spawn((
        Mesh2d(meshes.add(Rectangle::default())),
        MeshMaterial2d(materials.add(BoardMaterial { atlas: atlas::TEXTURE, ..default() })),
        NoFrustumCulling,
    ));
}

fn refresh(
    board: Single<(&MeshMaterial2d<BoardMaterial>, &mut Transform)>,
    mut materials: ResMut<Assets<BoardMaterial>>,
    mut images: ResMut<Assets<Image>>,
    (mut texels, mut glows_until): (Local<Texels>, Local<f32>),
    (mut changes, mut redraws): (MessageReader<GameChanged>, MessageWriter<PictureChanged>),
    (mut patches, mut uploaded): (ResMut<Patches>, ResMut<Uploaded>),
    (active, overlays, decor, time): (Res<ActiveGame>, Res<Overlays>, Res<DecorClock>, Res<Time>),
) {
    let (handle, mut transform) = board.into_inner();
    let Some(mut material) = materials.get_mut(handle) else { return };
    let game = active.game();
    let destination = overlays.destination.min(game.fields().len() - 1);
    let is_new_game = changes.read().last().is_some();
    if is_new_game || destination != texels.destination {
        let size = game.level().map.size();
        *texels = Texels::of(game, destination);
        material.cells = images.add(Image::new(
            Extent3d { width: size.width as u32, height: size.height as u32, ..default() },
            TextureDimension::D2,
            texels.bytes(),
            TextureFormat::Rg32Uint,
            RenderAssetUsages::RENDER_WORLD,
        ));
        *patches = Patches { image: material.cells.id(), waiting: Vec::new() };
        let span = Vec2::new(size.width as f32, size.height as f32);
        *transform = Transform::from_xyz(span.x / 2.0, -span.y / 2.0, 0.0)
            .with_scale((span + 1.0).extend(1.0));
        material.board.size = span;
        material.board.time = DAWN;
        *glows_until = DAWN;
        redraws.write_default();
        material.board.set_scenery(Scenery::of(game.level().theme));
    }
    let board = &mut material.board;
    if is_new_game {
        board.overlay = 0.0;
    }
    let overlay = f32::from(overlays.field);
    let is_fading = (board.overlay - overlay).abs() > 0.002;
    if is_fading || board.time < *glows_until || board.drift != decor.seconds() {
        redraws.write_default();
    }
    board.time += time.delta_secs();
    board.drift = decor.seconds();
    board.overlay.smooth_nudge(&overlay, 14.0, time.delta_secs());

    let now = if overlays.is_calm { 0 } else { (board.time * 100.0) as u32 };
    for patch in texels.update(game, now) {
        uploaded.0 += u64::from(patch.0.size().element_product());
        patches.waiting.push(patch);
        *glows_until = board.time + GLOW_SECONDS;
        redraws.write_default();
    }
}
