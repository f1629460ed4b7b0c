//! An immediate-mode painter: pictures and smooth shapes, in cells, gathered into one mesh.

use bevy::asset::{RenderAssetUsages, load_internal_asset, uuid_handle};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, BlendState, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};
use bevy_egui::egui::Color32;

use super::palette::BACKDROP;
use super::{BoardCamera, PictureChanged, atlas};

const SHADER: Handle<Shader> = uuid_handle!("5f0c1c5e-6b0a-4d0b-9d57-0c6f4b1f7a02");
const WITHIN_RIM: f32 = 0.985;
const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];

/// The tint that makes a picture its own shadow.
pub(super) const SHADOW: Color32 = Color32::from_black_alpha(135);

/// How `canvas.wgsl` fills a quad.
#[derive(Clone, Copy)]
enum Fill {
    Picture,
    Shape,
    Glow,
}

/// A picture from the atlas, ready to be placed.
#[derive(Clone, Copy)]
pub(super) struct Stamp<'a> {
    pub name: &'a str,
    pub size: f32,
    pub angle: f32,
    /// Factors on the width and the height. A negative one mirrors the picture.
    pub stretch: Vec2,
    pub tint: Color32,
    /// A colour in place of the picture's own, as `0xRRGGBB`.
    pub dye: Option<u32>,
    /// How far the picture is washed out to white, from 0 to 1.
    pub flash: f32,
}

impl<'a> Stamp<'a> {
    pub const fn new(name: &'a str, size: f32) -> Self {
        Self {
            name,
            size,
            angle: 0.0,
            stretch: Vec2::ONE,
            tint: Color32::WHITE,
            dye: None,
            flash: 0.0,
        }
    }
}

#[derive(Resource, Default)]
pub(super) struct Canvas {
    /// The size of a logical pixel, in cells.
    pub pixel: f32,
    pub visible: Rect,
    positions: Vec<[f32; 3]>,
    coordinates: Vec<[f32; 2]>,
    parameters: Vec<[f32; 4]>,
    colours: Vec<[f32; 4]>,
}

impl Canvas {
    pub fn sees(&self, at: Vec2, radius: f32) -> bool {
        self.visible.inflate(radius).contains(at)
    }

    pub fn stamp(&mut self, at: Vec2, stamp: Stamp) {
        let Some((tile, tint)) = atlas::find_dyed(stamp.name, stamp.dye, stamp.tint) else {
            return;
        };
        // The rim is left out, since it would be blended with the next picture's.
        let half = tile.half_size() * WITHIN_RIM * stamp.stretch.signum();
        let coordinates = CORNERS.map(|corner| tile.center() + corner * half);
        self.quad(
            Fill::Picture,
            (at, stamp.stretch.abs() * stamp.size / 2.0, stamp.angle),
            coordinates,
            [stamp.flash; 4],
            tint,
        );
    }

    /// A symbol on a dark disc, so that it shows on any ground.
    pub fn badge(&mut self, at: Vec2, symbol: Stamp) {
        self.disc(at, 0.58 * symbol.size, BACKDROP);
        self.stamp(at, symbol);
    }

    /// A rectangle with its short sides fully rounded.
    pub fn oval(&mut self, at: Vec2, half: Vec2, colour: Color32) {
        self.shape(at, half, 0.0, (half.min_element(), 0.0), colour);
    }

    pub fn disc(&mut self, at: Vec2, radius: f32, colour: Color32) {
        self.shape(at, Vec2::splat(radius), 0.0, (radius, 0.0), colour);
    }

    pub fn ring(&mut self, at: Vec2, radius: f32, width: f32, colour: Color32) {
        self.shape(at, Vec2::splat(radius), 0.0, (radius, width.max(self.pixel)), colour);
    }

    /// A rounded square, filled if `outline` is zero.
    pub fn tile(&mut self, at: Vec2, side: f32, outline: f32, colour: Color32) {
        self.shape(at, Vec2::splat(side / 2.0), 0.0, (0.11 * side + 0.06, outline), colour);
    }

