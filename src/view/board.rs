//! The floor, the rock and the flow field: a texture with a texel for each cell, read by `board.wgsl`.

use bevy::asset::{RenderAssetUsages, load_internal_asset, uuid_handle};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, Extent3d, TextureDimension, TextureFormat};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

use super::patches::Patches;
use super::{ActiveGame, FrameSet, GameChanged, Overlays, Scenery};
use crate::field::State;
use crate::grid::{Cell, Size};
use crate::level::{Level, Tile};
use crate::sim::Simulation;

const SHADER: Handle<Shader> = uuid_handle!("5f0c1c5e-6b0a-4d0b-9d57-0c6f4b1f7a03");
/// The shader's clock starts here, so that cells stamped with time zero have long stopped glowing.
const DAWN: f32 = 10.0;
/// The side of the squares of cells in which changes are sent to the GPU.
const BLOCK: i32 = 16;

/// How many cells have been sent as changes, in all.
#[derive(Resource, Default)]
pub struct Uploaded(pub u64);

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct BoardMaterial {
    /// Width, height, the time, and the overlay's opacity.
    #[uniform(0)]
    board: Vec4,
    #[texture(1, sample_type = "u_int")]
    cells: Handle<Image>,
    #[uniform(2)]
    floor: Vec4,
    #[uniform(3)]
    rock: Vec4,
}

impl Material2d for BoardMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

#[derive(Default)]
struct Shown {
    /// For each cell, the state whose distance and arrow are shown.
    states: Vec<State>,
    /// The texels that the GPU has, as of the field's `version`.
    texels: Vec<[u8; 8]>,
    version: u32,
    /// The index of the field that is shown.
    destination: usize,
}

impl Shown {
    /// Brings a block up to date, and returns its place and its texels if any has changed.
    fn redraw(&mut self, block: Cell, game: &Simulation, now: u32) -> Option<(URect, Vec<u8>)> {
        let Size { width, height } = game.level().map.size();
        let first = BLOCK * IVec2::new(block.x, block.y);
        let place = IRect::from_corners(first, (first + BLOCK).min(IVec2::new(width, height)));
        let rows = (place.min.y..place.max.y)
            .map(|y| (y * width + place.min.x) as usize..(y * width + place.max.x) as usize);
        let mut is_changed = false;
        for index in rows.clone().flatten() {
            let new = texel(game, self.destination, self.states[index], now);
            // The last three bytes are the time, which is updated only when the other bytes change.
            if self.texels[index][..5] != new[..5] {
                self.texels[index] = new;
                is_changed = true;
            }
        }
        is_changed.then(|| {
            (
                place.as_urect(),
                rows.flat_map(|row| self.texels[row].as_flattened()).copied().collect(),
            )
        })
    }
}

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "../../assets/shaders/board.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<BoardMaterial>::default())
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
        MeshMaterial2d(materials.add(BoardMaterial::default())),
        NoFrustumCulling,
    ));
}

