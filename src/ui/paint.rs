//! The one system that draws the interface.

use bevy::asset::AssetEventSystems;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, LayerId, Ui, UiBuilder};
use bevy_egui::{EguiContexts, EguiPostUpdateSet, EguiPrimaryContextPass, EguiTextureHandle};

use super::action::Action;
use super::editor::{self, EditorState};
use super::flow::{Flow, Screen, SetAside};
use super::hand::PlayerInput;
use super::layout::Layout;
use super::meter::Meter;
use super::notice::Notice;
use super::sheet::{Marked, Sheet};
use super::{hud, screens, theme};
use crate::editor::Drafts;
use crate::platform::Store;
use crate::session::{Command, Progress, Settings};
use crate::storage::{Persisted, SavedGames};
use crate::view::{ActiveGame, BoardCamera, Effects, Overlays, atlas};

/// All that the interface shows. It can change none of it, except by asking for an [`Action`].
#[derive(SystemParam)]
pub(super) struct Facts<'w> {
    pub flow: Res<'w, Flow>,
    pub active: Res<'w, ActiveGame>,
    pub hand: Res<'w, PlayerInput>,
    pub overlays: Res<'w, Overlays>,
    pub effects: Res<'w, Effects>,
    pub notice: Res<'w, Notice>,
    pub progress: Res<'w, Persisted<Progress>>,
    pub settings: Res<'w, Persisted<Settings>>,
    pub saves: Res<'w, SavedGames>,
    pub set_aside: Res<'w, SetAside>,
    pub store: Res<'w, Store>,
    pub meter: Res<'w, Meter>,
    pub drafts: Res<'w, Persisted<Drafts>>,
}

impl Facts<'_> {
    /// A command's key, as it is shown.
    pub fn key(&self, command: Command) -> &str {
        match self.settings.key(command) {
            "ArrowUp" => "↑",
            "ArrowDown" => "↓",
            "ArrowLeft" => "←",
            "ArrowRight" => "→",
            key => key,
        }
    }

    /// A tooltip that ends with a command's key.
    pub fn tip(&self, text: &str, command: Command) -> String {
        format!("{text} ({})", self.key(command))
    }
}

/// What the latest pass drew, and its logical pixels for each point.
#[derive(Resource, Default)]
pub(super) struct Painted(pub Marked, pub f32);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Painted>().add_systems(EguiPrimaryContextPass, paint);
    // Otherwise a letter that is shown for the first time reaches the GPU a frame after its text.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

fn paint(
    mut contexts: EguiContexts,
    facts: Facts,
    (mut camera, mut bench): (ResMut<BoardCamera>, ResMut<EditorState>),
    mut actions: MessageWriter<Action>,
    mut painted: ResMut<Painted>,
    mut themed: Local<bool>,
    window: Single<&Window>,
) -> Result {
    let atlas = contexts.add_image(EguiTextureHandle::Weak(atlas::TEXTURE.id()));
    let context = contexts.ctx_mut()?;
    let zoom = context.zoom_factor();
    context.set_zoom_factor(Layout::zoom(
        egui::vec2(window.width(), window.height()),
        facts.settings.scale,
    ));
    if !std::mem::replace(&mut *themed, true) {
        theme::install(context);
        return Ok(());
    }

    let screen = egui::Rect::from_min_size(
        egui::Pos2::ZERO,
        egui::vec2(window.width(), window.height()) / zoom,
    );
    let layout = Layout::new(screen, context.input(|input| input.has_touch_screen()));
    let mut ui = Ui::new(
        context.clone(),
        "root".into(),
        UiBuilder::new().layer_id(LayerId::background()).max_rect(screen),
    );
    let mut marked = Marked::default();
    let focusable =
        matches!(facts.flow.screen, Screen::Title | Screen::Levels) && facts.flow.dialog.is_none();
    let mut sheet = Sheet { ui: &mut ui, layout, atlas, focusable, marked: &mut marked };

    let board = match facts.flow.screen {
        Screen::Title => screens::title(&mut sheet, &facts),
        Screen::Levels => screens::levels(&mut sheet, &facts),
        Screen::Playing => hud::draw(&mut sheet, &facts, &camera),
        Screen::Editor => editor::draw(&mut sheet, &facts, &camera, &mut bench),
    };
    hud::meter(&mut sheet, board, &facts);
    screens::overlays(&mut sheet, &facts);

    camera.viewport = Rect::new(
        board.left() * zoom,
        board.top() * zoom,
        board.right() * zoom,
        board.bottom() * zoom,
    );
    actions.write_batch(marked.actions.drain(..));
    *painted = Painted(marked, zoom);
    Ok(())
}
