//! What `board.wgsl` is given.

use bevy::asset::{load_internal_asset, uuid_handle};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};
use bevy_egui::egui::Color32;

use crate::view::atlas;
use crate::view::palette::{MUD, rgb};
use crate::view::scenery::{Scenery, Surface};

const SHADER: Handle<Shader> = uuid_handle!("5f0c1c5e-6b0a-4d0b-9d57-0c6f4b1f7a03");

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub(super) struct BoardMaterial {
    #[uniform(0)]
    pub board: BoardUniform,
    #[texture(1, sample_type = "u_int")]
    pub cells: Handle<Image>,
    #[texture(2)]
    #[sampler(3)]
    pub atlas: Handle<Image>,
}

/// The shader's `Board` says what each field means.
#[derive(ShaderType, Clone, Default)]
pub(super) struct BoardUniform {
    pub size: Vec2,
    pub time: f32,
    pub drift: f32,
    light: Vec3,
    pub overlay: f32,
    floor: SurfaceUniform,
    path: SurfaceUniform,
    mud: SurfaceUniform,
    pit: SurfaceUniform,
    rock: SurfaceUniform,
}

#[derive(ShaderType, Clone, Default)]
struct SurfaceUniform {
    colour: Vec4,
    pattern: Vec4,
}

impl SurfaceUniform {
    fn new(colour: Color32, pattern: Option<Rect>) -> Self {
        let place = pattern.unwrap_or_default();
        Self {
            colour: colour.to_normalized_gamma_f32().into(),
            pattern: (place.min, place.size()).into(),
        }
    }
}

impl BoardUniform {
    pub fn set_scenery(&mut self, scenery: &Scenery) {
        let uniform = |surface: &Surface| SurfaceUniform::new(surface.colour(), surface.pattern());
        self.light = Vec4::from(rgb(scenery.light).to_normalized_gamma_f32()).truncate();
        self.floor = uniform(&scenery.floor);
        self.path = uniform(&scenery.path);
        self.mud = SurfaceUniform::new(MUD, atlas::find("surface-mud"));
        self.pit = uniform(&scenery.pit);
        self.rock = uniform(&scenery.rock);
    }
}

impl Material2d for BoardMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "../../../assets/shaders/board.wgsl", Shader::from_wgsl);
    app.add_plugins(Material2dPlugin::<BoardMaterial>::default());
}
