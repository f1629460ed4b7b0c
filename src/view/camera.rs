//! Which part of the board is in view, and the camera that follows from that.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;

use super::{ActiveGame, FrameSet, GameChanged, PictureChanged, palette};

/// The closest zoom, in logical pixels for each cell.
const MAX_SCALE: f32 = 110.0;
/// Room around a fitted board, in cells.
const MARGIN: f32 = 0.3;

/// Maps between logical pixels of the window and cells of the board.
#[derive(Resource)]
pub struct BoardCamera {
    /// The part of the window that shows the board.
    pub viewport: Rect,
    board: Vec2,
    /// The spot in the middle of the viewport.
    centre: Vec2,
    /// At 1, the whole board fits the viewport.
    magnification: f32,
}

impl BoardCamera {
    /// Logical pixels for each cell.
    pub fn scale(&self) -> f32 {
        self.fitted_scale() * self.magnification
    }

    pub fn to_board(&self, pixel: Vec2) -> Vec2 {
        self.centre + (pixel - self.viewport.center()) / self.scale()
    }

    pub fn to_window(&self, spot: Vec2) -> Vec2 {
        self.viewport.center() + (spot - self.centre) * self.scale()
    }

    /// Drags the board by this many pixels.
    pub fn pan(&mut self, pixels: Vec2) {
        self.centre -= pixels / self.scale();
        self.confine();
    }

    /// Zooms, keeping the spot under `pixel` where it is. Zooming all the way out fits the board.
    pub fn zoom(&mut self, factor: f32, pixel: Vec2) {
        let anchor = self.to_board(pixel);
        self.magnification =
            (self.magnification * factor).clamp(1.0, (MAX_SCALE / self.fitted_scale()).max(1.0));
        self.centre += anchor - self.to_board(pixel);
        self.confine();
        if factor < 1.0 && self.magnification == 1.0 {
            self.fit();
        }
    }

    /// Pans no more than it takes to have `spot` well in view.
    pub fn reveal(&mut self, spot: Vec2) {
        if self.magnification > 1.0 {
            let room = (self.viewport.half_size() / self.scale() - 2.0).max(Vec2::ZERO);
            self.centre = self.centre.clamp(spot - room, spot + room);
        } else {
            self.fit();
        }
    }

    pub fn fit(&mut self) {
        self.centre = self.board / 2.0;
        self.magnification = 1.0;
    }

    fn fitted_scale(&self) -> f32 {
        (self.viewport.size().max(Vec2::ONE) / (self.board + 2.0 * MARGIN))
            .min_element()
            .min(MAX_SCALE)
    }

    /// Keeps the board in view, with slack so that an edge can be pulled out from under a label or a finger.
    fn confine(&mut self) {
        let slack =
            ((self.board - self.viewport.size() / self.scale()) / 2.0).max(Vec2::ZERO) + 3.0;
        self.centre = self.centre.clamp(self.board / 2.0 - slack, self.board / 2.0 + slack);
    }
}

pub(super) fn plugin(app: &mut App) {
    let [red, green, blue, _] = palette::TABLE.to_array();
    app.insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
        .insert_resource(BoardCamera {
            viewport: Rect::new(0.0, 0.0, 1280.0, 720.0),
            board: Vec2::ONE,
            centre: Vec2::ZERO,
            magnification: 1.0,
        })
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, aim_camera.in_set(FrameSet::Preview));
}

fn spawn_camera(mut commands: Commands) {
    // Every shape is smoothed in its shader, and the palette's colours must be shown unchanged.
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled));
}

fn aim_camera(
    camera_2d: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
    window: Single<&Window>,
    mut camera: ResMut<BoardCamera>,
    active: Res<ActiveGame>,
    mut changes: MessageReader<GameChanged>,
    mut redraws: MessageWriter<PictureChanged>,
) {
    for &change in changes.read() {
        let size = active.game().level().map.size();
        let board = Vec2::new(size.width as f32, size.height as f32);
        if change == GameChanged::Replaced || board != camera.board {
            camera.board = board;
            camera.fit();
        }
    }
    let (mut transform, mut projection) = camera_2d.into_inner();
    let centre = camera.to_board(window.size() / 2.0);
    let (translation, scale) = (Vec3::new(centre.x, -centre.y, 0.0), 1.0 / camera.scale());
    if let Projection::Orthographic(projection) = &mut *projection
        && (transform.translation, projection.scale) != (translation, scale)
    {
        transform.translation = translation;
        projection.scale = scale;
        redraws.write_default();
    }
}