    /// A line with round ends, never thinner than a pixel.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Color32) {
        let radius = width.max(self.pixel) / 2.0;
        let half = Vec2::new(from.distance(to) / 2.0 + radius, radius);
        self.shape(from.midpoint(to), half, (to - from).to_angle(), (radius, 0.0), colour);
    }

    /// Adds light, brightest in the middle.
    pub fn glow(&mut self, at: Vec2, radius: f32, colour: Color32) {
        self.quad(Fill::Glow, (at, Vec2::splat(radius), 0.0), CORNERS, [0.0; 4], colour.additive());
    }

    fn shape(
        &mut self,
        at: Vec2,
        half: Vec2,
        angle: f32,
        (rounding, outline): (f32, f32),
        colour: Color32,
    ) {
        let padded = half + outline + self.pixel;
        self.quad(
            Fill::Shape,
            (at, padded, angle),
            CORNERS.map(|corner| corner * padded),
            [half.x, half.y, rounding, outline],
            colour,
        );
    }

    fn quad(
        &mut self,
        fill: Fill,
        (at, half, angle): (Vec2, Vec2, f32),
        coordinates: [Vec2; 4],
        parameters: [f32; 4],
        colour: Color32,
    ) {
        if !self.sees(at, half.element_sum()) {
            return;
        }
        let rotation = Vec2::from_angle(angle);
        self.positions.extend(CORNERS.map(|corner| {
            let spot = at + rotation.rotate(corner * half);
            [spot.x, -spot.y, f32::from(fill as u8)]
        }));
        self.coordinates.extend(coordinates.map(|coordinate| coordinate.to_array()));
        self.parameters.extend([parameters; 4]);
        self.colours.extend([colour.to_normalized_gamma_f32(); 4]);
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct CanvasMaterial {
    #[texture(0)]
    #[sampler(1)]
    atlas: Handle<Image>,
}

impl Material2d for CanvasMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    /// With premultiplied alpha, one batch can both cover and add light.
    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        for target in
            descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten()
        {
            target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        }
        Ok(())
    }
}

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "../../assets/shaders/canvas.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<CanvasMaterial>::default())
        .init_resource::<Canvas>()
        .add_systems(Startup, spawn);
}

fn spawn(
    mut commands: Commands,
    meshes: Res<Assets<Mesh>>,
    mut materials: ResMut<Assets<CanvasMaterial>>,
) {
    let material = materials.add(CanvasMaterial { atlas: atlas::TEXTURE });
    commands.spawn((
        Mesh2d(meshes.reserve_handle()),
        MeshMaterial2d(material),
        Transform::from_xyz(0.0, 0.0, 1.0),
        NoFrustumCulling,
    ));
}

pub(super) fn begin(mut canvas: ResMut<Canvas>, camera: Res<BoardCamera>, window: Single<&Window>) {
    canvas.pixel = 1.0 / camera.scale();
    canvas.visible =
        Rect::from_corners(camera.to_board(Vec2::ZERO), camera.to_board(window.size()));
    // A mesh must not be empty.
    canvas.disc(camera.to_board(window.size() / 2.0), 0.0, Color32::TRANSPARENT);
}

pub(super) fn finish(
    mut canvas: ResMut<Canvas>,
    target: Single<&Mesh2d, With<MeshMaterial2d<CanvasMaterial>>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut changes: MessageWriter<PictureChanged>,
) -> Result {
    let quads = (0..canvas.positions.len() as u32).step_by(4);
    let indices = quads.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner)).collect();
    // The standard pipeline binds only standard attributes, so the parameters travel as tangents.
    let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, std::mem::take(&mut canvas.positions))
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, std::mem::take(&mut canvas.coordinates))
        .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, std::mem::take(&mut canvas.parameters))
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, std::mem::take(&mut canvas.colours))
        .with_inserted_indices(Indices::U32(indices));
    if meshes.get(target.id()).is_none_or(|shown| !vertex_bytes(shown).eq(vertex_bytes(&mesh))) {
        meshes.insert(target.id(), mesh)?;
        changes.write_default();
    }
    Ok(())
}

fn vertex_bytes(mesh: &Mesh) -> impl Iterator<Item = &[u8]> {
    mesh.attributes().map(|(_, values)| values.get_bytes())
}
