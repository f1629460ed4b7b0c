//! The parts of Bevy that the game uses.
//!
//! `DefaultPlugins` would bring sprites, tile maps, lights and more. Naming the plugins one by one
//! lets the linker drop those, which matters for the size of the web build.

use bevy::app::{PanicHandlerPlugin, PluginGroupBuilder};
use bevy::core_pipeline::CorePipelinePlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;

use crate::platform::Platform;

pub(super) struct EnginePlugins;

impl PluginGroup for EnginePlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(PanicHandlerPlugin)
            .add(LogPlugin { level: Level::WARN, ..default() })
            .add(TaskPoolPlugin::default())
            .add(bevy::diagnostic::FrameCountPlugin)
            .add(bevy::time::TimePlugin)
            .add(TransformPlugin)
            .add(bevy::input::InputPlugin)
            .add(bevy::state::app::StatesPlugin)
            .add(WindowPlugin {
                primary_window: Some(Platform::window()),
                // The game asks before closing, if anything is unsaved.
                close_when_requested: false,
                ..default()
            })
            .add(bevy::a11y::AccessibilityPlugin)
            .add(AssetPlugin::default())
            .add(bevy::winit::WinitPlugin::default())
            // A still picture is drawn only once, so its shaders must be ready by then.
            .add(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .add(ImagePlugin::default())
            .add(bevy::mesh::MeshPlugin)
            .add(bevy::camera::CameraPlugin)
            .add(CorePipelinePlugin)
            .add(bevy::sprite_render::Mesh2dRenderPlugin)
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl EnginePlugins {
    /// The plugins without those that need a screen, or that a process can have only once.
    pub fn headless() -> PluginGroupBuilder {
        use bevy::render::settings::WgpuSettings;

        let no_gpu = WgpuSettings { backends: None, ..default() };
        Self.build()
            .disable::<PanicHandlerPlugin>()
            .disable::<LogPlugin>()
            .disable::<bevy::winit::WinitPlugin>()
            .set(RenderPlugin { render_creation: no_gpu.into(), ..default() })
    }
}