fn refresh(
    board: Single<(&MeshMaterial2d<BoardMaterial>, &mut Transform)>,
    mut materials: ResMut<Assets<BoardMaterial>>,
    mut images: ResMut<Assets<Image>>,
    mut shown: Local<Shown>,
    mut changes: MessageReader<GameChanged>,
    (mut patches, mut uploaded): (ResMut<Patches>, ResMut<Uploaded>),
    (active, overlays, time): (Res<ActiveGame>, Res<Overlays>, Res<Time>),
) {
    let (handle, mut transform) = board.into_inner();
    let Some(mut material) = materials.get_mut(handle) else { return };
    let game = active.game();
    let size = game.level().map.size();
    let destination = overlays.destination.min(game.fields().len() - 1);
    let (field, is_new_game) = (&game.fields()[destination], changes.read().last().is_some());
    if is_new_game || destination != shown.destination {
        shown.destination = destination;
        let extent = Extent3d { width: size.width as u32, height: size.height as u32, ..default() };
        shown.states = states_to_show(game.level());
        shown.texels =
            shown.states.iter().map(|&state| texel(game, destination, state, 0)).collect();
        material.cells = images.add(Image::new(
            extent,
            TextureDimension::D2,
            shown.texels.concat(),
            TextureFormat::Rg32Uint,
            RenderAssetUsages::RENDER_WORLD,
        ));
        let span = Vec2::new(size.width as f32, size.height as f32);
        material.board =
            Vec4::new(span.x, span.y, DAWN, if is_new_game { 0.0 } else { material.board.w });
        *transform = Transform::from_xyz(span.x / 2.0, -span.y / 2.0, 0.0)
            .with_scale((span + 1.0).extend(1.0));
        shown.version = field.version();
        *patches = Patches { image: material.cells.id(), waiting: Vec::new() };
        let Scenery { floor, rock, motif, grain } = Scenery::of(game.level().theme);
        material.floor = Vec4::from(floor.to_normalized_gamma_f32()).with_w(f32::from(motif as u8));
        material.rock = Vec4::from(rock.to_normalized_gamma_f32()).with_w(f32::from(grain as u8));
    }
    material.board.z += time.delta_secs();
    material.board.w.smooth_nudge(&f32::from(overlays.field), 14.0, time.delta_secs());

    let version = std::mem::replace(&mut shown.version, field.version());
    if version == shown.version {
        return;
    }
    let blocks = Size::new((size.width - 1) / BLOCK + 1, (size.height - 1) / BLOCK + 1);
    let mut is_touched = vec![false; blocks.count()];
    for (first, last) in field.changed_since(version) {
        for y in first.y / BLOCK..=last.y / BLOCK {
            let row =
                (first.x / BLOCK..=last.x / BLOCK).filter_map(|x| blocks.index(Cell::new(x, y)));
            for block in row {
                is_touched[block] = true;
            }
        }
    }
    let now = if overlays.is_calm { 0 } else { (material.board.z * 100.0) as u32 };
    for (block, _) in blocks.cells().zip(is_touched).filter(|&(_, is_touched)| is_touched) {
        if let Some(patch) = shown.redraw(block, game, now) {
            uploaded.0 += u64::from(patch.0.size().element_product());
            patches.waiting.push(patch);
        }
    }
}

/// A cell has a state for each teleporter colour. This picks the state in which creeps first reach the cell.
fn states_to_show(level: &Level) -> Vec<State> {
    let (graph, size) = (level.fields.board(), level.map.size());
    let mut shown: Vec<State> = size.cells().map(|cell| graph.state(cell, 0)).collect();
    if graph.pads().len() > 0 {
        let mut found: Vec<State> = level.lanes.iter().map(|lane| lane.start(graph)).collect();
        let (mut seen, mut next) = (HashSet::new(), 0);
        while let Some(&state) = found.get(next) {
            found
                .extend(graph.moves_from(state).map(|(_, to, _)| to).filter(|&to| seen.insert(to)));
            next += 1;
        }
        for &state in found.iter().rev() {
            shown[size.index(graph.cell(state)).expect("moves stay on the board")] = state;
        }
    }
    shown
}

/// See `load` in the shader for the layout.
fn texel(game: &Simulation, destination: usize, state: State, time: u32) -> [u8; 8] {
    let field = &game.fields()[destination];
    let cell = field.graph().cell(state);
    let tile: u32 = match game.level().map.tile(cell) {
        Tile::Floor | Tile::Door => 0,
        Tile::Rock => 1,
        Tile::Spawn => 2,
        Tile::Exit => 3,
        Tile::Pit => 4,
        Tile::Mud => 5,
        Tile::Paved | Tile::Belt(_) | Tile::Ramp => 6,
    };
    let (dx, dy) = field
        .arrow(state)
        .and_then(|arrow| arrow.direction())
        .map_or((0, 0), |direction| direction.offset());
    let flags = tile
        | u32::from(field.awaits_repair(state)) << 3
        | ((dx + 1) as u32) << 4
        | ((dy + 1) as u32) << 6
        | time << 8;
    (u64::from(flags) << 32 | u64::from(field.distance(state).unwrap_or(u32::MAX))).to_le_bytes()
}
