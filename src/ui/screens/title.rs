//! The title, beside a game that plays itself.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Ui};
use bevy_egui::{EguiPrimaryContextPass, egui};

use crate::daily::Day;
use crate::platform::{Gesture, Platform, now};
use crate::room::Invite;
use crate::room::limits::MEMBER_GRACE;
use crate::storage::{GameId, SavedGames};
use crate::ui::action::Action;
use crate::ui::dialogs::{
    MyLevelsDialog, PlayTogether, Reference, SavedGamesDialog, SettingsDialog,
};
use crate::ui::modes::{MakeDaily, VersusDialog};
use crate::ui::navigation::{Navigate, Screen};
use crate::ui::schedule::PaintSet;
use crate::ui::together::RoomRequest;
use crate::ui::widgets::layout::body;
use crate::ui::widgets::{Font, Gui, Metrics, choices, log, pictures, text};
use crate::ui::wording::shortened;
use crate::view::palette::{BACKDROP, CREEP, QUIET, ROUTE, TEXT};

#[derive(Clone, Copy)]
enum Pick {
    Continue(GameId),
    Go(Screen),
    PlayTogether,
    Versus,
    Daily,
    SavedGames,
    MyLevels,
    Reference,
    Settings,
    Send(Action),
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(PaintSet::Screen).run_if(in_state(Screen::Title)),
    );
}

fn draw(mut commands: Commands, mut gui: ResMut<Gui>, mut saves: ResMut<SavedGames>) {
    let screen = gui.screen;
    let (width, margin) = (gui.metrics.pick(320.0, 260.0), screen.width() * 0.05);
    let edge = margin + width + margin * 0.4;
    shade(&gui.painter(), screen.with_max_x(edge + margin));

    let mut pick = None;
    let area = screen.shrink2(egui::vec2(margin, 4.0));
    gui.menu("title", Align2::LEFT_CENTER, area, egui::vec2(width, area.height()), |ui| {
        body(ui, |ui| {
            name_and_motto(ui);
            pick = buttons(ui, &saves);
        });
    });
    gui.room = screen.with_min_x(edge).shrink(margin * 0.5);
    match pick {
        Some(Pick::Continue(id)) => match room_to_rejoin(id, &saves) {
            Some(invite) => _ = commands.write_message(RoomRequest::Join(invite)),
            None => saves.open(id),
        },
        Some(Pick::Go(screen)) => commands.go_to(screen),
        Some(Pick::PlayTogether) => commands.open_dialog(PlayTogether::default()),
        Some(Pick::Versus) => commands.open_dialog(VersusDialog::default()),
        Some(Pick::Daily) => commands.open_dialog(MakeDaily::new(Day::at(now()))),
        Some(Pick::SavedGames) => commands.open_dialog(SavedGamesDialog),
        Some(Pick::MyLevels) => commands.open_dialog(MyLevelsDialog),
        Some(Pick::Reference) => commands.open_dialog(Reference::Towers),
        Some(Pick::Settings) => commands.open_dialog(SettingsDialog),
        Some(Pick::Send(action)) => {
            commands.write_message(action);
        }
        None => {}
    }
}

/// A match goes on in its room without a player whose game has crashed. If the room has gone, the saved game is offered.
fn room_to_rejoin(id: GameId, saves: &SavedGames) -> Option<Invite> {
    let (_, game) = saves.unfinished().find(|&(other, _)| other == id)?;
    let is_recent: bool = Duration::from_millis(now().saturating_sub(game.saved_at)) < MEMBER_GRACE;
    let is_untouched: bool = game.shared_id.is_some();
    let room = game.room.as_ref().filter(|_| game.is_match && is_recent && is_untouched)?;
    Invite::parse(&room.link).ok()
}

fn name_and_motto(ui: &mut Ui) {
    let metrics = Metrics::of(ui);
    let width = text(ui, "Longway", Font::Bold(metrics.pick(62.0, 42.0)), TEXT).rect.width();
    let (_, rule) = ui.allocate_space(egui::vec2(width, 14.0));
    winding_rule(ui.painter(), rule.shrink2(egui::vec2(6.0, 2.0)));
    ui.add_space(metrics.pick(8.0, 0.0));
    let motto = "Your towers are the walls.\nMake them take the long way.";
    text(ui, motto, Font::Plain(metrics.pick(17.0, 13.0)), QUIET);
    ui.add_space(metrics.pick(16.0, 2.0));
}

fn buttons(ui: &mut Ui, saves: &SavedGames) -> Option<Pick> {
    let latest = saves
        .unfinished()
        .next()
        .map(|(id, game)| (id, format!("Continue: {}", shortened(&game.name))));
    let mut rows = Vec::new();
    if let Some((id, label)) = &latest {
        rows.push(vec![("continue", label.as_str(), Pick::Continue(*id))]);
    }
    let mut last =
        vec![("reference", "Reference", Pick::Reference), ("settings", "Settings", Pick::Settings)];
    if Platform::CAN_QUIT {
        last.push(("quit", "Quit", Pick::Send(Action::Quit)));
    }
    rows.extend([
        vec![
            ("play", if latest.is_some() { "New game" } else { "Play" }, Pick::Go(Screen::Levels)),
            ("versus", "Versus", Pick::Versus),
        ],
        vec![
            ("together", "Play together", Pick::PlayTogether),
            ("daily", "Daily maze", Pick::Daily),
            ("saves", "Saved games", Pick::SavedGames),
        ],
        vec![
            ("my levels", "My levels", Pick::MyLevels),
            ("editor", "Editor", Pick::Go(Screen::Editor)),
            ("open", "Open a file", Pick::Send(Action::OpenFile)),
        ],
        last,
    ]);
    // Until the saved games are loaded, the first button may still change.
    let primary = if saves.is_loaded() { rows[0][0].0 } else { "" };
    let mut pick = None;
    for row in &rows {
        pick = pick.or(choices(ui, row, primary));
    }
    log::gesture(ui, "open", Gesture::PickFile);
    pick
}

/// Dark on the left, fading out to the right.
fn shade(painter: &Painter, rect: egui::Rect) {
    let mut mesh = egui::Mesh::default();
    for (corner, colour) in [
        (rect.left_top(), BACKDROP),
        (rect.left_bottom(), BACKDROP),
        (rect.right_top(), Color32::TRANSPARENT),
        (rect.right_bottom(), Color32::TRANSPARENT),
    ] {
        mesh.colored_vertex(corner, colour);
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    painter.add(mesh);
}

/// Draws the line under the game's name, which winds like a creep's route.
fn winding_rule(painter: &Painter, rect: egui::Rect) {
    let step = rect.height() / 2.0;
    let mut at: Pos2 = rect.left_top();
    painter.circle_filled(at, 4.5, CREEP);
    for (dx, dy) in [(1.0, 0.0), (0.0, 1.0), (1.0, 0.0), (0.0, -1.0)].into_iter().cycle() {
        for _ in 0..if dx > 0.0 { 4 } else { 2 } {
            at += egui::vec2(dx, dy) * step;
            if at.x > rect.right() - step {
                return pictures::paint(
                    painter,
                    "target",
                    at + egui::vec2(3.0, 0.0),
                    17.0,
                    ROUTE,
                    0.0,
                );
            }
            painter.circle_filled(at, 1.7, ROUTE);
        }
    }
}
