//! Draws a frame only if it would differ from the one on screen.
//!
//! The game goes on updating, and the render world is kept up to date. An unchanged frame leaves out only
//! the passes and the presenting.

use bevy::prelude::*;
use bevy::render::camera::{SortedCameras, sort_cameras};
use bevy::render::extract_resource::{ExtractResource, ExtractResourcePlugin};
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy_egui::egui::epaint::Primitive;
use bevy_egui::egui::{self, ClippedPrimitive};
use bevy_egui::{EguiPostUpdateSet, EguiRenderOutput};

/// A changed asset may take a frame or two to reach the screen.
const FRAMES_AFTER_A_CHANGE: u8 = 3;
/// A window system may drop a window's pixels and not say so.
const SECONDS_BETWEEN_REFRESHES: f32 = 5.0;

/// Whatever changes the picture on screen sends this.
#[derive(Message, Default)]
pub struct PictureChanged;

#[derive(Resource, ExtractResource, Clone, Default)]
pub struct Redraw {
    /// While this is set, nothing is drawn.
    pub is_hidden: bool,
    /// How many frames have been drawn, in all.
    pub count: u64,
    is_due: bool,
    frames_left: u8,
    seconds_since: f32,
}

impl Redraw {
    /// Whether this frame is drawn because something has changed.
    pub const fn is_moving(&self) -> bool {
        self.is_due && self.frames_left > 0
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Redraw>().add_message::<PictureChanged>().add_systems(
        PostUpdate,
        (compare_interface, decide).chain().after(EguiPostUpdateSet::PostProcessOutput),
    );
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    render_app.add_systems(Render, skip.in_set(RenderSystems::CreateViews).after(sort_cameras));
    app.add_plugins(ExtractResourcePlugin::<Redraw>::default());
}

fn compare_interface(
    output: Single<&EguiRenderOutput>,
    mut shown: Local<Vec<ClippedPrimitive>>,
    mut changes: MessageWriter<PictureChanged>,
) {
    if !shown.iter().map(clipped_mesh).eq(output.paint_jobs.iter().map(clipped_mesh)) {
        shown.clone_from(&output.paint_jobs);
        changes.write_default();
    }
}

const fn clipped_mesh(job: &ClippedPrimitive) -> Option<(egui::Rect, &egui::Mesh)> {
    match &job.primitive {
        Primitive::Mesh(mesh) => Some((job.clip_rect, mesh)),
        Primitive::Callback(_) => None,
    }
}

fn decide(
    mut redraw: ResMut<Redraw>,
    mut changes: MessageReader<PictureChanged>,
    time: Res<Time<Real>>,
) {
    redraw.frames_left = redraw.frames_left.saturating_sub(1);
    if changes.read().count() > 0 {
        redraw.frames_left = FRAMES_AFTER_A_CHANGE;
    }
    redraw.seconds_since += time.delta_secs();
    let is_stale = redraw.frames_left > 0 || redraw.seconds_since > SECONDS_BETWEEN_REFRESHES;
    redraw.is_due = is_stale && !redraw.is_hidden;
    if redraw.is_due {
        redraw.count += 1;
        redraw.seconds_since = 0.0;
    }
}

/// With no camera to run, Bevy takes no texture from the window and presents none, so the old picture stays.
fn skip(redraw: Res<Redraw>, mut cameras: ResMut<SortedCameras>) {
    if !redraw.is_due {
        cameras.0.clear();
    }
}
